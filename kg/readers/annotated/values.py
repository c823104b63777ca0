"""An annotated text, whichever format it came in."""

import re
from dataclasses import dataclass, field

from kg.readers.records import TITLE, Paragraph, Record

_NO_ID = frozenset({"", "-", "-1", "None"})


@dataclass(frozen=True, slots=True)
class AnnotatedMention:
    """Offsets count in the document's `text`. `ids` are as the file spells them: none if unlinked, several if joint."""

    start: int
    end: int
    text: str
    type: str
    ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AnnotatedRelation:
    head: str
    type: str
    tail: str


@dataclass(slots=True)
class AnnotatedDocument:
    """`text` is the paragraphs at their offsets, with spaces between them."""

    key: str
    text: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)
    mentions: list[AnnotatedMention] = field(default_factory=list)
    relations: list[AnnotatedRelation] = field(default_factory=list)
    year: int | None = None

    @property
    def title(self) -> str | None:
        return next((text for text, section in self.paragraphs if section == TITLE), None)

    def record(self) -> Record:
        return Record(self.key, self.paragraphs, self.title, self.year)


def mention_at(text: str, start: int, end: int, words: str, type: str, ids: str) -> AnnotatedMention | None:
    """None if the offsets lie outside the text."""
    # Some files count bytes, or two characters after the title. The words, if they are near, settle it.
    if words and not text.startswith(words, start):
        near = re.finditer(re.escape(words), text[(low := max(0, start - 50)) : end + 5])
        start = min((low + found.start() for found in near), key=lambda at: abs(at - start), default=start)
        end = start + len(words) if text.startswith(words, start) else end
    if not 0 <= start < end <= len(text):
        return None
    # A variant's id, such as p|SUB|V|1763|M, has bars of its own.
    parts = [ids] if re.match(r"(?:tmVar:)?[a-z]?\|[A-Z]", ids) else re.split(r"[|,;]", ids)
    return AnnotatedMention(start, end, text[start:end], type, tuple(part for part in parts if part not in _NO_ID))
