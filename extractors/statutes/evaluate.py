"""Scores a comparison against a sheet of graded pairs."""

import unicodedata
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score

from extractors.statutes.comparing import pair_decisions, recompute, run_sides
from extractors.statutes.comparison import Grades
from extractors.statutes.law import COUNTERPART, GRADE_NAMES, Law
from extractors.statutes.library import goes_by
from extractors.statutes.numbering import article_key
from extractors.statutes.rows import article_id
from extractors.statutes.side import Side
from extractors.statutes.words import Matrix
from kg.errors import KgError
from kg.evaluation import Evaluation, f1, ranked_curve
from kg.model import Run
from kg.progress import log
from kg.readers.tables import Row, read_table
from kg.store import Graph

UNLISTED = -1
_DRAWS, _PER_GRADE = 200, 8
_HEADERS = {
    "left_law": ("法令", "左の法令"),
    "left_article": ("条", "左の条"),
    "right_law": ("相手の法令", "右の法令"),
    "right_article": ("相手の条", "右の条"),
    "grade": ("判定", "類似性", "評価"),
}


def evaluate(graph: Graph, run: Run, gold: Path) -> Evaluation:
    """Where the sheet speaks of several pairs of the run's sides, each has its own scores."""
    sides = run_sides(graph, run)
    stored = {(article_id(row, "left"), article_id(row, "right")): row for row in graph.results(run, everything=True)}
    found: dict[str, Evaluation] = {}
    for left, right in combinations(sides, 2):
        labels = read_labels(gold, left, right)
        if (labels == UNLISTED).all():
            continue
        if all((first, second) in stored for first in left.ids for second in right.ids):
            rows = [[stored[first, second] for second in right.ids] for first in left.ids]
            scores, grades = (np.array([[row[key] for row in line] for line in rows]) for key in ("score", "grade"))
        else:
            comparison = recompute(run.job, left, right, pair_decisions(graph, sides))
            scores, grades = comparison.scores, comparison.grades
        found[f"{left.id} × {right.id}"] = score(*labelled_part(left, right, labels, scores, grades))
    if not found:
        raise KgError(
            f"{gold}: no row is about the laws of run {run.id} ({', '.join(run.job.names)}). Check the names."
        )
    _warn_of_strangers(gold, sides)
    if len(found) == 1:
        return next(iter(found.values()))
    return Evaluation({f"{name} ({pair})": value for pair, one in found.items() for name, value in one.scores.items()})


def _rows(path: Path) -> list[Row]:
    return read_table(path, ("left_article", "right_article"), ("left_law", "right_law", "grade"), aliases=_HEADERS)


def _warn_of_strangers(path: Path, sides: list[Side]) -> None:
    """A misspelt law would otherwise turn its rows into pairs of grade 0."""
    named = [(row.line, row[column]) for row in _rows(path) for column in ("left_law", "right_law") if row[column]]
    strangers = {name for name in {name for _, name in named} if not any(_law(side, name) for side in sides)}
    if lines := {line: name for line, name in named if name in strangers}:
        line, name = next(iter(lines.items()))
        log.warning(
            "%s: %d rows are left out, such as line %d: %r is no law of this run.", path, len(lines), line, name
        )


def read_labels(path: Path, left: Side, right: Side) -> Grades:
    """The sheet's grade for each pair of these sides, in either order, and UNLISTED for the others."""
    labels = np.full((len(left.ids), len(right.ids)), UNLISTED, np.int8)
    rows = _rows(path)
    # A row without a grade has not been judged yet, unless none has one: such a sheet lists counterparts.
    for row in [row for row in rows if row.get("grade")] or rows:
        for first, second in (("left", "right"), ("right", "left")):
            if (one := _law(left, row.get(f"{first}_law"))) and (other := _law(right, row.get(f"{second}_law"))):
                try:
                    ends = (
                        _position(left, one, row[f"{first}_article"]),
                        _position(right, other, row[f"{second}_article"]),
                    )
                    if None not in ends:
                        labels[ends] = _grade(row)
                except KgError as error:
                    raise KgError(f"{path}, line {row.line}: {error}") from error
                break
    return labels


def _law(side: Side, name: str | None) -> Law | None:
    return next((law for law in side.laws if (goes_by(law, name) if name else len(side.laws) == 1)), None)


