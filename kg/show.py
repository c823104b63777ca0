"""Everything about one id: the node, edge or run, its edges, and the words behind them."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from kg.errors import KgError
from kg.language.sentences import whole_sentences
from kg.model import LABELS, SHEET_PREFIX, is_edge_id

if TYPE_CHECKING:
    from kg.store import Graph

Row = dict[str, Any]

_BOOKKEEPING = ("id", "sources", "checksum", "sentences", "held", "waiting")
_DECISION = ("who", "when", "why", "quotes", "corrections")
_QUOTES_PER_EDGE = 2


@dataclass(frozen=True, slots=True)
class Quote:
    """`words` is the passage from `start` to `end`; `before` and `after` are the rest of its sentence."""

    passage: str
    start: int
    end: int
    before: str
    words: str
    after: str
    properties: Row


@dataclass(slots=True)
class ShownEdge:
    """`evidence` holds the best of its `evidence_count` quotes."""

    id: str
    head: str
    head_name: str
    type: str
    tail: str
    tail_name: str
    properties: Row
    evidence: list[Quote] = field(default_factory=list)
    evidence_count: int = 0


@dataclass(slots=True)
class Shown:
    """`kind` is a node's label, "Edge" or "Run". `is_cut` says that the limit left something out."""

    kind: str
    id: str
    properties: Row
    edges: list[ShownEdge] = field(default_factory=list)
    mentions: list[Quote] = field(default_factory=list)
    passages: list[Row] = field(default_factory=list)
    is_cut: bool = False


def show(graph: "Graph", id: str, *, limit: int = 30) -> Shown:
    """What has this id. An IRI, a name, or an id without its prefix will do where only one node has it.

    Each list holds at most `limit` entries.
    """
    id = id.strip().removeprefix(SHEET_PREFIX)
    shown = _node(graph, id, limit + 1) or _edge(graph, id) or _run(graph, id, limit + 1)
    if shown is None:
        alike = [row["id"] for row in graph.read("read/show/alike", text=id)]
        if len(alike) > 1:
            raise KgError(f"{id!r} could be {', '.join(alike[:5])}{', ...' * (len(alike) > 5)}. Give one of these ids.")
        if not alike or (shown := _node(graph, alike[0], limit + 1)) is None:
            raise KgError(f"No node, edge or run has the id {id!r}. `kg search TEXT` finds ids.")
    for entries in (shown.edges, shown.mentions, shown.passages):
        shown.is_cut |= len(entries) > limit
        del entries[limit:]
    edges = {edge.id: edge for edge in shown.edges}
    most = limit if shown.kind == "Edge" else _QUOTES_PER_EDGE
    for row in graph.read("read/show/evidence", ids=list(edges), near=shown.id, limit=most):
        edges[row["id"]].evidence = [_quote(**found) for found in row["quotes"]]
        edges[row["id"]].evidence_count = row["count"]
    return shown


def _node(graph: "Graph", id: str, limit: int) -> Shown | None:
    for label in LABELS:
        if found := graph.read("read/show/node", names={"label": label}, id=id):
            break
    else:
        return None

    def read(statement: str) -> list[Row]:
        return graph.read(f"read/show/{statement}", names={"label": label}, id=id, limit=limit)

    properties = _public(found[0]["properties"])
    if label == "Term":
        properties |= _decision(_claim(graph, id))
    if label == "Passage" and "Article" not in found[0]["labels"]:
        properties.pop("name", None)  # Only the text's first words.
    kind = next((special for special in ("Law", "Article") if special in found[0]["labels"]), label)
    edges = [*map(_shown_edge, read("edges")), *(_claimed_edge(graph, row["claim"]) for row in read("claims"))]
    mentions = [_quote(**row) for row in read("mentions")]
    return Shown(kind, id, properties, list({edge.id: edge for edge in edges}.values()), mentions, read("passages"))


def _edge(graph: "Graph", id: str) -> Shown | None:
    if "type" in (claim := _claim(graph, id)):
        edge = _claimed_edge(graph, claim)
    elif is_edge_id(id) and (rows := graph.read("read/show/edge", id=id)):
        edge = _shown_edge(rows[0])
    elif claim:
        return Shown("Claim", id, _public(claim))  # A decision on a term that has gone.
    else:
        return None
    return Shown("Edge", id, edge.properties, [edge])


def _run(graph: "Graph", id: str, limit: int) -> Shown | None:
    for run in graph.runs():
        if run.id == id:
            properties = asdict(run)
            properties = properties.pop("job") | properties
            edges = graph.read("read/show/edges_of_run", id=id, limit=limit) if run.counts.get("edges") else []
            public = {
                key: value for key, value in properties.items() if key not in ("id", "adds", "unchanged") and value
            }
            return Shown("Run", id, public, list(map(_shown_edge, edges)))
    return None


def _claim(graph: "Graph", id: str) -> Row:
    found = graph.read("read/show/node", names={"label": "Claim"}, id=id)
    return dict(found[0]["properties"]) if found else {}


def _decision(claim: Row) -> Row:
    return {key: claim[key] for key in _DECISION if key in claim}


def _claimed_edge(graph: "Graph", claim: Row) -> ShownEdge:
    """A rejected claim has no typed edge, so it speaks for itself."""
    rows = graph.read("read/show/edge_between", names={"head": claim["head_label"]}, head=claim["head"], id=claim["id"])
    head, tail = ({"id": claim[end], "name": claim.get(f"{end}_name")} for end in ("head", "tail"))
    alone = {"type": claim["type"], "edge": {"id": claim["id"], "status": claim.get("verdict")}}
    edge = _shown_edge(rows[0] if rows else alone | {"head": head, "tail": tail})
    edge.properties |= _decision(claim)
    return edge


def _shown_edge(row: Row) -> ShownEdge:
    # A node or an edge that the user made may have neither id nor name.
    head, tail = ((str(end["id"] or ""), str(end["name"] or "")) for end in (row["head"], row["tail"]))
    return ShownEdge(str(row["edge"].get("id", "")), *head, row["type"], *tail, _public(row["edge"]))


def _public(stored: Row) -> Row:
    first = [key for key in ("name", "text", "definition", "status", "score") if key in stored]
    return {key: stored[key] for key in (*first, *sorted(stored)) if key not in _BOOKKEEPING}


def _quote(span: Row, passage: Row) -> Quote:
    text, start, end = passage["text"], span.pop("start"), span.pop("end")
    first, last = whole_sentences(passage["sentences"], start, end)
    return Quote(passage["id"], start, end, text[first:start], text[start:end], text[end:last], span)
