from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import KgError
from kg.model import Concept, Edge, Job
from kg.review import Review
from kg.review.marks import pieces


def ids(review, **filters):
    return [entry.id for entry in review.queue(**filters)]


def marked(passage, mark="evidence"):
    return "".join(text for text, marks in passage["pieces"] if mark in marks)


def everything(graph):
    nodes = graph.query("MATCH (n:!Medkg) RETURN n ORDER BY n.id, labels(n)").rows
    return nodes, graph.query("MATCH (h)-[r]->(t) RETURN h.id, r, t.id ORDER BY h.id, t.id, type(r), r.run").rows


def test_the_queue_is_best_first_and_filters(review, proposed):
    p = proposed
    assert ids(review) == [p.implied, p.backwards, p.new, p.markup, p.term, p.pair, p.known, p.stated]
    assert ids(review, run=p.run.id[:12], type="adjacent to") == [p.markup]
    assert ids(review, kind="pair") == [p.pair]
    assert ids(review, text="STERN") == [p.new]
    by_novelty = {novelty: ids(review, novelty=novelty) for novelty in ("lacking", "implied", "contradicted", "stated")}
    assert list(by_novelty.values()) == [[p.new, p.markup, p.term], [p.implied], [p.backwards], [p.known, p.stated]]
    with pytest.raises(KgError, match="not one of"):
        review.queue(status="done")


def test_what_a_course_states_comes_after_what_is_new(graph, review, proposed):
    p = proposed
    form = Concept("X:form", "rib in a chill", extra={"genus": "X:0", "differentia": ["HAS_CONTEXT X:chill"]})
    facts = [Edge(form.id, "HAS_CONTEXT", "X:chill", asserted=True), Edge(form.id, "PART_OF", "X:1", asserted=True)]
    graph.write(Job("ontology import", "owl", ("courses",)), [form, Concept("X:chill", "chill"), *facts])
    assert ids(review, kind="claim") == [p.backwards, p.new, p.markup, p.stated, p.implied]


def test_the_queue_follows_other_writers(graph, review, proposed):
    p = proposed
    assert ids(review, status="rejected") == []
    graph.decide([p.new, p.term], "rejected")
    assert ids(review, status="rejected") == [p.new, p.term]
    edges = [replace(p.edges["new"], score=0.99), replace(p.edges["implied"], score=0.1)]
    second = graph.write(Job("relations extract", "paper", ("notes",)), edges)
    assert ids(review, run=second.id, status="all") == [p.new, p.implied]
    assert ids(review, run=p.run.id, status="all")[:3] == [p.implied, p.backwards, p.new]
    graph.decide([p.new], None)
    assert ids(review)[0] == p.new


def test_a_card_marks_its_evidence_and_outlives_its_run(graph, review, proposed):
    [passage] = review.card(proposed.implied)["passages"]
    assert [marked(passage, mark) for mark in ("evidence", "head", "tail")] == [
        "The rib lies in the thorax.",
        "rib",
        "thorax",
    ]
    assert marked(review.card(proposed.term)["passages"][0]) == "noted"
    assert [marked(article, "shared") for article in review.card(proposed.pair)["passages"]] == ["同意", "同意"]
    review.reject(proposed.implied, why="too coarse")
    graph.undo(proposed.run)
    decision = review.card(proposed.implied)["decision"]
    assert (decision["who"], decision["why"], decision["quotes"]) == (
        "curator",
        "too coarse",
        ["The rib lies in the thorax."],
    )


def test_taking_back_either_half_of_a_correction_leaves_no_trace(graph, review, proposed, verdicts):
    before = everything(graph)
    for half in (0, 1):
        halves = review.correct(proposed.new, tail="Chest", type="adjacent to", why="it only meets it")
        assert verdicts() == {"sternum PART_OF rib": "rejected", "thorax ADJACENT_TO sternum": "accepted"}
        assert {(one.why, one.quotes) for one in graph.decisions()} == {("it only meets it", ("joins the sternum",))}
        assert ids(review, status="accepted") == halves[1:]
        assert sorted(review.reset(halves[half])) == sorted(halves)
        assert everything(graph) == before
        assert halves[1] not in ids(review, status="all")


def test_corrections_that_meet_or_follow_each_other(review, proposed, verdicts):
    _, shared = review.correct(proposed.new, tail="trunk")
    review.correct(proposed.implied, head="sternum", tail="trunk")
    review.reset(proposed.new)
    assert verdicts() == {"rib PART_OF thorax": "rejected", "sternum PART_OF trunk": "accepted"}
    _, last = review.correct(shared, reverse=True)
    review.reset(last)
    assert verdicts() == {}

    Review(review.graph, who="other").accept(proposed.stated)
    review.correct(proposed.backwards, reverse=True)
    review.reset(proposed.backwards)
    assert [(one.name, one.who) for one in review.graph.decisions()] == [("heart PART_OF thorax", "other")]


