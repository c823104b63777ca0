"""A run's table as it stands today."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from extractors.concepts.extraction import COLUMNS, series
from extractors.concepts.stages import KEEP
from kg.model import Run
from kg.novelty import Novelty

if TYPE_CHECKING:
    from kg.store import Graph


def results(
    graph: "Graph", run: str | Run, everything: bool = False, *, whole_corpus: bool = True
) -> Iterator[dict[str, Any]]:
    """The rows for the whole corpus, best first, less rejected edges and text that has gone.

    An edge's novelty is worked out now. `everything` adds what the model turned away. Without `whole_corpus`, the rows
    are those of the documents that this run added.
    """
    run = graph.run(run)
    rows = {
        (row["document"], row["head"], row["relation"], row["tail"]): row
        for part in (series(graph, run.job) if whole_corpus else [run])
        for row in graph.results(part, everything)
    }
    cited = list({row["passage"] for row in rows.values()})
    gone = {row["id"] for row in graph.read("read/concepts/missing_passages", ids=cited)}
    rejected = {decision.id for decision in graph.decisions() if decision.verdict == "rejected"}
    novelty = Novelty(graph)
    for row in sorted(rows.values(), key=lambda row: -row["score"]):
        if row["passage"] not in gone and row["id"] not in rejected:
            status = novelty.of(row["head"], row["relation"], row["tail"]) if row["relation"] else ""
            # What was turned away is not in the graph, so it cannot be reviewed.
            id = row["id"] if row["score"] >= KEEP else ""
            yield {column: row.get(column, "") for column in COLUMNS} | {"novelty": status, "id": id}
