import gzip
import shutil
import unicodedata

import pytest

from benchmarks.statutes_reading import differing_articles, plain_count, statute_files
from extractors.statutes import read_law, readers
from extractors.statutes.law import TABLE_ROW
from extractors.statutes.readers import law_from_text
from kg import KgError


def shape(article):
    return [(provision.depth, provision.label) for provision in article.provisions]


def write_xml(folder, main, after="", before=""):
    path = folder / "law.xml"
    body = f"<LawBody><LawTitle>見本法</LawTitle><MainProvision>{main}</MainProvision>{after}</LawBody>"
    path.write_text(f"{before}<Law>{body}</Law>", encoding="utf-8")
    return path


def paragraph(text, number=1, inside=""):
    sentence = f"<ParagraphSentence><Sentence>{text}</Sentence></ParagraphSentence>"
    return f'<Paragraph Num="{number}"><ParagraphNum/>{sentence}{inside}</Paragraph>'


def test_xml_keeps_the_structure(act):
    articles = {article.key: article for article in act.articles}
    assert list(articles) == [*"1234", "4_2", *"5678", "9:10", "11", "12", "suppl1-1"]
    assert (act.id, act.number, act.aliases) == ("検体研究法", "令和三年法律第九百九十九号", ("検体法",))
    assert shape(articles["3"]) == [(0, ""), (1, "一"), (1, "二"), (1, "三")]
    assert (articles["4_2"].name, articles["4_2"].headings) == (
        "第四条の二（研究計画書の変更）",
        ("第二章　研究の実施",),
    )
    assert "滅失又は毀損を" in articles["6"].text
    assert [article.key for article in act.main if article not in act.live] == ["9:10"]


def test_xml_tables_quoted_articles_and_unnumbered_paragraphs(tmp_path):
    cells = "".join(f"<TableColumn><Sentence>{cell}</Sentence></TableColumn>" for cell in "甲乙")
    table = f"<TableStruct><Table><TableRow>{cells}</TableRow></Table></TableStruct>"
    quoted = f'<Article Num="7">{paragraph("引用。")}</Article>'
    quoted = f"<AmendProvision><NewProvision>{quoted}</NewProvision></AmendProvision>"
    main = f'<Article Num="1">{paragraph("表。", inside=table)}{paragraph("改める。", 2, quoted)}</Article>'
    after = f"<SupplProvision>{paragraph('施行。')}</SupplProvision>"
    after += f"<AppdxTable><AppdxTableTitle>別表</AppdxTableTitle>{table}</AppdxTable>"
    law = read_law(write_xml(tmp_path, main, after))
    assert [(article.key, article.text) for article in law.articles] == [
        ("1", "表。\n甲 | 乙\n２　改める。\n引用。"),
        ("suppl1", "施行。"),
        ("appendix1", "甲 | 乙"),
    ]


def test_a_law_without_articles_is_one_unit(tmp_path):
    assert [(a.title, a.text) for a in read_law(write_xml(tmp_path, paragraph("旗は青とする。"))).live] == [
        ("本則", "旗は青とする。")
    ]


