"""kg concepts on the sample ontology, whose concepts are only implied."""

import csv
import json

import pytest

import ontologies
from extractors import concepts
from extractors.concepts.courses import reviewed
from extractors.concepts.examples import Triple
from extractors.concepts.files import read_examples
from kg.demo import SAMPLES
from kg.ingest import ingest
from kg.model import Edge, Evidence
from kg.novelty import Novelty

EDEMA, HYPOXEMIA = "DEMO:0000108", "DEMO:0000109"
EXTRACT = ("concepts", "extract", "--corpus", "abstracts", "--ontology", "processes")
_trained = []


@pytest.fixture(autouse=True)
def samples(graph):
    ontologies.import_ontology(graph, SAMPLES / "ontologies" / "processes.ttl", name="processes")
    ingest(graph, SAMPLES / "concepts" / "abstracts.jsonl", corpus="abstracts")


@pytest.fixture
def model(kg_cli, tmp_path_factory):
    """Trained once, with no file."""
    if not _trained:
        _trained.append(tmp_path_factory.mktemp("models") / "モデル 1")
        assert kg_cli("concepts", "train", "--ontology", "processes", "--model", _trained[0]).exit_code == 0
    return _trained[0]


def extract(graph, model):
    return concepts.extract(graph, corpus="abstracts", ontology="processes", model=model)


def add(graph, path, key, text):
    path.write_text(json.dumps({"id": key, "text": text}), encoding="utf-8")
    return ingest(graph, path, corpus="abstracts")


def test_examples_by_course(graph, kg_cli, tmp_path):
    assert "type 2 diabetes course" in kg_cli("concepts", "examples", "--ontology", "processes").stdout
    kg_cli("concepts", "examples", "--ontology", "processes", "--course", "pneumonia", "--out", tmp_path)
    known = {concept.id: concept for concept in graph.concepts("processes")}
    splits = [read_examples([tmp_path / f"{name}.json"], known) for name in ("train", "dev", "test")]
    sources = [source for split in splits for source in {example.source for example in split}]
    assert len(sources) == len(set(sources)) == 10
    triples = {triple for split in splits for example in split for triple in example.triples}
    assert Triple(EDEMA, "HAS_RESULT", HYPOXEMIA) in triples
    assert not any("insulin" in known[triple.head].name for triple in triples)
    assert {Novelty(graph).of(*triple) for triple in triples} == {"stated"}


def test_extract_writes_mentions_edges_and_the_table(graph, kg_cli, model, tmp_path):
    kg_cli(*EXTRACT, "--model", model, "--out", tmp_path / "out.tsv")
    with (tmp_path / "out.tsv").open(encoding="utf-8-sig") as file:
        header, *rows = csv.reader(file, delimiter="\t")
    assert header[:6] == ["document", "head", "relation", "tail", "score", "novelty"]
    assert ["oxygen", EDEMA, "HAS_RESULT", HYPOXEMIA, "stated"] in [[*row[:4], row[5]] for row in rows]
    assert "hip" not in {row[0] for row in rows}
    [evidence] = graph.query("evidence", {"id": Edge(EDEMA, "HAS_RESULT", HYPOXEMIA).id})
    assert evidence["words"] == "Pulmonary edema led to hypoxemia within two days."
    mentions = graph.query(
        "MATCH (:Document {corpus: 'abstracts'})-->(p)-[m:MENTIONS]->(c) "
        "RETURN c.name AS name, m.implicit AS implicit, substring(p.text, m.start, m.end - m.start) AS words"
    ).rows
    assert {"name": "pulmonary edema formation", "implicit": False, "words": "Pulmonary edema"} in mentions
    assert any(m["implicit"] and m["name"] == "neutrophil migration" and "Neutrophils" in m["words"] for m in mentions)


def test_the_table_tells_a_named_end_from_an_implied_one(graph, kg_cli, model):
    result = kg_cli(*EXTRACT, "--model", model)
    rows = list(concepts.results(graph, graph.runs()[-1], everything=True))
    edges = {(row["head_name"], row["tail_name"]): row for row in rows if row["relation"]}
    assert edges["hypoxemia", "oxidative stress"]["implicit"] == ""
    assert edges["neutrophil migration", "endothelial cell damage"]["implicit"] == "head"
    assert {bool(row["id"]) for row in edges.values() if row["score"] < 0.5} == {False}
    lacking = sum(row["novelty"] == "lacking" and row["score"] >= 0.5 for row in edges.values())
    assert f"against the ontology: {lacking} lacking" in result.stderr
    assert "lacking" in result.stdout.splitlines()[1]


