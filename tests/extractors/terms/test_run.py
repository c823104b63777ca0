"""`kg terms extract` on a real graph."""

import json
import subprocess
import sys

import pytest

from extractors.terms import extract, results
from extractors.terms.demo import demo
from extractors.terms.evaluate import evaluate, read_gold
from kg.demo import SAMPLES
from kg.errors import KgError
from kg.ingest import ingest
from kg.language.names import fold
from kg.readers.tables import read_table
from ontologies import import_ontology

LUNG = SAMPLES / "terms" / "dictionary.tsv"
MENTIONS = """
MATCH (p:Passage)-[m:MENTIONS]->(t:Term)
RETURN t.folded AS folded, t.frequency AS frequency, collect(substring(p.text, m.start, m.end - m.start)) AS words
"""
LINKS = "MATCH (t:Term)-[r]->(c:Concept) RETURN t.name AS term, type(r) AS type, c.name AS concept, r.status AS status"
ONTOLOGY = """format-version: 1.2

[Term]
id: T:1
name: pneumonia

[Term]
id: T:2
name: viral pneumonia
is_a: T:1

[Term]
id: T:3
name: asthma
"""


@pytest.fixture
def lung(graph):
    ingest(graph, SAMPLES / "terms" / "abstracts.jsonl", corpus="lung")
    return graph


def rows(graph, run, everything=False):
    return {row["term"]: row for row in results(graph, run, everything)}


def assert_mentions_agree(graph):
    found = graph.query(MENTIONS)
    assert len(found) > 20
    for term in found:
        assert {fold(words) for words in term["words"]} == {term["folded"]}
        assert len(term["words"]) == term["frequency"]


def test_terms_mentions_and_links(graph):
    assert "肺炎" in "".join(demo(graph))
    assert_mentions_agree(graph)
    assert {tuple(row.values()) for row in graph.query(LINKS)} >= {
        ("asthma", "DENOTES", "asthma", "asserted"),
        ("COPD", "DENOTES", "chronic obstructive pulmonary disease", "proposed"),
        ("eosinophilic asthma", "IS_A", "asthma", "proposed"),
        ("薬剤性間質性肺炎", "IS_A", "interstitial pneumonia", "proposed"),
    }
    years = {row["year"]: row["commonest"] for row in graph.query("new-terms-by-year", {"per_year": 100})}
    assert "COPD" in years[2019] and "COPD" not in years[2022] and "asthma" not in years[2019]


def test_the_table_the_sheet_and_evaluation(lung, kg_cli, tmp_path):
    out, sheet, gold = tmp_path / "terms.tsv", tmp_path / "sheet.xlsx", tmp_path / "gold.txt"
    assert (
        kg_cli("terms", "extract", "--corpus", "lung", "--dictionary", LUNG, "--out", out, "--sheet", sheet).exit_code
        == 0
    )
    assert out.read_text(encoding="utf-8").startswith("term\tscore\tknown\tvariants\t")
    table = {row["term"]: row for row in read_table(out, ("term", "score", "known", "variants"))}
    assert table["corticosteroids"]["variants"] == "corticosteroids|Corticosteroids"
    scores = [float(row["score"]) for row in table.values()]
    assert scores == sorted(scores, reverse=True) and min(scores) >= 0.5
    new = read_table(sheet, ("rank", "term", "example"))
    assert [row["term"] for row in new] == [term for term, row in table.items() if row["known"] == "false"]
    assert all(row["term"].lower() in row["example"].lower() for row in new)
    gold.write_text("COPD\tterm\nasthma\nunicorn\nzebra", encoding="utf-8")
    found = evaluate(lung, lung.runs()[-1], gold).scores
    assert (found["recall"], found["recall of new terms"]) == (0.5, 1 / 3)


def test_decisions_feed_the_next_run(lung):
    first = extract(lung, corpus="lung", dictionary=LUNG)
    assert extract(lung, corpus="lung", dictionary=LUNG).unchanged
    lung.decide("term:en:copd", "rejected")
    lung.decide("term:en:mucus plugging", "accepted")
    second = extract(lung, corpus="lung", dictionary=LUNG, threshold=0.999)
    assert [run.id for run in lung.runs("terms extract")] == [second.id] != [first.id]
    assert "COPD" not in rows(lung, second, everything=True)
    assert [(term, row["known"]) for term, row in rows(lung, second).items()] == [("mucus plugging", True)]


def test_a_branch_of_an_ontology_and_a_list_that_links_to_it(lung, tmp_path):
    (tmp_path / "t.obo").write_text(ONTOLOGY, encoding="utf-8")
    import_ontology(lung, tmp_path / "t.obo", name="t")
    found = rows(lung, extract(lung, corpus="lung", dictionary="t", under="T:1"), everything=True)
    assert {row["concept"] for row in found.values() if row["known"]} == {"T:1", "T:2"}
    extract(lung, corpus="lung", dictionary=LUNG)
    linked = lung.query(
        "MATCH (a:Concept)-[:DENOTES]->(b:Concept) RETURN a.id AS entry, b.id AS concept ORDER BY entry"
    )
    assert [tuple(row.values()) for row in linked] == [("LUNG:002", "T:3"), ("LUNG:003", "T:1")]


