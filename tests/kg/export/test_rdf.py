import gzip
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import rdflib
import requests
from hypothesis import given
from hypothesis import strategies as st
from rdflib import PROV, RDF, RDFS, Literal, Namespace, URIRef
from rdflib.compare import isomorphic

from kg.errors import KgError
from kg.export.fuseki import export_fuseki
from kg.export.ntriples import iri, literal
from kg.export.rdf import export_rdf, to_rdflib
from kg.export.selection import Selection, minted_iri
from kg.model import Evidence, Job, Term
from kg.readers.documents import make_document
from kg.review import Review
from tests.kg.export.conftest import ACCEPTED, AWKWARD, OBO, PROPOSED, REJECTED, WORDS

X, REL, KG = Namespace(f"{OBO}X_"), Namespace("urn:medkg:relation#"), Namespace("urn:medkg:vocabulary#")
WHOLES = """
PREFIX rel: <urn:medkg:relation#> PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
SELECT DISTINCT ?part ?whole { ?p rel:PART_OF+ ?w . ?p rdfs:label ?part . ?w rdfs:label ?whole
                               FILTER (lang(?part) = "" && lang(?whole) = "") }"""


def ask(fuseki, query):
    reply = requests.post(f"{fuseki.url}/sparql", data={"query": query}, auth=fuseki.reader)
    reply.raise_for_status()
    names = reply.json()["head"]["vars"]
    return sorted(tuple(row[name]["value"] for name in names) for row in reply.json()["results"]["bindings"])


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_any_text_survives_as_a_literal_and_in_an_id(text):
    import pyoxigraph

    line = f"{iri(minted_iri('term', text))} <urn:x:y> {literal(text)} .\n"
    [triple] = pyoxigraph.parse(line, pyoxigraph.RdfFormat.N_TRIPLES)
    assert triple.object.value == text


def test_only_curated_edges_are_triples_and_proposals_lead_to_their_words(filled):
    rdf = to_rdflib(filled)
    curated = {(X.rib, X.thorax), (X.odd, X.rib)}
    assert set(rdf.subject_objects(REL.PART_OF)) == set(rdf.subject_objects(URIRef(f"{OBO}BFO_0000050"))) == curated
    assert set(rdf.subject_objects(REL.ADJACENT_TO)) == {(X.rib, X.lung), (X.lung, X.rib)}
    assert set(rdf.objects(X.rib, RDFS.label)) == {Literal("rib"), Literal("肋骨", "ja")}
    claim = URIRef(f"urn:medkg:claim:{PROPOSED.id}")
    assert (rdf.value(claim, RDF.subject), rdf.value(claim, KG.status)) == (X.lung, Literal("proposed"))
    assert rdf.value(claim, KG.score).value == 0.4
    assert rdf.value(claim, PROV.wasDerivedFrom / PROV.value) == Literal(WORDS)
    assert rdf.value(claim, PROV.wasGeneratedBy / KG.command) == Literal("relations extract")
    assert not [triple for triple in rdf if REJECTED.id in str(triple) or "term:en:the" in str(triple)]


def test_every_syntax_reads_back_the_same(filled, tmp_path):
    expected = to_rdflib(filled)
    assert expected.value(X.odd, RDFS.label) == Literal(AWKWARD)
    for ending, syntax in [("ttl", "turtle"), ("rdf", "xml"), ("jsonld", "json-ld"), ("nt.gz", "nt")]:
        path = tmp_path / f"graph.{ending}"
        assert export_rdf(filled, path) >= len(expected)
        content = gzip.decompress(path.read_bytes()) if ending.endswith("gz") else path.read_bytes()
        assert isomorphic(rdflib.Graph().parse(data=content, format=syntax), expected)
    with pytest.raises(KgError, match="ending"):
        export_rdf(filled, tmp_path / "graph.txt")


def test_filters_keep_the_edges_asked_for_and_the_nodes_that_they_need(filled):
    def subjects(**filters):
        rdf = to_rdflib(filled, Selection(**filters))
        return set(rdf.objects(None, RDF.subject)), set(rdf.subjects(RDF.type, KG.Concept)), rdf

    claims, concepts, rdf = subjects(types=["part of"], statuses=["proposed"])
    assert (claims, concepts) == ({X.lung}, {X.lung, X.rib})
    assert (None, RDF.type, KG.Document) in rdf
    assert subjects(runs=["relations"], min_score=0.5)[:2] == ({X.odd}, {X.odd, X.rib})
    assert subjects(runs=["ontology"])[0] == set()
    assert "lies in" not in subjects(text=False)[2].serialize(format="nt")


