"""Finds the edges among a text's concepts: first from the text and the ontology, then with what the examples know."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Self

import numpy as np
from scipy import sparse

from extractors.concepts.examples import Example, Triple
from extractors.concepts.folds import folds_of
from extractors.concepts.implied import pairs
from extractors.concepts.implied.likeness import Likeness, likeness_of
from extractors.concepts.implied.memory import Memory, familiarity, parse_memory, source_weights
from extractors.concepts.implied.sheets import Rows
from extractors.concepts.implied.stage import ImpliedStage
from extractors.concepts.implied.statements import statements
from extractors.concepts.learners import Floats, Learner, best_cut, hashed, shifted
from extractors.concepts.lineage import Lineage
from extractors.concepts.relation_types import choose_types, fit_types
from extractors.concepts.stages import FLOOR, KEEP, Concepts, Options
from kg.embeddings import QUICK_ENGLISH
from kg.language.names import fold

_SAME_WORDS = 0.8


@dataclass(frozen=True, slots=True)
class _Text:
    example: Example
    rows: Rows
    features: Floats
    said: dict[Triple, float]

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(permutations(self.example.concepts, 2))


class ImpliedClassifier(ImpliedStage):
    """Like the identifier, it trusts the examples only as far as they know the text's concepts."""

    def __init__(self, likeness: Likeness, values: dict[str, Any]) -> None:
        super().__init__(likeness, values)
        self._lineage = Lineage(likeness.concepts)
        self._memory = parse_memory(values["memory"], likeness.rows)
        self._analogies = pairs.Analogies(values["meanings"], values["links"].astype(np.float32))
        self._learners = {name: Learner.parse(values[name]) for name in ("fresh", "familiar") if name in values}
        types = Counter(triple for example in self._memory.examples for triple in example.triples)
        self._known_types = {(head, tail): type for (head, type, tail), _ in reversed(types.most_common())}

    @classmethod
    def train(
        cls, examples: Sequence[Example], concepts: Concepts, options: Options, guessed: Sequence[Example] = ()
    ) -> Self:
        """With `guessed`, it learns to work on a first stage's concepts, the wrong ones among them."""
        likeness = likeness_of(concepts, options.encoder or QUICK_ENGLISH)
        memory = Memory([example for example in examples if example.concepts], likeness.rows)
        recall = memory.without(None)
        known = np.flatnonzero(recall.uses)
        values = {
            "encoder": likeness.encoder.name,
            "memory": memory.dump(),
            "meanings": likeness.meanings[known],
            "links": recall.links[known][:, known].toarray() > 0,
            "all_linked": pairs.all_linked(guessed or examples),
        }
        classifier = cls(likeness, values)
        classifier._fit(sorted(guessed or memory.examples, key=lambda example: example.source))
        triples = sorted({triple for example in examples for triple in example.triples})
        rows = classifier._type_rows([(triple.head, triple.tail) for triple in triples])
        values["types"], values["type_lines"] = fit_types(rows, [triple.relation for triple in triples])
        return classifier

    def _fit(self, examples: Sequence[Example]) -> None:
        texts = self._texts(examples, cache=True)
        sizes = [len(text.features) for text in texts]
        all_pairs = [pair for text in texts for pair in text.pairs]
        gold = [{triple[::2] for triple in example.triples} for example in examples]
        labels = np.array([pair in own for text, own in zip(texts, gold, strict=True) for pair in text.pairs])
        example_weights = source_weights(examples)
        weights = np.repeat(example_weights, sizes)
        missed = example_weights @ [len(own) for own in gold] - weights[labels].sum()

        def squares(chances: Floats) -> list[Floats]:
            parts = np.split(chances, np.cumsum(sizes)[:-1])
            return [pairs.as_square(part, len(text.rows)) for part, text in zip(parts, texts, strict=True)]

        # Held out by head, and each pair counted about once, so that it cannot learn the pairs by heart.
        repeats = Counter(all_pairs)
        once = np.sqrt(weights / np.array([repeats[pair] for pair in all_pairs], np.float32))
        rows = np.vstack([text.features for text in texts if len(text.features)])
        fresh, first = Learner.fit(rows, labels, folds_of([head for head, _ in all_pairs]), once / once.mean())
        parts = [
            self._familiar_rows(text, square, text.example.source)
            for text, square in zip(texts, squares(first), strict=True)
            if len(text.features)
        ]
        folds = np.repeat(folds_of([example.source for example in examples]), sizes)
        familiar, second = Learner.fit(np.vstack(parts), labels, folds, weights, linear=0.2)
        self._learners = {"fresh": fresh, "familiar": familiar}
        finished = map(self._finish, texts, squares(first), squares(second), (e.source for e in examples))
        cuts = [best_cut(np.concatenate(chances), labels, weights, missed) for chances in zip(*finished, strict=True)]
        self._values |= {"fresh": fresh.dump(), "familiar": familiar.dump(), "cuts": cuts}

    def predict(self, examples: Sequence[Example]) -> list[dict[Triple, float]]:
        return [self._predict(text) if len(text.features) else {} for text in self._texts(examples, cache=False)]

    def _predict(self, text: _Text) -> dict[Triple, float]:
        size, (fresh_cut, familiar_cut) = len(text.rows), self._values["cuts"]
        fresh = pairs.as_square(self._learners["fresh"].predict(text.features), size)
        familiar = pairs.as_square(self._learners["familiar"].predict(self._familiar_rows(text, fresh, None)), size)
        trust = familiarity(float(np.mean(self._memory.without(None).uses[text.rows] > 0)))
        fresh, familiar = self._finish(text, fresh, familiar, None)
        scores = trust * shifted(familiar, familiar_cut) + (1 - trust) * shifted(fresh, fresh_cut)
        found = {pair: score for pair, score in zip(text.pairs, scores.tolist(), strict=True) if score >= FLOOR}
        types = choose_types(self._type_rows(list(found)), self._values["types"], self._values["type_lines"])
        typed = {pair: self._known_types.get(pair, type) for pair, type in zip(found, types, strict=True)}
        if text.example.guesses is not None:
            found = {pair: score for pair, score in found.items() if not self._is_echo(pair)}
        for (head, type, tail), score in text.said.items():
            if type in self._values["types"] and found.get((head, tail), 0) < KEEP:
                found[head, tail], typed[head, tail] = score, type
        return {Triple(head, typed[head, tail], tail): score for (head, tail), score in found.items()}

    def _is_echo(self, pair: tuple[str, str]) -> bool:
        """The same words suggest both "inflammation" and "inflammation in lung", which is no ground for a new edge."""
        shared = self._likeness.shared_words(np.array([self._likeness.rows[id] for id in pair]))[0]
        return pair not in self._known_types and bool(max(shared[0, 1], shared[1, 0]) > _SAME_WORDS)

    def _texts(self, examples: Sequence[Example], *, cache: bool) -> list[_Text]:
        likeness = self._likeness
        examples = [example.among(likeness.rows) for example in examples]
        wanted = [example.text for example in examples if len(example.concepts) > 1]
        readings = dict(zip(wanted, likeness.read(wanted, cache=cache), strict=True))
        texts = []
        for example in examples:
            rows, features = np.array([likeness.rows[id] for id in example.concepts], np.int64), np.zeros(0, "f")
            said = {}
            if len(rows) > 1:
                said = statements(likeness, readings[example.text], rows)
                squares = pairs.text_squares(likeness, self._lineage, readings[example.text], rows)
                squares |= self._analogies.squares(likeness.meanings[rows]) | pairs.guess_squares(example)
                features = pairs.pair_rows(squares)
            texts.append(_Text(example, rows, features, said))
        return texts

    def _familiar_rows(self, text: _Text, fresh: Floats, own_source: str | None) -> Floats:
        remembered = pairs.memory_squares(self._memory.without(own_source), text.rows)
        return pairs.pair_rows(remembered | pairs.rival_squares(fresh) | pairs.guess_squares(text.example))

    def _finish(self, text: _Text, fresh: Floats, familiar: Floats, own_source: str | None) -> tuple[Floats, Floats]:
        """Both models' chances, a row for each pair, with what is known of a text's edges as a whole."""
        if len(text.features):
            familiar = pairs.tempered(familiar, text.example, self._memory.without(own_source), text.rows)
            if self._values["all_linked"]:
                fresh, familiar = map(pairs.given_all_linked, (pairs.given_one_cause(fresh), familiar))
        different = ~np.eye(len(fresh), dtype=bool)
        return fresh[different], familiar[different]

    def _type_rows(self, ends: Sequence[tuple[str, str]]) -> sparse.csr_matrix:
        concepts, lineage = self._likeness.concepts, self._lineage
        words, shapes = [], []
        for head, tail in ends:
            first, second = (set(fold(concepts[id].name).split()) for id in (head, tail))
            words.append([*(f"head {x}" for x in first | {head}), *(f"tail {x}" for x in second | lineage.above(tail))])
            near = self._likeness.meanings[[self._likeness.rows[head], self._likeness.rows[tail]]].prod(axis=0).sum()
            shapes.append([lineage.is_under(tail, head), len(first & second) / max(len(first), 1), near])
        return sparse.hstack([hashed(words), sparse.csr_matrix(np.reshape(shapes, (-1, 3)))], format="csr")
