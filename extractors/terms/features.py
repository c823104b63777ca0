"""Each candidate as numbers: how the corpus uses it, how everyday its words are, and how the dictionary uses them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice

import numpy as np

from kg.embeddings import Vectors
from kg.model import Language

from .candidates import TRAITS
from .counts import COLUMNS, Counts, hashes
from .dictionary import Dictionary, glued, units
from .parts import Column, Name, Parts, folds_of
from .shelf import Values
from .vectors import unit_length, word_vectors

Features = dict[str, Column]
HAS_IT = "dictionary_has_it"
_WORD_SHARES = ("to_adjective", "to_verb", "left_kinds", "right_kinds")
_UNSEEN_ZIPF = 0.5
# A word is topical if the corpus has it more than once, and fifty times as often as general language does.
_TOPICAL = 1.7


def everyday(language: Language) -> dict[str, float]:
    """How often each word occurs in general language, as a share of all words, the commonest first."""
    from wordfreq import get_frequency_dict

    frequencies: dict[str, float] = get_frequency_dict(language)
    return frequencies


def _zipf(words: Iterable[str], language: Language) -> Column:
    """The logarithm of each folded word's count in a billion words of general language."""
    frequencies = everyday(language)
    shares = (frequencies.get(word, 0) + frequencies.get(word + "s", 0) for word in words)
    return _column(math.log10(share) + 9 if share else _UNSEEN_ZIPF for share in shares)


def _column(values: Iterable[float]) -> Column:
    return np.fromiter(values, np.float32)


