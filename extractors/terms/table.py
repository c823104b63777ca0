"""A run's table. One that read only a corpus's new documents stores only their rows."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kg.model import Result, Run

if TYPE_CHECKING:
    from kg.store import Graph

_OF_FIRST_SIGHT = ("link", "concept", "concept_name", "example", "document")
COLUMNS = ("term", "score", "known", "variants", "frequency", *_OF_FIRST_SIGHT, "id")


def ranked(rows: Iterable[Result]) -> list[Result]:
    """The kept rows, then the others, each best first."""
    return sorted(rows, key=lambda row: (not row.kept, -row.columns["score"], row.columns["id"]))


def results(graph: "Graph", run: str | Run, everything: bool = False) -> Iterator[dict[str, Any]]:
    """The rows for the whole corpus, best first. `everything` adds the terms that were turned away."""
    last = graph.run(run)
    earlier = [other for other in graph.runs(last.job.command) if other.id in last.report["builds_on"]]
    if not earlier:
        return graph.results(last, everything)
    rows: dict[str, Result] = {}
    for part in (*earlier, last):
        for place, columns in enumerate(graph.results(part, everything=True)):
            row = Result(columns, kept=place < part.counts.get("results", 0))
            rows[columns["id"]] = _grown(rows[columns["id"]], row) if columns["id"] in rows else row
    return (dict(row.columns) for row in ranked(rows.values()) if row.kept or everything)


def _grown(before: Result, after: Result) -> Result:
    old, new = before.columns, after.columns
    first_sight = {column: old[column] for column in _OF_FIRST_SIGHT}
    if before.kept or old["known"]:
        return Result({**new, **first_sight}, after.kept)
    # A near miss has no mentions in the graph, so once it is kept its count starts afresh.
    if after.kept:
        return after
    variants = list(dict.fromkeys([*old["variants"], *new["variants"]]))
    frequency = old["frequency"] + new["frequency"]
    return Result({**old, "score": new["score"], "variants": variants, "frequency": frequency}, kept=False)
