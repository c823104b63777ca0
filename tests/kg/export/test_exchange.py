import csv
import json
import re

import networkx
import pyhornedowl
import pytest
import rdflib
from rdflib import DC, OWL, RDFS, Literal, Namespace, URIRef

from kg.export.networks import to_networkx
from kg.model import Concept, Edge, Job, Term
from kg.readers.documents import make_document
from tests.kg.export.conftest import ACCEPTED, AWKWARD, EVIDENCE, HOIP, OBO, PROPOSED, WORDS

X, OIO = Namespace(f"{OBO}X_"), Namespace("http://www.geneontology.org/formats/oboInOwl#")


def rows(path, **dialect):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", **dialect))


def test_graphml_and_networkx_hold_the_same_network(filled, kg_cli, tmp_path):
    assert kg_cli("export", "graphml", "--out", tmp_path / "g.graphml").exit_code == 0
    read, direct = networkx.read_graphml(tmp_path / "g.graphml", force_multigraph=True), to_networkx(filled)
    assert {(head, tail) for head, tail, _ in read.edges} == {(head, tail) for head, tail, _ in direct.edges}
    assert (len(read), read.number_of_edges()) == (6, 7)
    assert read.nodes["X:odd"]["name"] == AWKWARD
    assert json.loads(read.nodes["X:rib"]["synonyms"]) == direct.nodes["X:rib"]["synonyms"] == ["costa", "a|b"]
    [edge] = [e for e in read["X:lung"]["X:rib"].values() if e["type"] == "PART_OF"]
    assert (edge["score"], edge["status"], json.loads(edge["evidence"])) == (0.4, "proposed", [WORDS])


def test_a_network_has_only_the_passages_that_an_edge_ends_at(filled):
    note = make_document("c", "2", ["One.", "Two."])
    link = Edge(note.passages[1].id, "REFERS_TO", "c/1", head_label="Passage", tail_label="Document")
    filled.write(Job("test", "link", ()), [note, link])
    texts = {id: kind for id, kind in to_networkx(filled).nodes(data="kind") if kind not in ("Concept", "Term")}
    assert texts == {link.head: "Passage", "c/1": "Document"}


def test_kgx_keeps_one_record_on_each_line_and_tells_predictions_apart(filled, kg_cli, tmp_path):
    assert kg_cli("export", "kgx", "--out", tmp_path / "g.tsv").exit_code == 0
    nodes = {row["id"]: row for row in rows(tmp_path / "g_nodes.tsv", quoting=csv.QUOTE_NONE)}
    edges = {row["id"]: row for row in rows(tmp_path / "g_edges.tsv", quoting=csv.QUOTE_NONE)}
    assert nodes["X:odd"]["name"] == AWKWARD.replace("\t", " ").replace("|", "¦")
    assert sorted(nodes["X:rib"]["synonym"].split("|")) == ["a¦b", "costa", "肋骨"]
    assert {edge[end] for edge in edges.values() for end in ("subject", "object")} <= nodes.keys()
    proposal = edges[f"medkg:{PROPOSED.id}"]
    assert (proposal["predicate"], proposal["knowledge_level"]) == ("biolink:part_of", "prediction")
    assert (proposal["has_confidence_score"], proposal["publications"]) == ("0.4", "PMID:1")
    assert edges[f"medkg:{ACCEPTED.id}"]["knowledge_level"] == "knowledge_assertion"


