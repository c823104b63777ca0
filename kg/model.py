"""The values that readers, methods and the store pass to each other. Nothing here knows about Neo4j."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from kg.errors import KgError

Language = Literal["en", "ja"]
Label = Literal["Concept", "Term", "Document", "Passage"]
Verdict = Literal["accepted", "rejected"]
Span = tuple[int, int]
# Values are text, numbers, booleans or flat lists of one of these. None and empty lists are not stored.
Properties = Mapping[str, Any]

LABELS: tuple[Label, ...] = get_args(Label)
UNDIRECTED = frozenset({"ADJACENT_TO", "SAMESIZE_AS", "SAMEGRANULARITY_AS", "SIMILAR_TO"})
# The store writes these itself, so no Edge may have them as its type.
RESERVED_TYPES = frozenset({"EVIDENCE", "HAS_PASSAGE", "MENTIONS"})
# A spreadsheet would take 0123456789012345 or 12345678901234e5 for a number, so sheets put this before an edge's id.
SHEET_PREFIX = "claim:"
_TYPE_NAME = re.compile(r"[A-Z][A-Z0-9_]{0,199}")


def digest(*parts: object) -> str:
    """A short, stable id for the parts."""
    return hashlib.blake2b("\x1f".join(map(str, parts)).encode(), digest_size=8).hexdigest()


def is_edge_id(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{16}", text) is not None


def checked_type(name: str) -> str:
    """The name, if it can be an edge's type."""
    if not _TYPE_NAME.fullmatch(name) or name in RESERVED_TYPES:
        raise KgError(
            f"{name!r} cannot be a relation type. Use the letters A to Z, digits and _, as in PART_OF; "
            f"{', '.join(sorted(RESERVED_TYPES))} are taken."
        )
    return name


def type_name(label: str) -> str:
    """The edge type for a relation as people write it: 'part of', 'part-of' and 'partOf' give PART_OF."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "_", label.strip())
    return checked_type(re.sub(r"[\W_]+", "_", words).strip("_").upper())


@dataclass(frozen=True, slots=True)
class Concept:
    """A class of an ontology or a row of a term list. `extra` holds `name_ja`, `xrefs` and the like."""

    id: str
    name: str
    synonyms: tuple[str, ...] = ()
    definition: str | None = None
    iri: str | None = None
    obsolete: bool = False
    extra: Properties = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, ...]:
        """Every name and synonym in every language, the preferred name first."""
        found = [self.name, *self.synonyms]
        for key, value in self.extra.items():
            if key.startswith("name_"):
                found.append(value)
            elif key.startswith("synonyms_"):
                found.extend(value)
        return tuple(dict.fromkeys(found))


@dataclass(frozen=True, slots=True)
class Term:
    """An expression found in text. `folded` is the form that all its spellings share."""

    language: Language
    folded: str
    name: str
    score: float
    frequency: int
    known: bool
    variants: tuple[str, ...] = ()
    extra: Properties = field(default_factory=dict)

    @property
    def id(self) -> str:
        return term_id(self.language, self.folded)


def term_id(language: str, folded: str) -> str:
    return f"term:{language}:{folded}"


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, unchanged. Every offset counts code points of `text`."""

    id: str
    document: str
    text: str
    language: Language
    sentences: tuple[Span, ...]
    section: str | None = None
    name: str | None = None
    extra: Properties = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus. Writing it replaces any other version with its id.

    With `is_law` it is stored as a Law too, and its passages as Articles.
    """

    id: str
    corpus: str
    key: str
    passages: tuple[Passage, ...]
    title: str | None = None
    year: int | None = None
    is_law: bool = False
    extra: Properties = field(default_factory=dict)


def document_id(corpus: str, key: str) -> str:
    return f"{corpus}/{key}"


@dataclass(frozen=True, slots=True)
class Deletion:
    """Takes a document out of the graph, as PubMed's DeleteCitation asks."""

    document: str


@dataclass(frozen=True, slots=True)
class Evidence:
    """The words that support an edge. `extra` holds what found them, such as a pattern."""

    passage: str
    start: int
    end: int
    score: float | None = None
    extra: Properties = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Edge:
    """A typed edge between two nodes, given by id. An undirected type keeps its ends in sorted order."""

    head: str
    type: str
    tail: str
    score: float | None = None
    asserted: bool = False
    evidence: tuple[Evidence, ...] = ()
    extra: Properties = field(default_factory=dict)
    head_label: Label = "Concept"
    tail_label: Label = "Concept"

    def __post_init__(self) -> None:
        if self.type in UNDIRECTED and self.tail < self.head:
            swapped = self.tail, self.tail_label, self.head, self.head_label
            for name, value in zip(("head", "head_label", "tail", "tail_label"), swapped, strict=True):
                object.__setattr__(self, name, value)

    @property
    def id(self) -> str:
        return digest(self.head, self.type, self.tail)


@dataclass(frozen=True, slots=True)
class Mention:
    """A passage speaks of a Concept or a Term. An implicit mention's span is its best sentence."""

    passage: str
    target: str
    start: int
    end: int
    score: float | None = None
    implicit: bool = False
    target_label: Label = "Concept"


@dataclass(frozen=True, slots=True)
class Result:
    """One row of a run's table, as `--out` writes it and `kg evaluate` reads it. Rows not `kept` were turned away."""

    columns: Properties
    kept: bool = True


Item = Concept | Term | Document | Deletion | Edge | Mention | Result


@dataclass(frozen=True, slots=True)
class Job:
    """What a run is asked to do. The command, the method and the names are its key.

    `inputs` maps each input to a hash of its content. A job that `adds` leaves earlier runs of its key standing.
    `columns` heads the table of results, so that an empty one still has its header.
    """

    command: str
    method: str
    names: tuple[str, ...]
    settings: Properties = field(default_factory=dict)
    inputs: Mapping[str, str] = field(default_factory=dict)
    columns: tuple[str, ...] = ()
    adds: bool = False

    @property
    def key(self) -> tuple[str, ...]:
        return (self.command, self.method, *self.names)


@dataclass(frozen=True, slots=True)
class Run:
    """A finished job. `report` is what its author had to say; `unchanged` marks a run that was there already."""

    id: str
    job: Job
    started: str
    seconds: float
    counts: Mapping[str, int]
    versions: Mapping[str, str]
    report: Properties = field(default_factory=dict)
    unchanged: bool = False


@dataclass(frozen=True, slots=True)
class Decision:
    """A person's verdict on an edge or, where `edge` is None, on the Term with this id.

    `corrections` are properties that the person put over the extractor's, such as a grade.
    """

    id: str
    name: str
    verdict: Verdict
    who: str
    when: str
    why: str | None
    quotes: tuple[str, ...]
    edge: Edge | None
    corrections: Properties = field(default_factory=dict)
