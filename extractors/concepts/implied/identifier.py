"""Finds a text's concepts in two steps: the heads that it is about, then whatever goes with those heads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from extractors.concepts.examples import Example, Guess
from extractors.concepts.folds import folds_of
from extractors.concepts.implied.likeness import Likeness, Reading, likeness_of
from extractors.concepts.implied.memory import Memory, familiarity, parse_memory, source_weights
from extractors.concepts.implied.relevance import Relevance, fit_relevance
from extractors.concepts.implied.sheets import Neighbours, Sheet, Sheets
from extractors.concepts.implied.stage import ImpliedStage
from extractors.concepts.learners import Floats, Learner, best_cut, shifted
from extractors.concepts.stages import FLOOR, Concepts, Options, Spotter
from kg.embeddings import QUICK_ENGLISH

Guesses = dict[int, Guess]


@dataclass(frozen=True, slots=True)
class _Steps:
    heads: Learner
    concepts: Learner
    cut: float

    @classmethod
    def fit(cls, sheets: Sequence[Sheet], examples: Sequence[Example], ids: list[str]) -> tuple[Self, list[Guesses]]:
        sizes = [len(sheet.rows) for sheet in sheets]
        cells = [(ids[row], example) for sheet, example in zip(sheets, examples, strict=True) for row in sheet.rows]
        is_head = np.array([any(triple.head == id for triple in e.triples) for id, e in cells])
        is_there = np.array([id in example.concepts for id, example in cells])
        example_weights = source_weights(examples)
        folds, weights = np.repeat(folds_of([e.source for e in examples]), sizes), np.repeat(example_weights, sizes)
        head_learner, heads = Learner.fit(np.vstack([sheet.for_heads() for sheet in sheets]), is_head, folds, weights)
        by_sheet = np.split(heads, np.cumsum(sizes)[:-1])
        rows = np.vstack([sheet.for_concepts(own) for sheet, own in zip(sheets, by_sheet, strict=True)])
        learner, chances = Learner.fit(rows, is_there, folds, weights)
        tempered = list(map(Sheet.tempered, sheets, np.split(chances, np.cumsum(sizes)[:-1]), by_sheet))
        missed = example_weights @ [len(example.concepts) for example in examples] - weights[is_there].sum()
        steps = cls(head_learner, learner, best_cut(np.concatenate(tempered), is_there, weights, missed))
        return steps, list(map(steps._guesses, sheets, tempered, by_sheet))

    def predict(self, sheet: Sheet) -> Guesses:
        heads = self.heads.predict(sheet.for_heads())
        chances = self.concepts.predict(sheet.for_concepts(heads))
        return self._guesses(sheet, sheet.tempered(chances, heads), heads)

    def _guesses(self, sheet: Sheet, chances: Floats, heads: Floats) -> Guesses:
        guesses = map(Guess, shifted(chances, self.cut).tolist(), heads.tolist())
        return dict(zip(sheet.rows.tolist(), guesses, strict=True))

    def dump(self) -> list[Any]:
        return [self.heads.dump(), self.concepts.dump(), self.cut]

    @classmethod
    def parse(cls, saved: Sequence[Any]) -> Self:
        return cls(Learner.parse(saved[0]), Learner.parse(saved[1]), saved[2])


class ImpliedIdentifier(ImpliedStage, Spotter):
    """Holds two models. One leans on the examples; the other never saw them as features, and serves for new courses."""

    def __init__(self, likeness: Likeness, values: dict[str, Any]) -> None:
        super().__init__(likeness, values)
        self._sheets = Sheets(likeness)
        self._neighbours = _neighbours(likeness, parse_memory(values["memory"], likeness.rows), values)
        self._fresh, self._familiar = _Steps.parse(values["fresh"]), _Steps.parse(values["familiar"])
        self._relevance = Relevance(likeness, values["relevance"], self._neighbours.memory.without(None).uses == 0)

    @classmethod
    def rehearse(cls, examples: Sequence[Example], concepts: Concepts, options: Options) -> tuple[Self, list[Example]]:
        likeness = likeness_of(concepts, options.encoder or QUICK_ENGLISH)
        irrelevant = [example for example in examples if not example.concepts]
        examples = sorted((example for example in examples if example.concepts), key=lambda e: e.source)
        readings = likeness.read([example.text for example in examples], cache=True)
        memory = Memory(examples, likeness.rows)
        known = np.flatnonzero(memory.without(None).uses)
        values: dict[str, Any] = {
            "encoder": likeness.encoder.name,
            "memory": memory.dump(),
            "known": [likeness.ids[row] for row in known],
            "vectors": np.stack([reading.vector for reading in readings]),
            "mixes": np.stack([reading.columns["mix"][known] for reading in readings]),
        }
        sheets, neighbours = Sheets(likeness), _neighbours(likeness, memory, values)
        pairs = list(zip(readings, examples, strict=True))
        familiar_sheets = [sheets.familiar(r, neighbours, memory.without(e.source)) for r, e in pairs]
        familiar, familiar_guesses = _Steps.fit(familiar_sheets, examples, likeness.ids)
        fresh_sheets = [*map(sheets.fresh, readings), *_course_sheets(likeness, readings, examples)]
        fresh, fresh_guesses = _Steps.fit(fresh_sheets, [*examples, *examples], likeness.ids)
        uses = [memory.without(example.source).uses for example in examples]
        shares = list(map(_known_share, fresh_guesses, uses))
        values |= {"fresh": fresh.dump(), "familiar": familiar.dump(), "usual_share": float(np.median(shares))}
        values["relevance"] = fit_relevance(likeness, examples, readings, irrelevant)
        identifier = cls(likeness, values)
        guesses = map(identifier._blend, fresh_guesses, familiar_guesses, shares)
        return identifier, list(map(identifier._guessed, examples, guesses))

    def spot(self, examples: Sequence[Example]) -> list[Example]:
        recall = self._neighbours.memory.without(None)
        found = []
        for example, reading in zip(examples, self._likeness.read([e.text for e in examples]), strict=True):
            guesses: Guesses = {}
            if self._relevance.holds(reading):
                fresh = self._fresh.predict(self._sheets.fresh(reading))
                familiar = self._familiar.predict(self._sheets.familiar(reading, self._neighbours, recall))
                guesses = self._blend(fresh, familiar, _known_share(fresh, recall.uses))
            found.append(self._guessed(example, guesses))
        return found

    def _blend(self, fresh: Guesses, familiar: Guesses, known_share: float) -> Guesses:
        trust = familiarity(known_share / max(self._values["usual_share"], 0.2))
        none = Guess(0, 0)
        return {
            row: Guess(
                *(
                    trust * a + (1 - trust) * b
                    for a, b in zip(familiar.get(row, none), fresh.get(row, none), strict=True)
                )
            )
            for row in fresh | familiar
        }

    def _guessed(self, example: Example, guesses: Guesses) -> Example:
        rows = sorted((row for row, guess in guesses.items() if guess.score >= FLOOR), key=lambda r: -guesses[r].score)
        ids = tuple(self._likeness.ids[row] for row in rows)
        return replace(example, concepts=ids, mentions=None, guesses=tuple(guesses[row] for row in rows))


def _neighbours(likeness: Likeness, memory: Memory, values: Mapping[str, Any]) -> Neighbours:
    still = [at for at, id in enumerate(values["known"]) if id in likeness.rows]
    rows = np.array([likeness.rows[values["known"][at]] for at in still], np.int64)
    return Neighbours(memory, values["vectors"], values["mixes"][:, still], rows)


def _course_sheets(likeness: Likeness, readings: Sequence[Reading], examples: Sequence[Example]) -> list[Sheet]:
    """Each text among the concepts of a few articles only, as when the user names one course."""
    folds = folds_of([example.source for example in examples])
    rows: dict[int, set[int]] = {fold: set() for fold in folds}
    for fold, example in zip(folds, examples, strict=True):
        rows[fold].update(likeness.rows[id] for id in example.concepts)
    sheets = {fold: Sheets(likeness, np.array(sorted(own))) for fold, own in rows.items()}
    return [sheets[fold].fresh(reading) for fold, reading in zip(folds, readings, strict=True)]


def _known_share(guesses: Guesses, uses: Floats) -> float:
    weights = np.array([guess.score**2 for guess in guesses.values()])
    return float(weights @ (uses[list(guesses)] > 0) / (weights.sum() + 1e-9))
