"""What each run says of a node or an edge, and the properties that follow from it.

A node or an edge lists its `runs`. While they agree, its own properties are what each of them says. Once they
differ, `sources` keeps each run's properties as JSON, so that any run can be taken out again without a trace.
"""

import json
from collections.abc import Container, Iterable

from kg.store.database import Row
from kg.store.records import to_json

Support = dict[str, Row]
# Stands in `runs` for a node that was there before any run gave it, so that no sweep ever deletes it.
USER = "user"


class Ledger:
    """The runs in the graph, finished or not: their order, and the names of the properties that each has written."""

    def __init__(self, runs: Iterable[Row]) -> None:
        self.runs = {run["id"]: run for run in runs}
        self.keys = {run["id"]: set(run["keys"]) for run in self.runs.values()}

    def support(self, stored: Row) -> Support:
        if "sources" in stored:
            return dict(json.loads(stored["sources"]))
        # Any other property is the user's, and is left alone.
        return {run: {key: stored[key] for key in self.keys.get(run, ()) if key in stored} for run in stored["runs"]}

    def newest_wins(self, support: Support) -> Row:
        merged: Row = {}
        for run in self._ordered(support, "sequence"):
            merged |= support[run]
        return merged

    def first_wins(self, support: Support, node_id: str) -> Row:
        """A later source fills gaps and lengthens lists. A new release keeps the place of the one it replaced."""
        merged: Row = {}
        for run in self._ordered(support, "rank"):
            for key, value in support[run].items():
                # A class that an ontology only refers to has its id for a name.
                if key not in merged or (key == "name" and merged[key] == node_id):
                    merged[key] = value
                elif isinstance(value, list) and isinstance(merged[key], list):
                    merged[key] = list(dict.fromkeys([*merged[key], *value]))
        return merged

    def as_given_by(self, runs: Container[str], stored: Row, *, is_concept: bool = False) -> Row:
        """The stored properties without what other runs say, if any of these says anything. The status stays."""
        support = self.support(stored) if "sources" in stored else {}
        own = {run: given for run, given in support.items() if run in runs}
        if len(own) in (0, len(support)):
            return stored
        merged = self.first_wins(own, stored["id"]) if is_concept else self.newest_wins(own)
        said = property_names(support) - {"id", "status"}
        return merged | {key: value for key, value in stored.items() if key not in said}

    def bookkeeping(self, support: Support, *, keep_apart: bool = False) -> Row:
        """The `runs` and `sources` properties."""
        runs = self._ordered(support, "sequence")
        agree = not keep_apart and USER not in support and all(support[run] == support[runs[0]] for run in runs[1:])
        if agree:
            return {"runs": runs}
        return {"runs": runs, "sources": support_json(support)}

    def _ordered(self, support: Support, by: str) -> list[str]:
        if len(support) == 1:
            return list(support)
        return sorted(support, key=lambda run: self.runs[run][by] if run in self.runs else -1)


def support_json(support: Support) -> str:
    """The same text for the same support, in whatever order it was gathered."""
    return to_json({run: dict(sorted(support[run].items())) for run in sorted(support)})


def property_names(support: Support) -> set[str]:
    return {"sources"}.union(*support.values())


def without(support: Support, runs: Container[str]) -> Support:
    return {run: given for run, given in support.items() if run not in runs}
