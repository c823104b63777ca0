from hypothesis import given
from hypothesis import strategies as st

from extractors.concepts.stages import kept
from extractors.concepts.untrained import NameFinder
from kg.model import Concept

NAMES = {
    "vt": ("Tachycardia, Ventricular",),
    "was": ("Wiskott-Aldrich Syndrome", "WAS"),
    "cell": ("cell",),
    "rep": ("replication of viral genome",),
    "edema": ("肺水腫",),
}
FINDER = NameFinder({id: Concept(id, names[0], names[1:]) for id, names in NAMES.items()})


def annotate(text):
    return FINDER.annotate([text])[0]


def test_names_and_their_abbreviations_get_spans():
    text = "Ventricular tachycardia (VT) came first. VT recurred with 肺水腫."
    words = [(m.concept, text[m.start : m.end]) for m in annotate(text).found.mentions]
    assert words == [("vt", "Ventricular tachycardia"), ("vt", "VT"), ("vt", "VT"), ("edema", "肺水腫")]


def test_scattered_words_are_only_a_hint():
    annotation = annotate("The viral genome then replicates.")
    assert (kept(annotation.found.scores), annotation.found.mentions) == (["rep"], ())
    assert [hint.concept for hint in annotation.hints] == ["rep"]


def test_symbols_and_parts_of_a_longer_name_are_not_scattered_words():
    names = [
        "P 0",
        "protein S2",
        "acute coronary syndrome",
        "acute respiratory syndrome coronavirus",
        "raised NO level",
    ]
    text = "Acute respiratory syndrome coronavirus raised the level of S protein in 2 (p < 0.001)."
    [annotation] = NameFinder({name: Concept(name, name) for name in names}).annotate([text])
    assert annotation.found.concepts == ("acute respiratory syndrome coronavirus",)


def test_everyday_words_give_none():
    assert kept(annotate("The cell was small. It was viral. The genome was replicated elsewhere.").found.scores) == []
    assert kept(annotate("A boy with WAS.").found.scores) == ["was"]


@given(st.lists(st.sampled_from(["ventricular tachycardia", "(VT)", "VT", "(WAS)", "肺水腫"]) | st.text(max_size=5)))
def test_every_concept_has_a_place_in_the_text(pieces):
    text = " ".join(pieces)
    annotation = annotate(text)
    places = [*annotation.found.mentions, *annotation.hints]
    assert {place.concept for place in places} == set(annotation.found.concepts)
    assert all(0 <= place.start < place.end <= len(text) for place in places)
