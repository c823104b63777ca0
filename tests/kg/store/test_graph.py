import threading

import pytest

import kg
from kg.errors import KgError
from kg.model import Concept, Deletion, Document, Edge, Evidence, Job, Mention, Passage, Result, Term
from kg.store import batch, schema

RIB, THORAX = Concept("X:1", "rib"), Concept("X:2", "thorax")
PROPOSAL = Edge("X:1", "PART_OF", "X:2", 0.8, evidence=(Evidence("c/a#The 𠮷 rib lies in the thorax.", 4, 9, 0.8),))


def job(name, version=1, command="test", **options):
    return Job(command, "method", (name,), inputs={"version": str(version)}, **options)


def document(key, *texts, is_law=False):
    ids = [f"c/{key}#{number if is_law else text}" for number, text in enumerate(texts)]
    passages = (Passage(one, f"c/{key}", text, "en", ((0, len(text)),)) for one, text in zip(ids, texts, strict=True))
    return Document(f"c/{key}", "c", key, tuple(passages), is_law=is_law)


def ingest(graph, *items):
    return graph.write(Job("ingest", "read", ("c",), inputs={"items": repr(items)}, adds=True), items)


def everything(graph):
    nodes = graph.query("MATCH (n:!Medkg&!Run) RETURN n ORDER BY n.id").rows
    return nodes, graph.query("MATCH (h)-[r]->(t) RETURN h.id, r, t.id ORDER BY h.id, t.id, type(r)").rows


@pytest.fixture
def extracted(graph):
    ingest(graph, document("a", "The 𠮷 rib lies in the thorax.", "Another paragraph."))
    graph.write(job("parts", command="ontology import"), [RIB, THORAX])
    return graph.write(job("extraction"), [PROPOSAL, Mention(PROPOSAL.evidence[0].passage, "X:1", 6, 9)])


def test_a_second_source_adds_to_the_first_and_leaves_no_trace(graph):
    graph.write(job("first"), [Concept("X:1", "rib", ("costa",))])
    alone = everything(graph)
    second = graph.write(job("second"), [Concept("X:1", "Rippe", ("os costale",), "A bone."), THORAX])
    [row] = graph.query("MATCH (c {id: 'X:1'}) RETURN c.name, c.synonyms, c.definition")
    assert list(row.values()) == ["rib", ["costa", "os costale"], "A bone."]
    graph.undo(second)
    assert everything(graph) == alone


def test_an_ontologys_concepts_do_not_depend_on_the_term_lists_that_methods_used(graph):
    graph.write(job("list", command="relations extract"), [Concept("X:1", "ribs", ("spare rib",), "Food.")])
    graph.write(job("parts", command="ontology import"), [Concept("X:1", "rib", ("costa",))])
    graph.write(job("latin", command="ontology import"), [Concept("X:1", "costa", ("os costale",))])
    assert graph.concepts("parts") == graph.concepts("parts", "X:1") == [Concept("X:1", "rib", ("costa", "os costale"))]


def test_a_class_known_only_by_its_id_takes_a_later_name(graph):
    graph.write(job("first"), [Concept("X:1", "X:1")])
    graph.write(job("second"), [RIB])
    assert graph.query("MATCH (c:Concept) RETURN c.name AS name").rows == [{"name": "rib"}]


def test_the_same_job_changes_nothing_and_reads_nothing(graph):
    first = graph.write(job("a"), [Result({"n": 1}), Result({"n": 2}, kept=False)])
    again = graph.write(job("a"), (pytest.fail("read again") for _ in range(1)))
    assert (again.id, again.unchanged) == (first.id, True)
    assert list(graph.results(again)) == [{"n": 1}]
    assert list(graph.results(again, everything=True)) == [{"n": 1}, {"n": 2}]


def test_each_run_keeps_its_own_score(graph, extracted):
    later = graph.write(job("other method"), [Edge("X:1", "PART_OF", "X:2", 0.3)])
    assert [graph.edges(run)[0].score for run in (extracted, later, None)] == [0.8, 0.3, 0.3]
    graph.undo(later)
    assert graph.edges()[0].score == 0.8


