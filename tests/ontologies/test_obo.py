import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KgError


def test_obo_and_owl_give_the_same(read, samples):
    assert read(samples / "airway.obo").items == read(samples / "airway.ttl").items
    assert [read(samples / f"airway.{ending}").report["profile"] for ending in ("obo", "ttl")] == ["obo", "owl"]


def test_format_1_0_and_id_spaces(read, saved):
    text = 'idspace: S urn:s:\r\n[Term]\r\nid: S:1\r\nname: café au lait spot\r\nexact_synonym: "macule" []\r\n'
    [concept] = read(saved(text, "old.obo")).concepts.values()
    assert (concept.id, concept.names) == ("urn:s:1", ("café au lait spot", "macule"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("id: X:1\njust words", "line 3: not valid OBO .expected 'tag: value'"),
        ("name: no id", "line 1: not valid OBO .this .Term. has no id"),
        ('id: X:1\ndef: "never closed', "line 3: not valid OBO .expected text between"),
        ("id: X:1\nrelationship: part_of", "line 3: not valid OBO .expected a relation and an id"),
        ("id: X:1\nis_a:", "line 3: not valid OBO .expected an id"),
    ],
)
def test_a_fault_is_named_with_its_line(read, saved, body, message):
    with pytest.raises(KgError, match=message):
        read(saved(f"[Term]\n{body}\n", "bad.obo"))


@settings(max_examples=40)
@given(st.text(st.sampled_from('ab 肺"\\!{}[]=,:<>\n\t'), min_size=1).filter(str.strip))
def test_any_quoted_text_survives(read, saved, text):
    quoted = json.dumps(text, ensure_ascii=False)
    obo = f'[Term]\nid: X:1\ndef: {quoted} [A:1] {{a="b"}} ! c\nsynonym: {quoted} EXACT []\n'
    [concept] = read(saved(obo, "any.obo")).concepts.values()
    assert (concept.definition, concept.synonyms) == (text.strip(), (text.strip(),))
    assert concept.extra["definition_xrefs"] == ["A:1"]


def test_obo_graphs_json(read, saved):
    one, two = (f"http://purl.obolibrary.org/obo/X_{number}" for number in (1, 2))
    meta = {"definition": {"val": "A tube."}, "synonyms": [{"pred": "hasExactSynonym", "val": "windpipe"}]}
    graph = {
        "nodes": [{"id": one, "type": "CLASS", "lbl": "trachea", "meta": meta}, {"id": two, "type": "CLASS"}],
        "edges": [{"sub": one, "pred": "is_a", "obj": two}, {"sub": one, "pred": "BFO:0000050", "obj": two}],
    }
    found = read(saved(json.dumps({"graphs": [graph]}), "x.json"))
    assert (found.concepts["X:1"].names, found.concepts["X:1"].definition) == (("trachea", "windpipe"), "A tube.")
    assert set(found.edges) == {("X:1", "IS_A", "X:2"), ("X:1", "PART_OF", "X:2")}
