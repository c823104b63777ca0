"""KGX: two TSV files, nodes and edges, in the terms of the Biolink model."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from kg.export.networks import network
from kg.export.selection import EVERYTHING, EdgeRow, End, NodeRow, Selected, Selection, source_of
from kg.files import replacing
from kg.store import Graph

_NODE_COLUMNS = "id category name description synonym xref iri deprecated provided_by"
_EDGE_COLUMNS = (
    "id subject predicate object relation knowledge_level agent_type primary_knowledge_source "
    "publications supporting_text has_confidence_score status"
)
_PREDICATES = {
    "IS_A": "subclass_of",
    "PART_OF": "part_of",
    "HAS_PART": "has_part",
    "HAS_RESULT": "causes",
    "CID": "causes",
    "BROADER": "broad_match",
    "EQUIVALENT_TO": "same_as",
    "SIMILAR_TO": "similar_to",
    "REGULATES": "regulates",
    "OCCURS_IN": "occurs_in",
    "DEVELOPS_FROM": "develops_from",
    "OVERLAPS": "overlaps",
}
_KNOWLEDGE = {
    "asserted": ("knowledge_assertion", "manual_agent"),
    "accepted": ("knowledge_assertion", "manual_validation_of_automated_agent"),
    "proposed": ("prediction", "text_mining_agent"),
}
_CURIE = re.compile(r"[A-Za-z][\w.]*:[^\s/:|]+")
_BREAKS = re.compile(r"[\t\r\n\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


def export_kgx(graph: Graph, path: str | Path, selection: Selection = EVERYTHING) -> tuple[Path, Path]:
    """For NAME or NAME.tsv, writes NAME_nodes.tsv and NAME_edges.tsv, and returns them."""
    stem = re.sub(r"(_nodes|_edges)?\.tsv$", "", Path(path).name)
    paths = Path(path).with_name(f"{stem}_nodes.tsv"), Path(path).with_name(f"{stem}_edges.tsv")
    with graph.writing(), ExitStack() as stack:
        drafts = [stack.enter_context(replacing(one)) for one in paths]
        nodes, edges = (stack.enter_context(draft.open("w", encoding="utf-8", newline="\n")) for draft in drafts)
        nodes.write(_line(_NODE_COLUMNS.split()))
        edges.write(_line(_EDGE_COLUMNS.split()))
        selected = Selected(graph, selection)
        for row in network(selected):
            if isinstance(row, NodeRow):
                nodes.write(_line(_node(row)))
            else:
                edges.write(_line(_edge(row, selected.property_iri(row))))
    return paths


def _id(end: End) -> str:
    return end.id if _CURIE.fullmatch(end.id) else end.iri


def _node(node: NodeRow) -> list[object]:
    get = node.properties.get
    names = [value for key, value in node.properties.items() if key.startswith("name_")]
    names += [name for key, values in node.properties.items() if key.startswith("synonyms") for name in values]
    category = "NamedThing" if node.kind in ("Concept", "Term") else "Publication"
    return [
        *(_id(node.end), f"biolink:{category}", get("name"), get("definition") or get("text"), names),
        *(get("xrefs"), node.end.iri, get("obsolete"), get("ontologies") or "medkg"),
    ]


def _edge(edge: EdgeRow, own_property: str | None) -> list[object]:
    status = edge.properties["status"]
    return [
        f"medkg:{edge.properties['id']}",
        *(_id(edge.head), f"biolink:{_PREDICATES.get(edge.type, 'related_to')}", _id(edge.tail)),
        own_property or f"medkg:{edge.type}",
        *_KNOWLEDGE[status],
        "infores:medkg",
        [source_of(words) for words in edge.evidence],
        [words["words"] for words in edge.evidence],
        edge.properties.get("score"),
        status,
    ]


def _line(values: Iterable[object]) -> str:
    return "\t".join(map(_cell, values)) + "\n"


def _cell(value: object) -> str:
    """KGX has no quoting and no escapes, and its reader splits any text at a bar. So a bar becomes a broken bar."""
    if isinstance(value, list):
        return "|".join(map(_cell, dict.fromkeys(value)))
    return "" if value is None else _BREAKS.sub(" ", str(value)).replace("|", "¦")
