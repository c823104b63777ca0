"""Scores a run's terms against a list of the right ones."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.errors import KgError
from kg.evaluation import Evaluation, f1, ranked_curve
from kg.model import Run
from kg.readers.files import format_suffix, read_lines
from kg.readers.tables import HEADER_WITHIN, MissingColumns, read_rows, read_table

from .table import results

if TYPE_CHECKING:
    from kg.store import Graph

_HEADERS = ("term", "name", "用語")


def evaluate(graph: "Graph", run: Run, gold: Path) -> Evaluation:
    """Compares unique lower-cased spellings. The curve goes on through the terms that the run turned away."""
    right = read_gold(gold)
    kept, everything = list(results(graph, run)), list(results(graph, run, everything=True))
    known = set(spellings(row for row in everything if row["known"]))
    new = f1(set(spellings(kept)) - known, right - known)
    scores = f1(set(spellings(kept)), right) | {f"{name} of new terms": value for name, value in new.items()}
    return Evaluation(scores, ranked_curve((each in right for each in spellings(everything)), len(right)))


def spellings(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    return list(dict.fromkeys(_normal(variant) for row in rows for variant in row["variants"]))


def read_gold(path: Path) -> Set[str]:
    """One term a line, or a table's column `term`, else its first."""
    terms = {term for cell in _cells(path) if (term := _normal(cell)) and not term.startswith("#")}
    if not terms:
        raise KgError(f"{path}: holds no terms. Give one right term a line.")
    return terms


def _cells(path: Path) -> list[str]:
    is_table = format_suffix(path) in (".csv", ".tsv", ".xlsx")
    rows = read_rows(path) if is_table else [line.split("\t") for line in read_lines(path)]
    first = [next(filter(None, cells), "") for cells in rows]
    # A 'term' in several rows is a label, and no header.
    if not is_table or sum("term" in map(_normal, cells) for cells in rows[:HEADER_WITHIN]) > 2:
        return first[1:] if first and _normal(first[0]) in _HEADERS else first
    try:
        return [row["term"] for row in read_table(path, ("term",), aliases={"term": _HEADERS})]
    except MissingColumns:
        return first


def _normal(spelling: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", spelling).lower().replace("’", "'").split())
