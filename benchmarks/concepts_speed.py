"""Speed of the default concept method: python -m benchmarks.concepts_speed [peer] [hoip] [cdr]

Each part uses the model that `benchmarks.concepts` left in the cache, or trains it first.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ontologies
from benchmarks.common import GRAPH, fresh_graph, measure_command, print_table, timed
from benchmarks.concept_data import HOIP, MESH, among, cdr, mesh_concepts
from benchmarks.concepts import PARTS, model_folder
from benchmarks.terms_data import abstracts, add_corpus
from extractors.concepts import extract
from extractors.concepts.candidates import chosen
from extractors.concepts.findings import find
from extractors.concepts.model_files import load_model
from extractors.concepts.paper.ma_atlop import MaAtlop
from extractors.concepts.stages import Options
from kg.readers.documents import make_document

PEER_SAMPLE = 10
CORPORA = {"hoip": ("hoip", [HOIP], 2_000), "cdr": ("mesh", MESH, 10_000)}


def saved_model(name):
    if not model_folder(name).exists():
        print_table(["data", "stage", "P", "R", "F1"], PARTS[name]())
    return model_folder(name)


def peer():
    """The default does both stages from raw text. MA-ATLOP is given the concepts, and its weights need no training."""
    train, test = cdr("train"), cdr("test")
    concepts = chosen(mesh_concepts(), None)
    model = load_model(saved_model("cdr"), concepts)
    documents = [make_document("cdr", example.key, [example.text]) for example in test]
    times = {"default": (len(test), timed(find, documents, model, concepts)[1])}
    options = Options(encoder="google-bert/bert-base-uncased", epochs=0)
    rival = MaAtlop.train(train[:PEER_SAMPLE], among(concepts, train + test), options)
    rival.predict(test[-1:])
    times["MA-ATLOP on BERT-base"] = PEER_SAMPLE, timed(rival.predict, test[:PEER_SAMPLE])[1]
    rows = ([name, count, count / seconds] for name, (count, seconds) in times.items())
    print_table(["method", "CDR abstracts", "a second"], rows)


def growth(name, ontology, sources, size):
    """PubMed abstracts through the graph: a corpus, and then 1% more, by the command and in a running program."""
    texts, step = list(abstracts(size * 103 // 100).items()), size // 100
    options = {"corpus": "growing", "ontology": ontology, "model": saved_model(name)}
    command = [sys.executable, "-m", "kg", "-g", GRAPH, "concepts", "extract"]
    command += [f"--{option}={value}" for option, value in options.items()]
    with fresh_graph() as graph, TemporaryDirectory() as folder:
        ontologies.import_ontology(graph, sources, name=ontology)
        for what, part in {"the whole corpus": texts[:size], "1% more": texts[size : size + step]}.items():
            add_corpus(graph, "growing", part, Path(folder))
            yield [name, f"{what}, by the command", len(part), *measure_command(*command)[:2]]
        for what, start in {"first": size + step, "second": size + 2 * step}.items():
            add_corpus(graph, "growing", texts[start : start + step], Path(folder))
            yield [name, f"1% more, a program's {what} call", step, timed(extract, graph, **options)[1], ""]


if __name__ == "__main__":
    for part in sys.argv[1:] or ("peer", *CORPORA):
        if part == "peer":
            peer()
        else:
            print_table(["model", "reading", "abstracts", "seconds", "peak MB"], growth(part, *CORPORA[part]))
