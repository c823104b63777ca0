import io

import openpyxl
import pytest
from pdfminer.high_level import extract_text

from extractors import statutes
from kg import KgError
from kg.model import Edge

MARKUP = "=1+1</script><img src=x onerror=alert(1)>"


@pytest.fixture
def run(graph, guideline, act, ordinance):
    """Three laws, on whose pairs a person has made one decision of each kind."""
    for law in (guideline, act, ordinance):
        statutes.add(graph, law)
    run = statutes.compare(graph, guideline.id, act.id, ordinance.id)
    for left, right, verdict, grade, why in (
        ("7", "6", "accepted", None, MARKUP),
        ("8", "8", "accepted", 2, "年限が違う"),
        ("1", "1", "rejected", None, "目的規定は除く"),
        ("2", "7", "accepted", 2, "見落とし"),
    ):
        edge = Edge(
            guideline.article_id(left), "SIMILAR_TO", act.article_id(right), head_label="Passage", tail_label="Passage"
        )
        graph.decide([edge], verdict, who="担当者", why=why, corrections=grade and {"grade": grade})
    return run


def open_report(page, graph, run, folder):
    statutes.write_report(graph, run, folder / "報告.html")
    seen = []
    page.on("request", lambda request: request.url.startswith("file:") or seen.append(request.url))
    page.on("pageerror", seen.append)
    page.on("console", lambda message: seen.append(message.text))
    page.goto((folder / "報告.html").as_uri())
    return seen


def test_the_page(page, graph, run, tmp_path):
    trouble = open_report(page, graph, run, tmp_path)
    assert page.locator("figure svg").count() == 3
    page.select_option("#sheet", "0")
    alone = page.locator("#alone .columns > div").first.locator("summary").all_inner_texts()
    assert ("第１（目的）" in alone, "第10（成果の公表）" in alone, "第２（教育及び研修）" in alone) == (
        True,
        True,
        False,
    )

    page.select_option("#level", "decided")
    assert page.locator(".decision b").all_inner_texts() == ["却下", "追加", "承認", "一致から変更"]
    assert page.locator(".decision").nth(2).inner_text().endswith(MARKUP)
    assert page.locator("img").count() == 0

    page.fill("#search", "漏えい")
    page.locator("tr.pair").press("Enter")
    for text in page.locator(".texts .text").all():
        assert "個人情報の漏えい" in text.locator("mark").all_inner_texts()
    assert page.locator(".texts .text").count() == 2

    page.select_option("#level", "3")
    page.fill("#search", "第5条")
    assert page.locator("tr.pair td").first.inner_text() == "第４（インフォームド・コンセント）"
    page.locator("figure").first.locator("rect").nth(7).click()
    assert "第８（記録の保管）の組" in page.inner_text("#count")

    page.check("#open")
    page.fill("#search", "")
    printed = "".join(extract_text(io.BytesIO(page.pdf(prefer_css_page_size=True))).split())
    assert "撤回することができる" in printed
    assert "すべて開く" not in printed
    assert trouble == []


def test_the_page_marks_what_changed_between_versions(page, graph, versions, tmp_path):
    for law in versions:
        statutes.add(graph, law)
    trouble = open_report(page, graph, statutes.compare(graph, *(law.id for law in versions)), tmp_path)
    assert page.locator("tr.pair .grade").all_inner_texts() == ["改正", "条番号の変更", "条番号の変更・改正"]
    assert page.locator("#level").is_hidden()
    assert page.inner_text("#count").startswith("変更のあった条：3組")
    assert "類似性" not in page.inner_text("body")
    page.locator("tr.pair").first.click()
    assert page.locator("mark.edit").all_inner_texts() == ["午後五時", "午後八時"]
    assert page.locator("#alone h3").all_inner_texts() == [
        "削除された条：見本法（2010-04-01）（1）",
        "新設された条：見本法（2020-04-01）（1）",
    ]
    page.locator("#alone summary").first.click()
    page.get_by_text("中庭でのみ").wait_for()
    assert trouble == []


def test_the_workbook(graph, run, tmp_path):
    statutes.write_report(graph, run, tmp_path / "対照表.xlsx")
    book = openpyxl.load_workbook(tmp_path / "対照表.xlsx")
    header, *rows = book["対照表"].values
    assert (header, len(rows)) == (("見本大学研究倫理指針", "検体研究法", "検体研究法施行規則"), 10)
    assert rows[0][1].startswith("対応なし")
    assert "【不一致】第一条（目的）［却下　担当者、" in rows[0][1]
    assert rows[1][1].startswith("【高い類似性】第七条（健康被害の補償）［追加　担当者、")
    assert rows[7][1].endswith("：年限が違う］")
    assert rows[5][2].startswith("【一致】第三条（重篤な有害事象の報告）")
    for line, row in enumerate(rows, 2):
        assert book["対照表"].row_dimensions[line].height >= 15 * max(len(cell.splitlines()) for cell in row)
    assert ("検体研究法", "第十二条", "見本大学研究倫理指針", "対応なし") in book["対応なし"].values


def test_text_never_becomes_a_formula(graph, make_law, act, tmp_path):
    statutes.add(graph, act)
    statutes.add(graph, make_law("=HYPERLINK(1)\n第一条　=1+1\x07個人情報の漏えいを防止する。", "式"))
    statutes.write_report(graph, statutes.compare(graph, "式", act.id, method="dice"), tmp_path / "a.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook(tmp_path / "a.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}


def test_a_report_is_refused_once_its_law_has_changed(graph, make_law, act, tmp_path):
    statutes.add(graph, act)
    statutes.add(graph, make_law("第一条　記録を保存する。"))
    run = statutes.compare(graph, "見本法", act.id, method="dice")
    statutes.add(graph, make_law("第一条　記録を捨てる。"))
    with pytest.raises(KgError, match="Compare the laws again"):
        statutes.write_report(graph, run, tmp_path / "a.html")