def test_an_undirected_edge_is_stored_once(graph):
    graph.write(job("a"), [RIB, THORAX, Edge("X:2", "ADJACENT_TO", "X:1", 0.2), Edge("X:1", "ADJACENT_TO", "X:2", 0.6)])
    assert [(edge.head, edge.tail, edge.score) for edge in graph.edges()] == [("X:1", "X:2", 0.6)]


def test_a_failed_run_leaves_nothing(graph, extracted, monkeypatch):
    monkeypatch.setattr(batch, "_FIRST_SIZE", 1)
    before = everything(graph)
    with pytest.raises(KgError, match="X:9"):
        graph.write(job("extraction", 2), [Concept("X:1", "other"), Concept("X:3", "new"), Edge("X:3", "IS_A", "X:9")])
    assert everything(graph) == before


def test_a_decision_and_its_words_outlive_everything_else(graph, extracted):
    graph.decide([PROPOSAL.id], "rejected", who="curator", why="only beside it")
    for run in graph.runs():
        graph.undo(run)
    graph.write(job("parts", 2), [RIB, THORAX, Edge("X:1", "PART_OF", "X:2", asserted=True)])
    [decision] = graph.decisions()
    assert (decision.verdict, decision.who, decision.why) == ("rejected", "curator", "only beside it")
    assert decision.quotes == ("𠮷 rib",)
    assert graph.edges() == []
    graph.decide([PROPOSAL.id], None)
    assert [edge.asserted for edge in graph.edges()] == [True]


def test_a_terms_status_follows_the_decision_through_runs(graph):
    term = Term("en", "rib", "ribs", 0.9, 3, known=False)
    graph.write(job("a"), [term])
    graph.decide([term.id], "accepted")
    graph.write(job("a", 2), [Term("en", "rib", "ribs", 0.4, 5, known=False)])
    assert graph.query("MATCH (t:Term) RETURN t.status AS status, t.frequency AS n").rows == [
        {"status": "accepted", "n": 5}
    ]


def test_the_users_own_nodes_edges_and_properties_are_spared(graph, extracted):
    graph.query("CREATE (:Concept {id: 'X:7', name: 'mine'})", write=True)
    graph.write(job("late"), [Concept("X:7", "theirs", definition="d"), Concept("X:1", "rib", definition="d")])
    graph.query("MATCH (c {id: 'X:1'}) SET c.colour = 'red' CREATE (:Note {id: 'n'})-[:PART_OF]->(c)", write=True)
    for run in graph.runs():
        graph.undo(run)
    nodes, edges = everything(graph)
    left = [(row["n"]["id"], row["n"].get("name"), row["n"].get("colour"), row["n"].get("definition")) for row in nodes]
    assert left == [("X:1", "rib", "red", None), ("X:7", "mine", None, None), ("n", None, None, None)]
    assert len(edges) == 1


def test_a_changed_document_keeps_the_evidence_in_its_unchanged_passages(graph, extracted):
    ingest(graph, document("a", "A new first paragraph.", "The 𠮷 rib lies in the thorax."))
    assert [passage.text[:5] for passage in graph.passages("c")] == ["A new", "The 𠮷"]
    assert [row["words"] for row in graph.query("evidence", {"id": PROPOSAL.id})] == ["𠮷 rib"]


def test_a_proposal_goes_with_its_words_and_its_run_can_be_repeated(graph, extracted):
    graph.undo(graph.runs("ingest")[0])
    assert graph.edges() == []
    ingest(graph, document("a", "The 𠮷 rib lies in the thorax.", "Another paragraph."))
    assert not graph.write(extracted.job, [PROPOSAL]).unchanged
    assert len(graph.edges()) == 1


@pytest.mark.parametrize("batch_size", [1, 1000])
def test_the_last_version_of_a_document_in_a_run_counts(graph, monkeypatch, batch_size):
    monkeypatch.setattr(batch, "_FIRST_SIZE", batch_size)
    monkeypatch.setattr(batch, "_LARGEST_SIZE", batch_size)
    ingest(graph, document("a", "old"), document("kept", "k"))
    run = ingest(
        graph, document("b", "1", "2"), document("b", "2", "3"), document("e", "e"), Deletion("c/e"), Deletion("c/a")
    )
    assert [passage.text for passage in graph.passages("c")] == ["2", "3", "k"]
    assert len(graph.query("MATCH (n:Passage|Document) RETURN n")) == 5
    assert (run.counts["documents"], run.counts["passages"]) == (1, 2)


