"""Whether the imported ontologies state an edge, imply it, contradict it or lack it.

It is worked out when it is asked, so the answer follows every update of an ontology.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from kg.model import UNDIRECTED

if TYPE_CHECKING:
    from kg.store import Graph

Status = Literal["stated", "implied", "contradicted", "lacking"]
Links = Mapping[str, set[str]]

_INVERSE = {"HAS_PART": "PART_OF", "PART_OF": "HAS_PART"}
_TRANSITIVE = frozenset({"IS_A", "PART_OF", "HAS_PART", "BROADER", "SAMESIZE_AS", "SAMEGRANULARITY_AS"})
# A long enough chain of causes joins almost any two processes, and would hide what is new.
_LONGEST_CHAIN = {"HAS_RESULT": 2}
_EXCLUDES = {
    "POSITIVELY_REGULATES": ("NEGATIVELY_REGULATES",),
    "NEGATIVELY_REGULATES": ("POSITIVELY_REGULATES",),
    "ADJACENT_TO": ("PART_OF", "HAS_PART"),
    "SAMESIZE_AS": ("PART_OF", "HAS_PART"),
    "SAMEGRANULARITY_AS": ("PART_OF", "HAS_PART"),
    "PART_OF": ("ADJACENT_TO",),
    "HAS_PART": ("ADJACENT_TO",),
}


def closure(starts: Iterable[str], links: Links) -> set[str]:
    """The starts, and all that the links lead to from them."""
    found = set(starts)
    newest = set(found)
    while newest := _step(newest, links) - found:
        found |= newest
    return found


def _step(starts: Iterable[str], links: Links) -> set[str]:
    return {end for start in starts for end in links.get(start, ())}


class Novelty:
    """Build one for a batch of edges: it reads each edge type once, when that type is first asked about."""

    def __init__(self, graph: "Graph") -> None:
        self._graph = graph
        self._runs = [run.id for run in graph.runs("ontology import")]
        self._links: Callable[[str], Links] = cache(self._read_links)
        self._reach = lru_cache(maxsize=1 << 15)(self._find_reach)

    def of(self, head: str, type: str, tail: str) -> Status:
        """An edge between course-specific forms of both ends counts as stated, and HAS_PART as PART_OF backwards."""
        if self.states(head, type, tail):
            return "stated"
        # A stated opposite outweighs an inference, which a feedback loop would give in both directions.
        if self._opposed(self.states, head, type, tail):
            return "contradicted"
        if self._implies(head, type, tail):
            return "implied"
        is_hierarchy = type in _TRANSITIVE or type in UNDIRECTED
        return "contradicted" if is_hierarchy and self._opposed(self._implies, head, type, tail) else "lacking"

    def forms(self, concept: str) -> dict[str, list[str]]:
        """The concept's course-specific forms, each with its courses: "necrosis in severe COVID-19" for "necrosis"."""
        return {form: self._courses[form] for form in sorted(closure([concept], self._forms) - {concept})}

    def general(self, concept: str) -> str:
        """What a course-specific form is a form of. Any other concept is its own general form."""
        return self._genus.get(concept, concept)

    @cached_property
    def _form_rows(self) -> list[dict[str, Any]]:
        return self._graph.read("read/novelty/forms")

    @cached_property
    def _genus(self) -> dict[str, str]:
        return {row["id"]: row["genus"] for row in self._form_rows}

    @cached_property
    def _courses(self) -> dict[str, list[str]]:
        return {row["id"]: sorted(row["courses"]) for row in self._form_rows}

    @cached_property
    def _forms(self) -> Links:
        forms = defaultdict(set)
        for form, genus in self._genus.items():
            forms[genus].add(form)
        return forms

    @cached_property
    def _tree_numbers(self) -> dict[str, list[str]]:
        return {row["id"]: row["numbers"] for row in self._graph.read("read/novelty/tree_numbers")}

    def _read_links(self, type: str) -> Links:
        links = defaultdict(set)
        types = [type, _INVERSE[type]] if type in _INVERSE else [type]
        for row in self._graph.read("read/novelty/edges", names={"types": types}, runs=self._runs):
            for head, tail in row["ends"]:
                if row["type"] == type:
                    links[head].add(tail)
                if row["type"] != type or type in UNDIRECTED:
                    links[tail].add(head)
        return links

    def _with_forms(self, concept: str) -> set[str]:
        return closure([concept], self._forms) if concept in self._forms else {concept}

    def states(self, head: str, type: str, tail: str) -> bool:
        """Quicker than `of`, since it infers nothing."""
        links, tails = self._links(type), self._with_forms(tail)
        # Every form is a kind of its genus, which says nothing about the genus.
        heads = {head} if type == "IS_A" else self._with_forms(head)
        return any(not tails.isdisjoint(links.get(form, ())) for form in heads)

    def _opposed(self, holds: Callable[[str, str, str], bool], head: str, type: str, tail: str) -> bool:
        is_reversed = type not in UNDIRECTED and type != "EQUIVALENT_TO" and holds(tail, type, head)
        return is_reversed or any(holds(head, other, tail) for other in _EXCLUDES.get(type, ()))

    def _implies(self, head: str, type: str, tail: str) -> bool:
        if type == "BROADER" and head in self._tree_numbers:
            above = tuple(f"{number}." for number in self._tree_numbers.get(tail, ()))
            return any(number.startswith(above) for number in self._tree_numbers[head])
        if tail in self._reach(head, type):
            return True
        other_way = type if type in UNDIRECTED else _INVERSE.get(type)
        return other_way is not None and head in self._reach(tail, other_way)

    def _find_reach(self, head: str, type: str) -> frozenset[str]:
        """A kind has the edges of what it is a kind of, and an edge to a kind is an edge to what that is a kind of."""
        links, kinds = self._links(type), self._links("IS_A")
        if type == "IS_A" or not links:
            return frozenset(closure(links.get(head, ()), links))
        found: set[str] = set()
        newest, steps = closure(self._with_forms(head), kinds), 0
        while newest and (type in _TRANSITIVE or steps < _LONGEST_CHAIN.get(type, 1)):
            newest = closure(_step(newest, links), kinds) - found
            found |= newest
            steps += 1
        return frozenset(found)