def test_one_runs_export_holds_nothing_of_another_run_that_gives_the_same_edge(filled):
    note = make_document("notes", "patient", ["A private note."])
    words = (Evidence(note.passages[0].id, 0, 14, 1.0),)
    edges = [
        replace(edge, score=0.99, evidence=words, extra={"patterns": ["private"]}) for edge in (PROPOSED, ACCEPTED)
    ]
    term = Term("en", "false rib", "false rib", 0.1, 1, False, ("private rib",))
    public = [filled.run(name).id for name in ("relations", "terms")]
    filled.write(Job("relations extract", "default", ("notes",)), [note, *edges, term])
    filled.decide([ACCEPTED.id], "accepted")
    rdf = to_rdflib(filled, Selection(runs=public))
    assert "private" not in rdf.serialize(format="nt")
    assert rdf.value(URIRef(f"urn:medkg:claim:{PROPOSED.id}"), KG.score).value == 0.4
    assert set(rdf.objects(None, KG.quote)) == {Literal(WORDS)}
    assert X.lung not in set(to_rdflib(filled, Selection(runs=public, min_score=0.5)).objects(None, RDF.subject))


def test_a_correction_goes_out_with_the_run_that_it_corrects(filled):
    review = Review(filled)
    review.correct(review.correct(PROPOSED.id, reverse=True)[1], tail="X:odd")
    rdf = to_rdflib(filled, Selection(runs=["relations"], statuses=["accepted"]))
    assert set(rdf.subject_objects(REL.PART_OF)) == {(X.odd, X.rib), (X.rib, X.odd)}
    assert (X.rib, REL.PART_OF, X.odd) not in to_rdflib(filled, Selection(runs=["ontology"]))


def test_cypher_and_sparql_give_the_same_answer_and_other_graphs_are_left_alone(filled, fuseki):
    others = "INSERT DATA { GRAPH <urn:their:graph> { <urn:a:a> <urn:b:b> <urn:c:c> } }"
    requests.post(fuseki.url, data={"update": others}, auth=fuseki.writer).raise_for_status()
    for _ in range(2):
        export_fuseki(filled, fuseki.url, name="test", credentials=fuseki.writer)
        cypher = filled.query(
            "MATCH (p:Concept)-[r:PART_OF WHERE r.status <> 'proposed']->+(w) "
            "RETURN DISTINCT p.name AS part, w.name AS whole"
        )
        assert ask(fuseki, WHOLES) == sorted((row["part"], row["whole"]) for row in cypher)
        assert len(cypher) >= 3
        filled.decide([PROPOSED.id], "accepted")
    graphs = {name for (name,) in ask(fuseki, "SELECT DISTINCT ?g { GRAPH ?g { ?s ?p ?o } }")}
    assert {"urn:their:graph", "urn:medkg:graph:test:facts", "urn:medkg:graph:test:claims"} <= graphs
    assert not [name for name in graphs if name.endswith("draft")]


def test_a_fuseki_that_fails_midway_keeps_what_it_had(filled, fuseki):
    everything = "SELECT ?g ?s ?p ?o { GRAPH ?g { ?s ?p ?o } }"
    export_fuseki(filled, fuseki.url, name="test", credentials=fuseki.writer)
    before = ask(fuseki, everything)
    filled.decide([PROPOSED.id], "accepted")

    class FailsOnTheSecondGraph(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            url = fuseki.url.removesuffix("/medkg") + self.path
            passed = "claims" in self.path or requests.request(self.command, url, data=body, headers=self.headers)
            self.send_response(503 if passed is True else passed.status_code)
            self.end_headers()

        do_PUT = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), FailsOnTheSecondGraph) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        with pytest.raises(KgError, match="answered 503"):
            export_fuseki(filled, f"http://127.0.0.1:{proxy.server_port}/medkg", name="test", credentials=fuseki.writer)
        proxy.shutdown()
    assert ask(fuseki, everything) == before


def test_our_fuseki_is_closed_to_other_sites(fuseki, graph):
    query = {"query": "ASK {}"}
    assert requests.get(f"{fuseki.url}/sparql", params=query).status_code == 401
    reply = requests.get(f"{fuseki.url}/sparql", params=query, auth=fuseki.reader, headers={"Origin": "http://a.test"})
    assert reply.ok
    assert "Access-Control-Allow-Origin" not in reply.headers
    assert requests.post(fuseki.url, data={"update": "DROP ALL"}, auth=fuseki.reader).status_code == 403
    calling_out = {"query": f"SELECT * {{ SERVICE <{fuseki.url}/sparql> {{ ?s ?p ?o }} }}"}
    assert "disabled" in requests.get(f"{fuseki.url}/sparql", params=calling_out, auth=fuseki.reader).text
    with pytest.raises(KgError, match="FUSEKI_PASSWORD"):
        export_fuseki(graph, fuseki.url, credentials=("writer", "wrong"))
