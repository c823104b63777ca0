"""Reads a law from a file, whatever its format."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from extractors.statutes.law import Article, Law
from extractors.statutes.numbering import iso_date
from extractors.statutes.readers.law_xml import last_amended, law_from_xml
from extractors.statutes.readers.markdown import law_from_markdown
from extractors.statutes.readers.numbered_text import law_from_lines
from kg.errors import KgError
from kg.readers.files import MB, format_suffix, open_binary, read_text
from kg.readers.glyphs import ordinary_characters
from kg.readers.xml import parse_xml

LAW_ID = r"[1-5]\d\d(?:[A-Z][0-9A-Z]{11}|CONSTITUTION)"
# The longest Japanese statutes are some 20 MB of XML, with under 2,000 articles.
MAX_BYTES = 64 * MB
MAX_ARTICLES = 20_000
MAX_ARTICLE_LENGTH = 1_000_000
_FILE_NAME = re.compile(rf"(?<![0-9A-Z])({LAW_ID})(?![0-9A-Z])(?:[_@ -](\d{{4}}-?\d\d-?\d\d))?")
# Only between dashes: a bare number may be a paragraph's.
_PAGE_NUMBER = re.compile(r"[-‐–—―－]\s?\d{1,4}\s?[-‐–—―－]")
_OTHER_FORMATS = (".doc", ".docx", ".html", ".htm", ".rtf", ".json", ".xlsx", ".csv")


def read_law(path: Path | str, *, name: str | None = None, date: str | None = None) -> Law:
    """The law in an XML, Markdown, text or PDF file.

    Its id is the one that the file states, else the e-Gov id in the file's name, else `name`, else its title. For
    text and PDF, `name` comes before the file's name. A `name` that does not become the id is another name for it.
    """
    path = Path(path)
    suffix = format_suffix(path)
    if suffix in _OTHER_FORMATS:
        raise KgError(f"{path}: {suffix} files are not read as laws. Save it as text or PDF, or use e-Gov's XML.")
    with open_binary(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise KgError(f"{path}: larger than {MAX_BYTES // MB} MB, the limit for a law. Give one law to a file.")
    is_xml = suffix == ".xml" or data.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"<Law"))
    in_name = _FILE_NAME.search(path.name)
    try:
        law, amended = _parse(path, is_xml=is_xml, is_pdf=suffix == ".pdf" or data.startswith(b"%PDF"))
        law_id = law.law_id or (in_name[1] if in_name and (is_xml or not name) else "")
        dated = iso_date(in_name[2]) if in_name and in_name[2] else ""
        stated = law.date if law.law_id else ""
        law = replace(law, law_id=law_id, date=stated or dated or ((law.date or amended) if law_id else ""))
        return named(law, name=name, date=date, fallback=path.name.split(".")[0])
    except KgError as error:
        if str(error).startswith(str(path)):
            raise
        raise KgError(f"{path}: {error}") from error


def _parse(path: Path, *, is_xml: bool, is_pdf: bool) -> tuple[Law, str]:
    if is_xml:
        root = parse_xml(path)
        return law_from_xml(root), last_amended(root)
    if is_pdf:
        from kg.readers.pdf import pdf_pages

        return law_from_lines([line for page in pdf_pages(path) for line in page]), ""
    return law_from_text(read_text(path), is_markdown=format_suffix(path) in (".md", ".markdown")), ""


def law_from_text(text: str, *, is_markdown: bool = False) -> Law:
    """Pasted text, which is Markdown if it has Markdown's marks around its numbers."""
    text = ordinary_characters(text)
    if is_markdown or re.search(r"^(?:\*\*|#+ )第", text, re.MULTILINE):
        return law_from_markdown(text)
    return law_from_lines(_without_page_numbers(text.splitlines()))


def _without_page_numbers(lines: list[str]) -> list[str]:
    """The empty lines round one go too, since a page may end in mid-sentence."""
    kept: list[str] = []
    at_page_break = False
    for line in lines:
        if _PAGE_NUMBER.fullmatch(line.strip()):
            at_page_break = True
            while kept and not kept[-1].strip():
                kept.pop()
        elif line.strip() or not at_page_break:
            kept.append(line)
            at_page_break = False
    return kept


def named(law: Law, *, name: str | None = None, date: str | None = None, fallback: str = "") -> Law:
    """The law with an id and a title, once it is known to be fit to store."""
    if name is not None and (not name.strip() or re.search("[@#+]", name)):
        raise KgError(f"{name!r} cannot name a law. Use a name without @, # and +.")
    law_id = re.sub("[@#+]", "_", law.law_id or name or law.title[:100] or fallback).strip()
    if not law_id or len(law_id) > 200:
        raise KgError("the text needs a short name. Give one with --name.")
    if not law.live:
        raise KgError("it has no article in force, so there is nothing to compare.")
    if len(law.articles) > MAX_ARTICLES or any(len(article.text) > MAX_ARTICLE_LENGTH for article in law.articles):
        raise KgError(f"over the limit of {MAX_ARTICLES:,} articles of {MAX_ARTICLE_LENGTH:,} characters. Split it.")
    key, count = Counter(article.key for article in law.main).most_common(1)[0]
    if count > 1:
        title = next(article.title for article in law.main if article.key == key)
        raise KgError(f"{title} appears {count} times. Give one law to a file, and put 附則 before its own articles.")
    return replace(
        law,
        law_id=law_id,
        title=law.title or law_id,
        articles=_with_distinct_keys(law),
        date=iso_date(date) if date else law.date,
        aliases=tuple(dict.fromkeys([*law.aliases, *([name] if name and name != law_id else [])])),
    )


def _with_distinct_keys(law: Law) -> tuple[Article, ...]:
    """Published 附則 do repeat a number now and then."""
    seen: Counter[str] = Counter()
    articles = []
    for article in law.articles:
        seen[article.key] += 1
        articles.append(
            replace(article, key=f"{article.key}~{seen[article.key]}") if seen[article.key] > 1 else article
        )
    return tuple(articles)
