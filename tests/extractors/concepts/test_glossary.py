from hypothesis import given
from hypothesis import strategies as st

from extractors.concepts.candidates import chosen
from extractors.concepts.glossary import Glossary
from kg.model import Concept

TEACHERS = [
    Concept("P:1", "interleukin-6", ("IL-6", "BSF-2")),
    Concept("P:2", "oxidant", definition="Any of the reactive oxygen species (ROS) of a cell."),
    Concept("P:3", "liver", ("XQ",)),
]


def test_an_abbreviation_that_one_class_teaches_applies_to_every_name():
    glossary = Glossary(TEACHERS)
    assert glossary.other_names("IL-7 signaling") == ["interleukin 7 signaling"]
    assert glossary.other_names("Reactive oxygen species production") == ["ROS production"]
    assert glossary.other_names("ROS release by interleukin-1") == [
        "reactive oxygen species release by interleukin 1",
        "ROS release by IL 1",
    ]


def test_a_synonym_that_abbreviates_nothing_teaches_nothing():
    assert Glossary(TEACHERS).other_names("BSF signaling in the liver") == []


def test_a_candidate_keeps_what_the_concepts_left_out_taught():
    concepts = {concept.id: concept for concept in [*TEACHERS, Concept("P:4", "IL-7 signaling")]}
    assert chosen(concepts, ["P:4"])["P:4"].extra["other_names"] == ["interleukin 7 signaling"]


@given(st.text(), st.lists(st.text(), max_size=3), st.text())
def test_any_names_give_at_most_two_others(name, synonyms, definition):
    glossary = Glossary([*TEACHERS, Concept("X:1", name, tuple(synonyms), definition)])
    others = glossary.other_names(name)
    assert len(others) <= 2
    assert name not in others