def test_owl_has_what_was_accepted_with_its_citation(filled, kg_cli, tmp_path):
    assert kg_cli("export", "owl", "--out", tmp_path / "new.owl").exit_code == 0
    owl = rdflib.Graph().parse(tmp_path / "new.owl", format="xml")
    [(head, restriction)] = [pair for pair in owl.subject_objects(RDFS.subClassOf) if isinstance(pair[1], rdflib.BNode)]
    assert (head, owl.value(restriction, OWL.someValuesFrom)) == (X.odd, X.rib)
    assert owl.value(restriction, OWL.onProperty) == URIRef(f"{OBO}BFO_0000050")
    axiom = owl.value(None, OWL.annotatedTarget, restriction)
    assert (owl.value(axiom, OIO.hasDbXref), owl.value(axiom, DC.description)) == (Literal("PMID:1"), Literal(WORDS))
    assert owl.value(X.rib, OIO.hasExactSynonym) == Literal("rib bone", "en")
    assert owl.value(owl.value(None, RDFS.label, Literal("false rib", "en")), RDFS.subClassOf) == X.rib


def test_the_robot_template_says_the_same(filled, kg_cli, tmp_path):
    assert kg_cli("export", "robot", "--out", tmp_path / "new.tsv").exit_code == 0
    template, *body = rows(tmp_path / "new.tsv")
    assert (template["ID"], template["Subclass of"]) == ("ID", "SC %")
    [axiom] = [row for row in body if row["ID"] == str(X.odd)]
    assert axiom["Subclass of"] == f" '{OBO}BFO_0000050' some '{X.rib}'"
    assert axiom["Words"] == " " + WORDS.replace("\\", "\\\\")
    assert [row["ID"] for row in body if row["Synonym (en)"] == "rib bone"] == [str(X.rib)]


@pytest.fixture
def with_a_course(filled):
    defined = {"genus": "GO:1", "differentia": ["HAS_CONTEXT HOIP:9"], "ontologies": ["h"]}
    items = [
        *(
            Concept(f"GO:{n}", name, iri=f"{OBO}GO_{n}", extra={"ontologies": ["h"]})
            for n, name in [(1, "edema"), (2, "hypoxia")]
        ),
        Concept("HOIP:9", "chill course", iri=f"{HOIP}9"),
        Concept("HOIP:1", "edema in chill", iri=f"{HOIP}1", extra=defined),
        Edge("HOIP:1", "HAS_CONTEXT", "HOIP:9", asserted=True, extra={"iri": f"{HOIP}0000774"}),
        Edge("HOIP:1", "HAS_RESULT", "HOIP:1", asserted=True, extra={"iri": f"{HOIP}0000069"}),
    ]
    filled.write(Job("ontology import", "sparql", ("h",)), items)
    filled.decide([Edge("GO:1", "HAS_RESULT", "GO:2", evidence=EVIDENCE)], "accepted")


def test_what_a_course_states_already_is_left_out(with_a_course, filled, kg_cli, tmp_path):
    filled.decide([Edge("GO:1", "HAS_RESULT", "GO:2").id], None)
    filled.decide([Edge("GO:1", "HAS_RESULT", "GO:1", evidence=EVIDENCE)], "accepted")
    for course in [], ["--course", "HOIP:9"]:
        assert kg_cli("export", "robot", "--out", tmp_path / "new.tsv", *course).exit_code == 0
        assert "HOIP" not in (tmp_path / "new.tsv").read_text(encoding="utf-8")


def test_a_claim_on_go_classes_lands_on_the_courses_own(with_a_course, kg_cli, tmp_path):
    refused = kg_cli("export", "owl", "--out", tmp_path / "new.ttl", "--ontology", "h")
    assert (refused.exit_code, "--course" in refused.stderr, (tmp_path / "new.ttl").exists()) == (1, True, False)
    assert kg_cli("export", "owl", "--out", tmp_path / "new.ttl", "--course", "Chill course").exit_code == 0
    owl = rdflib.Graph().parse(tmp_path / "new.ttl")
    assert kg_cli("export", "robot", "--out", tmp_path / "new.tsv", "--course", "HOIP:9").exit_code == 0
    assert not [row for row in rows(tmp_path / "new.tsv") if "GO_" in row["ID"] and row["Subclass of"]]
    assert not [subject for subject in owl.subjects(RDFS.subClassOf) if "GO_" in subject]
    result = owl.value(URIRef(f"{HOIP}1"), RDFS.subClassOf / OWL.someValuesFrom)
    assert owl.value(result, RDFS.label) == Literal("hypoxia in chill", "en")
    genus, context = owl.items(owl.value(result, OWL.equivalentClass / OWL.intersectionOf))
    assert (genus, owl.value(context, OWL.someValuesFrom)) == (URIRef(f"{OBO}GO_2"), URIRef(f"{HOIP}9"))