def test_a_reworded_article_loses_its_edges_and_an_accepted_one_comes_back(graph):
    first = ingest(graph, document("law", "one", "two", "three", is_law=True))
    pairs = [
        Edge("c/law#0", "SIMILAR_TO", f"c/law#{n}", 0.5, head_label="Passage", tail_label="Passage") for n in (1, 2)
    ]
    graph.write(job("compare"), pairs)
    ingest(graph, document("law", "one", "TWO", "three", is_law=True))
    assert [edge.tail for edge in graph.edges()] == ["c/law#2"]
    graph.decide([pairs[1].id], "accepted")
    ingest(graph, Deletion("c/law"))
    assert not graph.query("MATCH (n:Passage|Document) RETURN n").rows
    assert ingest(graph, document("law", "one", "two", "three", is_law=True)).id != first.id
    assert graph.query("MATCH (:Article)-[r]->(:Article) RETURN r.status AS status").rows == [{"status": "accepted"}]


def test_a_branch_holds_kinds_and_parts(graph):
    edges = [
        ("b", "IS_A", "a"),
        ("a", "HAS_PART", "c"),
        ("d", "PART_OF", "c"),
        ("a", "IS_A", "e"),
        ("f", "HAS_PART", "b"),
    ]
    items = [*(Concept(one, one) for one in "abcdef"), *(Edge(*edge, asserted=True) for edge in edges)]
    graph.write(job("o", command="ontology import"), items)
    assert [concept.id for concept in graph.concepts("o", under="a")] == list("abcd")
    with pytest.raises(KgError, match="no concept"):
        graph.concepts("o", under="z")


def test_scratch_nodes_last_as_long_as_the_lock(graph):
    with graph.writing():
        graph.query("CREATE (:Scratch)-[:STEP]->(:Scratch)", write=True)
        graph.write(job("a"), [RIB])
        assert len(graph.query("MATCH (n:Scratch) RETURN n")) == 2
    assert not graph.query("MATCH (n:Scratch) RETURN n").rows


def test_a_second_writer_waits_and_a_reader_leaves_the_first_alone(graph, monkeypatch):
    monkeypatch.setattr(batch, "_FIRST_SIZE", 1)
    order = []

    def second():
        with kg.open(graph.folder) as other:
            other.write(job("second"), (order.append("second") or THORAX for _ in range(1)))

    def first():
        yield RIB
        thread.start()
        thread.join(1.5)
        order.append("first")

    thread = threading.Thread(target=second)
    graph.write(job("first"), first())
    thread.join()
    assert order == ["first", "second"]
    assert len(graph.query("MATCH (c:Concept) RETURN c")) == 2


@pytest.mark.parametrize("name", ["part of", "A`]->() DETACH DELETE h //", "MENTIONS", ""])
def test_a_type_that_is_not_a_plain_name_is_refused(graph, name):
    with pytest.raises(KgError, match="cannot be a relation type"):
        graph.write(job("a"), [RIB, THORAX, Edge("X:1", name, "X:2")])


def test_a_database_that_uses_our_labels_is_refused_at_first_use(graph):
    graph.query("MATCH (n:Medkg) DELETE n WITH count(*) AS _ CREATE (:Document {title: 'theirs'})", write=True)
    try:
        with pytest.raises(KgError, match="labelled Document that medkg did not make"):
            kg.open(graph.folder)
    finally:
        graph.query("MATCH (n:Document) DELETE n", write=True)


def test_a_newer_schema_is_refused(graph, monkeypatch):
    monkeypatch.setattr(schema, "VERSION", schema.VERSION - 1)
    with pytest.raises(KgError, match="Upgrade medkg"):
        kg.open(graph.folder)


def test_a_passage_that_the_user_kept_rejoins_its_document(graph):
    run = ingest(graph, document("a", "kept", "other"))
    graph.query("MATCH (p:Passage {text: 'kept'}) CREATE (:Note)-[:ABOUT]->(p)", write=True)
    graph.undo(run)
    assert graph.query("MATCH (p:Passage|Document) RETURN p.text AS text").rows == [{"text": "kept"}]
    ingest(graph, document("a", "new", "kept"))
    assert [passage.text for passage in graph.passages("c")] == ["new", "kept"]
