"""From a model's answers to the graph's values: mentions with their spans, and edges with their evidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple, TypeVar

from extractors.concepts.examples import Annotation, Triple
from extractors.concepts.model import Model
from extractors.concepts.named.locator import Locator
from extractors.concepts.naming import with_abbreviations
from extractors.concepts.stages import FLOOR, KEEP, Concepts
from extractors.concepts.untrained import NameFinder
from extractors.concepts.windows import Place, Window, windows
from kg.model import Document, Evidence, Mention

Key = TypeVar("Key")
_IMPLIED = 0.7


class Finding(NamedTuple):
    """A concept or a triple of one document, with its best score there and the words that gave it."""

    score: float
    places: tuple[Place, ...]
    # The ends that the text does not name: "head", "tail" or both.
    implicit: tuple[str, ...] = ()


@dataclass(slots=True)
class Findings:
    """Concepts and triples include those turned away; mentions do not."""

    document: str
    concepts: dict[str, Finding] = field(default_factory=dict)
    triples: dict[Triple, Finding] = field(default_factory=dict)
    mentions: dict[tuple[str, str, int], Mention] = field(default_factory=dict)

    def evidence(self, triple: Triple) -> tuple[Evidence, ...]:
        """Words that name the ends go before those that only imply them, however sure the model is."""
        score, places, implicit = self.triples[triple]
        weight = round(score * _IMPLIED ** len(implicit), 4)
        return tuple(Evidence(place.passage.id, place.start, place.end, weight) for place in places)


def find(documents: Sequence[Document], model: Model | NameFinder, concepts: Concepts) -> list[Findings]:
    """What the model finds in each document, window by window."""
    results = [Findings(document.key) for document in documents]
    parts = [(own, part) for own, d in zip(results, documents, strict=True) for part in windows(d, model.window)]
    annotations = model.annotate([window.text for _, window in parts]) if parts else []
    for (findings, window), annotation in zip(parts, _placed(annotations, Locator(concepts)), strict=True):
        _add(findings, window, annotation)
    return results


def _placed(annotations: Sequence[Annotation], locator: Locator) -> Iterator[Annotation]:
    """With a mention or a hint for every concept."""
    named, unnamed = [], []
    for annotation in annotations:
        found = annotation.found
        if found.mentions is None:
            mentions = with_abbreviations(found.text, locator.named(found.text, found.concepts))
            found = replace(found, mentions=tuple(mentions))
        placed = {naming.concept for naming in (*(found.mentions or ()), *annotation.hints)}
        named.append(found)
        unnamed.append(found.among(set(found.concepts) - placed))
    for annotation, found, hints in zip(annotations, named, locator.nearest(unnamed), strict=True):
        yield Annotation(found, annotation.triples, (*annotation.hints, *hints))


def _add(findings: Findings, window: Window, annotation: Annotation) -> None:
    scores, hints = annotation.found.scores, annotation.hints
    sentences: dict[str, list[int]] = defaultdict(list)
    for naming in (*(annotation.found.mentions or ()), *hints):
        number, score = window.sentence_at(naming.start), round(scores[naming.concept], 4)
        sentences[naming.concept].append(number)
        implicit = naming in hints
        passage, start, end = window.sentences[number] if implicit else window.place(naming.start, naming.end)
        if score >= KEEP:
            mention = Mention(passage.id, naming.concept, start, end, score, implicit)
            findings.mentions.setdefault((passage.id, naming.concept, start), mention)
    named = {naming.concept for naming in annotation.found.mentions or ()}
    for id, score in scores.items():
        place = window.sentences[sentences[id][0]]
        _keep_best(findings.concepts, id, Finding(round(score, 4), (place,), () if id in named else ("head",)))
    for triple, score in annotation.triples.items():
        if score >= FLOOR:
            first, last = sorted(min(product(sentences[triple.head], sentences[triple.tail]), key=_apart))
            unnamed = tuple(end for end in ("head", "tail") if getattr(triple, end) not in named)
            places = tuple(_evidence(window, first, last))
            _keep_best(findings.triples, triple, Finding(round(score, 4), places, unnamed))


def _apart(numbers: tuple[int, int]) -> int:
    return abs(numbers[0] - numbers[1])


def _evidence(window: Window, first: int, last: int) -> Iterator[Place]:
    """One span if the two sentences are the same or neighbours, else both."""
    opening, closing = window.sentences[first], window.sentences[last]
    if last - first <= 1 and opening.passage is closing.passage:
        yield Place(opening.passage, opening.start, closing.end)
    else:
        yield from (opening, closing)


def _keep_best(findings: dict[Key, Finding], key: Key, finding: Finding) -> None:
    if key not in findings or finding.score > findings[key].score:
        findings[key] = finding
