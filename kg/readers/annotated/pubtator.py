"""PubTator: lines of text, then lines of mentions and relations."""

import re
from collections.abc import Iterator
from pathlib import Path

from kg.errors import KgError
from kg.readers.annotated.values import AnnotatedDocument, AnnotatedRelation, mention_at
from kg.readers.files import read_lines
from kg.readers.records import TITLE, Paragraph

_PUBTATOR_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")


def read_pubtator(path: Path | str) -> Iterator[AnnotatedDocument]:
    document = None
    for number, line in enumerate((line.rstrip("\n") for line in read_lines(path)), 1):
        if not line.strip():
            continue
        if found := _PUBTATOR_TEXT.fullmatch(line):
            key, kind, text = found[1].strip(), found[2], found[3]
            if document is None or document.key != key or kind == "t":
                if document:
                    yield document
                document = AnnotatedDocument(key)
            document.text += f" {text}" if document.paragraphs else text
            document.paragraphs.append(Paragraph(text, TITLE if kind == "t" else "abstract"))
            continue
        cells = [cell.strip() for cell in line.rstrip().split("\t")]
        if document is None or cells[0] != document.key or len(cells) < 4:
            raise KgError(
                f"{path}, line {number}: not PubTator. Expected ID|t|title, ID|a|abstract, "
                "or that ID with a mention or a relation after it, separated by tabs."
            )
        if not (cells[1].isdecimal() and cells[2].isdecimal()):
            document.relations.append(AnnotatedRelation(cells[2], cells[1], cells[3]))
        elif mention := mention_at(document.text, int(cells[1][:12]), int(cells[2][:12]), *[*cells, "", ""][3:6]):
            document.mentions.append(mention)
        else:
            raise KgError(f"{path}, line {number}: offsets {cells[1]} to {cells[2]} lie outside the text. Mend them.")
    if document:
        yield document
