"""The one reader of tables that people type or export: it finds the header, and gives the rows by column name."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from kg.errors import KgError
from kg.readers.cells import Cells, readings
from kg.readers.files import WORKBOOKS, format_suffix

# How far down the header may stand, below titles and notes.
HEADER_WITHIN = 30


class Row(dict[str, str]):
    """Cells by column name, and the line (or the sheet's row) on which they start."""

    line: int


class MissingColumns(KgError):
    """No row near the top has the required column names."""


def column_name(text: str) -> str:
    """A header as callers spell it: 'Left Law', 'left-law' and 'leftLaw' all give left_law."""
    words = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", unicodedata.normalize("NFKC", text))
    return re.sub(r"[\W_]+", "_", words).strip("_").casefold()


def read_table(
    path: Path | str,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
) -> list[Row]:
    """Every row below the header, with all its columns. Cells are trimmed text; an absent optional one is "".

    `aliases` gives other headers that a column may have, best first.
    """
    return list(iter_table(path, required, optional, aliases=aliases))


def iter_table(
    path: Path | str,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    *,
    aliases: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[Row]:
    """`read_table`, a row at a time."""
    header, names, rows = _find_header(path, required, optional, aliases or {})
    for name in (*required, *optional):
        if names.count(name) > 1:
            raise KgError(f"{path}, line {header[0]}: two columns are headed {name!r}. Remove or rename one.")
    blank = dict.fromkeys((*optional, *filter(None, names)), "")
    for line, cells in rows:
        is_comment = cells[0].startswith(("# ", "```")) and not any(cells[1:])
        if is_comment or (len(names) > 1 and cells == header[1]):
            continue
        if any(cells[len(names) :]):
            raise KgError(
                f"{path}, line {line}: {len(cells)} cells under {len(names)} headers. "
                "Put quotes round a cell that holds the separator, or add the missing header."
            )
        row = Row(blank)
        row.update((name, cell) for name, cell in zip(names, cells, strict=False) if name)
        row.line = line
        yield row


def read_rows(path: Path | str) -> list[list[str]]:
    """The rows of a table that has no header, without the empty ones."""
    return [cells for _, cells in numbered_rows(path)]


def numbered_rows(path: Path | str) -> Iterator[Cells]:
    """`read_rows`, a row at a time, each with its line."""
    first: list[Cells] | None = None
    for rows in readings(path):
        top = list(islice(rows, HEADER_WITHIN))
        if top and (format_suffix(path) in WORKBOOKS or 2 * sum(len(cells) > 1 for _, cells in top) > len(top)):
            return chain(top, rows)
        if first is None:
            first, rest = top, rows
    return chain(first, rest) if first else iter(())


def _find_header(
    path: Path | str, required: Sequence[str], optional: Sequence[str], aliases: Mapping[str, Sequence[str]]
) -> tuple[Cells, list[str], Iterator[Cells]]:
    """Of all readings' top rows, the one that has the required names, the most other known ones and the most cells."""
    known = {*required, *optional}
    best = None
    for rows in readings(path):
        top = list(islice(rows, HEADER_WITHIN))
        for index, (_, cells) in enumerate(top):
            names = _names(cells, known, aliases)
            found = known.intersection(names)
            # Only a row with known names can win by its width, or the longest sentence with commas would.
            width = sum(map(bool, names)) if found else min(2, sum(map(bool, names)))
            rank = (len(found.intersection(required)), len(found), width)
            if best is None or rank > best[0]:
                best = rank, top[index], names, chain(top[index + 1 :], rows)
    if best is None:
        raise MissingColumns(f"{path}: the table is empty. It needs a header row: {', '.join(required or optional)}.")
    _, header, names, rest = best
    if missing := [name for name in required if name not in names]:
        raise MissingColumns(
            f"{path}, line {header[0]}: no column is headed {' or '.join(map(repr, missing))} "
            f"(found {', '.join(header[1])[:80]!r}). The header row needs: {', '.join(required)}."
        )
    return header, names, rest


def _names(cells: list[str], known: set[str], aliases: Mapping[str, Sequence[str]]) -> list[str]:
    names = [column_name(cell[:200]) for cell in cells]
    for name in sorted(known.difference(names)):
        other = next((alias for alias in map(column_name, aliases.get(name, ())) if alias in names), None)
        if other is not None:
            names[names.index(other)] = name
    return names