def test_a_saved_model_reads_only_new_documents(graph, field, tmp_path):
    options = {"corpus": "c", "dictionary": field.known, "model": "m"}
    ingest(graph, field.folder / "old.jsonl", corpus="c")
    first = extract(graph, **options)
    before = rows(graph, first)
    assert extract(graph, **options).unchanged
    ingest(graph, field.folder / "all.jsonl", corpus="c")
    second = extract(graph, **options)
    assert graph.runs("terms extract") == [first, second] and second.counts["mentions"] < first.counts["mentions"] / 5
    assert before.keys() <= rows(graph, second).keys()
    assert all(rows(graph, second)[name]["frequency"] == 2 for name in sorted(field.diseases - field.hidden)[:10])
    assert_mentions_agree(graph)
    assert extract(graph, **options).id == second.id

    (tmp_path / "changed.jsonl").write_text(json.dumps({"id": "00", "text": "Nothing here."}), encoding="utf-8")
    ingest(graph, tmp_path / "changed.jsonl", corpus="c")
    third = extract(graph, **options)
    assert graph.runs("terms extract") == [third]
    assert_mentions_agree(graph)
    with pytest.raises(KgError, match="--retrain"):
        extract(graph, **options, background="c")
    with pytest.raises(KgError, match="--method default"):
        extract(graph, **options, method="paper")


def test_a_corpus_read_in_steps_gives_the_table_of_one_reading(graph, field, kg_cli, tmp_path, monkeypatch):
    options = {"corpus": "c", "dictionary": field.known, "model": "m"}
    ingest(graph, field.folder / "all.jsonl", corpus="whole")
    whole = extract(graph, **options | {"corpus": "whole"})
    # From here on the dictionary's index comes from the disk.
    monkeypatch.setattr("extractors.terms.dictionary._index", None)
    lines = (field.folder / "all.jsonl").read_text(encoding="utf-8").splitlines()
    for step in lines[:30], lines[30:47], lines[47:]:
        (tmp_path / "step.jsonl").write_text("\n".join(step), encoding="utf-8")
        ingest(graph, tmp_path / "step.jsonl", corpus="c")
        last = extract(graph, **options)
    assert len(list(graph.results(last, everything=True))) < 30

    def table(run):
        columns = ("id", "score", "known", "frequency", "link", "concept")
        return [[row[column] for column in columns] for row in results(graph, run, everything=True)]

    assert table(last) == table(whole)
    assert [last.report[name] for name in ("known_terms", "new_terms")] == [76, whole.report["new_terms"]]
    words = ("terms", "extract", "--corpus", "c", "--dictionary", field.known, "--model", "m")
    assert kg_cli(*words, "--out", tmp_path / "out.tsv").exit_code == 0
    assert [row["term"] for row in read_table(tmp_path / "out.tsv", ("term",))] == list(rows(graph, whole))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "term\nCrohn’s disease\nasthma\ngout"),
        ("a.csv", "Right terms,\n,\nno,Term\n1,Crohn's disease\n2,asthma\n3,gout"),
        ("a.tsv", "\tCrohn's disease\n\tasthma\n\tgout"),
        ("a.tsv", "Crohn's disease\tTerm\nasthma\tTerm\ngout\tTerm"),
    ],
)
def test_gold_lists_as_people_save_them(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_gold(tmp_path / name) == {"crohn's disease", "asthma", "gout"}


def test_a_background_teaches_but_is_not_listed(graph, field):
    ingest(graph, field.folder / "old.jsonl", corpus="large")
    ingest(graph, field.folder / "new.jsonl", corpus="small")
    alone = rows(graph, extract(graph, corpus="small", dictionary=field.known))
    taught = rows(graph, extract(graph, corpus="small", dictionary=field.known, background="large"))
    assert taught != alone and all(row["document"].startswith("small/") for row in taught.values())


def test_the_papers_method_and_its_baseline(lung, kg_cli):
    words = ("terms", "extract", "--corpus", "lung", "--dictionary", LUNG, "--method")
    assert "precision" in kg_cli(*words, "paper", "--cross-validate", "--part-of-speech").stdout
    assert kg_cli(*words, "baseline").exit_code == 0
    paper, baseline = lung.runs("terms extract")
    assert paper.report["shapes"]["en"]["parent-child"] >= 8 and set(paper.report["folds"]["en"]) == {"terms", *"PCON"}
    assert rows(lung, paper)["mechanical ventilation"]["frequency"] == 3
    assert "asthma" not in rows(lung, paper) and rows(lung, paper, everything=True)["asthma"]["known"]
    assert "mechanical ventilation" in rows(lung, baseline)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "nothing to learn from"),
        ({"dictionary": "mesh"}, "neither a file nor an imported ontology"),
        ({"dictionary": LUNG, "under": "X:1"}, "one imported ontology"),
        ({"dictionary": LUNG, "background": "absent"}, "no corpus 'absent'"),
        ({"dictionary": LUNG, "cross_validate": True}, "does not apply"),
        ({"model": "absent"}, "holds no term model"),
    ],
)
def test_mistakes_are_explained_and_write_nothing(lung, options, message):
    with pytest.raises(KgError, match=message):
        extract(lung, corpus="lung", **options)
    assert not lung.runs("terms extract")


def test_help_loads_nothing_heavy():
    code = "import sys, extractors.terms.cli; assert not {'spacy', 'numpy', 'lightgbm'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
