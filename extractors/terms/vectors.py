"""Word vectors at the cost of a table look-up: the mean of MiniLM's input embeddings for a word's pieces."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from kg.embeddings import ENGLISH, Vectors
from kg.hub import hub_folder


@cache
def _table() -> tuple[Any, Vectors]:
    from safetensors import safe_open
    from tokenizers import Tokenizer

    folder = Path(hub_folder(ENGLISH))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    with safe_open(folder / "model.safetensors", "np") as weights:
        table = weights.get_tensor("embeddings.word_embeddings.weight")
    return tokenizer, table - table.mean(axis=0)


def word_vectors(words: Sequence[str]) -> Vectors:
    """One row of length 1 for each word. No network runs, so torch is not loaded."""
    tokenizer, table = _table()
    return _sums([found.ids for found in tokenizer.encode_batch_fast(list(words), add_special_tokens=False)], table)


def phrase_vectors(phrases: Sequence[Sequence[str]]) -> Vectors:
    """One row of length 1 for each sequence of words."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(word, len(numbers)) for word in phrase] for phrase in phrases]
    return _sums(rows, word_vectors(list(numbers)))


def _sums(rows: list[list[int]], table: Vectors) -> Vectors:
    from scipy.sparse import csr_array

    columns = np.fromiter(chain.from_iterable(rows), np.int64)
    bounds = np.cumsum([0, *map(len, rows)])
    return unit_length(csr_array((np.ones(len(columns), np.float32), columns, bounds), (len(rows), len(table))) @ table)


def unit_length(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
