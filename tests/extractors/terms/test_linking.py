import pytest

from extractors.terms.dictionary import Dictionary
from extractors.terms.linking import Linker
from kg.language.names import fold
from kg.model import Concept

CONCEPTS = [
    Concept("hf", "Failure, Heart"),
    Concept("anemia", "anemia"),
    Concept("hemolytic", "hemolytic anemia"),
    Concept("tumor", "brain tumor"),
    Concept("stone", "kidney stone"),
    Concept("cold1", "cold"),
    Concept("cold2", "Cold"),
    *(Concept(word, f"renal {word}", (f"kidney {word}",)) for word in ("cyst", "artery", "cortex", "pelvis")),
]


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("heart failure", ("DENOTES", "hf")),
        ("haemolytic anaemia", ("DENOTES", "hemolytic")),
        ("brain tumours", ("DENOTES", "tumor")),
        ("stones of kidney", ("DENOTES", "stone")),
        ("renal stone", ("DENOTES", "stone")),
        ("HA", ("DENOTES", "hemolytic")),
        ("AHF", ("IS_A", "hf")),
        ("autoimmune hemolytic anemia", ("IS_A", "hemolytic")),
        ("non-hemolytic anemia", ("IS_A", "anemia")),
        ("anemia of prematurity", ("IS_A", "anemia")),
        ("anemia clinic", None),
        ("severe cold", None),
        ("nivolumab", None),
    ],
)
def test_a_new_term_finds_its_place_or_none(term, expected):
    linker = Linker(Dictionary(CONCEPTS, "en"), {"ha": "hemolytic anemia", "ahf": "acute heart failure"})
    link = linker.link(fold(term))
    assert (link and (link.type, link.concept)) == expected


def test_japanese_parents_are_the_longest_ending():
    linker = Linker(Dictionary([Concept(name, name) for name in ("肺炎", "間質性肺炎", "炎")], "ja"), {})
    assert linker.link("薬剤性間質性肺炎").concept == "間質性肺炎"
    assert linker.link("非間質性肺炎").concept == "肺炎"
    assert linker.link("胃炎") is None
