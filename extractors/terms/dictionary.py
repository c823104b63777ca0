"""The terms that the user knows already, and the counts of their parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from kg.language.names import fold
from kg.model import Concept, Language

from .shelf import Shelf, Values
from .tagging import Tagged

# Japanese is cut as in no tokenizer, so that a name has the same units in a dictionary as in a sentence.
_JAPANESE_UNIT = re.compile(r"[ァ-ヺー]+|[a-z0-9]+|\S")
_JAPANESE = re.compile(r"[ぁ-ヿ㐀-鿿]")
_INVERTED = re.compile(r"[^,]*[^\W\d](?:, [^,]+){1,2}")
LONGEST_NAME = 12


def units(key: str, language: Language) -> list[str]:
    """The pieces of a folded name: English words, or Japanese characters and runs of katakana or Latin letters."""
    return key.split(" ") if language == "en" else _JAPANESE_UNIT.findall(key)


def glued(name: Sequence[str], language: Language) -> str:
    """The reverse of `units`."""
    return " ".join(name) if language == "en" else "".join(name)


def joined(forms: Sequence[str], language: Language) -> str:
    """The folded name that these folded words make up."""
    spaced = " ".join(filter(None, forms))
    return spaced if language == "en" and spaced.isascii() else fold(spaced)


def _index(concepts: Iterable[Concept], language: Language, accepted: Iterable[str]) -> Values:
    named: dict[str, list[str]] = {}
    preferred, reordered, acronyms = {}, {}, set[str]()
    for concept in concepts:
        preferred[concept.id] = concept.name
        for name in () if concept.obsolete else concept.names:
            if not (key := fold(name)) or (language == "en" and _JAPANESE.search(name)):
                continue
            if ", " in name and _INVERTED.fullmatch(name):
                reordered[" ".join(reversed(key.split(" , ")))] = key
            ids = named.setdefault(key, [])
            if not name.isupper() or len(name) > 4:
                acronyms.discard(key)
            elif not ids:
                acronyms.add(key)
            if concept.id not in ids:
                ids.append(concept.id)
    for key in accepted:
        named.setdefault(key, [])
    openings = {key[:end].rstrip() for key in named for end in _breaks(key, language)}
    found = {"concepts": named, "preferred": preferred, "reordered": reordered}
    return found | {"acronyms": list(acronyms), "openings": list(openings)}


def _breaks(key: str, language: Language) -> Iterable[int]:
    return range(1, len(key)) if language == "ja" else (match.start() for match in re.finditer(" ", key))


class Dictionary:
    """The folded names of concepts in one language. `accepted` are folded terms that have no concept.

    If the shelf has this dictionary, `concepts` is not read.
    """

    def __init__(
        self,
        concepts: Iterable[Concept],
        language: Language,
        *,
        accepted: Iterable[str] = (),
        shelf: Shelf | None = None,
    ) -> None:
        self.language, self.shelf = language, shelf or Shelf()
        index = self.shelf.get("names", lambda: _index(concepts, language, accepted))
        # Each name's concepts, and each concept's own name.
        self.concepts: dict[str, list[str]] = index["concepts"]
        self.preferred: dict[str, str] = index["preferred"]
        # 'heart failure' for 'failure , heart': no name, but surely a synonym.
        self.reordered: dict[str, str] = index["reordered"]
        self._acronyms, self._openings = set(index["acronyms"]), set(index["openings"])

    def __contains__(self, key: str) -> bool:
        return key in self.concepts

    def vouches_for(self, key: str) -> bool:
        return key in self.concepts or key in self.reordered

    def __len__(self) -> int:
        return len(self.concepts)

    @cached_property
    def names(self) -> list[list[str]]:
        """The units of each name that is short enough to say something about terms in running text."""
        longest = LONGEST_NAME if self.language == "en" else 2 * LONGEST_NAME
        inverted = set(self.reordered.values())
        keys = dict.fromkeys(key for key in (*self.concepts, *self.reordered) if key not in inverted)
        return [name for key in keys if 0 < len(name := units(key, self.language)) <= longest]

    def matches(self, text: Tagged) -> Iterator[tuple[int, int, str]]:
        """(first word, word after the last, folded name) of every name in the text, nested ones too."""
        forms, openings = text.forms, self._openings
        for first, key in enumerate(forms):
            stop = first + 1
            while key:
                if key in self.concepts and forms[stop - 1] and not self._is_mistaken(key, text, first, stop):
                    yield first, stop, key
                if key not in openings or stop == len(forms):
                    break
                stop += 1
                key = joined(forms[first:stop], self.language)

    def _is_mistaken(self, key: str, text: Tagged, first: int, stop: int) -> bool:
        """The acronym MAP is not the word map, and the gene WAS is not the verb."""
        spelling = text.text[text.starts[first] : text.ends[stop - 1]]
        if key in self._acronyms:
            return not spelling[:2].isupper()
        return "\n\n" in spelling or (stop - first == 1 and text.kinds[first] in "Ddico-")
