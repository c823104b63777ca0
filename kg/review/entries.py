"""What can be reviewed, and how it is read from the graph."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from kg.model import Label, Verdict
from kg.review.claims import is_pair
from kg.store import Graph
from kg.store.database import Row


@dataclass(slots=True)
class Entry:
    """A claim, an article pair or a term. A term's name is its `head_name`, and it has no type and no tail.

    `known` says that an ontology, a seed or a dictionary has it already.
    """

    id: str
    head: str
    tail: str
    head_name: str
    tail_name: str
    score: float | None
    # Each run's own properties as JSON, where they differ.
    sources: str | None
    kind: str
    type: str
    runs: list[str]
    known: bool
    head_label: Label = "Term"
    tail_label: Label = "Term"
    verdict: Verdict | None = None
    novelty: str | None = None

    def score_in(self, run: str | None) -> float | None:
        if run and self.sources:
            score: float | None = json.loads(self.sources).get(run, {}).get("score")
            return score
        return self.score


def proposals(graph: Graph, runs: list[Row]) -> Iterator[Entry]:
    types = sorted({type for run in runs if run["command"] != "ontology import" for type in run["types"]})
    for group in graph.read("read/review/edges", names={"types": types}) if types else ():
        kind = "pair" if is_pair(group["type"], group["head_label"]) else "claim"
        shared = kind, group["type"], group["runs"], group["known"], group["head_label"], group["tail_label"]
        for id, head, tail, head_name, tail_name, score, sources in group["edges"]:
            yield Entry(id, head, tail, head_name, tail_name, score, sources, *shared)
    for group in graph.read("read/review/terms"):
        for id, name, score, sources in group["terms"]:
            yield Entry(id, id, "", name, "", score, sources, "term", "", group["runs"], bool(group["known"]))


def decided_entry(claim: Row) -> Entry:
    """For what only a decision keeps. A rejected claim holds what its runs said, oldest first in `runs`."""
    id, runs, held = claim["id"], claim.get("runs", []), json.loads(claim.get("held", "{}"))
    if "type" not in claim:
        return Entry(id, id, "", claim["name"], "", None, None, "term", "", [], False)
    scores = [held[run]["score"] for run in runs if "score" in held[run]]
    return Entry(
        id=id,
        **{key: claim[key] for key in ("head", "type", "tail", "head_name", "tail_name", "head_label", "tail_label")},
        score=scores[-1] if scores else None,
        sources=claim.get("held") if len(runs) > 1 else None,
        kind="pair" if is_pair(claim["type"], claim["head_label"]) else "claim",
        runs=runs,
        known=any(said["status"] == "asserted" for said in held.values()),
    )
