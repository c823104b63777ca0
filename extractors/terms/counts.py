"""What a corpus says about each candidate, pooled over its occurrences. The counts of two corpora add up."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .candidates import TRAITS, Candidates

COLUMNS = (*TRAITS, "count", "texts", "left_kinds", "right_kinds", "left_most", "right_most", "nested")
Hashes = NDArray[np.uint64]


def hashes(texts: Iterable[str]) -> Hashes:
    return np.frombuffer(b"".join(hashlib.blake2b(text.encode(), digest_size=8).digest() for text in texts), "<u8")


@dataclass(frozen=True, slots=True)
class Counts:
    """A row of COLUMNS for each of the sorted `keys`. Only hashes are kept, of the keys and of the texts counted."""

    keys: Hashes
    rows: NDArray[np.int32]
    texts: Hashes
    words: int
    # Added at each look-up, since a model's counts can be thousands of times the size of what it is asked about.
    earlier: "Counts | None" = None

    def of(self, keys: Hashes, columns: slice = slice(None)) -> NDArray[np.int32]:
        """The rows of these keys, with zeros for those never seen."""
        rows = np.zeros((len(keys), len(COLUMNS[columns])), np.int32)
        if len(self.keys):
            places = np.minimum(np.searchsorted(self.keys, keys), len(self.keys) - 1)
            rows = self.rows[places, columns] * (self.keys[places] == keys)[:, None]
        return rows + self.earlier.of(keys, columns) if self.earlier else rows

    def frequency(self, keys: Hashes) -> NDArray[np.float32]:
        column = COLUMNS.index("count")
        return self.of(keys, slice(column, column + 1))[:, 0].astype(np.float32)


def count(found: Candidates, *, earlier: Counts | None = None) -> Counts:
    """The candidates' counts, added to the earlier ones. A text that was counted before is not counted again."""
    texts = hashes(found.texts)
    is_new = np.zeros(len(texts), bool)
    is_new[np.unique(texts, return_index=True)[1]] = True
    if earlier:
        is_new &= ~np.isin(texts, earlier.texts)
    chosen = is_new[found.occurrences["text"]]
    key, text = found.occurrences["key"][chosen], found.occurrences["text"][chosen]
    size = len(found.keys)
    rows = np.zeros((size, len(COLUMNS)), np.int32)
    for column, trait in enumerate(TRAITS):
        rows[:, column] = np.bincount(key[found.having(trait)[chosen]], minlength=size)
    rows[:, COLUMNS.index("count")] = np.bincount(key, minlength=size)
    rows[:, COLUMNS.index("texts")] = np.bincount(np.unique(text.astype(np.int64) * size + key) % size, minlength=size)
    _count_extensions(found, rows)
    keys, words = hashes(found.keys), int(rows[:, COLUMNS.index("one_word")].sum())
    order = np.argsort(keys)
    return Counts(keys[order], rows[order], np.unique(texts), words + (earlier.words if earlier else 0), earlier)


def _count_extensions(found: Candidates, rows: NDArray[np.int32]) -> None:
    """How many candidates are one step longer on each side, and how often the commonest of them occurs."""
    places = found.occurrences
    frequency = rows[:, COLUMNS.index("count")].copy()
    length = places["end"] - places["start"]
    for side, fixed in ("left", "end"), ("right", "start"):
        order = np.lexsort((length, places[fixed], places["text"]))
        same = (np.diff(places[fixed][order]) == 0) & (np.diff(places["text"][order]) == 0)
        key = places["key"][order].astype(np.int64)
        shorter, longer = np.divmod(np.unique(key[:-1][same] * len(rows) + key[1:][same]), len(rows))
        np.add.at(rows[:, COLUMNS.index(f"{side}_kinds")], shorter, frequency[longer] > 0)
        np.maximum.at(rows[:, COLUMNS.index(f"{side}_most")], shorter, frequency[longer])
        np.add.at(rows[:, COLUMNS.index("nested")], shorter, frequency[longer])
