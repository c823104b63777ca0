"""The concepts, terms and articles with their typed edges, as a networkx graph or a GraphML file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.export.selection import EVERYTHING, EdgeRow, NodeRow, Selected, Selection
from kg.files import replacing
from kg.model import Label
from kg.store import Graph

if TYPE_CHECKING:
    import networkx

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def network(selected: Selected) -> Iterator[EdgeRow | NodeRow]:
    """The edges, then the nodes. A passage or a document is a node only where a typed edge ends at it."""
    texts: dict[Label, set[str]] = {"Passage": set(), "Document": set()}
    for edge in selected.edges():
        for end in (edge.head, edge.tail):
            if end.label in texts:
                texts[end.label].add(end.id)
        yield edge
    yield from selected.nodes(texts=False)
    for label, ids in texts.items():
        yield from selected.nodes_by_id(label, ids)


def to_networkx(graph: Graph, selection: Selection = EVERYTHING) -> "networkx.MultiDiGraph[str]":
    """Nodes have their properties and a `kind`. Edges have their properties, `type` and `evidence`; keys are ids."""
    import networkx

    result: networkx.MultiDiGraph[str] = networkx.MultiDiGraph()
    with graph.writing():
        for row in network(Selected(graph, selection)):
            if isinstance(row, NodeRow):
                result.add_nodes_from([(row.end.id, row.properties | {"kind": row.kind})])
            else:
                more = {"type": row.type, "evidence": list(dict.fromkeys(words["words"] for words in row.evidence))}
                result.add_edges_from([(row.head.id, row.tail.id, row.properties["id"], row.properties | more)])
    return result


def export_graphml(graph: Graph, path: str | Path, selection: Selection = EVERYTHING) -> tuple[int, int]:
    """Returns the numbers of nodes and edges. GraphML has no lists, so each is written as JSON."""
    import networkx

    result = to_networkx(graph, selection)
    for *_, properties in (*result.nodes(data=True), *result.edges(data=True)):
        flat = {key: _flat(value) for key, value in properties.items() if key != "id" and value != []}
        properties.clear()
        properties.update(flat)
    with replacing(Path(path)) as draft:
        networkx.write_graphml(result, draft, infer_numeric_types=True)
    return result.number_of_nodes(), result.number_of_edges()


def _flat(value: Any) -> Any:
    if isinstance(value, list):
        value = json.dumps(value, ensure_ascii=False)
    return _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value
