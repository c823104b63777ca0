"""The terms that a dictionary lacks, found in a corpus with no labels but the dictionary's own names."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.model import Run

from .settings import Settings
from .table import results

if TYPE_CHECKING:
    from kg.store import Graph

__all__ = ["extract", "results"]


def extract(
    graph: "Graph",
    *,
    corpus: str,
    dictionary: str | Path | Sequence[str | Path] = (),
    under: str | Sequence[str] = (),
    method: str = "default",
    background: str | Sequence[str] = (),
    labels: str | Path | Sequence[str | Path] = (),
    model: str | Path | None = None,
    retrain: bool = False,
    threshold: float | None = None,
    min_count: int = 1,
    part_of_speech: bool = False,
    cross_validate: bool = False,
) -> Run:
    """`kg terms extract`. A dictionary is an imported ontology's name or a file; `results` gives the rows."""
    from .run import run_extraction

    settings = Settings(
        corpus=corpus,
        dictionary=_several(dictionary),
        under=[str(root) for root in _several(under)],
        method=method,
        background=[str(name) for name in _several(background)],
        labels=[Path(path) for path in _several(labels)],
        model=model,
        retrain=retrain,
        threshold=threshold,
        min_count=min_count,
        part_of_speech=part_of_speech,
        cross_validate=cross_validate,
    )
    return run_extraction(graph, settings)


def _several(given: str | Path | Sequence[str | Path] | None) -> list[str | Path]:
    return [given] if isinstance(given, str | Path) else list(dict.fromkeys(given or ()))
