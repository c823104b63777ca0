from kg.model import Concept, Edge, Evidence, Job
from kg.readers.documents import make_document


def test_proposals_are_the_best_edges_however_much_evidence_others_have(graph):
    document = make_document("c", "1", ["rib " * 200])
    words = [Evidence(document.passages[0].id, 4 * n, 4 * n + 3, 0.9) for n in range(200)]
    edges = [
        Edge("X:0", "PART_OF", "X:1", 0.3, evidence=tuple(words)),
        Edge("X:0", "PART_OF", "X:2", 0.8, evidence=(Evidence(words[0].passage, 0, 7, 0.1),)),
        Edge("X:0", "PART_OF", "X:3", 0.9, asserted=True, evidence=tuple(words)),
        Edge("X:0", "IS_A", "X:4", 0.5, evidence=(Evidence(words[0].passage, 0, 2),)),
    ]
    run = graph.write(
        Job("relations extract", "m", ()), [document, *(Concept(f"X:{n}", f"c{n}") for n in range(5)), *edges]
    )
    best = graph.query("proposals", {"limit": 2})
    assert [(row["tail"], row["score"], row["words"]) for row in best] == [("c2", 0.8, "rib rib"), ("c4", 0.5, "ri")]
    assert [row["tail"] for row in graph.query("proposals", {"type": "PART_OF"})] == ["c2", "c1"]

    graph.write(Job("other", "m", ()), edges[:1])
    added = [
        (row["relation"], row["status"], row["edges"], row["only_this_run"], sorted(row["examples"]))
        for row in graph.query("run-added", {"run": run.id})
    ]
    assert added == [
        ("PART_OF", "proposed", 2, 1, ["c0 → c1", "c0 → c2"]),
        ("IS_A", "proposed", 1, 1, ["c0 → c4"]),
        ("PART_OF", "asserted", 1, 1, ["c0 → c3"]),
    ]
