import pytest

from extractors.relations import extract
from extractors.relations.demo import demo
from extractors.relations.evaluate import evaluate
from kg import KgError
from kg.demo import SAMPLES
from kg.ingest import ingest
from kg.model import Concept, Edge, Job
from kg.readers.tables import read_table
from kg.readers.term_lists import local_id

FOLDER = SAMPLES / "relations"
TERMS, SEEDS = FOLDER / "terms-en.tsv", FOLDER / "seeds-en.tsv"
COMMAND = "relations", "extract", "--corpus", "body"


@pytest.fixture
def graph(graph):
    ingest(graph, FOLDER / "en", corpus="body")
    return graph


def facts(graph, run, **options):
    return [f"{row['head']} {row['relation']} {row['tail']}" for row in graph.results(run, **options)]


def table(path, *rows):
    path.write_text("\n".join(["head,relation,tail", *rows]), encoding="utf-8")
    return path


def import_chest(graph):
    concepts = [
        Concept(f"X:{name}", name) for name in ("thorax", "heart", "lung", "atrium", "ventricle", "brain", "pons")
    ]
    twins = [Concept("X:eye1", "eye"), Concept("X:eye2", "Eye"), Concept("X:costa", "costa", ("rib",))]
    edges = [Edge("X:thorax", "HAS_PART", f"X:{part}", asserted=True) for part in ("heart", "ventricle")]
    edges += [Edge("X:atrium", "PART_OF", "X:heart", asserted=True)]
    graph.write(Job("ontology import", "test", ("chest",)), [*concepts, *twins, *edges])


def test_the_demo_finds_true_edges_in_both_languages(graph):
    assert len(demo(graph)) == 12
    english, japanese = (set(facts(graph, run)) for run in graph.runs("relations extract"))
    assert {"retina PART_OF eye", "sternum PART_OF thoracic cage", "rib ADJACENT_TO lung"} <= english
    assert {"網膜 PART_OF 眼球", "胸骨 PART_OF 胸郭", "肋骨 ADJACENT_TO 肺"} <= japanese
    assert not {"heart PART_OF lung", "心臓 PART_OF 肺"} & (english | japanese)
    assert "肺" in [row["affected"] for row in graph.query("affected", {"name": "肋骨"})]
    sure, every = (graph.query("affected", {"name": "肋骨", "min_score": least}) for least in (0.8, 0))
    assert 0 < len(sure) < len(every) and min(row["score"] for row in sure) >= 0.8


@pytest.mark.parametrize("method", ["default", "text", "paper", "baseline"])
def test_each_method_writes_a_table_and_edges_with_their_words(graph, kg_cli, tmp_path, method):
    result = kg_cli(*COMMAND, "--terms", TERMS, "--seeds", SEEDS, "--method", method, "--out", tmp_path / "out.tsv")
    assert result.exit_code == 0
    rows = read_table(tmp_path / "out.tsv", ("head", "relation", "tail", "score"))
    scores = [float(row["score"]) for row in rows]
    assert scores == sorted(scores, reverse=True)
    (found,) = graph.query(
        "MATCH (:Concept {name: 'brain'})-[r:PART_OF {status: 'proposed'}]->(:Concept {name: 'head'}) "
        "MATCH (:Claim {id: r.id})-[e:EVIDENCE]->(p) "
        "RETURN r.patterns AS patterns, r.confidence AS confidence, "
        "collect(substring(p.text, e.start, e.end - e.start)) AS words"
    )
    assert "The brain is a part of the head." in found["words"]
    assert any("part of" in pattern for pattern in found["patterns"])
    assert found["confidence"] > 0
    assert sum(edge.asserted for edge in graph.edges()) == 16


def test_the_same_run_changes_nothing_and_other_methods_do_not_sway_it(graph):
    options = {"corpus": "body", "terms": TERMS, "seeds": SEEDS}
    run = extract(graph, **options)
    rows = list(graph.results(run, everything=True))
    assert {bool(row["reason"]) for row in rows} == {True, False}
    assert extract(graph, **options).unchanged
    graph.undo(run)
    extract(graph, method="baseline", **options)
    assert list(graph.results(extract(graph, **options), everything=True)) == rows


