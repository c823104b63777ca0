"""PubTator and BioC (XML and JSON): texts with their mentions and relations."""

from collections.abc import Iterator
from pathlib import Path

from kg.readers.annotated.bioc import as_json, bioc_document
from kg.readers.annotated.pubtator import read_pubtator
from kg.readers.annotated.values import AnnotatedDocument, AnnotatedMention, AnnotatedRelation
from kg.readers.files import first_line
from kg.readers.json import iter_json
from kg.readers.xml import iter_xml

__all__ = ["AnnotatedDocument", "AnnotatedMention", "AnnotatedRelation", "bioc_document", "read_annotated"]


def read_annotated(path: Path | str) -> Iterator[AnnotatedDocument]:
    """The documents of a PubTator or BioC file, one at a time. The format is told from the content."""
    first = first_line(path)
    if first.startswith("<"):
        return (bioc_document(path, as_json(document)) for document in iter_xml(path, "document"))
    if first.startswith(("{", "[")):
        return (bioc_document(path, document) for _, document in iter_json(path))
    return read_pubtator(path)