def test_entities_are_not_expanded(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("秘密", encoding="utf-8")
    doctype = f'<!DOCTYPE Law [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(KgError, match="entity &x; is not expanded"):
        read_law(write_xml(tmp_path, paragraph("&x;"), before=doctype))


def test_markdown(ordinance):
    assert (ordinance.title, ordinance.number) == ("検体研究法施行規則", "令和三年厚生労働省令第九百九十九号")
    assert [article.key for article in ordinance.articles] == [*"123456", "suppl1"]
    assert shape(ordinance.main[1]) == [(0, ""), (1, "一"), (1, "二"), (1, "三")]


def test_a_table_printed_twice_is_read_once():
    law = law_from_text(
        "**第一条**　次の表による。甲乙　丙丁\n\n| 甲 | 乙　丙 |\n| --- | --- |\n|  | 丁 |\n\n**２**　次の項。"
    )
    assert law.main[0].text == "次の表による。\n甲 | 乙　丙\n | 丁\n２　次の項。"
    assert law.main[0].provisions[1].depth == TABLE_ROW


def test_markdown_with_headings_and_numbered_lists():
    law = law_from_text(
        "# 就業規程\n\n## 第1条（目的）\n\n1. 目的を定める。\n2. [別の規程](a.md)による。\n\n"
        "## 第2条（休日）\n\n日曜日とする。"
    )
    assert law.title == "就業規程"
    assert [(a.caption, a.text) for a in law.main] == [
        ("目的", "1　目的を定める。\n2　別の規程による。"),
        ("休日", "日曜日とする。"),
    ]


def test_text_from_a_web_page():
    law = law_from_text(
        "見本令\n（平成九年三月二十七日政令第二十八号）最終改正：平成二四年一二月二八日政令第一号\n"
        "　第一章　総則（第一条―第四条）\n　附則\n　第一章　総則\n\n"
        "（法第八条\nの基準）\n第一条\n\n　基準は、\n第二条\n及び第九条\nに定める。\n"
        "２\n　次の者に届ける。\n一\n　市長\n二\n　知事\n"
        "（届出）\n第二条\n　届出は、\n２年ごとに行う。\n第三条及び第四条　削除\n"
        "　附　則　抄\n第一条\n　公布の日から施行する。"
    )
    assert (law.title, law.number, law.date) == ("見本令", "平成九年政令第二十八号", "2012-12-28")
    assert [(article.key, article.caption, article.text) for article in law.articles] == [
        ("1", "法第八条の基準", "基準は、第二条及び第九条に定める。\n２　次の者に届ける。\n一　市長\n二　知事"),
        ("2", "届出", "届出は、２年ごとに行う。"),
        ("3:4", "", "削除"),
        ("suppl1-1", "", "公布の日から施行する。"),
    ]
    assert law.main[0].headings == ("第一章　総則",)


@pytest.mark.parametrize(
    "text",
    [
        "第1条（目的）この規程は、試験の方法を定める。\n第2条（報告）はかりの誤差を報告する。",
        "第1条 目的\nこの規程は、試験の方法を定める。\n第2条 報告\nはかりの誤差を報告する。",
        "【目的】\n第一条この規程は、試験の方法を定める。\n【報告】\n第二条　はかりの誤差を報告する。",
        "目次\n第1条（目的）\n第2条（報告）\n第1条（目的）\nこの規程は、試験の方法を定める。\n第2条（報告）\nはかりの誤差を報告する。",
    ],
)
def test_house_rules_as_people_type_them(text):
    assert [(article.key, article.caption, article.text) for article in law_from_text(text).articles] == [
        ("1", "目的", "この規程は、試験の方法を定める。"),
        ("2", "報告", "はかりの誤差を報告する。"),
    ]


def test_a_guideline(guideline):
    assert [article.key for article in guideline.main] == [str(number) for number in range(1, 11)]
    assert (guideline.main[2].name, guideline.main[2].headings) == ("第３（研究計画書）", ("第２章　研究の手続",))
    assert shape(guideline.main[2]) == [(0, "１"), (1, "(1)"), (1, "(2)"), (2, "ア"), (2, "イ"), (0, "２")]


@pytest.mark.parametrize("width", [19, 23, 30, 38])
def test_a_guideline_as_pdf_with_contents_headers_and_page_numbers(guideline, samples, tmp_path, width):
    from reportlab.pdfbase import cidfonts, pdfmetrics
    from reportlab.pdfgen.canvas import Canvas

    title, _, *body = (samples / "guideline.txt").read_text(encoding="utf-8").splitlines()
    lines = [
        title,
        "目次",
        *(f"{article.title}　{article.caption}…………{page}" for page, article in enumerate(guideline.main, 1)),
    ]
    lines += [line[start : start + width] for line in body for start in range(0, len(line), width)]
    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("HeiseiMin-W3"))
    canvas = Canvas(str(tmp_path / "指針.pdf"))
    for start in range(0, len(lines), 13):
        canvas.setFont("HeiseiMin-W3", 11)
        canvas.drawString(380, 810, "見本大学　研究推進部")
        canvas.drawString(290, 30, f"- {start // 13 + 1} -")
        for row, line in enumerate(lines[start : start + 13]):
            canvas.drawString(60, 700 - 40 * row, line)
        canvas.showPage()
    canvas.save()
    law = read_law(tmp_path / "指針.pdf")
    assert (law.title, law.articles) == (guideline.title, guideline.articles)