@pytest.mark.parametrize("method", ["default", "baseline"])
def test_decisions_feed_the_next_run(graph, method):
    options = {"corpus": "body", "terms": TERMS, "seeds": SEEDS, "method": method}
    first = extract(graph, **options)
    good, bad = (Edge(local_id(part), "PART_OF", local_id("head")) for part in ("brain", "face"))
    graph.decide([good.id], "accepted")
    graph.decide([bad], "rejected")
    second = extract(graph, **options)
    assert second.report["seeds"] == first.report["seeds"] + 1
    assert not {"brain PART_OF head", "face PART_OF head"} & set(facts(graph, second, everything=True))
    assert len(graph.query("MATCH (:Claim {id: $id})-[e:EVIDENCE]->() RETURN e", {"id": good.id}))


def test_terms_and_seeds_from_a_branch_of_an_ontology(graph):
    import_chest(graph)
    whole = facts(graph, extract(graph, corpus="body", ontology="chest"))
    assert {"lung PART_OF thorax", "ventricle PART_OF heart"} <= set(whole)
    assert facts(graph, extract(graph, corpus="body", ontology="chest", under="X:thorax")) == [
        "ventricle PART_OF heart"
    ]


def test_entries_link_to_the_concepts_that_they_name_unambiguously(graph):
    import_chest(graph)
    extract(graph, corpus="body", terms=TERMS, seeds=SEEDS, method="text")
    links = {
        row["name"]: row["id"] for row in graph.query("MATCH (a)-[:DENOTES]->(b) RETURN a.name AS name, b.id AS id")
    }
    assert (links["lung"], links["rib"], links.get("eye")) == ("X:lung", "X:costa", None)


def test_unknown_and_ambiguous_seeds_are_named(graph, kg_cli, tmp_path):
    import_chest(graph)
    seeds = table(tmp_path / "seeds.csv", "Lungs,part-of,X:thorax", "kidney,PART_OF,thorax", "EYE,PART_OF,brain")
    result = kg_cli(*COMMAND, "--ontology", "chest", "--seeds", seeds, "--method", "text")
    assert "line 3: 'kidney' is not among the terms" in result.stderr
    assert "line 4: 'EYE' is ambiguous: eye (X:eye1) or Eye (X:eye2)" in result.stderr
    assert Edge("X:lung", "PART_OF", "X:thorax", asserted=True) in graph.edges()


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("rib,,lung", "line 2: the relation is empty"),
        ("rib,部分,lung", "line 2"),
        ("fin,PART_OF,fish", "no usable seed"),
    ],
)
def test_bad_seeds_stop_the_run(graph, tmp_path, row, message):
    with pytest.raises(KgError, match=message):
        extract(graph, corpus="body", terms=TERMS, seeds=table(tmp_path / "seeds.csv", row))
    assert not graph.runs("relations extract")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either --terms"),
        (["--terms", TERMS], "no seeds"),
        (["--terms", TERMS, "--seeds", SEEDS, "--c3", "5"], "does not apply"),
        (["--terms", TERMS, "--seeds", SEEDS, "--method", "paper", "--c3", "0"], "C3 must be"),
    ],
)
def test_bad_options(kg_cli, arguments, message):
    result = kg_cli(*COMMAND, *arguments)
    assert result.exit_code
    assert message in result.stderr


def test_terms_that_the_corpus_lacks_give_a_note_and_no_edges(kg_cli):
    result = kg_cli(*COMMAND, "--terms", FOLDER / "terms-ja.tsv", "--seeds", FOLDER / "seeds-ja.tsv")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "No sentence" in result.stderr


def test_evaluation_leaves_out_what_follows_from_the_seeds_or_shares_no_sentence(graph, tmp_path):
    run = extract(graph, corpus="body", terms=TERMS, seeds=SEEDS, method="text")
    rows = "retina,PART_OF,eye", "heart,PART_OF,lung", "rib,PART_OF,thoracic cage", "lens,PART_OF,head"
    evaluation = evaluate(graph, run, table(tmp_path / "gold.csv", *rows))
    assert (evaluation.scores["gold"], evaluation.scores["recall"]) == (2, 0.5)
    assert len(evaluation.curve) == sum(" PART_OF " in fact for fact in facts(graph, run))


@pytest.mark.realdata
def test_the_body_parts_of_the_modifier_master(graph, data):
    ingest(graph, data / "anatomy/ja/corpus/medtxt.txt", corpus="cases")
    terms, seeds = data / "terms/z_20250601.zip", data / "anatomy/ja/seeds.tsv"
    run = extract(graph, corpus="cases", terms=terms, seeds=seeds, min_count=5)
    assert run.report["sentences"] > 100
    assert all(row["head_id"].startswith("shushokugo:") for row in graph.results(run, everything=True))
