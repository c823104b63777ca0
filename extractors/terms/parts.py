"""How the dictionary's names are built, as seen from outside it.

A learner that saw a name's own entry in its features would only learn to look names up. So names fall into
folds by their hash, and a candidate is compared only with the names of the other folds, whether it is a name or not.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from kg.embeddings import Vectors

from .counts import hashes
from .dictionary import Dictionary
from .shelf import Values
from .vectors import phrase_vectors

FOLDS = 16
Name = Sequence[str]
Column = NDArray[np.floating]


def folds_of(names: Iterable[Name]) -> list[int]:
    """Names with the same units in another order share a fold."""
    folds: list[int] = (hashes(" ".join(sorted(name)) for name in names) % FOLDS).tolist()
    return folds


def runs(name: Name, size: int) -> Iterable[str]:
    """The n-grams of a name's units."""
    return name if size == 1 else map(" ".join, zip(*(name[skip:] for skip in range(size)), strict=False))


def _parts(name: Name) -> Iterator[str]:
    """A name's parts, each after a sign for its place: first, last, anywhere, either of two, the final letters."""
    for size in range(1, min(len(name), 4)):
        yield "^" + " ".join(name[:size])
        yield "$" + " ".join(name[-size:])
        yield from {"*" + run for run in runs(name, size)}
    if len(name) == 2:
        yield from ("<" + name[0], ">" + name[1])
    spelt = "".join(name)
    yield from (f"{size}{spelt[-size:]}" for size in (2, 3, 4))


def _tabulate(dictionary: Dictionary) -> Values:
    """`outside` has a row for each part, and one of zeros: how many names outside each fold have it."""
    folds = np.array(folds_of(dictionary.names), np.int8)
    rows: dict[str, int] = {}
    cells = [
        rows.setdefault(part, len(rows)) * FOLDS + fold
        for name, fold in zip(dictionary.names, folds.tolist(), strict=True)
        for part in _parts(name)
    ]
    inside = np.bincount(np.array(cells, int), minlength=(len(rows) + 1) * FOLDS).reshape(-1, FOLDS)
    outside = inside.sum(axis=1, keepdims=True) - inside
    table = {"parts": list(rows), "outside": outside.astype(np.min_scalar_type(outside.max()))}
    if dictionary.language != "en":
        return table
    return table | {
        "names": [" ".join(name) for name in dictionary.names],
        "folds": folds,
        "first": _by_edge(dictionary.names, 0),
        "last": _by_edge(dictionary.names, -1),
    }


class Parts:
    def __init__(self, dictionary: Dictionary) -> None:
        self._table = dictionary.shelf.get("parts", lambda: _tabulate(dictionary))
        self._rows = {part: row for row, part in enumerate(self._table["parts"])}

    def count(self, sign: str, parts: Iterable[str], folds: Sequence[int]) -> Column:
        """How many names outside each fold have the part in the place that the sign stands for."""
        rows = np.fromiter((self._rows.get(sign + part, -1) for part in parts), int, len(folds))
        counts: Column = self._table["outside"][rows, folds].astype(np.float32)
        return counts

    def rarest(self, names: Sequence[Name], size: int, folds: Sequence[int]) -> Column:
        """The count of each name's least common n-gram."""
        grams = [list(runs(name, size)) or [""] for name in names]
        sizes = np.array([len(each) for each in grams])
        counts = self.count("*", chain.from_iterable(grams), np.repeat(folds, sizes).tolist())
        return np.minimum.reduceat(counts, np.cumsum(sizes) - sizes)

    def analogy(self, names: Sequence[Name], edge: int, folds: Sequence[int]) -> tuple[Column, Column]:
        """The best and the mean likeness of each name to those that have the same first (0) or last (-1) word.

        'Thyroid carcinoma' is likely if 'adrenal carcinoma' is a name, and 'typical carcinoma' is not.
        """
        asked, known = _by_edge(names, edge), self._table["first" if edge == 0 else "last"]
        shared = [word for word in asked if word in known]
        rest = slice(1, None) if edge == 0 else slice(-1)
        left = _grouped([[names[index][rest] for index in asked[word]] for word in shared])
        right = _grouped([[self._table["names"][index].split(" ")[rest] for index in known[word]] for word in shared])
        own_folds, their_folds = np.array(folds), self._table["folds"]
        best, mean = np.zeros((2, len(names)), np.float32)
        for word, ours, theirs in zip(shared, left, right, strict=True):
            visible = own_folds[asked[word], None] != their_folds[known[word]]
            likeness = (ours @ theirs.T) * visible
            best[asked[word]] = likeness.max(axis=1)
            mean[asked[word]] = likeness.sum(axis=1) / (visible.sum(axis=1) + 1)
        return best, mean


def _by_edge(names: Sequence[Name], edge: int) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if 1 < len(name) <= 5:
            groups.setdefault(name[edge], []).append(index)
    return groups


def _grouped(groups: list[list[Name]]) -> list[Vectors]:
    vectors = phrase_vectors(list(chain.from_iterable(groups)))
    return np.split(vectors, np.cumsum([len(group) for group in groups], dtype=int))[:-1]
