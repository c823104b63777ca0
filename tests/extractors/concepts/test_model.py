"""The pipeline on very little data, and with the paper's stages in it."""

import pytest

from extractors.concepts.examples import Example, Triple, example_of
from extractors.concepts.findings import find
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


def test_an_unknown_method_lists_the_known():
    with pytest.raises(KgError, match="Choose one of: default, paper, baseline"):
        Model.train([EXAMPLE], CONCEPTS, method="best")
