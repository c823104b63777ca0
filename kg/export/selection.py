"""The part of the graph that an export holds, streamed. Every format reads it from here."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from typing import Any, NamedTuple
from urllib.parse import quote

from kg.errors import KgError
from kg.model import LABELS, Label, type_name
from kg.parallel import chunks
from kg.store import Graph

STATUSES = ("asserted", "accepted", "proposed")
_OBO = "http://purl.obolibrary.org/obo/"
# For the types that seeds and extractors use while no imported ontology says what they mean.
_USUAL_IRIS = {
    "IS_A": "http://www.w3.org/2000/01/rdf-schema#subClassOf",
    "PART_OF": f"{_OBO}BFO_0000050",
    "HAS_PART": f"{_OBO}BFO_0000051",
    "ADJACENT_TO": f"{_OBO}RO_0002220",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """Filters, all of which an edge must pass. With none, everything but what was rejected."""

    statuses: Sequence[str] = ()
    types: Sequence[str] = ()
    runs: Sequence[str] = ()
    min_score: float | None = None
    # Without it: no documents, passages, mentions or quoted words.
    text: bool = True


EVERYTHING = Selection()


class End(NamedTuple):
    id: str
    own_iri: str | None
    label: Label

    @property
    def iri(self) -> str:
        return self.own_iri or minted_iri(self.label, self.id)


class NodeRow(NamedTuple):
    end: End
    # Law and Article too.
    kind: str
    properties: dict[str, Any]


class EdgeRow(NamedTuple):
    head: End
    type: str
    tail: End
    properties: dict[str, Any]
    claim: dict[str, Any] | None

    @property
    def evidence(self) -> list[dict[str, Any]]:
        return list(self.claim["evidence"]) if self.claim else []


class MentionRow(NamedTuple):
    passage: End
    target: End
    properties: dict[str, Any]


def minted_iri(kind: str, node_id: str) -> str:
    """The IRI of something that no ontology names."""
    return f"urn:medkg:{kind.lower()}:{quote(node_id, safe=':/@')}"


class Selected:
    """Read `edges`, then `mentions`, then `nodes`: with a filter, the nodes are those that the first two need."""

    def __init__(self, graph: Graph, selection: Selection) -> None:
        if unknown := set(selection.statuses) - set(STATUSES):
            raise KgError(f"{min(unknown)!r} is not a status. Use {', '.join(STATUSES)}.")
        self._graph, self._selection = graph, selection
        self._statuses = list(selection.statuses or STATUSES)
        self.runs = [graph.run(run).id for run in selection.runs] or None
        self._ledger = graph.ledger()
        self._picks_edges = bool(selection.types or selection.statuses or selection.min_score is not None)
        self._needed: dict[Label, set[str]] | None = None
        if self._picks_edges or self.runs:
            self._needed = {label: set() for label in LABELS}
        self.type_iri = cache(self._type_iri)

    def edges(self) -> Iterator[EdgeRow]:
        types = list(map(type_name, self._selection.types)) or [row["type"] for row in self._graph.read("read/types")]
        if not types:
            return
        filters = {"statuses": self._statuses, "runs": self.runs, "corrections": self._corrections()}
        for row in self._graph.stream("read/export/edges", names={"types": types}, **filters):
            edge = EdgeRow(End(*row["head"]), row["type"], End(*row["tail"]), row["properties"], row["claim"])
            if self.runs:
                edge = self._without_other_runs(edge, self.runs)
            edge.properties.pop("sources", None)
            if self._scores_too_low(edge):
                continue
            if not self._selection.text:
                if {edge.head.label, edge.tail.label} & {"Document", "Passage"}:
                    continue
                # Patterns and the like are made of the text's words.
                edge = edge._replace(properties=_only(edge.properties, "id", "runs", "status", "score", "iri"))
                if edge.claim:
                    edge.claim.update(evidence=[], quotes=None)
            if self._needed:
                self._need(edge.head, edge.tail, *(End(words["passage"], None, "Passage") for words in edge.evidence))
            yield edge

    def _corrections(self) -> list[str]:
        """A correction has no run of its own, and goes with the runs of the claim that it replaced."""
        if not self.runs:
            return []
        rows = self._graph.read("read/export/corrections")
        found = {row["old"] for row in rows if set(row["runs"]) & set(self.runs)}
        while more := {row["new"] for row in rows if row["old"] in found} - found:
            found |= more
        return list(found)

    def _without_other_runs(self, edge: EdgeRow, runs: list[str]) -> EdgeRow:
        """Another run's score, patterns and words may come from a corpus that is not meant to go out."""
        properties = self._ledger.as_given_by(runs, edge.properties)
        if edge.claim:
            properties = properties | json.loads(edge.claim["corrections"] or "{}")
            if not set(properties["runs"]) <= set(runs):
                own = {words["words"] for words in edge.evidence}
                edge.claim["quotes"] = [quote for quote in edge.claim["quotes"] or () if quote in own]
        return edge._replace(properties=properties)

    def _scores_too_low(self, edge: EdgeRow) -> bool:
        least = self._selection.min_score
        return (
            least is not None and edge.properties["status"] == "proposed" and edge.properties.get("score", -inf) < least
        )

    def mentions(self) -> Iterator[MentionRow]:
        if self._picks_edges or not self._selection.text:
            return
        for row in self._graph.stream("read/export/mentions", runs=self.runs or [run.id for run in self._graph.runs()]):
            mention = MentionRow(End(row["passage"], None, "Passage"), End(*row["target"]), row["properties"])
            if self._needed:
                self._need(mention.passage, mention.target)
            yield mention

    def nodes(self, *, texts: bool = True) -> Iterator[NodeRow]:
        """The concepts and the terms and, with `texts`, the passages and then their documents."""
        labels: tuple[Label, ...] = ("Concept", "Term", "Passage", "Document")
        for label in labels if texts and self._selection.text else labels[:2]:
            needed = self._needed[label] if self._needed else set()
            # A filter on edges leaves out the nodes that no such edge touches, but for terms: they have a status too.
            if not self._picks_edges or (label == "Term" and self._selection.statuses and not self._selection.types):
                filters = {"runs": self.runs, "statuses": self._statuses}
                for row in self._graph.stream("read/export/nodes", names={"label": label}, **filters):
                    needed.discard(row["properties"]["id"])
                    yield self._node(label, row)
            yield from self.nodes_by_id(label, needed)

    def nodes_by_id(self, label: Label, ids: Iterable[str]) -> Iterator[NodeRow]:
        for some in chunks(sorted(ids), 20_000):
            for row in self._graph.stream("read/export/nodes_by_id", names={"label": label}, ids=some):
                yield self._node(label, row)

    def _node(self, label: Label, row: dict[str, Any]) -> NodeRow:
        properties = row["properties"]
        if label == "Term" and self.runs:
            properties = self._ledger.as_given_by(self.runs, properties)
        properties.pop("sources", None)
        if label == "Passage" and self._needed and "document" in properties:
            self._needed["Document"].add(properties["document"])
        if label == "Term" and not self._selection.text:
            properties = _only(properties, "id", "name", "runs", "status", "score", "language", "known")
        kind = {"Document": "Law", "Passage": "Article"}[label] if row["is_law"] else label
        return NodeRow(End(properties["id"], properties.get("iri"), label), kind, properties)

    def _need(self, *ends: End) -> None:
        assert self._needed
        for end in ends:
            self._needed[end.label].add(end.id)

    def property_iri(self, edge: EdgeRow) -> str | None:
        """The ontology's own property for the edge. An `only` restriction does not say that the property holds."""
        return None if edge.type.endswith("_ONLY") else edge.properties.get("iri") or self.type_iri(edge.type)

    def _type_iri(self, edge_type: str) -> str | None:
        found = self._graph.read("read/export/type_iri", names={"type": edge_type})
        return str(found[0]["iri"]) if found else _USUAL_IRIS.get(edge_type)


def _only(properties: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: properties[key] for key in keys if key in properties}


def source_of(evidence: dict[str, Any]) -> str:
    """How to cite the document that holds the evidence."""
    if evidence["pmid"]:
        return f"PMID:{evidence['pmid']}"
    if evidence["doi"]:
        return f"DOI:{evidence['doi']}"
    # An ontology's cited passages lie under their source's own id.
    return str(evidence["key"] if ":" in evidence["key"] else evidence["document"])