def test_with_no_model_it_finds_names_and_says_how_to_train(graph, kg_cli):
    result = kg_cli(*EXTRACT)
    assert "hyperglycemia" in result.stdout
    assert "kg concepts train --ontology processes" in result.stderr
    assert not any(row["relation"] or row["document"] == "hip" for row in concepts.results(graph, graph.runs()[-1]))


def test_only_new_documents_are_read(graph, model, tmp_path):
    def table(run):
        return {(row["document"], row["head"], row["relation"], row["tail"]) for row in concepts.results(graph, run)}

    first = extract(graph, model)
    assert extract(graph, model).unchanged
    add(graph, tmp_path / "more.jsonl", "new", "Pulmonary edema leads to hypoxemia.")
    add(graph, tmp_path / "changed.jsonl", "oxygen", "The ward was painted green.")
    second = extract(graph, model)
    assert {row["document"] for row in graph.results(second)} == {"new"}
    assert {row["document"] for row in concepts.results(graph, second, whole_corpus=False)} == {"new"}
    grown = table(second)
    assert {row[0] for row in grown} == {"lung", "glucose", "new"}
    graph.undo(first)
    assert table(extract(graph, model)) == grown
    assert len(graph.runs("concepts extract")) == 1


def test_decisions_change_the_table_and_the_examples(graph, model):
    run = extract(graph, model)
    rejected = Edge(EDEMA, "HAS_RESULT", HYPOXEMIA)
    [passage] = [passage for passage in graph.passages("abstracts") if "in turn" in passage.text]
    evidence = Evidence(passage.id, *passage.sentences[1])
    graph.decide([rejected], "rejected")
    graph.decide([Edge(HYPOXEMIA, "HAS_RESULT", "DEMO:0000114", evidence=(evidence,))], "accepted")
    assert rejected.id not in {row["id"] for row in concepts.results(graph, run, everything=True)}
    examples = reviewed(graph, concepts.Citations(graph, "processes").examples())
    assert Triple(EDEMA, "HAS_RESULT", HYPOXEMIA) not in {triple for example in examples for triple in example.triples}
    assert "Hypoxemia in turn caused oxidative stress." in examples[-1].text
    assert examples[-1].triples == (Triple(HYPOXEMIA, "HAS_RESULT", "DEMO:0000114"),)


def test_evaluate_and_score(graph, kg_cli, model, tmp_path):
    triple = {"head_entity": {"id": EDEMA}, "relation": {"name": "has result"}, "tail_entity": {"id": HYPOXEMIA}}
    gold = tmp_path / "gold.json"
    record = {"doc_key": "oxygen", "sentences": ["Pulmonary edema led to hypoxemia."], "triples": [triple]}
    gold.write_text(json.dumps([record]), encoding="utf-8")
    lines = kg_cli("evaluate", extract(graph, model).id, "--gold", gold).stdout.splitlines()
    assert "relations recall 1" in [" ".join(line.split()) for line in lines]
    lines = kg_cli("concepts", "score", "--ontology", "processes", "--model", model, "--examples", gold).stdout
    assert "relations on gold concepts 1 1 1" in " ".join(lines.split())


def test_mistakes_name_the_way_out(kg_cli, tmp_path):
    (tmp_path / "notes.txt").write_text("1|t|Mine.\n1\t0\t4\tMine\tAny\tD1\n", encoding="utf-8")
    train = ("concepts", "train", "--ontology", "processes", "--model")
    for arguments, message in [
        ((*EXTRACT, "--model", "absent"), "kg concepts train --ontology NAME --model absent"),
        ((*EXTRACT, "--method", "paper"), "kg concepts train --method paper"),
        ((*train, tmp_path), "is not a concepts model"),
        ((*train, "m", "--course", "course"), "2 courses are named like"),
        ((*train, "m", "--method", "atlop"), "marked mentions"),
        ((*train, "m", "--examples", tmp_path / "notes.txt"), "ids such as D1"),
    ]:
        result = kg_cli(*arguments)
        assert result.exit_code == 1
        assert message in result.stderr
    assert (tmp_path / "notes.txt").exists()


@pytest.mark.realdata
def test_hoip_examples_match_the_data_set_and_none_is_lacking(graph, data):
    ontologies.import_ontology(graph, data / "ontologies" / "hoip_240403.zip", name="hoip")
    gold = read_examples([data / "hoip" / "train.json"], {concept.id: concept for concept in graph.concepts("hoip")})
    wanted = {triple for example in gold for triple in example.triples}
    novelty = Novelty(graph)
    assert {novelty.of(*triple) for triple in wanted} == {"stated"}
    built = concepts.Citations(graph, "hoip").examples(["acute respiratory distress"])
    assert len(wanted & {triple for example in built for triple in example.triples}) > 0.97 * len(wanted)
