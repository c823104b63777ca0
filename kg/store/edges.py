"""Loads and saves typed edges together with the runs that support them and the decision on them.

A rejected claim has no typed edge. Its Claim holds what the runs say, so that the edge comes back whole if the
decision is taken back.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kg.errors import KgError
from kg.model import Edge, Label, Verdict, checked_type
from kg.store.database import Database, Row, Transaction
from kg.store.support import Ledger, Support, property_names, support_json


class Ends(NamedTuple):
    """Where an edge lies."""

    id: str
    head: str
    type: str
    tail: str
    head_label: Label
    tail_label: Label

    @classmethod
    def of(cls, edge: Edge) -> "Ends":
        return cls(edge.id, edge.head, edge.type, edge.tail, edge.head_label, edge.tail_label)

    @classmethod
    def from_row(cls, row: Row) -> "Ends":
        return cls(*(row[name] for name in cls._fields))


@dataclass(slots=True)
class EdgeState:
    ends: Ends
    support: Support = field(default_factory=dict)
    verdict: Verdict | None = None
    corrections: Row = field(default_factory=dict)
    # Neo4j's id of the typed edge, if there is one.
    element: str | None = None
    owned: frozenset[str] = frozenset()
    has_ends: bool = True


def by_shape(all_ends: Iterable[Ends]) -> Iterable[tuple[dict[str, str], list[Ends]]]:
    """The edges in groups that one statement serves, each with the names for its placeholders."""
    groups = defaultdict(list)
    for ends in all_ends:
        groups[ends.head_label, ends.type, ends.tail_label].append(ends)
    for (head, edge_type, tail), group in groups.items():
        yield {"head": head, "type": checked_type(edge_type), "tail": tail}, group


def load_verdicts(database: Database) -> dict[str, Verdict]:
    return {id: row["verdict"] for row in database.read("read/verdicts") for id in row["ids"]}


def load_edges(transaction: Transaction, ledger: Ledger, all_ends: Iterable[Ends]) -> dict[str, EdgeState]:
    states = {}
    for names, group in by_shape(all_ends):
        wanted = {ends.id: ends for ends in group}
        places = [[ends.id, ends.head, ends.tail] for ends in wanted.values()]
        for row in transaction.run("write/load_edges", names=names, rows=places):
            corrections = json.loads(row["corrections"] or "{}")
            support = edge_support(row["edge"], ledger) if row["edge"] else json.loads(row["held"] or "{}")
            owned = frozenset(property_names(support) | corrections.keys())
            states[row["id"]] = EdgeState(
                wanted[row["id"]], support, row["verdict"], corrections, row["element"], owned, row["has_ends"]
            )
    return states


def edge_support(stored: Row, ledger: Ledger) -> Support:
    # Acceptance is a person's word, not a run's.
    return ledger.support(stored | {"status": "asserted" if stored["status"] == "asserted" else "proposed"})


def save_edges(transaction: Transaction, ledger: Ledger, states: Iterable[EdgeState]) -> None:
    created: dict[Ends, Row] = {}
    updated, deleted, claims = [], [], []
    for state in states:
        if state.verdict:
            holds = state.verdict == "rejected" and state.support
            claims.append(
                {
                    "id": state.ends.id,
                    "held": support_json(state.support) if holds else None,
                    "runs": ledger.bookkeeping(state.support)["runs"] if holds else None,
                    "waiting": (state.verdict == "accepted" and not state.has_ends) or None,
                }
            )
        if state.has_ends and (state.verdict == "accepted" or (state.support and not state.verdict)):
            properties = _properties(state, ledger)
            if state.element:
                updated.append([state.element, dict.fromkeys(state.owned) | properties])
            else:
                created[state.ends] = properties
        elif state.element:
            deleted.append(state.element)
    for name, rows in (("update_edges", updated), ("delete_edges", deleted), ("update_claims", claims)):
        if rows:
            transaction.run(f"write/{name}", rows=rows)
    for names, group in by_shape(created):
        new = [[ends.head, ends.tail, created[ends]] for ends in group]
        if transaction.run("write/create_edges", names=names, rows=new)[0]["count"] < len(new):
            require_ends(load_edges(transaction, ledger, group).values())


def require_ends(states: Iterable[EdgeState]) -> None:
    for state in states:
        if not state.has_ends:
            ends = state.ends
            raise KgError(f"{ends.head} {ends.type} {ends.tail}: one of its ends is not in the graph.")


def _properties(state: EdgeState, ledger: Ledger) -> Row:
    properties = ledger.newest_wins(state.support) | state.corrections
    if any(given["status"] == "asserted" for given in state.support.values()):
        properties["status"] = "asserted"
    else:
        properties["status"] = state.verdict or "proposed"
    properties["id"] = state.ends.id
    return properties | ledger.bookkeeping(state.support, keep_apart=bool(state.corrections))
