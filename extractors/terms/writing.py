"""Found terms as the graph's items and as the rows of the sheet."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from kg.model import Concept, Edge, Evidence, Item, Mention, Passage, Result, Term

from .dictionary import Dictionary
from .findings import Occurrences
from .linking import SYNONYM, Linker
from .selection import Found
from .sources import Dictionaries

_LINK_NAMES = {"DENOTES": "synonym", "IS_A": "parent"}
_EXAMPLES_TRIED = 4
_BEST_LENGTH = {"en": 140, "ja": 60}
_LONGEST_CONTEXT = 150


class Sheet:
    """Gathers one run's rows in every language, while it hands the items on."""

    def __init__(self, sources: Dictionaries) -> None:
        self._sources = sources
        self.rows: list[Result] = []
        self.entries: dict[str, Concept] = {}
        # The terms that no earlier run of this model had.
        self.added = Counter({"known_terms": 0, "new_terms": 0})

    def items(
        self, terms: Iterable[Found], passages: Sequence[Passage], dictionary: Dictionary, linker: Linker
    ) -> Iterator[Item]:
        stored = []
        for found in terms:
            term, is_stored = found.term, found.kept or found.term.known
            passage, start, end = _example(found.places, passages)
            words = Evidence(passage.id, start, end, term.score)
            edges = self._edges(term, words, dictionary, linker) if is_stored else []
            row = {"term": term.name, "score": term.score, "known": term.known, "variants": list(term.variants)}
            row |= {"frequency": term.frequency, **_link_columns(edges, dictionary)}
            row |= {"example": _sentence(passage, start, end), "document": passage.document, "id": term.id}
            self.rows.append(Result(row, found.kept))
            if is_stored:
                yield term
                stored.append((term.id, found.places))
            if is_stored and not found.is_old:
                self.added["known_terms" if term.known else "new_terms"] += 1
                yield from self._new_entries(edges)
                yield from edges
        for target, places in stored:
            for text, start, end, _ in places.tolist():
                yield Mention(passages[text].id, target, start, end, target_label="Term")

    def _edges(self, term: Term, words: Evidence, dictionary: Dictionary, linker: Linker) -> list[Edge]:
        if concepts := dictionary.concepts.get(term.folded):
            return [Edge(term.id, SYNONYM, concept, asserted=True, head_label="Term") for concept in concepts]
        if link := linker.link(term.folded):
            evidence, extra = (replace(words, score=link.score),), {"reason": link.reason}
            return [Edge(term.id, link.type, link.concept, link.score, False, evidence, extra, head_label="Term")]
        return []

    def _new_entries(self, edges: list[Edge]) -> Iterator[Concept]:
        """Of a term list, only the entries that a term links to go into the graph."""
        for edge in edges:
            if edge.tail in self._sources.listed and edge.tail not in self.entries:
                yield self.entries.setdefault(edge.tail, self._sources.listed[edge.tail])


def _link_columns(edges: list[Edge], dictionary: Dictionary) -> dict[str, str | None]:
    if not edges:
        return dict.fromkeys(("link", "concept", "concept_name"))
    edge = edges[0]
    link = "name" if edge.asserted else _LINK_NAMES[edge.type]
    return {"link": link, "concept": edge.tail, "concept_name": dictionary.preferred[edge.tail]}


def _example(places: Occurrences, passages: Sequence[Passage]) -> tuple[Passage, int, int]:
    """Of the first few mentions, the one whose sentence is neither a heading nor a page."""
    tried = [(passages[text], start, end) for text, start, end, _ in places[:_EXAMPLES_TRIED].tolist()]
    if len(tried) == 1:
        return tried[0]
    return min(tried, key=lambda place: abs(len(_sentence(*place)) - _BEST_LENGTH[place[0].language]))


def _sentence(passage: Passage, start: int, end: int) -> str:
    spans = passage.sentences or ((0, len(passage.text)),)
    left = min(start, spans[max(0, bisect_right(spans, (start, len(passage.text))) - 1)][0])
    right = max(end, spans[max(0, bisect_right(spans, (end, 0)) - 1)][1])
    first, last = max(left, start - _LONGEST_CONTEXT), min(right, end + _LONGEST_CONTEXT)
    return "…" * (first > left) + " ".join(passage.text[first:last].split()) + "…" * (last < right)