def _position(side: Side, law: Law, name: str) -> int | None:
    """None for an article that is deleted in this version."""
    key = article_key(name.removesuffix(".0"))
    if all(article.key != key for article in law.articles):
        raise KgError(f"{law.id} has no article {name}. Check the number, and the law's version.")
    return side.positions.get(law.article_id(key))


def _grade(row: Row) -> int:
    text = unicodedata.normalize("NFKC", row.get("grade") or "3").removesuffix(".0")
    if text in GRADE_NAMES:
        return GRADE_NAMES.index(text)
    if text not in ("0", "1", "2", "3"):
        raise KgError(f"{text!r} is not a grade. Use 0 to 3, or {', '.join(GRADE_NAMES)}.")
    return int(text)


def labelled_part(left: Side, right: Side, labels: Grades, *matrices: NDArray[Any]) -> list[NDArray[Any]]:
    """Without the laws of a side that the sheet never names: an Act's sheet says nothing of its ordinance."""
    kept = []
    for side, listed in ((left, (labels != UNLISTED).any(axis=1)), (right, (labels != UNLISTED).any(axis=0))):
        ids = np.array([law.id for law, _ in side.members])
        kept.append(np.isin(ids, ids[listed]))
    return [matrix[np.ix_(*kept)] for matrix in (labels, *matrices)]


def score(labels: Grades, scores: Matrix, grades: Grades) -> Evaluation:
    """A sheet that lists a pair of grade 0 is a sample, and only its pairs count. In any other, unlisted is 0."""
    listed = labels != UNLISTED
    is_sample = (labels == 0).any()
    judged = listed | ~is_sample
    gold, found, shown = np.maximum(labels, 0)[judged], scores[judged], grades[judged]
    hits = gold >= COUNTERPART
    measured = {"rho over the listed pairs": spearman(labels[listed], scores[listed])}
    if not hits.any():
        return Evaluation(measured)
    measured = {
        "average precision": float(average_precision_score(hits, found)),
        "rho": sampled_rho(gold, found),
    } | measured
    measured |= f1(set(np.flatnonzero(shown >= COUNTERPART)), set(np.flatnonzero(hits)))
    measured["first place"] = float(np.mean(first_places(labels, scores)))
    if not is_sample:
        alone, said_alone = (
            np.concatenate([(matrix < COUNTERPART).all(axis=axis) for axis in (1, 0)]) for matrix in (labels, grades)
        )
        agreement = f1(set(np.flatnonzero(said_alone)), set(np.flatnonzero(alone)))
        measured |= {"no counterpart: right": agreement["precision"], "no counterpart: found": agreement["recall"]}
    ranked = hits[np.argsort(-found, kind="stable")]
    return Evaluation(measured, ranked_curve(ranked[: np.flatnonzero(ranked)[-1] + 1].tolist(), int(hits.sum())))


def first_places(labels: Grades, scores: Matrix) -> list[bool]:
    """For each left article that has a counterpart, whether one of them scores above every other article."""
    hits = labels >= COUNTERPART
    best_hit, best_miss = (np.where(mask, scores, -np.inf).max(axis=1) for mask in (hits, ~hits))
    found: list[bool] = (best_hit > best_miss)[hits.any(axis=1)].tolist()
    return found


def spearman(first: NDArray[Any], second: NDArray[Any]) -> float:
    """Along the last axis, averaged over the others; 0 where either is constant."""
    one, other = (
        ranks - ranks.mean(axis=-1, keepdims=True) for ranks in (rankdata(first, axis=-1), rankdata(second, axis=-1))
    )
    spread = np.sqrt((one**2).sum(axis=-1) * (other**2).sum(axis=-1))
    return float(np.mean((one * other).sum(axis=-1) / np.maximum(spread, 1e-9)))


def sampled_rho(gold: Grades, scores: Matrix) -> float:
    """Rho on samples with equally many pairs of each grade. Over all pairs, those of grade 0 would drown the rest."""
    random = np.random.default_rng(0)
    samples = np.hstack(
        [random.choice(np.flatnonzero(gold == grade), (_DRAWS, _PER_GRADE)) for grade in np.unique(gold)]
    )
    return spearman(gold[samples], scores[samples])