class Describer:
    """Describes candidates against one dictionary and one corpus's counts.

    The features that rest on the dictionary have names that begin with `dictionary`.
    """

    def __init__(self, dictionary: Dictionary, counts: Counts) -> None:
        self.dictionary = dictionary
        self.language = dictionary.language
        self.counts = counts
        self._parts = Parts(dictionary)

    def describe(self, keys: Sequence[str]) -> Features:
        names = [units(key, self.language) for key in keys]
        has_it = _column(map(self.dictionary.vouches_for, keys))
        return self._usage(keys, names) | self._words(keys, names) | self._likeness(names) | {HAS_IT: has_it}

    def _counted(self, keys: Iterable[str]) -> Features:
        return dict(zip(COLUMNS, self.counts.of(hashes(keys)).T.astype(np.float32), strict=True))

    def _frequency(self, names: Iterable[Name]) -> Column:
        return self.counts.frequency(hashes(glued(name, self.language) for name in names))

    def _specificity(self, frequency: Column, general: Column) -> Column:
        specificity: Column = np.log10(np.maximum(frequency, 1) / max(self.counts.words, 1)) + 9 - general
        return specificity

    def _usage(self, keys: Sequence[str], names: Sequence[Name]) -> Features:
        raw = self._counted(keys)
        count, size = np.maximum(raw["count"], 1), _column(map(len, names))
        found: Features = {
            name: raw[name] / count for name in (*TRAITS, "left_kinds", "right_kinds", "left_most", "right_most")
        }
        return found | {
            "count": np.log(count),
            "texts": np.log1p(raw["texts"]),
            "burst": count / np.maximum(raw["texts"], 1),
            "alone": np.log1p(raw["whole"]),
            "defined": np.minimum(raw["long_form"], 1),
            "abbreviates": np.minimum(raw["short_form"], 1),
            "c_value": np.log2(size + 1)
            * (count - raw["nested"] / np.maximum(raw["left_kinds"] + raw["right_kinds"], 1)),
            "of_start": count / np.maximum(self._frequency(name[:-1] for name in names), 1),
            "of_end": count / np.maximum(self._frequency(name[1:] for name in names), 1),
            "size": size,
            "letters": _column(map(len, keys)),
            "digits": _column(sum(map(str.isdigit, key)) / len(key) for key in keys),
            "from_digit": _column(key[0].isdigit() for key in keys),
            "one_letter": _column(len(key) == 1 for key in keys),
            "has_of": _column(" of " in key for key in keys),
        }

    def _words(self, keys: Sequence[str], names: Sequence[Name]) -> Features:
        """Measures of the first and last word; of the main ones also the least, the most and the mean."""
        numbers: dict[str, int] = {}
        flat = np.array([numbers.setdefault(word, len(numbers)) for name in names for word in name])
        size = np.array([len(name) for name in names])
        starts = np.cumsum(size) - size
        raw, general = self._counted(numbers), _zipf(numbers, self.language)
        main = {"zipf": general, "specificity": self._specificity(raw["count"], general)}
        if self.language == "en":
            vectors = word_vectors(list(numbers))
            main |= {"dictionary_field": vectors @ self._directions["field"], "topic": vectors @ self._topic}
        shares = {name: raw[name] / np.maximum(raw["count"], 1) for name in _WORD_SHARES}
        found = {"zipf": _zipf(keys, self.language)}
        for name, values in (main | shares | {"count": np.log1p(raw["count"])}).items():
            each = values[flat]
            found |= {f"{name}_first": each[starts], f"{name}_last": each[starts + size - 1]}
            if name in main:
                found[f"{name}_least"] = np.minimum.reduceat(each, starts)
                found[f"{name}_most"] = np.maximum.reduceat(each, starts)
                found[f"{name}_mean"] = np.add.reduceat(each, starts) / size.astype(np.float32)
        return found

    @cached_property
    def _directions(self) -> Values:
        return self.dictionary.shelf.get("directions", lambda: _directions(self.dictionary))

    @cached_property
    def _topic(self) -> Vectors:
        shelved = self._directions
        frequency = self.counts.frequency(shelved["hashes"])
        topical = (frequency > 1) & (self._specificity(frequency, shelved["zipf"]) > _TOPICAL)
        weights = {shelved["words"][index]: math.log1p(frequency[index]) for index in np.flatnonzero(topical)}
        return _direction(weights, shelved["general"])

    def _likeness(self, names: Sequence[Name]) -> Features:
        parts, folds = self._parts, folds_of(names)
        found: Features = {}
        for side, sign, pair_sign, edge in ("first", "^", "<", 0), ("last", "$", ">", -1):
            for size in (1, 2, 3):
                ends = [name[:size] if edge == 0 else name[-size:] for name in names]
                spelt = [" ".join(end) for end in ends]
                at_edge, anywhere = parts.count(sign, spelt, folds), parts.count("*", spelt, folds)
                found |= {f"{side}_{size}": np.log1p(at_edge), f"{side}_{size}_anywhere": np.log1p(anywhere)}
                if size < 3:
                    found[f"{side}_{size}_share"] = (at_edge + 0.5) / (anywhere + 1)
                    found[f"{side}_{size}_rate"] = (at_edge + 0.1) / (self._frequency(ends) + 1)
            found[f"{side}_pairs"] = np.log1p(parts.count(pair_sign, (name[edge] for name in names), folds))
            found[f"{side}_beyond_name"] = _column(self._beyond_name(name, edge) for name in names)
            if self.language == "en":
                found[f"{side}_best_analogy"], found[f"{side}_mean_analogy"] = parts.analogy(names, edge, folds)
        for size in (1, 2):
            found[f"rarest_{size}"] = np.log1p(parts.rarest(names, size, folds))
        found["ends_with_name"] = np.minimum(found["last_beyond_name"], 1)
        found["has_every_word"] = (found["rarest_1"] > 0).astype(np.float32)
        for size in (2, 3, 4):
            found[f"ending_{size}"] = np.log1p(parts.count(str(size), ("".join(n)[-size:] for n in names), folds))
        return {f"dictionary_{name}": values for name, values in found.items()}

    def _beyond_name(self, name: Name, edge: int) -> int:
        """How many units are left over beside the longest name that the candidate begins or ends with."""
        for spare in range(1, len(name)):
            if glued(name[:-spare] if edge == 0 else name[spare:], self.language) in self.dictionary.concepts:
                return spare
        return 0


def _directions(dictionary: Dictionary) -> Values:
    """The centre of everyday English, the way from there to the dictionary's words, and the words of any topic."""
    general = word_vectors([word for word in islice(everyday("en"), 12_000) if word.isalpha()]).mean(axis=0)
    counts = Counter(chain.from_iterable(dictionary.names))
    field = _direction({word: count**0.5 for word, count in counts.most_common(20_000) if word.isalpha()}, general)
    words = [word for word in islice(everyday("en"), 100_000) if word.isalpha()]
    return {"general": general, "field": field, "words": words, "hashes": hashes(words), "zipf": _zipf(words, "en")}


def _direction(weights: Mapping[str, float], general: Vectors) -> Vectors:
    """The direction from everyday words to these."""
    if not weights:
        return np.zeros_like(general)
    centre = np.average(word_vectors(list(weights)), axis=0, weights=list(weights.values()))
    return unit_length(centre.astype(np.float32) - general)
