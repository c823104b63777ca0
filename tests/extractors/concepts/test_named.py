"""The default for marked mentions, on made-up abstracts in which only the wording tells a cause from a cure."""

import pickle
from random import Random

import pytest

from extractors import concepts
from extractors.concepts.candidates import save_candidates
from extractors.concepts.files import read_examples
from extractors.concepts.model import Model
from extractors.concepts.model_files import load_model, save_model
from extractors.concepts.stages import Options, kept
from extractors.concepts.worker import Worker
from kg import KgError
from kg.ingest import ingest
from kg.model import Concept, Edge, Job
from kg.readers.documents import make_document

DRUGS = ["cisplatin", "lithium", "heparin", "warfarin", "digoxin", "morphine", "cocaine", "caffeine"]
DISEASES = ["Kidney Diseases", "nephritis", "hepatitis", "seizures", "anemia", "delirium", "asthma", "psoriasis"]
NUMBERS = {name: f"D{n:02}" for n, name in enumerate(DRUGS)} | {name: f"C{n:02}" for n, name in enumerate(DISEASES)}
NUMBERS["nephritis"] = "C00.1"
IDS = {name: f"MESH:D{at}" for at, name in enumerate(NUMBERS)}
MESH = {id: Concept(id, name, extra={"tree_numbers": [NUMBERS[name]]}) for name, id in IDS.items()}
TEXT = "Lithium induced nephritis in a woman. Her asthma was relieved by caffeine."


def abstract(key, random):
    (drug, cure), (harm, cured) = random.sample(DRUGS, 2), random.sample(DISEASES, 2)
    parts = [f"{drug.title()} induced {harm} in a woman.", f"Her {cured} was relieved by {cure}."]
    random.shuffle(parts)
    text = " ".join(parts).lower()
    lines = [f"{key}|t|{parts[0]}", f"{key}|a|{parts[1]}"]
    for name in (drug, cure, harm, cured):
        start = text.index(name.lower())
        lines.append(f"{key}\t{start}\t{start + len(name)}\t\tAny\t{IDS[name]}")
    return "\n".join([*lines, f"{key}\tCID\t{IDS[drug]}\t{IDS[harm]}", "", ""])


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    path, random = tmp_path_factory.mktemp("cdr") / "examples.txt", Random(0)
    path.write_text("".join(abstract(key, random) for key in range(80)), encoding="utf-8")
    return read_examples([path], MESH)


@pytest.fixture(scope="module")
def folder(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    save_model(Model.train(examples[:60], MESH), folder)
    return folder


def test_a_saved_model_reads_raw_text_and_given_concepts(folder, examples):
    scores = load_model(folder, MESH).score(examples[60:])
    assert min(score.f1 for score in scores.values()) > 0.9


def test_ids_come_only_from_the_ontology_in_use(folder):
    fewer = {id: concept for id, concept in MESH.items() if concept.name != "lithium"}
    found, empty = load_model(folder, fewer).annotate([TEXT, ""])
    assert {MESH[id].name for id in found.found.concepts} == {"nephritis", "asthma", "caffeine"}
    assert (kept(found.triples), empty.found.concepts) == ([], ())


def test_another_ontology_is_refused(folder):
    with pytest.raises(KgError, match="Name the ontology of its examples"):
        load_model(folder, {"GO:1": Concept("GO:1", "necrosis")})


def test_a_packed_worker_needs_no_shared_files(folder, tmp_path):
    save_candidates(tmp_path / "concepts.json", MESH)
    sent = pickle.dumps(Worker(folder, "packed", tmp_path / "concepts.json", Options()).packed())
    (tmp_path / "concepts.json").unlink()
    items = pickle.loads(sent)([make_document("c", "k", [TEXT])])
    assert [(item.head, item.tail) for item in items if isinstance(item, Edge)] == [(IDS["lithium"], IDS["nephritis"])]


def test_a_damaged_model_is_refused(examples, tmp_path):
    save_model(Model.train([e.among(e.concepts[:1]) for e in examples[:4]], MESH), tmp_path / "m")
    (tmp_path / "m" / "identifier" / "arrays.npz").write_bytes(b"cut short")
    with pytest.raises(KgError, match=r"arrays\.npz is damaged"):
        load_model(tmp_path / "m", MESH)


def test_the_named_query_takes_in_narrower_diseases(graph, folder, tmp_path):
    graph.write(Job("ontology import", "test", ("mesh",)), MESH.values())
    (tmp_path / "case.txt").write_text(TEXT, encoding="utf-8")
    ingest(graph, tmp_path / "case.txt", corpus="cases")
    concepts.extract(graph, corpus="cases", ontology="mesh", model=folder)
    rows = graph.query("inducers", {"disease": "Kidney Diseases"})
    assert [(row["chemical"], row["disease"], row["papers"]) for row in rows] == [("lithium", "nephritis", 1)]
    assert not graph.query("inducers", {"disease": IDS["asthma"]})
