"""What both implied stages are made of: a likeness to the candidates, and the values that they learned."""

from pathlib import Path
from typing import Any, Self

from extractors.concepts.implied.likeness import Likeness, likeness_of
from extractors.concepts.saving import load_values, save_values
from extractors.concepts.stages import Concepts, Options


class ImpliedStage:
    def __init__(self, likeness: Likeness, values: dict[str, Any]) -> None:
        self._likeness = likeness
        self._values = values

    def save(self, folder: Path) -> None:
        save_values(folder, **self._values)

    @classmethod
    def load(cls, folder: Path, concepts: Concepts, options: Options) -> Self:
        values = load_values(folder)
        return cls(likeness_of(concepts, values["encoder"]), values)
