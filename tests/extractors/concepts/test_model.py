"""The pipeline on very little data, and with the paper's stages in it."""

from dataclasses import replace

import pytest

from extractors.concepts.examples import Example, Guess, Triple, example_of
from extractors.concepts.findings import find
from extractors.concepts.implied.classifier import ImpliedClassifier
from extractors.concepts.model import Model
from extractors.concepts.model_files import MANIFEST, load_model, read_manifest, save_model
from extractors.concepts.stages import Options, kept
from kg import KgError
from kg.embeddings import ENGLISH
from kg.model import Concept
from kg.readers.documents import make_document

CONCEPTS = {name: Concept(name, name) for name in ("ischemia", "necrosis", "fibrosis")}
TRIPLE = Triple("ischemia", "HAS_RESULT", "necrosis")
EXAMPLE = example_of("1", "one", "Ischemia causes necrosis.", [TRIPLE])


def test_one_example_is_enough_to_run():
    model = Model.train([EXAMPLE, Example("2", "two", "The bus was late.")], CONCEPTS)
    assert kept(model.classifier.predict([EXAMPLE])[0]) == [TRIPLE]
    assert [kept(found.triples) for found in model.annotate(["", "…", "バスが遅れた。"])] == [[], [], []]


@pytest.fixture(scope="module")
def classifier():
    examples = [example_of(str(n), str(n), f"Ischemia was seen in {n} hearts.", [TRIPLE]) for n in range(8)]
    wider = [replace(example, concepts=tuple(CONCEPTS)) for example in examples]
    return Model.train(wider, CONCEPTS).classifier


@pytest.mark.parametrize(
    ("text", "is_stated"),
    [
        ("Necrosis leads to fibrosis.", True),
        ("Fibrosis was caused by necrosis.", True),
        ("Fibrosis results from necrosis.", True),
        ("Necrosis was the result of fibrosis.", False),
        ("Necrosis did not cause fibrosis.", False),
        ("Necrosis didn't cause fibrosis.", False),
        ("We asked whether necrosis causes fibrosis.", False),
        ("Necrosis inhibits fibrosis.", False),
    ],
)
def test_a_plain_statement_is_proposed_though_no_example_has_it(classifier, text, is_stated):
    [found] = classifier.predict([Example("", "", text, tuple(CONCEPTS))])
    assert (Triple("necrosis", "HAS_RESULT", "fibrosis") in kept(found)) == is_stated


@pytest.mark.parametrize(("method", "stage"), [("paper", "ma-atlop"), ("baseline", "qa")])
def test_the_papers_stages_are_saved_and_applied(method, stage, tmp_path):
    save_model(Model.train([EXAMPLE], CONCEPTS, method=method, options=Options(encoder=ENGLISH, epochs=1)), tmp_path)
    assert read_manifest(tmp_path).stages == {"identifier": "bert", "classifier": stage}
    [findings] = find([make_document("c", "k", [EXAMPLE.text])], load_model(tmp_path, CONCEPTS), CONCEPTS)
    assert findings.concepts
    assert all(place.text == EXAMPLE.text for finding in findings.concepts.values() for place in finding.places)


def test_a_model_of_another_format_is_refused(tmp_path):
    (tmp_path / MANIFEST).write_text('{"format": 0}', encoding="utf-8")
    with pytest.raises(KgError, match="another version of medkg"):
        load_model(tmp_path, CONCEPTS)


def test_a_name_and_its_longer_form_get_no_new_edge():
    concepts = CONCEPTS | {"kind": Concept("kind", "necrosis in lung")}
    guessed = Example("", "", "Necrosis in the lung.", ("necrosis", "kind"), guesses=(Guess(0.9, 0.9),) * 2)
    follower = ImpliedClassifier.train([EXAMPLE], concepts, Options(), [replace(EXAMPLE, guesses=guessed.guesses)])
    same, other = follower.predict([guessed, replace(guessed, concepts=("fibrosis", "kind"))])
    assert other
    assert not same


def test_an_unknown_method_lists_the_known():
    with pytest.raises(KgError, match="Choose one of: default, paper, baseline"):
        Model.train([EXAMPLE], CONCEPTS, method="best")
