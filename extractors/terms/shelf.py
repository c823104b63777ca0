"""What takes seconds to work out from a large dictionary, kept from one command to the next."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from kg.errors import KgError
from kg.files import replacing

Values = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Shelf:
    """`source` is a hash of all that the values depend on. With no folder, nothing is kept."""

    folder: Path | None = None
    source: str = ""

    def get(self, name: str, work_out: Callable[[], Values]) -> Values:
        """Arrays and JSON values by name. A file that is missing, damaged or from another source is made again."""
        if self.folder is None:
            return work_out()
        path = self.folder / f"{name}.npz"
        with (
            suppress(OSError, EOFError, BadZipFile, ValueError, KeyError),
            path.open("rb") as file,
            np.load(file, allow_pickle=False) as kept,
        ):
            if kept["_source"] == self.source:
                return {key: kept[key] for key in kept if key[0] != "_"} | dict(json.loads(kept["_json"].tobytes()))
        values = work_out()
        arrays: dict[str, Any] = {key: value for key, value in values.items() if isinstance(value, np.ndarray)}
        others = json.dumps({key: value for key, value in values.items() if key not in arrays}).encode()
        # A folder that cannot be written costs only time.
        with suppress(KgError), replacing(path) as draft:
            np.savez(draft, _source=self.source, _json=np.frombuffer(others, np.uint8), **arrays)
        return values
