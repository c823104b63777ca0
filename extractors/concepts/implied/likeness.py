"""How much a text resembles each concept, by meaning and by wording. Nothing here is learned from examples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from extractors.concepts.naming import rarity
from extractors.concepts.stages import Concepts
from kg.embeddings import Encoder, Vectors
from kg.language.names import fold
from kg.language.sentences import language_of, sentence_spans
from kg.model import Concept

Columns = dict[str, NDArray[np.float32]]
_WORD = re.compile(r"[^\W\d_]+|\d+")
# Beyond these few, synonyms add time and little else.
_NAMES = 4
_DEFINITION_LENGTH = 300
# Among fewer concepts than this, a shared word may be chance.
_FEW = 20


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def _description(concept: Concept) -> str:
    first_line = (concept.definition or "").partition("\n")[0]
    return f"{concept.name}. {first_line[:_DEFINITION_LENGTH]}"


@dataclass(frozen=True, slots=True)
class Reading:
    """One text against every concept. Each column has a value for each concept, in the order of `Likeness.ids`."""

    vector: Vectors
    length: int
    words: list[str]
    word_vectors: Vectors
    sentences: list[slice]
    columns: Columns


class Likeness:
    """The concepts' embeddings come from the encoder's cache after the first time."""

    def __init__(self, concepts: Concepts, encoder: Encoder) -> None:
        self.ids = list(concepts)
        self.rows = {id: row for row, id in enumerate(self.ids)}
        self.concepts = concepts
        self.encoder = encoder
        names = [(*c.names[:_NAMES], *c.extra.get("other_names", ())) for c in concepts.values()]
        self._first_name = np.cumsum([0, *map(len, names)])[:-1]
        flat = [name for own in names for name in own]
        descriptions = [_description(concept) for concept in concepts.values()]
        self._names = encoder.encode(flat, cache=True)
        self.names = self._names[self._first_name]
        self.descriptions = encoder.encode(descriptions, cache=True)
        self._vocabulary: dict[str, int] = {}
        name_words = self._bags(flat)
        self._words = encoder.encode(list(self._vocabulary), cache=True)
        description_words = self._bags(descriptions)
        self._rarity = rarity(list(self._vocabulary))
        # "Signaling" is rare in English, but tells little where every tenth name has it.
        uses = name_words[self._first_name].sum(axis=0)
        self._rarity[: len(uses)] *= 1 - np.log1p(uses) / np.log(len(concepts) + _FEW)
        self._name_words = _shares(name_words, self._rarity)
        self._description_words = _shares(description_words, self._rarity)
        self._name_weight = (name_words @ self._rarity[: len(self._words)])[self._first_name]
        self.meanings = np.asarray(np.hstack([self.names, self.descriptions]) / 2**0.5, np.float32)
        self._recent: dict[str, Reading] = {}

    def shared_words(self, rows: NDArray[np.int64]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """For each pair of these concepts, how much of the first's name is in the second's name and description."""
        names = self._name_words[self._first_name[rows]]
        descriptions = self._description_words[rows][:, : names.shape[1]]
        return (names @ names.sign().T).toarray(), (names @ descriptions.sign().T).toarray()

    def _bags(self, texts: Sequence[str]) -> sparse.csr_array:
        known = self._vocabulary
        bags = [sorted({known.setdefault(word, len(known)) for word in words_of(text)}) for text in texts]
        columns = [column for bag in bags for column in bag]
        starts = np.cumsum([0, *map(len, bags)])
        return sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), (len(texts), len(known)))

    def read(self, texts: Sequence[str], *, cache: bool = False) -> list[Reading]:
        """The latest readings are kept, since the second stage asks for the same texts as the first."""
        if any(text not in self._recent for text in texts):
            self._recent = dict(zip(texts, self._read(texts, cache), strict=True))
        return [self._recent[text] for text in texts]

    def _read(self, texts: Sequence[str], cache: bool) -> list[Reading]:
        by_text = [[text[a:b] for a, b in sentence_spans(text, language_of(text))] or [text] for text in texts]
        vectors = self.encoder.encode([sentence for own in by_text for sentence in own], cache=cache)
        words = [[words_of(sentence) or [""] for sentence in own] for own in by_text]
        distinct = sorted({word for own in words for sentence in own for word in sentence})
        word_vectors = dict(zip(distinct, self.encoder.encode(distinct, cache=True), strict=True))
        readings = []
        for text, own, sentences in zip(texts, words, np.split(vectors, np.cumsum([*map(len, words)])), strict=False):
            whole = sentences.mean(axis=0)
            whole /= np.linalg.norm(whole)
            flat = [word for sentence in own for word in sentence]
            flat_vectors = np.stack([word_vectors[word] for word in flat])
            columns = self._by_meaning(whole, sentences) | self._by_wording(flat, flat_vectors)
            wording = columns["phrase"] + columns["near_words"] + columns["description_words"]
            columns["mix"] = columns["name_sentence"] + columns["description_sentence"] + wording / 2
            bounds = [slice(*pair) for pair in pairwise(accumulate(map(len, own), initial=0))]
            readings.append(Reading(whole, len(text), flat, flat_vectors, bounds, columns))
        return readings

    def coverage(self, reading: Reading, rows: NDArray[np.int64], stretches: Sequence[slice]) -> NDArray[np.float32]:
        """For each of these concepts and each stretch of words, how much of one of its names is said there."""
        ends = np.append(self._first_name[1:], len(self._names))
        names = self._name_words[np.concatenate([np.arange(self._first_name[row], ends[row]) for row in rows])]
        used = np.unique(names.indices)
        said = _said(self._words[used], reading.word_vectors)
        by_name = names[:, used] @ np.stack([said[:, stretch].max(axis=1) for stretch in stretches], axis=1)
        return np.maximum.reduceat(by_name, np.cumsum([0, *(ends - self._first_name)[rows]])[:-1], axis=0)

    def _best_name(self, by_name: NDArray[np.float32]) -> NDArray[np.float32]:
        return np.maximum.reduceat(by_name, self._first_name, axis=0)

    def _by_meaning(self, whole: Vectors, sentences: Vectors) -> Columns:
        names = self._best_name(self._names @ sentences.T)
        descriptions = self.descriptions @ sentences.T
        return {
            "name": self._best_name(self._names @ whole),
            "name_sentence": names.max(axis=1),
            "description": self.descriptions @ whole,
            "description_sentence": descriptions.max(axis=1),
            "best_sentence": (names + descriptions).argmax(axis=1).astype(np.float32),
        }

    def _by_wording(self, words: list[str], vectors: Vectors) -> Columns:
        present = np.zeros(len(self._vocabulary), np.float32)
        present[[self._vocabulary[word] for word in words if word in self._vocabulary]] = 1
        said = _said(self._words, vectors)
        nearby = said.copy()
        for shift in range(1, 6):
            np.maximum(nearby[:, :-shift], said[:, shift:], out=nearby[:, :-shift])
        phrases = self._best_name(self._name_words @ nearby)
        covered = self._best_name(self._name_words @ said.max(axis=1))
        return {
            "words": self._best_name(self._name_words @ present[: len(self._words)]),
            "near_words": covered,
            "near_weight": covered * self._name_weight,
            "phrase": phrases.max(axis=1),
            "phrase_mean": phrases.mean(axis=1),
            "place": (phrases.argmax(axis=1) / len(words)).astype(np.float32),
            "description_words": self._description_words @ present,
            "name_weight": self._name_weight,
        }


def _said(wanted: Vectors, words: Vectors) -> NDArray[np.float32]:
    """How nearly each wanted word is said at each place in a text: "necrotic" nearly says "necrosis"."""
    return np.asarray(np.clip((wanted @ words.T - 0.4) / 0.6, 0, 1), np.float32)


def _shares(bags: sparse.csr_array, weights: NDArray[np.float32]) -> sparse.csr_array:
    weighted = bags * weights[: bags.shape[1]]
    return sparse.csr_array(weighted / np.maximum(weighted.sum(axis=1), 1e-6)[:, None], dtype=np.float32)


_latest: list[Likeness] = []


def likeness_of(concepts: Concepts, encoder: str) -> Likeness:
    """One for all the stages of a model."""
    if not (_latest and _latest[0].concepts is concepts and _latest[0].encoder.name == encoder):
        _latest[:] = [Likeness(concepts, Encoder(encoder))]
    return _latest[0]
