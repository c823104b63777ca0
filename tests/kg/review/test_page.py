import pytest
from playwright.sync_api import expect

from extractors.relations import extract
from kg.export.rdf import to_rdflib
from kg.ingest import ingest
from kg.model import Concept, Edge, Job
from ontologies import import_ontology

expect.set_options(timeout=30_000)


@pytest.fixture
def page(page, server):
    """Fails the test on a script's error, a breach of the content security policy, or a request to another host."""
    problems = []
    origin = server.url.partition("#")[0]
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("console", lambda line: line.type == "error" and "422" not in line.text and problems.append(line.text))
    page.on("request", lambda request: request.url.startswith(origin) or problems.append(request.url))
    yield page
    assert problems == []


def shows(page, id):
    expect(page.locator("article")).to_have_attribute("data-id", id)
    expect(page.locator("#saving")).to_be_empty()


def press(page, key, then):
    page.keyboard.press(key)
    shows(page, then)


def select(page, words):
    page.evaluate(
        """words => {
          const texts = document.createTreeWalker(document.querySelector("main .text"), NodeFilter.SHOW_TEXT);
          while (texts.nextNode() && !texts.currentNode.data.includes(words));
          const at = texts.currentNode.data.indexOf(words);
          getSelection().setBaseAndExtent(texts.currentNode, at, texts.currentNode, at + words.length);
        }""",
        words,
    )


def test_a_card_names_its_document_and_never_has_an_empty_heading(proposed, server, page):
    held = []
    page.route("**/api/loops", lambda route: held.append(route))
    with page.expect_request("**/api/loops"):
        page.goto(f"{server.url}&text={proposed.markup}")
    expect(page.locator("#loops")).to_have_text("Looking for loops…")
    expect(page.locator("main figcaption")).to_have_text("a")
    held[0].continue_()
    expect(page.locator("#loops")).to_have_text("No loop speaks for or against it.")


def test_reviewing_by_keyboard(graph, proposed, server, page, verdicts):
    p = proposed
    page.goto(server.url)
    shows(page, p.implied)
    assert server.token not in page.url
    assert "".join(page.locator("mark").all_text_contents()) == "The rib lies in the thorax."
    expect(page.locator("#novelty")).to_have_text("The ontology implies it")
    expect(page.locator(".loop.for")).to_contain_text("thoracic cage")
    press(page, "a", p.backwards)
    expect(page.locator(".loop.against").first).to_be_attached()
    page.keyboard.type("wa rare error")
    press(page, "Enter", p.backwards)
    press(page, "r", p.new)
    press(page, "s", p.markup)
    expect(page.locator(".statement")).to_contain_text(p.markup_text)
    assert page.locator("img").count() == 0
    made = {(one.id, one.verdict, one.who, one.why) for one in graph.decisions()}
    assert made == {(p.implied, "accepted", "curator", None), (p.backwards, "rejected", "curator", "a rare error")}
    expect(page.locator("#count")).to_have_text("6 open · 2 decided here")

    press(page, "u", p.backwards)
    press(page, "k", p.implied)
    expect(page.locator(".decision")).to_contain_text("Accepted by curator")
    page.keyboard.press("u")
    expect(page.locator(".decision")).to_have_count(0)
    assert verdicts() == {}

    page.get_by_label("Novelty").select_option("lacking")
    shows(page, p.new)
    page.reload()
    shows(page, p.new)
    page.keyboard.type("/noted")
    shows(page, p.term)


def test_keys_under_a_japanese_input_method(graph, proposed, server, page):
    page.goto(server.url)
    shows(page, proposed.implied)
    input = page.context.new_cdp_session(page)

    def convert(key, code):
        input.send(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": 229}
        )

    convert("Process", "KeyA")
    shows(page, proposed.backwards)
    convert("て", "KeyW")
    input.send("Input.imeSetComposition", {"text": "ぎゃく", "selectionStart": 3, "selectionEnd": 3})
    convert("Process", "KeyA")
    convert("Enter", "Enter")
    input.send("Input.insertText", {"text": "逆"})
    expect(page.locator("#why")).to_be_focused()
    page.keyboard.press("Enter")
    convert("ｒ", "KeyR")
    shows(page, proposed.new)
    assert {(one.verdict, one.why) for one in graph.decisions()} == {("accepted", None), ("rejected", "逆")}


