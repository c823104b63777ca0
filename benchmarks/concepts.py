"""The default method's accuracy: python -m benchmarks.concepts [hoip branch folds courses cited cdr given names]"""

import sys
import time
from functools import cache
from itertools import islice

import ontologies
from benchmarks.common import DATA, fresh_graph, print_table
from benchmarks.concept_data import HOIP, among, cdr, hoip, hoip_concepts, mesh_concepts
from extractors.concepts import training
from extractors.concepts.candidates import branch_of, chosen
from extractors.concepts.courses import Citations
from extractors.concepts.examples import micro_f1
from extractors.concepts.findings import find
from extractors.concepts.folds import folds_of
from extractors.concepts.model import Model
from extractors.concepts.model_files import load_model, read_manifest, save_model
from extractors.concepts.named.classifier import NamedClassifier
from extractors.concepts.stages import KEEP, Options, kept
from extractors.concepts.untrained import NameFinder
from kg.model import Document
from kg.paths import cache_folder
from kg.readers.documents import read_documents

# What stands in for senescence while settings are chosen.
COURSES = {
    "mitochondrial disorder": "HOIP:0001986",
    "C. elegans division": "HOIP:0050366",
    "ER stress": "HOIP:0002528",
    "vaccination": "HOIP:0040379",
}


@cache
def stray_abstracts():
    """PubMed abstracts of the 1970s, spread over a file: neighbours come from one journal. Tuning used others."""
    documents = read_documents(DATA / "documents" / "pubmed20n0014.xml.gz", "pubmed")
    return list(islice((d for d in documents if isinstance(d, Document) and len(d.passages) > 1), 1500, None, 13))


def percent(score):
    return [f"{100 * value:.1f}" for value in score]


def model_folder(name):
    return cache_folder("benchmarks") / f"concepts-{name}"


def trained(name, examples, concepts):
    start = time.process_time()
    model = Model.train(examples, concepts)
    print(f"{name}: trained in {time.process_time() - start:.0f} s of CPU", file=sys.stderr)
    save_model(model, model_folder(name), candidates=None if name == "cdr" else list(concepts))
    return model


def scored(label, model, examples):
    return [[label, stage, *percent(score)] for stage, score in model.score(examples).items()]


def unrelated(label, model, concepts):
    found = find(stray_abstracts(), model, concepts)
    proposing = sum(any(finding.score >= KEEP for finding in own.triples.values()) for own in found)
    print(f"{label}: an edge for {proposing} of {len(found)} unrelated abstracts", file=sys.stderr)


def repeated(train, examples):
    """The floor that finds nothing new: every training triple whose ends are both given."""
    known = {triple for example in train for triple in example.triples}
    answers = ([t for t in known if t.head in e.concepts and t.tail in e.concepts] for e in examples)
    return percent(micro_f1((example.triples for example in examples), answers))


def hoip_rows():
    """Candidates are the concepts that the data set's labels use."""
    train, dev, test, senescence = map(hoip, ("train", "dev", "test", "senescence"))
    concepts = among(hoip_concepts(), train + dev + test)
    model = trained("hoip", train, concepts)
    yield from scored("HOIP dev", model, dev)
    yield from scored("HOIP test", model, test)
    yield ["HOIP test", "repeating training triples", *repeated(train, test)]
    unrelated("hoip", model, concepts)
    yield from scored("Senescence", load_model(model_folder("hoip"), among(hoip_concepts(), senescence)), senescence)
    yield ["Senescence", "repeating training triples", *repeated(train, senescence)]


def branch_rows():
    """Candidates are all of HOIP's general processes, as `kg concepts train` has them by default."""
    train = hoip("train")
    concepts = chosen(hoip_concepts(), branch_of(train, hoip_concepts()))
    model = trained("branch", train, concepts)
    for split in ("test", "senescence"):
        yield from scored(f"{split}, among {len(concepts):,}", model, hoip(split))
    unrelated("branch", model, concepts)