def test_a_correction_that_cannot_be_made_changes_nothing(graph, review, proposed):
    review.reject(proposed.stated)
    before = everything(graph)
    for id, changes, message in [
        (proposed.backwards, {"reverse": True}, "was rejected by curator"),
        (proposed.markup, {"reverse": True}, "same both ways"),
        (proposed.new, {"tail": "femur"}, "Nothing has the id or the name"),
        (proposed.new, {"tail": "sternum"}, "Both ends"),
        (proposed.new, {"type": "MENTIONS"}, "cannot be a relation type"),
        (proposed.new, {"type": "prat of"}, "Did you mean PART_OF"),
        (proposed.new, {"grade": 2}, "not a pair"),
        (proposed.pair, {"grade": 4}, "not a grade"),
        (proposed.term, {"reverse": True}, "is a term"),
    ]:
        with pytest.raises(KgError, match=message):
            review.correct(id, **changes)
    with pytest.raises(KgError, match="No claim, term or pair"):
        review.accept(proposed.new, "0123456789abcdef")
    assert everything(graph) == before


def test_regrading_a_pair(graph, review, proposed):
    def grades():
        return [(edge.tail, edge.extra["grade"]) for edge in graph.edges(types=["SIMILAR_TO"])]

    review.correct(proposed.pair, grade=3)
    review.accept(proposed.pair, why="both are about consent")
    assert grades() == [("甲#1", 3)]
    review.correct(proposed.pair, grade=0)
    assert grades() == []
    review.reset(proposed.pair)
    assert grades() == [("甲#1", 2)]


def test_additions_stay_until_they_are_taken_back(graph, review, proposed):
    before = everything(graph)
    added = review.add("sternum", "part of", "X:3", passage="notes/a#ribs", words="joins the sternum")
    added += review.add_term("notes/a#ribs", " costal cartilage ")
    added += review.add("甲#1", "SIMILAR_TO", "乙#2", grade=1)
    graph.undo(graph.write(Job("test", "sweep", ()), []))
    assert sorted(ids(review, status="accepted")) == sorted(added)
    assert added[1] == "term:en:costal cartilage"
    assert [marked(review.card(id)["passages"][0]) for id in added[:2]] == ["joins the sternum", "costal cartilage"]
    assert review.card(added[2])["grade"] == 1
    review.reset(*added)
    assert everything(graph) == before
    with pytest.raises(KgError, match="does not have the words"):
        review.add_term("notes/a#ribs", "femur")


def test_the_command_line(kg_cli, graph, proposed, verdicts):
    assert proposed.new in kg_cli("review", "list", "--novelty", "lacking", "--limit", 1).stdout
    kg_cli("review", "--who", "first", "accept", proposed.implied, f"claim:{proposed.markup}")
    assert "taken back" in kg_cli("review", "reset", proposed.markup).stdout
    kg_cli("review", "reject", proposed.term, "--why", "a verb", "--who", "second")
    assert {(one.who, one.why) for one in graph.decisions()} == {("first", None), ("second", "a verb")}
    kg_cli("review", "correct", proposed.new, "--reverse")
    names = [line.split("  ")[-1] for line in kg_cli("review", "reset", proposed.new).stdout.splitlines()]
    assert names == ["sternum PART_OF rib", "rib PART_OF sternum"]
    assert "rib PART_OF sternum" in kg_cli("review", "correct", proposed.new, "--reverse").stdout
    kg_cli("review", "add", "thorax", "PART_OF", "trunk")
    kg_cli("review", "add-term", "costal cartilage", "--passage", "notes/a#ribs")
    accepted = {name for name, verdict in verdicts().items() if verdict == "accepted"}
    assert accepted == {"rib PART_OF thorax", "rib PART_OF sternum", "thorax PART_OF trunk", "costal cartilage"}
    failed = kg_cli("review", "accept", "nothing")
    assert failed.exit_code == 1
    assert "'nothing'" in failed.stderr


@given(
    st.text(max_size=30), st.lists(st.tuples(st.integers(0, 32), st.integers(0, 32), st.sampled_from("abc"))), st.data()
)
def test_each_character_carries_exactly_its_marks(text, marks, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    found = [(letter, names) for piece, names in pieces(text, marks, start, end) for letter in piece]
    assert found == [(text[at], sorted({name for a, b, name in marks if a <= at < b})) for at in range(start, end)]
