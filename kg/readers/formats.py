"""Which reader a file needs. Each is imported when it is called for, so that a text file does not load pdfminer."""

import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from kg.errors import KgError
from kg.readers.annotated import read_annotated
from kg.readers.files import WORKBOOKS, first_line, format_suffix, open_binary
from kg.readers.records import Record
from kg.readers.xml import root_tag

_BY_SUFFIX = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "fields.read_json_records"),
    **dict.fromkeys((".csv", ".tsv", *WORKBOOKS), "fields.read_table_records"),
    **dict.fromkeys((".md", ".markdown"), "markup.read_markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "markup.read_html"),
    **dict.fromkeys((".nbib", ".medline"), "pubmed.read_medline"),
    **dict.fromkeys((".pubtator", ".bioc"), "formats.read_annotated_records"),
    ".pdf": "pdf.read_pdf",
    ".docx": "word.read_docx",
}
_BY_ROOT = {
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle", "PubmedBookArticleSet"), "pubmed.read_pubmed_xml"),
    **dict.fromkeys(("article", "pmc-articleset", "OAI-PMH"), "jats.read_jats"),
    "collection": "formats.read_annotated_records",
    "html": "markup.read_html",
}
_BY_START = {
    r"PMID- ": "pubmed.read_medline",
    r"[^|\s]+\|t\|": "formats.read_annotated_records",
    r"(?i)<!doctype html|<html": "markup.read_html",
    r'\{\s*"[^"\n]+"\s*:': "fields.read_json_records",
}
_XML = (".xml", ".nxml")
_TEXT = ("", ".txt", ".text")
_SAVE_AS = {".doc": ".docx", ".rtf": ".docx", ".odt": ".docx", ".xls": ".xlsx", ".ods": ".xlsx", ".pptx": ".pdf"}


def is_document(path: Path) -> bool:
    """Whether a file that is met in a folder should be read."""
    return format_suffix(path) in (*_BY_SUFFIX, *_XML, *_TEXT)


def read_records(path: Path) -> Iterator[Record]:
    """The file's records. The ending tells the format; for XML and text, the content does."""
    module, function = _reader(path).split(".")
    yield from getattr(import_module(f"kg.readers.{module}"), function)(path)


def read_annotated_records(path: Path) -> Iterator[Record]:
    return (document.record() for document in read_annotated(path))


def _reader(path: Path) -> str:
    suffix = format_suffix(path)
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if suffix in _SAVE_AS:
        raise KgError(f"{path}: {suffix} files are not read. Save it as {_SAVE_AS[suffix]}.")
    if suffix not in _XML:
        with open_binary(path) as stream:
            if stream.read(5) == b"%PDF-":
                return _BY_SUFFIX[".pdf"]
        start = first_line(path)
        if not start.startswith(("<?xml", "<!DOCTYPE Pubmed", "<PubmedArticle")):
            return next((name for sign, name in _BY_START.items() if re.match(sign, start)), "plain.read_plain")
    root = root_tag(path)
    if root not in _BY_ROOT:
        way_out = "Add a statute with 'kg statutes add'" if "Law" in root else "PubMed XML, JATS and BioC are"
        raise KgError(f"{path}: XML that starts with <{root}> is not read. {way_out}.")
    return _BY_ROOT[root]
