"""kg search and kg show, on one small graph."""

import json
from dataclasses import replace

import pytest

from kg import KgError
from kg.model import Concept, Edge, Evidence, Job, Mention, Term
from kg.readers.documents import make_document
from kg.search import search
from kg.show import show

PAPER = make_document(
    "papers",
    "71",
    [
        "The artery of a lobe runs to the upper part of the lung.",
        "It is soft 😀. The upper lobe lies in the lung. It moves.",
        "右肺の上葉を切除した。ＡＳＴは正常で、ｶﾃｰﾃﾙを抜いた。",
        "He plunged in: 5' (a+b)* \\E \x1b[31m.",
        ("Upper lobe. 2001.", "references"),
    ],
    title="On lobes",
)
LAW = make_document("laws", "L1", ["被験者の同意を得ること。"], title="臨床研究法")
LAW = replace(LAW, is_law=True, passages=(replace(LAW.passages[0], name="第九条（説明）"),))
LOBE = PAPER.passages[1]
PART = Edge("X:2", "PART_OF", "X:1", score=0.9, evidence=(Evidence(LOBE.id, 18, 45, 0.9, {"pattern": "lies in"}),))
KIND = Edge("X:3", "IS_A", "X:1", asserted=True)


@pytest.fixture
def run(graph):
    concepts = [
        Concept("X:3", "left lung"),
        Concept("X:1", "lung", ("pulmo",), "The organ of breathing.", extra={"name_ja": "肺"}),
        Concept("X:2", "superior lobe", ("upper lobe of lung",)),
        Concept("X:4", "lungworm"),
    ]
    term = Term("ja", "上葉切除", "上葉切除", 0.8, 3, False)
    return graph.write(
        Job("test", "all", ()), [*concepts, term, PAPER, LAW, PART, KIND, Mention(LOBE.id, "X:2", 18, 28)]
    )


def test_search_ranks_exact_names_then_whole_words_then_beginnings(graph, run):
    assert [hit.id for hit in search(graph, "LUNGS", kinds=["concept"])] == ["X:1", "X:3", "X:2", "X:4"]
    assert [hit.text for hit in search(graph, "upper-lobe", kinds=["passage"])] == [
        "The upper lobe lies in the lung.",
        "Upper lobe.",
        PAPER.passages[0].text,
    ]
    assert len(search(graph, "lung", kinds=["passage"])) == 2  # Not "plunged".
    assert [hit.kind for hit in search(graph, "lung", limit=1)] == ["concept", "passage"]


def test_search_in_either_language_and_any_width(graph, run):
    def found(text, **options):
        return [
            (hit.kind, hit.name if hit.kind == "term" else hit.text or hit.name)
            for hit in search(graph, text, **options)
        ]

    assert found("肺") == [("concept", "肺"), ("passage", "右肺の上葉を切除した。")]
    assert found("上葉　切除")[0] == ("term", "上葉切除")
    assert found("ast") == found("カテーテル") == [("passage", "ＡＳＴは正常で、ｶﾃｰﾃﾙを抜いた。")]
    assert found("同意") == found("説明") == [("article", "被験者の同意を得ること。")]
    assert found("arteries") == [("passage", PAPER.passages[0].text)]
    assert found("X:4") == [("concept", "lungworm")]
    assert found("右肺", corpus="laws") == []


def test_what_is_searched_for_stays_text(graph, run, kg_cli):
    for text in ("(a+b)*", "5'", "\\E", "[31m"):
        assert [hit.id for hit in search(graph, text)] == [PAPER.passages[3].id]
    assert search(graph, "he.*in") == search(graph, "' OR 1=1 //") == []
    assert "\x1b" not in kg_cli("search", "plunged", color=True).stdout.partition("\n")[2]
    assert json.loads(kg_cli("search", "pulmo", "--format", "json").stdout)[0]["id"] == "X:1"
    for text, options in ((" ", {}), ("a", {"corpus": "none"}), ("a", {"kinds": ["word"]})):
        with pytest.raises(KgError):
            search(graph, text, **options)


def test_show_a_concept_with_its_edges_and_their_words(graph, run, kg_cli):
    shown = show(graph, "X:2")
    [edge], [mention] = shown.edges, shown.mentions
    [quote] = edge.evidence
    assert (edge.id, edge.tail_name, mention.words) == (PART.id, "lung", "upper lobe")
    assert (quote.before, quote.words, quote.after) == ("The ", "upper lobe lies in the lung", ".")
    printed = kg_cli("show", "X:2").stdout
    assert f"superior lobe -PART_OF-> lung (X:1)  [proposed, 0.9, {PART.id}]" in printed
    assert "The «upper lobe lies in the lung»." in printed
    assert show(graph, "X:1", limit=1).is_cut


def test_show_every_kind_of_id(graph, run, kg_cli):
    ids = [PAPER.id, LOBE.id, LAW.id, LAW.passages[0].id, "term:ja:上葉切除", PART.id, KIND.id, run.id, "71", "肺"]
    shown = [json.loads(kg_cli("show", id, "--format", "json").stdout) for id in ids]
    assert [(one["kind"], len(one["edges"])) for one in shown] == [
        *[("Document", 1), ("Passage", 1), ("Law", 0), ("Article", 0), ("Term", 0)],
        *[("Edge", 1), ("Edge", 1), ("Run", 2), ("Document", 1), ("Concept", 2)],
    ]
    assert all(kg_cli("show", id).exit_code == 0 for id in ids)
    assert "kg search" in kg_cli("show", "X:9").stderr


def test_show_a_rejected_claim(graph, run):
    graph.decide([PART.id], "rejected", who="me", why="a kind, not a part")
    [edge] = show(graph, PART.id).edges
    assert (edge.properties["status"], edge.properties["why"]) == ("rejected", "a kind, not a part")
    assert edge.evidence[0].words == "upper lobe lies in the lung"
    assert show(graph, "X:2").edges == [edge]


def test_show_takes_a_sheets_id_and_prints_only_the_scores_that_there_are(graph, run, kg_cli):
    graph.write(Job("test", "unscored", ()), [replace(PART, evidence=(Evidence(LOBE.id, 0, 10, 0.0),))])
    spans = [line for line in kg_cli("show", f"claim:{PART.id}").stdout.splitlines() if "run: " in line]
    assert [line.partition("score: ")[2] for line in spans] == ["0.9", ""]