def fold_rows():
    """Four folds over train and dev, with no article in two of them."""
    examples = hoip("train") + hoip("dev")
    concepts = among(hoip_concepts(), examples + hoip("test"))
    folds = folds_of([example.source for example in examples])
    gold, annotations, given = [], [], []
    for fold in sorted(set(folds)):
        model = Model.train([e for e, own in zip(examples, folds, strict=True) if own != fold], concepts)
        held_out = [example for example, own in zip(examples, folds, strict=True) if own == fold]
        gold += held_out
        annotations += model.annotate([example.text for example in held_out])
        given += model.classifier.predict(held_out)
    triples = [example.triples for example in gold]
    scores = {
        "concepts": micro_f1((e.concepts for e in gold), (kept(a.found.scores) for a in annotations)),
        "relations on gold concepts": micro_f1(triples, map(kept, given)),
        "pipeline": micro_f1(triples, (kept(annotation.triples) for annotation in annotations)),
    }
    yield from (["HOIP cross-validation", stage, *percent(score)] for stage, score in scores.items())


def course_rows():
    """Four other courses, less the articles of every split, for a model that has seen train.json alone."""
    splits = [hoip(split) for split in ("train", "dev", "test", "senescence")]
    taken = {part for split in splits for example in split for part in (example.source, example.text)}
    trained("hoip", splits[0], among(hoip_concepts(), splits[0] + splits[1] + splits[2]))
    with fresh_graph() as graph:
        ontologies.import_ontology(graph, HOIP, name="hoip")
        courses = {name: Citations(graph, "hoip").examples([id]) for name, id in COURSES.items()}
    for name, cited in courses.items():
        examples = [example for example in cited if taken.isdisjoint((example.source, example.text))]
        yield from scored(name, load_model(model_folder("hoip"), among(hoip_concepts(), examples)), examples)


def cited_rows():
    """The model that `kg concepts train` makes with no file. It has seen every split, so only stray text tests it."""
    with fresh_graph() as graph:
        ontologies.import_ontology(graph, HOIP, name="hoip")
        folder = training.train(graph, ontology="hoip", model=model_folder("cited"))
    concepts = chosen(hoip_concepts(), read_manifest(folder).candidates)
    unrelated("cited", load_model(folder, concepts), concepts)
    return ()


def cdr_rows():
    """From raw text against all of MeSH, trained on train and dev."""
    train, test = cdr("train") + cdr("dev"), cdr("test")
    model = trained("cdr", train, chosen(mesh_concepts(), None))
    yield from (row for row in scored("CDR test, raw text", model, test) if "gold" not in row[1])


def given_rows():
    """CDR's relations among gold concepts. With no mentions given, none are read in training either."""
    train, test = cdr("train") + cdr("dev"), cdr("test")
    concepts = among(mesh_concepts(), train + test) | mesh_concepts()
    for label, examples in {"train and dev": train, "train alone": cdr("train")}.items():
        for setting in ("none", "all"):
            found = NamedClassifier.train(examples, concepts, Options(mentions=setting)).predict(test)
            score = micro_f1((example.triples for example in test), map(kept, found))
            yield [f"CDR test, from {label}", f"relations, mentions: {setting}", *percent(score)]


def name_rows():
    """With no model."""
    splits = {split: hoip(split) for split in ("train", "dev", "test", "senescence")}
    sets = {
        "HOIP test": (splits["test"], among(hoip_concepts(), splits["train"] + splits["dev"] + splits["test"])),
        "Senescence": (splits["senescence"], among(hoip_concepts(), splits["senescence"])),
    }
    for label, (examples, concepts) in sets.items():
        found = NameFinder(concepts).annotate([example.text for example in examples])
        score = micro_f1((example.concepts for example in examples), (kept(own.found.scores) for own in found))
        yield [label, "concepts, untrained", *percent(score)]


PARTS = {
    "hoip": hoip_rows,
    "branch": branch_rows,
    "folds": fold_rows,
    "courses": course_rows,
    "cited": cited_rows,
    "cdr": cdr_rows,
    "given": given_rows,
    "names": name_rows,
}

if __name__ == "__main__":
    print_table(["data", "stage", "P", "R", "F1"], (row for name in sys.argv[1:] or PARTS for row in PARTS[name]()))
