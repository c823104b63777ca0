"""Finds the edges among named concepts. Regressions read the wording; trees weigh their answers against the counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from extractors.concepts.examples import Example, Triple
from extractors.concepts.folds import folds_of
from extractors.concepts.learners import Learner, best_cut, fit_sparse, margins, shifted
from extractors.concepts.lineage import Lineage
from extractors.concepts.named.locator import Locator
from extractors.concepts.named.pairs import Pairs
from extractors.concepts.relation_types import choose_types, fit_types
from extractors.concepts.saving import load_values, save_values
from extractors.concepts.stages import FLOOR, Concepts, Options
from kg.embeddings import QUICK_ENGLISH
from kg.errors import KgError


class NamedClassifier:
    def __init__(self, concepts: Concepts, values: dict[str, Any]) -> None:
        self._values = values
        self._lineage = Lineage(concepts)
        self._locator = Locator(concepts, values["encoder"])
        self._learner = Learner.parse(values["learner"]) if "learner" in values else None

    @classmethod
    def train(
        cls, examples: Sequence[Example], concepts: Concepts, options: Options, guessed: Sequence[Example] = ()
    ) -> Self:
        """With `guessed`, it learns to work on a first stage's concepts and mentions, the wrong ones among them."""
        lineage = Lineage(concepts)
        values: dict[str, Any] = {
            "encoder": options.encoder or QUICK_ENGLISH,
            "mentions": "all" if guessed else options.mentions,
            "kinds": sorted({(lineage.kind(t.head), lineage.kind(t.tail)) for e in examples for t in e.triples}),
        }
        examples = guessed or examples
        pairs = cls(concepts, values)._pairs(examples)
        types = {(at, t.head, t.tail): t.relation for at, example in enumerate(examples) for t in example.triples}
        labels = np.array([pair in types for pair in pairs.ends], bool)
        if not labels.any():
            raise KgError("No example has both ends of a relation among its concepts. Give more examples.")
        folds = folds_of([example.source for example in examples], 5)[[at for at, _, _ in pairs.ends]]
        opinions = {}
        for name, view in pairs.views.items():
            own_labels, own_folds, weights = view.training(labels, folds)
            values[f"line_{name}"], held_out = fit_sparse(
                view.rows, own_labels, own_folds, strength=view.strength, weights=weights
            )
            opinions[name] = held_out
        keys = [f"{head} {tail}" for _, head, tail in pairs.ends]
        values["met"] = Counter(keys)
        values["linked"] = Counter(key for key, label in zip(keys, labels, strict=True) if label)
        history = _history(pairs, values) - np.stack([np.ones_like(labels), labels], axis=1)
        weights = np.ones(len(labels), np.float32)
        learner, chances = Learner.fit(pairs.rows(opinions, history), labels, folds, weights, linear=0.25, trees=400)
        values |= {"learner": learner.dump(), "cut": best_cut(chances, labels, weights, len(types) - labels.sum())}
        right = [types[pair] for pair in pairs.ends if pair in types]
        values["types"], values["type_lines"] = fit_types(pairs.views["pair"].rows[labels], right)
        return cls(concepts, values)

    def predict(self, examples: Sequence[Example]) -> list[dict[Triple, float]]:
        values, pairs = self._values, self._pairs(examples)
        found: list[dict[Triple, float]] = [{} for _ in examples]
        if self._learner and pairs.ends:
            opinions = {name: margins(view.rows, values[f"line_{name}"]) for name, view in pairs.views.items()}
            scores = shifted(self._learner.predict(pairs.rows(opinions, _history(pairs, values))), values["cut"])
            types = choose_types(pairs.views["pair"].rows, values["types"], values["type_lines"])
            for (at, head, tail), type, score in zip(pairs.ends, types, scores.tolist(), strict=True):
                if score >= FLOOR:
                    found[at][Triple(head, type, tail)] = score
        return found

    def _pairs(self, examples: Sequence[Example]) -> Pairs:
        """Whatever mentions it is not given, or may not read, it finds for itself."""
        may_read = self._values["mentions"] == "all"
        unmarked = [at for at, e in enumerate(examples) if e.concepts and (not may_read or e.mentions is None)]
        examples = list(examples)
        for at, found in zip(unmarked, self._locator.locate([examples[at] for at in unmarked]), strict=True):
            examples[at] = replace(examples[at], mentions=tuple(found))
        return Pairs(examples, self._lineage, set(map(tuple, self._values["kinds"])))

    def save(self, folder: Path) -> None:
        save_values(folder, **self._values)

    @classmethod
    def load(cls, folder: Path, concepts: Concepts, options: Options) -> Self:
        return cls(concepts, load_values(folder))


def _history(pairs: Pairs, values: Mapping[str, Any]) -> Any:
    """How many examples had each pair, and in how many it was related."""
    keys = (f"{head} {tail}" for _, head, tail in pairs.ends)
    return np.array([(values["met"].get(key, 0), values["linked"].get(key, 0)) for key in keys], np.float32)