def test_an_owl_parser_finds_the_same_axioms_in_the_template_and_in_the_owl(with_a_course, kg_cli, tmp_path):
    def axioms(text, syntax):
        found = (axiom.component for axiom in pyhornedowl.open_ontology_from_string(text, syntax).get_axioms())
        return {str(axiom) for axiom in found if type(axiom).__name__ in ("SubClassOf", "EquivalentClasses")}

    for kind, name in ("owl", "new.owl"), ("robot", "new.tsv"):
        assert kg_cli("export", kind, "--out", tmp_path / name, "--course", "HOIP:9").exit_code == 0
    # A template's cells are Manchester syntax, with names in quotes.
    frames = ["Ontology:"]
    for row in rows(tmp_path / "new.tsv")[1:]:
        frames.append(f"{'Class' if row['Type'] == 'class' else 'ObjectProperty'}: <{row['ID']}>")
        for keyword, column in ("SubClassOf", "Subclass of"), ("EquivalentTo", "Equivalent to"):
            if row[column]:
                frames.append(f"  {keyword}: " + re.sub("'(.+?)'", r"<\1>", row[column]))
    from_owl = axioms((tmp_path / "new.owl").read_text(encoding="utf-8"), "rdf")
    assert len(from_owl) == 2
    assert axioms("\n".join(frames), "omn") == from_owl


def test_a_file_is_for_one_ontology_and_counts_what_it_leaves_out(with_a_course, filled, kg_cli, tmp_path):
    def export(*options):
        result = kg_cli("export", "robot", "--out", tmp_path / "new.tsv", *options)
        written = rows(tmp_path / "new.tsv")[1:] if result.exit_code == 0 else []
        return {row["ID"] for row in written if row["Subclass of"] or row["Synonym (en)"]}, result.stderr

    filled.decide([Edge("GO:1", "HAS_RESULT", "GO:1"), Edge("X:rib", "PART_OF", "X:thorax")], "accepted")
    classes, said = export("--course", "HOIP:9")
    assert (classes, "left out: 1 already stated; 4 for x.\n" in said) == ({f"{HOIP}1"}, True)
    classes, said = export("--ontology", "x")
    assert (len(classes), {str(X.odd), str(X.rib)} < classes) == (3, True)
    assert "left out: 1 already stated; 2 for h.\n" in said
    assert "several ontologies (h, x). Name one with --ontology." in export()[1]
    assert "is not in x" in export("--ontology", "x", "--course", "HOIP:9")[1]
    assert "import SOURCE --name y" in export("--ontology", "y")[1]


def test_a_term_lists_edges_and_a_term_with_no_place_need_no_ontology(filled, kg_cli, tmp_path):
    edge, term = Edge("L:1", "PART_OF", "L:2", 0.5), Term("en", "loose end", "loose end", 0.7, 2, known=False)
    filled.write(Job("relations extract", "default", ("list",)), [Concept("L:1", "a"), Concept("L:2", "b"), edge, term])
    filled.decide([edge.id, term.id], "accepted")
    for options, has_edge in ([], True), (["--ontology", "x"], False):
        said = kg_cli("export", "robot", "--out", tmp_path / "new.tsv", *options).stderr
        text = (tmp_path / "new.tsv").read_text(encoding="utf-8")
        assert ("loose end" in text, "L:1" in text, "1 for a term list" in said) == (True, has_edge, not has_edge)
