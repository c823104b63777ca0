"""All of MeSH with HOIP as RDF, beside building and serialising an rdflib graph; then Fuseki and the named queries.

python -m benchmarks.export [--reuse]
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import rdflib
import requests

import kg
from benchmarks.common import DATA, GRAPH, empty, measure_command, print_table, timed
from kg.export.selection import EVERYTHING, Selected
from kg.queries import named_queries
from kg.server.fuseki import FusekiServer
from kg.store import Graph
from ontologies import import_ontology

KG, REL = rdflib.Namespace("urn:medkg:vocabulary#"), rdflib.Namespace("urn:medkg:relation#")


def with_rdflib(graph: Graph, path: Path) -> int:
    """The usual way, from the same rows. It leaves out claims and runs, so it does a little less."""
    rdf, selected = rdflib.Graph(), Selected(graph, EVERYTHING)
    for edge in selected.edges():
        head, tail = rdflib.URIRef(edge.head.iri), rdflib.URIRef(edge.tail.iri)
        rdf.add((head, REL[edge.type], tail))
        if own := selected.property_iri(edge):
            rdf.add((head, rdflib.URIRef(own), tail))
    for node in selected.nodes():
        subject = rdflib.URIRef(node.end.iri)
        rdf.add((subject, rdflib.RDF.type, KG[node.kind]))
        for key in node.properties.keys() - {"iri", "runs", "sentences"}:
            value = node.properties[key]
            for one in value if isinstance(value, list) else [value]:
                rdf.add((subject, KG[key], rdflib.Literal(one)))
    rdf.serialize(path, format="nt", encoding="utf-8")
    return len(rdf)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reuse", action="store_true", help="The graph holds MeSH and HOIP already.")
    parser.add_argument("--rdflib", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    with kg.open(GRAPH) as graph, tempfile.TemporaryDirectory() as scratch:
        if options.rdflib:
            print(f"Wrote {with_rdflib(graph, options.rdflib):,} triples")
            return
        if not options.reuse:
            empty(graph)
            import_ontology(graph, sorted((DATA / "ontologies").glob("mesh-*.nt.gz")), name="mesh")
            import_ontology(graph, [DATA / "ontologies" / "hoip_240403.zip"], name="hoip")
        export = ["kg", "-g", GRAPH, "export"]
        commands = {
            "HOIP alone, .nt": [*export, "rdf", "--out", f"{scratch}/a.nt", "--run", graph.ontology("hoip").id],
            "Everything, .nt": [*export, "rdf", "--out", f"{scratch}/a.nt"],
            "Everything, .ttl": [*export, "rdf", "--out", f"{scratch}/a.ttl"],
            "rdflib, .nt": ["benchmarks.export", "--rdflib", f"{scratch}/b.nt"],
            "To Fuseki": [*export, "fuseki", "--serve"],
        }
        measured = ((what, measure_command(sys.executable, "-m", *words)) for what, words in commands.items())
        rows = (
            [what, f"{seconds:.1f}", megabytes, output.splitlines()[0]]
            for what, (seconds, megabytes, output) in measured
        )
        print_table(["Export", "Seconds", "Peak MB", "Says"], rows)

        fuseki = FusekiServer(graph.folder)
        count = {"query": f"SELECT (COUNT(*) AS ?n) {{ ?concept a <{KG.Concept}> }}"}
        start = time.perf_counter()
        answer = requests.get(f"{fuseki.url}/sparql", params=count, auth=fuseki.reader, timeout=600).json()
        concepts = answer["results"]["bindings"][0]["n"]["value"]
        print(f"Fuseki counts {concepts} concepts in {time.perf_counter() - start:.1f} s")
        fuseki.stop()

        asked = dict.fromkeys(named_queries()) | {"run-added": {"run": graph.ontology("mesh").id}}
        runs = ((name, *(timed(graph.query, name, given) for _ in range(2))) for name, given in asked.items())
        rows = ([name, len(first[0]), first[1], second[1]] for name, first, second in runs)
        print_table(["Named query", "Rows", "First time (s)", "Again (s)"], rows)


if __name__ == "__main__":
    main()
