from dataclasses import replace

import pytest

from extractors import statutes
from extractors.statutes import comparing
from extractors.statutes.demo import demo
from extractors.statutes.evaluate import evaluate
from extractors.statutes.library import find
from extractors.statutes.report.delegation import missing_ordinances
from kg import KgError
from kg.readers.tables import read_table

GUIDELINE = "見本大学研究倫理指針"


def references(graph):
    return {(edge.head, edge.tail): edge.extra["kind"] for edge in graph.edges(types=["REFERS_TO"])}


@pytest.mark.parametrize("order", [("act.xml", "ordinance.md"), ("ordinance.md", "act.xml")])
def test_references_across_laws_whichever_came_first(graph, samples, act, order):
    runs = [statutes.add(graph, samples / name) for name in order]
    assert references(graph) == {
        ("検体研究法#4", "検体研究法#3"): "引用",
        ("検体研究法#4_2", "検体研究法#3"): "準用",
        ("検体研究法#4_2", "検体研究法#4"): "準用",
        ("検体研究法#12", "検体研究法#11"): "引用",
        ("検体研究法施行規則#2", "検体研究法#5"): "引用",
        ("検体研究法施行規則#6", "検体研究法#11"): "引用",
    }
    assert statutes.load(graph, "検体法") == act
    assert statutes.add(graph, samples / order[0]).unchanged
    graph.undo(runs[order.index("act.xml")])
    assert references(graph) == {}


def test_a_reference_goes_to_the_version_in_force(graph, samples):
    statutes.add(graph, samples / "ordinance.md", date="2023-01-01")
    for date, cited in (("2024-01-01", "2024-01-01"), ("2022-01-01", "2022-01-01"), ("2021-01-01", "2022-01-01")):
        statutes.add(graph, samples / "act.xml", date=date)
        assert {tail for head, tail in references(graph) if head.endswith("規則@2023-01-01#2")} == {
            f"検体研究法@{cited}#5"
        }


def test_finding_a_version(versions):
    old, new = versions
    assert [find(versions, f"見本法{at}") for at in ("", "@2019", "@2020-04-01", "@2020/3/31")] == [new, old, new, old]
    for name, message in (("見本法@2001-01-01", "there is: 2010-04-01, 2020-04-01"), ("見本", "Did you mean 見本法")):
        with pytest.raises(KgError, match=message):
            find(versions, name)


def test_add_prints_an_outline_and_list_shows_it(kg_cli, samples):
    outline = kg_cli("statutes", "add", samples / "act.xml").stdout
    assert "12 articles (1 deleted), 13 paragraphs, 3 items" in outline
    assert "第二章　研究の実施  第三条―第十一条 (9)" in outline
    pasted = kg_cli(
        "statutes", "add", "-", "--name", "内規", input="第1条（目的）安全を守る。\n第3条（報告）　事故を報告する。"
    )
    assert "第3条（報告）\n  The numbering jumps to 第3条." in pasted.stdout
    assert [line.split()[:2] for line in kg_cli("statutes", "list").stdout.splitlines()[1:]] == [
        ["内規", "2"],
        ["検体研究法", "12"],
    ]


def test_a_long_title_pushes_no_column_aside(kg_cli, graph, make_law, act):
    statutes.add(graph, act)
    statutes.add(graph, replace(make_law("第一条　記録を保存する。", "長い"), title="長" * 40, aliases=("長法",)))
    lines = kg_cli("statutes", "list").stdout.splitlines()
    assert lines[0].endswith("title")
    assert lines[2].endswith(f"1         0        {'長' * 40}  =  長法")


def test_a_bad_file_adds_none_of_the_others(kg_cli, graph, samples, tmp_path):
    (tmp_path / "bad.txt").write_text("条文ではない。", encoding="utf-8")
    assert kg_cli("statutes", "add", samples / "act.xml", tmp_path / "bad.txt").exit_code == 1
    assert statutes.catalogue(graph) == []


def test_compare_writes_edges_with_evidence_and_a_table(kg_cli, graph, samples, tmp_path):
    files = [samples / name for name in ("guideline.txt", "act.xml", "ordinance.md")]
    result = kg_cli("statutes", "compare", files[0], f"{files[1]}+{files[2]}", "--out", tmp_path / "pairs.tsv")
    assert f"no counterpart, 2 of 10 in {GUIDELINE}: 第２、第10" in result.stdout
    rows = read_table(tmp_path / "pairs.tsv")
    assert tuple(rows[0])[:6] == comparing.COLUMNS
    assert [float(row["score"]) for row in rows] == sorted((float(row["score"]) for row in rows), reverse=True)
    assert len(rows) == len(graph.edges(types=["SIMILAR_TO"]))
    for article in ("6", "第六条", "第6条"):
        [found] = graph.query("counterparts", {"law": "検体法", "article": article})
        assert (found["counterpart"], found["grade"], found["shared"][0]) == (
            "第７（個人情報の安全管理）",
            3,
            "個人情報の漏えい",
        )
    words = [row["words"] for row in graph.query("evidence", {"id": found["id"]})]
    assert len(words) == 2
    assert all("個人情報の漏えい" in text for text in words)
    kg_cli("statutes", "compare", GUIDELINE, "検体法+検体研究法施行規則", "--all", "--out", tmp_path / "all.tsv")
    assert len(read_table(tmp_path / "all.tsv")) == 10 * 17
    assert len(graph.runs("statutes compare")) == 1


