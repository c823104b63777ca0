"""Whether a text is worth reading at all. Every training passage holds a triple, so the stages always find one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from extractors.concepts.examples import Example
from extractors.concepts.folds import folds_of
from extractors.concepts.implied.likeness import Likeness, Reading
from extractors.concepts.learners import Flags, fit_sparse

# As many candidates as one course has. Among more, some concept is close to any text.
_ONE_COURSE = 1000


def _bundled() -> list[str]:
    return Path(__file__).with_name("irrelevant.txt").read_text(encoding="utf-8").splitlines()[1:]


def fit_relevance(
    likeness: Likeness, examples: Sequence[Example], readings: Sequence[Reading], irrelevant: Sequence[Example]
) -> dict[str, Any]:
    """A regression that tells the examples from irrelevant text, cut so that it passes nearly all held-out examples."""
    others = [*(Example(text, text, text) for text in _bundled()), *irrelevant]
    vectors = [reading.vector for reading in (*readings, *likeness.read([e.text for e in others], cache=True))]
    labels = np.arange(len(vectors)) < len(examples)
    weights = (len(labels) / 2 / np.where(labels, len(examples), len(others))).astype(np.float32)
    folds = np.concatenate([folds_of([example.source for example in part]) for part in (examples, others)])
    line, held_out = fit_sparse(sparse.csr_matrix(np.stack(vectors)), labels, folds, strength=30, weights=weights)
    return {"line": line.tolist(), "cut": float(np.clip(np.quantile(held_out[labels], 0.03), 0, 1.5))}


class Relevance:
    """A text passes if it is like the examples, or if it is closer to concepts that they lack than stray text gets."""

    def __init__(self, likeness: Likeness, fitted: Mapping[str, Any], is_new: Flags) -> None:
        self._likeness, self._is_new = likeness, is_new
        self._line, self._cut = np.array(fitted["line"], np.float32), fitted["cut"]
        stray = [self._closeness(reading) for reading in likeness.read(_bundled(), cache=True)]
        is_new_course = is_new.mean() > 0.5 and len(is_new) <= _ONE_COURSE
        self._close = np.quantile(stray, 0.95) if is_new_course else max(stray) + 0.1

    def _closeness(self, reading: Reading) -> float:
        columns = reading.columns
        closeness = (columns["description"] + columns["name"] + columns["phrase"] / 3)[self._is_new]
        return float(np.sort(closeness)[-5:].mean()) if len(closeness) else 0.0

    def holds(self, reading: Reading) -> bool:
        is_like_examples = reading.vector @ self._line[:-1] + self._line[-1] >= self._cut
        return bool(is_like_examples or self._closeness(reading) > self._close)
