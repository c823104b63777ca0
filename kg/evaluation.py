"""The scores that every extractor's evaluation shares."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import dataclass, field
from pathlib import Path

from kg.errors import KgError
from kg.files import replacing


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Named scores, and (recall, precision) at each rank."""

    scores: dict[str, float]
    curve: list[tuple[float, float]] = field(default_factory=list)

    def precision_at_recall(self, level: float) -> float | None:
        """The precision where the ranking first reaches this recall, if it ever does."""
        return next((precision for recall, precision in self.curve if recall >= level), None)


def f1(found: Set[Hashable], gold: Set[Hashable]) -> dict[str, float]:
    """Precision, recall and F1 of one set against another, under those names in lower case."""
    right = len(found & gold)
    return {
        "precision": right / len(found) if found else 0.0,
        "recall": right / len(gold) if gold else 0.0,
        "f1": 2 * right / (len(found) + len(gold)) if right else 0.0,
    }


def ranked_curve(hits: Iterable[bool], gold_size: int) -> list[tuple[float, float]]:
    """(recall, precision) after each item of a ranking, given whether each item is right."""
    curve, right = [], 0
    for rank, hit in enumerate(hits, 1):
        right += hit
        curve.append((right / max(gold_size, 1), right / rank))
    return curve


def plot_curves(evaluations: Mapping[str, Evaluation], path: Path) -> None:
    """Draws precision against recall, one line for each name."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise KgError(f"{path}: the ending tells the format. Use .png, .svg or .pdf.")
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4.2), dpi=130, layout="constrained")
    axes = figure.add_subplot(xlabel="Recall", ylabel="Precision", ylim=(0, 1.02))
    for name, evaluation in evaluations.items():
        points = [point for point in evaluation.curve if point[0]]
        label = name if points else f"{name}: nothing right"
        marker = "." if len(points) < 50 else ""
        axes.plot([x for x, _ in points], [y for _, y in points], drawstyle="steps-pre", marker=marker, label=label)
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft)
