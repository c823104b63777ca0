"""Given that a text speaks of a concept, finds where: by its name if that is there, else by the nearest wording."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from extractors.concepts.examples import Example, Naming
from extractors.concepts.naming import overlap, rarity, spellings, with_abbreviations
from extractors.concepts.stages import Concepts
from kg.embeddings import QUICK_ENGLISH, Encoder, Vectors
from kg.language.names import NameMatcher

_WORD = re.compile(r"[^\W_]+")
_LONGEST = 4
_NAMES = 12
_COMMON = 1.6
# A phrase this near to a name counts even where the concept has been found elsewhere.
_NEAR = 0.8


def phrases(text: str) -> Iterator[tuple[int, int, list[str]]]:
    """Each run of a few words that no punctuation parts and no common word opens or closes."""
    words = list(_WORD.finditer(text))
    lowered = [word[0].lower() for word in words]
    telling = rarity(lowered) > _COMMON
    for first in np.flatnonzero(telling).tolist():
        for last in range(first, min(first + _LONGEST, len(words))):
            if last > first and text[words[last - 1].end() : words[last].start()] not in (" ", "-"):
                break
            if telling[last]:
                yield words[first].start(), words[last].end(), lowered[first : last + 1]


class Locator:
    def __init__(self, concepts: Concepts, encoder: str = QUICK_ENGLISH) -> None:
        self._concepts = concepts
        self._encoder = Encoder(encoder)

    def named(self, text: str, ids: Sequence[str]) -> list[Naming]:
        """Where the text has one of the concepts' own names."""
        matcher = NameMatcher((name, id) for id in ids for name in self._names(id))
        return [Naming(id, start, end) for start, end, found in matcher.find(text) for id in found]

    def locate(self, examples: Sequence[Example]) -> list[list[Naming]]:
        """Each concept's likely mentions. No two concepts get the same words, unless they share a name."""
        located = []
        for example, guesses in zip(examples, self._guesses(examples), strict=True):
            found = self.named(example.text, example.concepts)
            best = dict.fromkeys((mention.concept for mention in found), 1.0)
            for near, guess in guesses:
                wanted = near >= min(_NEAR, best.get(guess.concept, 0) - 0.05)
                if wanted and not any(overlap(guess, mention) for mention in found):
                    best.setdefault(guess.concept, near)
                    found.append(guess)
            located.append(with_abbreviations(example.text, found))
        return located

    def nearest(self, examples: Sequence[Example]) -> list[list[Naming]]:
        """For each concept, the one phrase that comes nearest to it, or else the start of the text."""
        nearest = []
        for example, guesses in zip(examples, self._guesses(examples), strict=True):
            best = {guess.concept: guess for _, guess in reversed(guesses)}
            nearest.append([best.get(id) or Naming(id, 0, 0) for id in example.concepts])
        return nearest

    def _names(self, id: str) -> list[str]:
        return list(spellings(self._concepts[id])) if id in self._concepts else []

    def _guesses(self, examples: Sequence[Example]) -> Iterator[list[tuple[float, Naming]]]:
        """For each example, the phrases that are nearest to each concept, best first."""
        names = {}
        for id in {id for example in examples for id in example.concepts}:
            few = [*self._names(id)[:1], *sorted(self._names(id), key=len)[:_NAMES]]
            names[id] = [words for name in few if (words := _words(name))]
        said = {word for example in examples if example.concepts for word in _words(example.text)}
        words = sorted(said.union(*(name for own in names.values() for name in own)))
        vectors = dict(zip(words, self._encoder.encode(words, cache=True) if words else (), strict=True))
        weights = dict(zip(words, rarity(words), strict=True))

        def meanings(wordings: Sequence[Sequence[str]]) -> Vectors:
            sums = np.array([sum(vectors[word] * weights[word] for word in wording) for wording in wordings])
            return np.asarray(sums / np.linalg.norm(sums, axis=1, keepdims=True), np.float32)

        for example in examples:
            places, guesses = list(phrases(example.text)) if example.concepts else [], []
            if places:
                in_text = meanings([wording for *_, wording in places])
                for id in filter(names.get, example.concepts):
                    near = (in_text @ meanings(names[id]).T).max(axis=1)
                    guesses += [(float(near[at]), Naming(id, *places[at][:2])) for at in np.argsort(-near)[:40]]
            yield sorted(guesses, reverse=True)


def _words(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]