@pytest.mark.parametrize("encoding", ["cp932", "utf-16", "utf-8-sig", "euc-jp"])
def test_text_as_windows_saves_it(guideline, samples, tmp_path, encoding):
    path = tmp_path / "指針.txt"
    path.write_text((samples / "guideline.txt").read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert read_law(path) == guideline


@pytest.mark.parametrize(
    "pasted",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("目", "\u2f6c").replace("一", "\u2f00"),
        lambda text: text.replace("\n", "\n\u200b"),
        lambda text: text.replace("講習を", "講\n\n- 1 -\n\f\n習を").replace("第５　", "－２－\n第５　"),
    ],
    ids=["from macOS", "radicals", "spaces of no width", "page numbers"],
)
def test_text_that_was_copied_out_of_a_pdf_or_a_web_page(guideline, samples, pasted):
    text = (samples / "guideline.txt").read_text(encoding="utf-8")
    assert law_from_text(pasted(text)).articles == guideline.articles


def test_ids_and_dates(samples, tmp_path):
    xml = tmp_path / "503AC0000000999_20240401_000000000000000.xml.gz"
    xml.write_bytes(gzip.compress((samples / "act.xml").read_bytes()))
    assert (read_law(xml, name="略称").id, read_law(xml, name="略称").aliases) == (
        "503AC0000000999@2024-04-01",
        ("検体法", "略称"),
    )
    text = shutil.copy(samples / "guideline.txt", tmp_path / "503M60000100999_2020-01-02.txt")
    assert read_law(text).id == "503M60000100999@2020-01-02"
    assert read_law(samples / "guideline.txt", name="指針").id == "指針"
    assert read_law(samples / "guideline.txt", name="指針", date="令和3年6月30日").id == "指針@2021-06-30"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "ただの文章です。", "no articles found"),
        ("a.txt", "", "no articles found"),
        ("a.txt", "第一条　甲とする。\n第二条　乙とする。\n第一条　丙とする。", "第一条 appears 2 times"),
        ("a.txt", "第一条　削除", "no article in force"),
        ("a.xml", "<Law><LawBody>", "not well-formed"),
        ("a.xml", "<html/>", "no Law element"),
        ("a.xml", "<a>" * 1000 + "</a>" * 1000, "depth"),
        ("a.pdf", "%PDF-1.4 broken", "PDF"),
        ("a.docx", "", "Save it as text or PDF"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content, encoding="utf-8")
    with pytest.raises(KgError, match=cause) as error:
        read_law(tmp_path / name)
    assert str(error.value).count(name) == 1


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ARTICLES", "MAX_ARTICLE_LENGTH"])
def test_limits(samples, monkeypatch, limit):
    monkeypatch.setattr(readers, limit, 5)
    with pytest.raises(KgError, match="limit"):
        read_law(samples / "act.xml")


@pytest.mark.realdata
def test_every_public_statute_has_the_right_number_of_articles(data):
    files = statute_files(data / "statutes")
    assert files
    assert {path.name: len(read_law(path).main) for path in files} == {path.name: plain_count(path) for path in files}
    assert differing_articles(data / "statutes", "425AC0000000085") == []


def test_rows_of_a_pasted_table_are_not_articles():
    law = law_from_text(
        "第一条　届け出る。\n第二条　読み替える。\n第一条\t届出\t申請\n第九条\t市長\t知事\n第三条　施行する。"
    )
    assert [article.key for article in law.main] == ["1", "2", "3"]


def test_a_guideline_with_plain_contents_a_preamble_and_a_long_caption():
    caption = "研究により得られた結果の説明及び個人情報の保護に関する基本的な"
    law = law_from_text(
        f"見本指針\n目次\n第１ 目的 2\n第２ 責務 3\n前文\n研究は大切である。\n"
        "第１ 目的\n次の事項を定める。\n"
        f"①安全であること\n②第２\nの１によること\n第２ {caption}\n責務\n⑴ 説明\n結果を説明する。"
    )
    assert [(article.caption, article.text) for article in law.articles] == [
        ("目的", "次の事項を定める。\n①　安全であること\n②　第２の１によること"),
        (f"{caption}責務", "⑴　説明　結果を説明する。"),
    ]
