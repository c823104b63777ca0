"""Where a new term belongs: the concept that it is a synonym of, else its likeliest parent, else nowhere."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from .dictionary import Dictionary, glued, units
from .shelf import Values

SYNONYM, PARENT = "DENOTES", "IS_A"
_SPELLING = re.compile(r"(?<=\w{2})(?:(?<=o)u(?=r)|(?<=[iy])s(?=(?:e|ed|ing|ation)\b))|[ao](?=e[a-z])|[ ・ー]")
# Non-small cell lung cancer is no small cell lung cancer, and 副交感神経 no 交感神経.
_NEGATIONS = {"non", "anti", "pseudo", *"非無不抗偽副傍"}
_FEWEST_SWAPS = 4
_MOST_NAMES_COMPARED = 30


@dataclass(frozen=True, slots=True)
class Link:
    type: str
    concept: str
    score: float
    reason: str


class Linker:
    """A name that several concepts share links nothing. The scores only order the rules by how sure they are."""

    def __init__(self, dictionary: Dictionary, long_forms: Mapping[str, str]) -> None:
        self._dictionary = dictionary
        self._language = dictionary.language
        self._long_forms = long_forms

    def link(self, key: str) -> Link | None:
        if (long := self._long_forms.get(key)) and long != key:
            if concept := self._concept(long):
                return Link(SYNONYM, concept, 0.9, "abbreviation")
            found = self._link(long)
            return replace(found, reason=f"abbreviation, {found.reason}") if found else None
        return self._link(key)

    def _link(self, key: str) -> Link | None:
        for kind, name, score, reason in self._guesses(key):
            if concept := self._concept(name):
                return Link(kind, concept, score, reason)
        return None

    def _concept(self, key: str) -> str | None:
        concepts = self._dictionary.concepts.get(self._dictionary.reordered.get(key, key), ())
        return concepts[0] if len(concepts) == 1 else None

    def _guesses(self, key: str) -> Iterator[tuple[str, str, float, str]]:
        yield SYNONYM, key, 0.95, "word order"
        head, _, complement = key.partition(" of ")
        if complement:
            yield SYNONYM, f"{complement} {head}", 0.8, "word order"
        if len(key) > 4:
            yield SYNONYM, self._variation["spellings"].get(_plain(key), ""), 0.9, "spelling"
        name = units(key, self._language)
        for place, word in enumerate(name if len(name) > 1 and self._language == "en" else ()):
            for other in self._variation["swaps"].get(word, ()):
                yield SYNONYM, " ".join([*name[:place], other, *name[place + 1 :]]), 0.6, f"{word} for {other}"
        name = units(head, self._language)
        # One kanji, such as 症 or 病, says too little, and is often the end of another word.
        for start in range(0 if complement else 1, len(name)):
            if start and name[start - 1] in _NEGATIONS:
                continue
            if len(ending := glued(name[start:], self._language)) > 2 or (len(ending) == 2 and not ending.isascii()):
                yield PARENT, ending, 0.7 if len(name) - start > 1 else 0.5, "head"

    @cached_property
    def _variation(self) -> Values:
        concepts = self._dictionary.concepts

        def work_out() -> Values:
            return {"spellings": {_plain(key): key for key in concepts if len(key) < 40}, "swaps": _swaps(concepts)}

        return self._dictionary.shelf.get("variation", work_out)


def _swaps(named: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Words that stand for each other in the synonyms of several concepts, as renal and kidney do."""
    names = defaultdict(list)
    for key, concepts in named.items():
        if len(concepts) == 1 and " " in key and "," not in key:
            names[concepts[0]].append(key.split(" "))
    counts: Counter[tuple[str, str]] = Counter()
    for synonyms in names.values():
        pairs = (_difference(*pair) for pair in combinations(synonyms[:_MOST_NAMES_COMPARED], 2))
        counts.update(sorted({pair for pair in pairs if pair}))
    swaps = defaultdict(list)
    for (one, other), count in counts.most_common():
        if count >= _FEWEST_SWAPS and min(len(one), len(other)) > 3:
            swaps[one].append(other)
            swaps[other].append(one)
    return swaps


def _difference(one: list[str], other: list[str]) -> tuple[str, str] | None:
    if len(one) != len(other):
        return None
    different = [(min(pair), max(pair)) for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    return different[0] if len(different) == 1 else None


def _plain(key: str) -> str:
    """The same for British and American spellings, and with or without spaces and long-vowel marks."""
    return _SPELLING.sub(lambda match: "z" if match[0] == "s" else "", key)
