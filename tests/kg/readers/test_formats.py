"""What is particular to each format."""

import textwrap

import docx
import pytest
from docx.oxml import OxmlElement
from reportlab.pdfgen.canvas import Canvas

from kg import KgError
from kg.model import Deletion
from kg.readers.documents import read_documents
from kg.readers.glyphs import ordinary_characters
from kg.readers.pdf import pdf_pages
from kg.readers.plain import split_paragraphs

LONG = [
    "The femur is the longest bone of the body. Its head sits in the acetabulum, and its two condyles rest on the "
    "tibia. The shaft bows forward a little.",
    "The patella lies in the tendon of the quadriceps. It glides in a groove between the condyles when the knee bends.",
]
JAPANESE = ["大腿骨は人体で最も長い骨であり、その骨頭は寛骨臼にはまり、二つの顆は脛骨の上に載っている。" * 2] * 2


def read(path, text=None):
    if text is not None:
        path.write_text(text, encoding="utf-8")
    return list(read_documents(path, "c"))


def parts(document):
    return [(passage.section, passage.text) for passage in document.passages]


@pytest.mark.parametrize(
    ("paragraphs", "between"),
    [
        (["One sentence.", "Another one.", "Heading", "A third."], "\n"),
        (["右肺は三葉。", "左肺は二葉。"], "\n"),
        (LONG, "\n"),
        (["First line.\nSame paragraph.", "Second paragraph."], "\n \n\n"),
        ([textwrap.fill(text, 45) for text in LONG], "\n\n"),
        (["Bones", *(textwrap.fill(text, 60) for text in LONG)], "\n"),
        ([textwrap.fill(text, 20) for text in JAPANESE], "\n\u3000"),
    ],
    ids=["sentence a line", "Japanese lines", "paragraph a line", "blocks", "wrapped", "wrapped, no gaps", "indented"],
)
def test_plain_layouts(paragraphs, between):
    assert split_paragraphs(between.join(paragraphs)) == paragraphs


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"{LONG[0]}\n\n参考文献\n\nWu 2001."),
        ("a.md", f"## 1. Results\n{LONG[0]}\n## References\n### Books\n1. Wu 2001."),
        ("a.html", f"<h2>Results</h2>{LONG[0]}<h2>Literature cited</h2><ol><li>Wu 2001.</ol>"),
    ],
    ids=["text", "Markdown", "HTML"],
)
def test_references_are_marked(tmp_path, name, text):
    sections = {text: section for section, text in parts(read(tmp_path / name, text)[0])}
    assert (sections[LONG[0]], sections["Wu 2001."]) == (None if name == "a.txt" else "results", "references")


def test_html_joins_inline_markup_and_parts_blocks(tmp_path):
    html = "<div>H<sub>2</sub>O<br>in\n cells<p>右<ruby>肺<rt>はい</rt></ruby>の\n上葉</p>"
    html += "a<br><br>b<table><tr><td>c<td>d</table>"
    assert [text for _, text in parts(read(tmp_path / "a.html", html)[0])] == [
        "H2O in cells",
        "右肺の上葉",
        "a",
        "b",
        "c | d",
    ]


def test_pubmed_xml(tmp_path):
    article, deletion = read(
        tmp_path / "a.xml",
        """<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>5</PMID><Article>
        <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
        <ArticleTitle><i>E. coli</i> and Ca<sup>2+</sup>.</ArticleTitle><Abstract>
        <AbstractText Label="AIM">To <b>see</b> it.</AbstractText><AbstractText Label="RESULTS">We did.</AbstractText>
        <CopyrightInformation>Ours.</CopyrightInformation></Abstract></Article>
        <CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections></CommentsCorrectionsList>
        <MeshHeadingList><MeshHeading><DescriptorName UI="D1">Calcium</DescriptorName></MeshHeading></MeshHeadingList>
        </MedlineCitation></PubmedArticle><DeleteCitation><PMID>6</PMID></DeleteCitation></PubmedArticleSet>""",
    )
    assert parts(article) == [("title", "E. coli and Ca2+."), ("aim", "To see it."), ("results", "We did.")]
    assert (article.key, article.year, deletion) == ("5", 1998, Deletion("c/6"))
    assert article.extra == {"pmid": "5", "mesh": ["Calcium"], "mesh_ids": ["MESH:D1"]}


