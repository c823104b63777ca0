"""Loads the statements in cypher/. Values are always parameters; only checked names are written into the text."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import cypher
from kg.errors import KgError

Names = Mapping[str, str | Sequence[str]]

FOLDER = Path(cypher.__file__).parent
# Columns that several statements return stand once, in cypher/parts/.
_PART = re.compile(r"<(parts/\w+)>")
_NAME = re.compile(r"[A-Za-z0-9_]+")


def statement(name: str, names: Names | None = None) -> str:
    """The text of cypher/NAME.cypher, with each <placeholder> replaced by a label or type, or by several: A|B."""
    text = _read(name)
    for placeholder, value in (names or {}).items():
        values = [value] if isinstance(value, str) else value
        if not values or not all(map(_NAME.fullmatch, values)):
            raise KgError(f"{value!r} cannot be a label or a relation type. Use letters, digits and _.")
        text = text.replace(f"<{placeholder}>", "|".join(f"`{one}`" for one in values))
    return text


@cache
def _read(name: str) -> str:
    text = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    return _PART.sub(lambda part: _read(part[1]), text)