def test_an_ordinance_that_is_left_out_is_named(graph, samples, act, ordinance, guideline):
    sides = [statutes.Side((act,)), statutes.Side((guideline,))]
    note = {"law": "検体研究法", "kind": "厚生労働省令", "articles": 2, "loaded": []}
    assert missing_ordinances(graph, sides) == [note]
    statutes.add(graph, ordinance)
    assert missing_ordinances(graph, sides) == [note | {"loaded": ["検体研究法施行規則"]}]
    assert missing_ordinances(graph, [statutes.Side((act, ordinance)), sides[1]]) == []


@pytest.mark.parametrize("step", [1, -1])
def test_versions_give_what_was_added_and_removed(graph, versions, step):
    for law in versions:
        statutes.add(graph, law)
    rows = graph.results(statutes.compare(graph, *[law.id for law in versions][::step]))
    assert {(row["left_article"], row["right_article"])[::step]: row["change"] for row in rows} == {
        ("1", "1"): "unchanged",
        ("2", "2"): "changed",
        ("3", "4"): "renumbered",
        ("4", "5"): "renumbered+changed",
        ("5", ""): "removed",
        ("", "3"): "added",
    }


def test_a_rejected_pair_is_not_proposed_again(graph, samples):
    laws = samples / "guideline.txt", samples / "act.xml"
    before = list(graph.results(statutes.compare(graph, *laws, method="paper")))
    best = max(graph.edges(types=["SIMILAR_TO"]), key=lambda edge: edge.score)
    graph.decide([best.id], "rejected", who="tester")
    assert list(graph.results(statutes.compare(graph, *laws, method="paper"))) == before[1:]
    assert best.id not in {edge.id for edge in graph.edges(types=["SIMILAR_TO"])}


@pytest.mark.parametrize(
    ("laws", "message"),
    [
        (["検体法"], "two laws or more"),
        (["検体法", "検体研究法"], "named twice"),
        (["検体法", "宇宙法"], "kg statutes add 宇宙法"),
    ],
)
def test_mistakes_in_naming_laws(kg_cli, graph, act, laws, message):
    statutes.add(graph, act)
    result = kg_cli("statutes", "compare", *laws)
    assert (result.exit_code, message in result.output) == (1, True)


def test_evaluate_names_a_misspelt_law(kg_cli, graph, samples, tmp_path):
    run = statutes.compare(graph, samples / "guideline.txt", samples / "act.xml", method="dice")
    lines = ["法令,条,相手の法令,相手の条", f"検体法,6.0,{GUIDELINE},7", f"献体法,8,{GUIDELINE},8"]
    (tmp_path / "gold.csv").write_text("\n".join(lines), encoding="utf-8")
    result = kg_cli("evaluate", run.id, "--gold", tmp_path / "gold.csv")
    assert (result.exit_code, "line 3: '献体法' is no law of this run" in result.output) == (0, True)


def test_counterparts_takes_names_in_either_width(graph, act, guideline):
    statutes.add(graph, replace(act, aliases=("ＧＣＰ法",)))
    statutes.add(graph, guideline)
    statutes.compare(graph, act.id, guideline.id, method="dice")
    [found] = graph.query("counterparts", {"law": "GCP法", "article": "第６条"})
    assert found["counterpart"].startswith("第７")


def test_evaluate_reads_a_sheet_as_an_officer_writes_it(kg_cli, graph, samples, tmp_path, monkeypatch):
    laws, gold = (samples / "guideline.txt", samples / "act.xml"), tmp_path / "評価.csv"
    rows = [("第六条", "第7", "一致"), ("第4条の2", "第３", "低い類似性"), ("第十一条", "2", "不一致")]
    lines = [
        "法令,条,相手の法令,相手の条,判定",
        *(f"検体法,{left},{GUIDELINE},{right},{grade}" for left, right, grade in rows),
    ]
    gold.write_text("\n".join(lines), encoding="utf-8-sig")
    run = statutes.compare(graph, *laws, method="dice")
    scores = evaluate(graph, run, gold).scores
    assert (scores["rho over the listed pairs"], scores["average precision"]) == (pytest.approx(1), 1)
    assert "average precision" in kg_cli("evaluate", run.id, "--gold", gold).stdout

    graph.undo(run)
    monkeypatch.setattr("extractors.statutes.rows.MOST_STORED_PAIRS", 10)
    run = statutes.compare(graph, *laws, method="dice")
    assert len(list(graph.results(run, everything=True))) < 10 * 11
    assert evaluate(graph, run, gold).scores == scores

    for wrong, message in (
        (("第六条", "第六十条"), "line 2: 検体研究法 has no article"),
        (("一致", "同じ"), "not a grade"),
        (("検体法", "民法"), "no row is about"),
    ):
        gold.write_text("\n".join(lines).replace(*wrong), encoding="utf-8")
        with pytest.raises(KgError, match=message):
            evaluate(graph, run, gold)


def test_demo(graph):
    assert demo(graph)[-1] == "No counterpart: 第２（教育及び研修）、第10（成果の公表）"