def test_jats_keeps_figures_apart_and_marks_references(tmp_path):
    [article] = read(
        tmp_path / "a.nxml",
        """<article xmlns="urn:jats"><front><article-meta><article-id pub-id-type="pmc">12</article-id>
        <abstract><p>In short.</p></abstract></article-meta></front><body><sec><title>2. Methods</title>
        <p>We cut <fig><label>1</label><caption><p>A knife.</p></caption></fig>it.</p></sec></body><back><ref-list>
        <ref><element-citation><name><surname>Wu</surname></name><year>2001</year></element-citation></ref>
        </ref-list></back></article>""",
    )
    assert article.key == "PMC12"
    assert parts(article) == [
        ("abstract", "In short."),
        ("methods", "We cut it."),
        ("methods", "A knife."),
        ("references", "Wu 2001"),
    ]


def test_docx_has_tables_and_tracked_changes_as_accepted(tmp_path):
    document = docx.Document()
    document.add_heading("Methods", 2)
    paragraph = document.add_paragraph("We saw ")
    for change, text in (("w:del", "two"), ("w:ins", "three")):
        paragraph._p.append(tracked := OxmlElement(change))
        tracked.append(paragraph.add_run(text)._r)
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, "ab", strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    assert parts(read(tmp_path / "a.docx")[0]) == [("methods", text) for text in ("Methods", "We saw three", "a | b")]


def test_pdf_drops_running_headers_and_joins_lines_across_pages(tmp_path):
    pages = [["The femur is the longest bone and it meets the tib-", "ia at the knee, where the two condyles rest"]]
    pages += [["on the menisci of that joint."], ["A new paragraph starts on the third page of it."]]
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for number, lines in enumerate(pages, 1):
        canvas.drawString(72, 800, f"Journal of Bones {number}")
        for index, line in enumerate(lines):
            canvas.drawString(72, 700 - 14 * index, line)
        canvas.drawString(280, 40, f"- {number} -")
        canvas.showPage()
    canvas.save()
    assert pdf_pages(tmp_path / "a.pdf") == pages
    assert [text for _, text in parts(read(tmp_path / "a.pdf")[0])] == [
        "The femur is the longest bone and it meets the tibia at the knee, where the two condyles rest on the menisci "
        "of that joint.",
        pages[2][0],
    ]


@pytest.mark.parametrize(("password", "message"), [(None, "Run OCR"), ("secret", "has a password")])
def test_a_pdf_whose_text_cannot_be_had(tmp_path, password, message):
    canvas = Canvas(str(tmp_path / "a.pdf"), encrypt=password)
    canvas.rect(10, 10, 100, 100)
    canvas.save()
    with pytest.raises(KgError, match=message):
        read(tmp_path / "a.pdf")


def test_records_without_ids_are_numbered(tmp_path):
    assert [d.key for d in read(tmp_path / "a.jsonl", '{"text": "A."}\n{"Text": "B."}\n')] == ["a.jsonl#1", "a.jsonl#2"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.jsonl", '{"id": 1, "text": "A."}\n{"id": 2, "words": "B."}', "line 2: no field is named 'text'"),
        ("a.jsonl", '{"id": 1, "text": {}}', "line 1: 'text' is neither"),
        ("a.csv", "id,text\n1.23E+11,A.", "line 2: '1.23E.11' is what a spreadsheet leaves"),
        ("a.pubtator", "Exported today\n1|t|A.", "line 1: not PubTator"),
        ("a.nbib", "Exported today\nPMID- 1", "line 1: not a MEDLINE field"),
        ("a.xml", "<Law/>", "kg statutes add"),
        ("a.doc", "x", "Save it as .docx"),
    ],
    ids=range(7),
)
def test_errors_name_the_place_and_the_way_out(tmp_path, name, text, message):
    with pytest.raises(KgError, match=message):
        read(tmp_path / name, text)


@pytest.mark.realdata
def test_a_pubmed_update_file(data):
    items = read(data / "documents/pubmed21n1298.trimmed.xml.gz")
    documents = [item for item in items if not isinstance(item, Deletion)]
    assert len(documents) == 20_788 < len(items)
    assert all(document.year for document in documents)


def test_radicals_and_upright_brackets_in_a_pdf_become_ordinary_characters():
    assert ordinary_characters("第\u2f00条\ufe35\u2ed1\u2fbb\ufe36\ufe12") == "第一条（長骨）。"


def test_bold_that_is_printed_twice_is_read_once(tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    canvas.setFont("Helvetica", 6)
    for x, y in [(71.9, 700.1), (72.1, 699.9)]:
        canvas.drawString(x, y, "Villi fill it")
    canvas.save()
    assert pdf_pages(tmp_path / "a.pdf") == [["Villi fill it"]]


def test_an_id_that_pandas_gave_a_decimal_point(tmp_path):
    assert [one.key for one in read(tmp_path / "a.csv", "id,text\n71.0,A.\n7.10,B.\nv1.0,C.")] == ["71", "7.10", "v1.0"]