def test_correcting_and_adding(graph, proposed, server, page, verdicts):
    p = proposed
    page.goto(f"{server.url}&novelty=lacking")
    shows(page, p.new)
    press(page, "v", p.markup)
    assert verdicts() == {"sternum PART_OF rib": "rejected", "rib PART_OF sternum": "accepted"}
    press(page, "z", p.new)

    select(page, "costal cartilage")
    page.keyboard.press("n")
    page.get_by_role("button", name="Add these words as a term").click()
    expect(page.locator("#editor")).to_be_hidden()
    select(page, "rib")
    page.keyboard.press("n")
    page.locator("#pick-head input").fill("rib")
    page.locator("#pick-tail input").fill("femur")
    page.keyboard.press("Enter")
    expect(page.locator("#problem")).to_contain_text("'femur'")
    page.locator("#pick-tail input").fill("trunk")
    page.locator("#pick-tail li", has_text="X:5").click()
    page.get_by_role("button", name="Add and accept").click()
    expect(page.locator("#editor")).to_be_hidden()

    page.keyboard.press("c")
    page.locator("#pick-tail input").fill("cage")
    expect(page.locator("#pick-tail li.active")).to_contain_text("thoracic cage")
    page.keyboard.press("Enter")
    press(page, "Enter", p.markup)
    assert {one.name: one.quotes[0] for one in graph.decisions() if one.edge and one.verdict == "accepted"} == {
        "rib PART_OF trunk": "rib",
        "sternum PART_OF thoracic cage": "joins the sternum",
    }
    assert verdicts()["costal cartilage"] == "accepted"

    page.keyboard.press("v")
    expect(page.locator("#notice")).to_contain_text("Not saved")
    shows(page, p.markup)
    page.goto(f"{server.url}&kind=pair")
    shows(page, p.pair)
    page.keyboard.press("3")
    expect(page.locator("main")).to_contain_text("the last one")
    expect(page.locator("#saving")).to_be_empty()
    assert [one.corrections for one in graph.decisions() if one.id == p.pair] == [{"grade": 3}]


def test_a_long_queue_is_read_in_parts_without_a_gap(graph, server, page):
    concepts = [Concept(f"X:{n}", f"part {n}") for n in range(251)]
    edges = [Edge(f"X:{n}", "PART_OF", "X:250", 1 - n // 7 / 100) for n in range(250)]
    graph.write(Job("relations extract", "default", ("parts",)), concepts + edges)
    order = [edge.id for edge in sorted(edges, key=lambda edge: (-edge.score, edge.id))]
    page.goto(server.url)
    shows(page, order[0])
    press(page, "a", order[1])
    page.locator("#entries li").nth(99).click()
    shows(page, order[99])
    press(page, "s", order[100])
    page.locator("#entries li").nth(199).click()
    expect(page.locator("#entries li")).to_have_count(250)


def write_ontology(path, names, parts):
    """`parts` maps the number of a class to that of its whole."""
    stanzas = (
        f"[Term]\nid: BODY:{n}\nname: {name}\n" + (f"relationship: part_of BODY:{parts[n]}\n" if n in parts else "")
        for n, name in enumerate(names)
    )
    relation = "[Typedef]\nid: part_of\nname: part of\n"
    path.write_text("\n".join(["format-version: 1.4\nontology: body\n", *stanzas, relation]), encoding="utf-8")
    return path


def test_a_rejection_outlives_a_new_extraction_and_an_ontology_update(graph, server, page, tmp_path):
    names = ["rib", "thorax", "atrium", "heart", "cerebrum", "brain", "spleen", "stomach"]
    parts = {0: 1, 2: 3, 4: 5}
    text = " ".join(f"The {part} is part of the {whole}." for part, whole in zip(names[::2], names[1::2], strict=True))
    for name in ("first", "second"):
        (tmp_path / f"{name}.txt").write_text(f"This is the {name} note. {text}", encoding="utf-8")
    import_ontology(graph, [write_ontology(tmp_path / "body.obo", names, parts)], name="body")
    ingest(graph, tmp_path / "first.txt", corpus="notes")
    extract(graph, corpus="notes", ontology="body", method="baseline")
    claim = Edge("BODY:6", "PART_OF", "BODY:7").id

    def wholes():
        cypher = graph.query("MATCH (part)-[:PART_OF]->(whole) RETURN part.name AS part")
        sparql = "SELECT ?name { ?part rdfs:label ?name; <urn:medkg:relation#PART_OF> ?whole }"
        return {row["part"] for row in cypher}, {str(row.name) for row in to_rdflib(graph).query(sparql)}

    assert "spleen" in wholes()[0]
    assert any(claim in subject for subject in to_rdflib(graph).subjects())
    page.goto(server.url)
    shows(page, claim)
    page.keyboard.type("wonly beside it\nr")
    expect(page.locator("#notice")).to_contain_text("Rejected")
    expect(page.locator("#saving")).to_be_empty()

    ingest(graph, tmp_path / "second.txt", corpus="notes")
    assert not extract(graph, corpus="notes", ontology="body", method="baseline").unchanged
    # The new release even states the claim.
    import_ontology(graph, [write_ontology(tmp_path / "body.obo", names, parts | {6: 7})], name="body")

    assert wholes() == ({"rib", "atrium", "cerebrum"},) * 2
    assert not any(claim in subject for subject in to_rdflib(graph).subjects())
    page.reload()
    expect(page.locator("#count")).to_have_text("0 open")
    page.get_by_label("Status").select_option("rejected")
    shows(page, claim)
    expect(page.locator(".decision")).to_contain_text("Rejected by curator")
    expect(page.locator("article")).to_contain_text("only beside it")
    expect(page.locator("article")).to_contain_text("The spleen is part of the stomach.")
