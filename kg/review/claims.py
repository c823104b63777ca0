"""Looks up what is under review by its id: an edge's Claim, a term, or a passage."""

from collections.abc import Iterable

from kg.errors import KgError
from kg.model import SHEET_PREFIX, Edge, is_edge_id
from kg.store import Graph
from kg.store.database import Row


def plain_id(text: str) -> str:
    return text.strip().removeprefix(SHEET_PREFIX)


def sheet_id(id: str) -> str:
    return SHEET_PREFIX + id if is_edge_id(id) else id


def find_claims(graph: Graph, ids: Iterable[str]) -> dict[str, Row]:
    """The stored properties of those that exist. A term's have no `type`."""
    wanted = set(ids)
    rows = graph.read("read/review/claims", ids=list(wanted))
    if missing := list(filter(is_edge_id, wanted - {row["claim"]["id"] for row in rows})):
        rows += ({"claim": row} for row in graph.read("read/edges_by_id", ids=missing))
    return {row["claim"]["id"]: row["claim"] for row in rows}


def find_claim(graph: Graph, id: str) -> Row:
    found = find_claims(graph, [plain_id(id)])
    if not found:
        raise unknown_id(id)
    return found[plain_id(id)]


def unknown_id(id: str) -> KgError:
    return KgError(f"No claim, term or pair has the id {id[:80]!r}. `kg review list` gives ids.")


def find_passage(graph: Graph, id: str) -> Row:
    found = graph.read("read/review/passages", ids=[id])
    if not found:
        raise KgError(f"No passage has the id {id[:80]!r}. `kg search TEXT` finds ids.")
    return found[0]


def is_pair(type: str | None, head_label: str | None) -> bool:
    return type == "SIMILAR_TO" and head_label == "Passage"


def edge_of(claim: Row) -> Edge:
    labels = {"head_label": claim["head_label"], "tail_label": claim["tail_label"]}
    return Edge(claim["head"], claim["type"], claim["tail"], **labels)
