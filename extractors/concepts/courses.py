"""Examples from the graph: the passages that an ontology cites, course by course, and the accepted claims."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from extractors.concepts.examples import Example, Triple, example_of
from extractors.concepts.folds import folds_of
from kg.errors import KgError
from kg.model import digest
from kg.novelty import Novelty, closure

if TYPE_CHECKING:
    from kg.store import Graph

SPLITS = ("train", "dev", "test")


class Course(NamedTuple):
    id: str
    name: str
    passages: int
    triples: int


class Citations:
    """An ontology's cited edges. A course has its own processes, and those of every course that it is a kind of."""

    def __init__(self, graph: "Graph", ontology: str) -> None:
        self._ontology = ontology
        run = graph.ontology(ontology).id
        self._cited = graph.read("read/concepts/cited_edges", run=run)
        self._general = Novelty(graph).general
        rows = graph.read("read/concepts/courses", run=run)
        self._names: dict[str, str] = {row["id"]: row["name"] for row in rows}
        self._processes = {row["id"]: set(row["processes"]) for row in rows}
        self._broader = {row["id"]: set(row["broader"]) for row in rows}

    def courses(self) -> list[Course]:
        """Those whose own processes cite passages, the richest first."""
        citing = {row["head"] for row in self._cited}
        found = []
        for id, name in self._names.items():
            if not citing.isdisjoint(self._processes[id]) and (examples := self.examples([id])):
                found.append(Course(id, name, len(examples), sum(len(example.triples) for example in examples)))
        return sorted(found, key=lambda course: (-course.passages, course.name))

    def examples(self, courses: Sequence[str] = ()) -> list[Example]:
        """For these courses or for all. Each end of an edge is generalised from its course-specific form."""
        inside = self._inside(map(self._find, courses) if courses else self._names)
        passages: dict[str, dict[str, set[Triple]]] = defaultdict(lambda: defaultdict(set))
        for row in self._cited:
            head, tail = self._general(row["head"]), self._general(row["tail"])
            if head != tail and (not inside or {row["head"], row["tail"]} <= inside):
                passages[row["source"]][row["text"]].add(Triple(head, row["type"], tail))
        return [example for source in sorted(passages) for example in _merged(source, passages[source])]

    def concepts(self, courses: Sequence[str]) -> set[str]:
        """The general forms of the courses' processes."""
        return set(map(self._general, self._inside(map(self._find, courses))))

    def _inside(self, courses: Iterable[str]) -> set[str]:
        return {process for id in closure(courses, self._broader) for process in self._processes.get(id, ())}

    def _find(self, course: str) -> str:
        """By id, by name, or by a part of the name that no other has."""
        wanted = course.casefold()
        exact = [id for id, name in self._names.items() if wanted in (id.casefold(), name.casefold())]
        found = exact or [id for id, name in self._names.items() if wanted in name.casefold()]
        if len(found) != 1:
            some = "; ".join(sorted(self._names[id] for id in found)[:3])
            problem = (
                f"{len(found)} courses are named like {course!r}, such as: {some}"
                if found
                else f"There is no course {course!r}"
            )
            raise KgError(f"{problem}.\nSee their ids with: kg concepts examples --ontology {self._ontology}")
        return found[0]


def _merged(source: str, passages: Mapping[str, set[Triple]]) -> list[Example]:
    """A passage inherits the triples of every passage of its article that it contains."""
    examples = []
    for text in sorted(passages):
        triples = {triple for inner, own in passages.items() if inner in text for triple in own}
        examples.append(example_of(digest(source, text), source, text, sorted(triples)))
    return examples


def split(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """About eight, one and one tenths, with no article in two of them."""
    count = min(len({example.source for example in examples}), 10)
    names = [*["train"] * (count - 2), "dev", "test"] if count > 2 else ["train", "test"]
    splits: dict[str, list[Example]] = {name: [] for name in SPLITS}
    for example, fold in zip(examples, folds_of([example.source for example in examples], count), strict=True):
        splits[names[fold]].append(example)
    return splits


def reviewed(graph: "Graph", cited: Sequence[Example]) -> list[Example]:
    """The cited examples less the rejected edges, and one more for the quoted words of each accepted claim."""
    general = Novelty(graph).general
    accepted: dict[str, list[Triple]] = defaultdict(list)
    rejected = set()
    for decision in graph.decisions():
        if (edge := decision.edge) and edge.head_label == edge.tail_label == "Concept" and edge.type != "DENOTES":
            if decision.verdict == "rejected":
                rejected.add(Triple(edge.head, edge.type, edge.tail))
            elif decision.quotes:
                accepted[" ".join(decision.quotes[:2])].append(
                    Triple(general(edge.head), edge.type, general(edge.tail))
                )
    standing = (example_of(e.key, e.source, e.text, (t for t in e.triples if t not in rejected)) for e in cited)
    added = (example_of(digest(text), f"review:{digest(text)}", text, triples) for text, triples in accepted.items())
    return [example for example in (*standing, *added) if example.triples]
