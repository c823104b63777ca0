from itertools import count

import pytest

from kg.export.curation import additions
from kg.export.selection import Selection
from kg.model import Concept, Document, Edge, Evidence, Job, Passage
from kg.review import Review

CLAIM = Edge("X:1", "PART_OF", "X:2")
TEXTS = {"1": "Weak. Zone one. Between. Zone two.", "2": "A tie.", "3": "Later. Marked."}
BEST = [("PMID:1", "Zone one. … Zone two.")]


def extract(graph, method, scores):
    evidence = tuple(
        Evidence(f"c/{key}#p", text.index(words), text.index(words) + len(words), score)
        for words, score in scores.items()
        for key, text in TEXTS.items()
        if words in text
    )
    edge = Edge(CLAIM.head, CLAIM.type, CLAIM.tail, 0.9, evidence=evidence)
    return graph.write(Job("concepts extract", method, ("c",), scores), [edge])


def cited(graph, **selection):
    [addition] = additions(graph, Selection(**selection), None, None)
    [citations] = addition.superclasses.values()
    return citations


@pytest.fixture
def review(graph, monkeypatch):
    seconds = count()
    for module in "runs", "decisions":
        monkeypatch.setattr(f"kg.store.{module}.now", lambda: f"2020-01-01T00:00:{next(seconds):02}+00:00")
    papers = [
        Document(f"c/{key}", "c", key, (Passage(f"c/{key}#p", f"c/{key}", text, "en", ()),), extra={"pmid": key})
        for key, text in TEXTS.items()
    ]
    graph.write(Job("ingest", "read", ("c",)), papers)
    graph.write(Job("ontology import", "owl", ("x",)), [Concept("X:1", "one"), Concept("X:2", "two")])
    return Review(graph)


def test_only_what_was_shown_first_or_marked_is_cited(graph, review):
    extract(graph, "first", {"Weak.": 0.5, "Zone one.": 0.9, "Zone two.": 0.9, "A tie.": 0.9})
    assert review.card(CLAIM.id)["passages"][0]["key"] == "PMID:1"
    review.accept(CLAIM.id)
    assert cited(graph) == BEST
    later = extract(graph, "second", {"Later.": 0.99, "Weak.": 0.95})
    assert (cited(graph), cited(graph, runs=[later.id])) == (BEST, [])
    review.add("X:1", "PART_OF", "X:2", passage="c/3#p", words="Marked.")
    assert ("PMID:3", "Marked.") in cited(graph)
    assert "Later." not in str(cited(graph))


def test_the_accepted_words_outlive_their_run(graph, review):
    extract(graph, "first", {"Weak.": 0.5, "Zone one.": 0.9, "Zone two.": 0.9})
    review.accept(CLAIM.id)
    extract(graph, "first", {"Later.": 0.99, "Weak.": 0.95, "Zone one.": 0.6, "Between.": 0.6, "Zone two.": 0.6})
    assert cited(graph) == BEST
    extract(graph, "first", {"Later.": 0.99, "Weak.": 0.95})
    assert cited(graph) == [("no source", "Zone one.")]


def test_a_correction_cites_no_more_than_the_claim_would(graph, review):
    extract(graph, "first", {"Weak.": 0.5, "Zone one.": 0.9, "Zone two.": 0.9, "A tie.": 0.9})
    review.correct(CLAIM.id, reverse=True)
    assert cited(graph) == BEST
