"""A comparison as the rows of a run's table, and as edges."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from extractors.statutes.comparison import Comparison
from extractors.statutes.law import Law
from extractors.statutes.side import Side
from extractors.statutes.wording import best_line
from kg.model import Edge, Evidence

# Beyond this many pairs, a run keeps of those without a grade only each article's best few.
MOST_STORED_PAIRS = 50_000
_BEST_STORED = 5

Pair = tuple[str, str]


def pair_rows(comparison: Comparison) -> Iterator[tuple[Pair, dict[str, Any]]]:
    """The ids of each pair that a run stores, and its row."""
    for row, column in _stored_pairs(comparison):
        yield (comparison.left.ids[row], comparison.right.ids[column]), _columns(comparison, row, column)


def article_id(row: Mapping[str, Any], side: str) -> str:
    """The id of a result's "left" or "right" article."""
    return Law(row[f"{side}_law"], "", (), row[f"{side}_date"]).article_id(row[f"{side}_article"])


def _stored_pairs(comparison: Comparison) -> list[list[int]]:
    stored = comparison.grades > (-1 if comparison.scores.size <= MOST_STORED_PAIRS else 0)
    for axis in (0, 1):
        best = np.argsort(-comparison.scores, axis=axis, kind="stable")
        np.put_along_axis(stored, best[:_BEST_STORED] if axis == 0 else best[:, :_BEST_STORED], True, axis)
    pairs: list[list[int]] = np.argwhere(stored).tolist()
    return pairs


def _article_columns(comparison: Comparison, row: int | None, column: int | None) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for name, side, position in (("left", comparison.left, row), ("right", comparison.right, column)):
        law, article = side.members[position or 0]
        columns |= {f"{name}_law": law.law_id, f"{name}_article": "" if position is None else article.key}
        columns[f"{name}_date"] = law.date
    return columns


def _columns(comparison: Comparison, row: int, column: int) -> dict[str, Any]:
    grade = int(comparison.grades[row, column])
    columns = _article_columns(comparison, row, column)
    columns |= {"score": float(f"{comparison.scores[row, column]:.6g}"), "grade": grade}
    if grade and comparison.changes:
        columns["change"] = comparison.changes[row, column]
    if grade:
        columns["left_caption"] = comparison.left.articles[row].caption
        columns["right_caption"] = comparison.right.articles[column].caption
        columns["shared"] = comparison.shared(row, column)
    return columns


def added_and_removed(comparison: Comparison) -> Iterator[dict[str, Any]]:
    if comparison.changes is None:
        return
    only_left, only_right = one_sided_changes(comparison.left, comparison.right)
    for row in np.flatnonzero(~comparison.grades.any(axis=1)).tolist():
        found = {"change": only_left, "left_caption": comparison.left.articles[row].caption}
        yield _article_columns(comparison, row, None) | {"score": 0.0, "grade": 0} | found
    for column in np.flatnonzero(~comparison.grades.any(axis=0)).tolist():
        found = {"change": only_right, "right_caption": comparison.right.articles[column].caption}
        yield _article_columns(comparison, None, column) | {"score": 0.0, "grade": 0} | found


def one_sided_changes(left: Side, right: Side) -> tuple[str, str]:
    """What it means that an article is only in the left version, and only in the right. Undated ones go in order."""
    return ("added", "removed") if left.laws[0].date > right.laws[0].date > "" else ("removed", "added")


def pair_edge(comparison: Comparison, ends: Pair, columns: Mapping[str, Any]) -> Edge:
    sides = comparison.left, comparison.right
    texts = [side.articles[side.positions[end]].text for side, end in zip(sides, ends, strict=True)]
    score, shared = columns["score"], columns["shared"]
    evidence = tuple(
        Evidence(end, *best_line(text, shared), score) for end, text in zip(ends, texts, strict=True) if text
    )
    extra = {"grade": columns["grade"], "shared": shared, "change": columns.get("change")}
    return Edge(
        ends[0],
        "SIMILAR_TO",
        ends[1],
        score,
        evidence=evidence,
        extra=extra,
        head_label="Passage",
        tail_label="Passage",
    )
