"""Compares laws of a graph, and writes the pairs as a run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from extractors.statutes import library
from extractors.statutes.adding import add, is_file
from extractors.statutes.comparison import Comparison, compare_sides, method_name
from extractors.statutes.law import Law
from extractors.statutes.methods import DEFAULT, WITH_MODEL
from extractors.statutes.rows import Pair, added_and_removed, pair_edge, pair_rows
from extractors.statutes.side import Side
from kg.embeddings import MULTILINGUAL, Encoder
from kg.errors import KgError
from kg.model import Decision, Item, Job, Result, Run, digest
from kg.store import Graph

COMMAND = "statutes compare"
COLUMNS = ("left_law", "left_article", "right_law", "right_article", "score", "grade")


def compare(
    graph: Graph, *laws: str | Path | Sequence[str | Path], method: str = DEFAULT, model: str | None = None
) -> Run:
    """Compares each side with each other. A side is a law's id, title or file, or several: a list, or "A+B"."""
    method = method_name(method)
    if len(laws) < 2:
        raise KgError("Name two laws or more. `kg statutes list` shows those in this graph.")
    sides = [Side(tuple(_load(graph, name) for name in _members(side))) for side in laws]
    law, count = Counter(law.id for side in sides for law in side.laws).most_common(1)[0]
    if count > 1:
        raise KgError(f"{law} is named twice. For two versions of one law, write LAW@DATE for each.")
    for side in sides:
        if any(one.is_version_of(other) for one, other in combinations(side.laws, 2)):
            raise KgError(f"{side.id} joins two versions of one law. Make each a side of its own.")
    decided = pair_decisions(graph, sides)
    inputs = {law.id: library.content_hash(law) for side in sides for law in side.laws}
    inputs["decisions"] = digest(sorted((pair, decision.verdict) for pair, decision in decided.items()))
    settings = {"model": model or MULTILINGUAL} if method in WITH_MODEL else {}
    job = Job(COMMAND, method, tuple(side.id for side in sides), settings, inputs, COLUMNS)
    report: dict[str, Any] = {}
    return graph.write(job, _items(job, sides, decided, report), report)


def run_sides(graph: Graph, run: Run) -> list[Side]:
    """The laws that a run compared."""
    if run.job.command != COMMAND:
        raise KgError(f"{run.id} is a run of `kg {run.job.command}`, not of `kg {COMMAND}`.")
    laws = {law.id: law for law in library.catalogue(graph)}
    sides = []
    for name in run.job.names:
        side = [library.with_articles(graph, laws[law]) for law in name.split("+") if law in laws]
        if [library.content_hash(law) for law in side] != [run.job.inputs[law] for law in name.split("+")]:
            raise KgError(f"{name} has changed or gone since run {run.id}. Compare the laws again.")
        sides.append(Side(tuple(side)))
    return sides


def pair_decisions(graph: Graph, sides: Sequence[Side]) -> dict[Pair, Decision]:
    """What people decided about pairs from different sides, with the earlier side's article first."""
    place = {article: number for number, side in enumerate(sides) for article in side.ids}
    decided = {}
    for decision in graph.decisions():
        edge = decision.edge
        if edge and edge.type == "SIMILAR_TO" and {edge.head, edge.tail} <= place.keys():
            first, second = sorted((edge.head, edge.tail), key=place.__getitem__)
            if place[first] != place[second]:
                decided[first, second] = decision
    return decided


def recompute(job: Job, left: Side, right: Side, decided: Mapping[Pair, Decision]) -> Comparison:
    accepted = sorted(pair for pair, decision in decided.items() if decision.verdict == "accepted")
    encode = partial(Encoder(job.settings.get("model", MULTILINGUAL)).encode, cache=True)
    return compare_sides(left, right, method=job.method, encode=encode, accepted=accepted)


def _members(side: str | Path | Sequence[str | Path]) -> Sequence[str | Path]:
    if isinstance(side, str) and "+" in side and not (is_file(side) and Path(side).exists()):
        return side.split("+")
    return [side] if isinstance(side, str | Path) else side


def _load(graph: Graph, name: str | Path) -> Law:
    is_known = isinstance(name, str) and any(library.goes_by(law, name) for law in library.catalogue(graph))
    return library.load(graph, add(graph, name).job.names[0] if is_file(name) and not is_known else str(name))


def _items(job: Job, sides: Sequence[Side], decided: Mapping[Pair, Decision], report: dict[str, Any]) -> Iterator[Item]:
    results: list[Result] = []
    report["glossaries"] = []
    for left, right in combinations(sides, 2):
        comparison = recompute(job, left, right, decided)
        report["glossaries"].append([[own, other] for other, own in comparison.glossary.items()])
        for ends, columns in pair_rows(comparison):
            is_rejected = ends in decided and decided[ends].verdict == "rejected"
            results.append(Result(columns, kept=columns["grade"] > 0 and not is_rejected))
            if columns["grade"]:
                yield pair_edge(comparison, ends, columns)
        results += map(Result, added_and_removed(comparison))
    yield from sorted(results, key=lambda result: (-result.columns["grade"], -result.columns["score"]))
