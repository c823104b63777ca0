"""Lists the edges that their loops speak against, whoever gave them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kg.errors import KgError
from kg.links import LINK
from kg.loops import Loop, Paths, Shape, Triple, backwards, scratch_copy, stance, triple
from kg.meta_relations import MetaRelations, loops_round
from kg.model import Edge, type_name
from kg.plausibility import Judge
from kg.progress import track

if TYPE_CHECKING:
    from kg.store import Graph

# A shape objects to a type that closes less than this share of its paths, if it has been closed often enough to tell.
_RARE, _OFTEN = 0.1, 10


@dataclass(frozen=True, slots=True)
class Judgement:
    """`plausibility` runs from 0 to 1, and `validity` is the paper's. An edge that no loop opposes has no `against`."""

    edge: Edge
    head_name: str
    tail_name: str
    plausibility: float
    validity: float
    loops: int
    against: Loop | None


def validate(
    graph: "Graph", sources: Sequence[str] = (), *, among: Sequence[str] = (), types: Sequence[str] = ()
) -> list[Judgement]:
    """The edges of these ontologies or runs, or of the whole graph, the least plausible first.

    The edges of the ontologies or runs in `among` take part in the loops without being judged.
    """
    selected = _edges(graph, sources) if sources else _between_concepts(graph.edges())
    wanted = {type_name(type) for type in types}
    judged = {edge.id: edge for edge in selected if not wanted or edge.type in wanted}
    if not judged:
        raise KgError("No edge between concepts matches. `kg runs` lists the ontologies and runs that can be judged.")
    edges = sorted({_triple(edge) for edge in [*selected, *_edges(graph, among)]})
    ids = list({node for edge in edges for node in edge.pair})
    names = {row["id"]: row["name"] for row in graph.stream("loops/names", ids=ids)}
    scores: dict[Triple, float] = {}
    with scratch_copy(graph, edges) as loops:
        around = dict(zip(edges, loops_round(edges, loops), strict=True))
        judge = Judge(around, loops, names)
        for type in track(sorted({_triple(edge).type for edge in judged.values()}), "Judging"):
            scores |= judge.plausibility(type)
    meta = MetaRelations()
    meta.learn(around)
    finder = _Objections(edges, meta, names)
    found = []
    for edge in judged.values():
        fact = _triple(edge)
        measures = scores[fact], meta.validity(fact.type, around[fact]), int(sum(around[fact].values()))
        found.append(Judgement(edge, names[edge.head], names[edge.tail], *measures, finder.find(fact, around[fact])))
    return sorted(found, key=lambda judgement: (judgement.plausibility, judgement.validity, judgement.edge.id))


def _edges(graph: "Graph", sources: Sequence[str]) -> list[Edge]:
    ontologies = graph.ontologies()
    return _between_concepts(edge for source in sources for edge in graph.edges(ontologies.get(source, source)))


def _between_concepts(edges: Iterable[Edge]) -> list[Edge]:
    return [
        edge
        for edge in edges
        if edge.head_label == edge.tail_label == "Concept" and edge.type != LINK and edge.head != edge.tail
    ]


def _triple(edge: Edge) -> Triple:
    return triple(edge.head, edge.type, edge.tail)


def _opposition(meta: MetaRelations, type: str, shape: Shape) -> float:
    """Above 0 where a path speaks against the type: by logic, or because it is nearly always closed otherwise."""
    if side := stance(type, shape):
        return -side * (2 + 1 / len(shape))
    # The judged edge is in the counts, and must not vouch for itself.
    share = max(meta.targets[type][shape] - 1, 0) / max(meta.contexts[shape] - 1, 1)
    return (1 - share / _RARE) / len(shape) if meta.contexts[shape] > _OFTEN else 0.0


class _Objections:
    """Finds one actual path of the shape that speaks most against an edge."""

    def __init__(self, edges: Iterable[Triple], meta: MetaRelations, names: Mapping[str, str]) -> None:
        self._meta, self._names = meta, names
        self._next: dict[tuple[str, str], set[str]] = defaultdict(set)
        for head, type, tail in edges:
            self._next[head, type].add(tail)
            self._next[tail, backwards(type)].add(head)

    def find(self, edge: Triple, paths: Paths) -> Loop | None:
        worst = max(sorted(paths), key=lambda shape: _opposition(self._meta, edge.type, shape), default=None)
        if worst is None or _opposition(self._meta, edge.type, worst) <= 0:
            return None
        ids = next(self._walks((edge.head,), worst, edge.tail))
        return Loop(ids, tuple(self._names[id] for id in ids), worst)

    def _walks(self, walked: tuple[str, ...], steps: Shape, end: str) -> Iterator[tuple[str, ...]]:
        if len(steps) == 1:
            yield (*walked, end)
            return
        onward = self._next[walked[-1], steps[0]]
        if len(steps) == 2:
            onward = onward & self._next[end, backwards(steps[1])]
        for node in sorted(onward - {*walked, end}):
            yield from self._walks((*walked, node), steps[1:], end)
