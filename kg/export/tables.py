"""Writing tables in which text never becomes a spreadsheet formula, and which `read_table` reads back."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from kg.errors import KgError
from kg.files import replacing
from kg.readers.cells import FORMULA

FORMATS = ("tsv", "csv", "xlsx", "json")
_MAX_XLSX_CELL = 32_767
_MAX_XLSX_ROWS = 1_048_576


def table_format(path: Path | str) -> str:
    """The format that the file's ending asks for. Call it before long work, to fail early."""
    format = Path(path).suffix.lower().lstrip(".")
    if format not in FORMATS:
        raise KgError(f"{path}: the ending tells the format. Use one of .{', .'.join(FORMATS)}.")
    return format


def write_table(
    target: Path | str | IO[str],
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any] | Sequence[Any]],
    *,
    format: str | None = None,
) -> None:
    """Write to a file, whole or not at all, or to a text stream (TSV unless told). A list is joined by bars."""
    values = ([row.get(column) for column in columns] if isinstance(row, Mapping) else list(row) for row in rows)
    if not isinstance(target, Path | str):
        _write_text(target, columns, values, format or "tsv")
        return
    format = format or table_format(target)
    with replacing(Path(target)) as draft:
        if format == "xlsx":
            _write_xlsx(draft, Path(target), columns, values)
        else:
            # Without the mark, Excel reads a CSV in the system's own encoding.
            with draft.open("w", encoding="utf-8-sig" if format == "csv" else "utf-8", newline="") as stream:
                _write_text(stream, columns, values, format)


def _write_text(stream: IO[str], columns: Sequence[str], rows: Iterator[list[Any]], format: str) -> None:
    if format == "json":
        stream.write("[")
        for index, row in enumerate(rows):
            record = json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False, default=str)
            stream.write(f"{',' if index else ''}\n{record}")
        stream.write("\n]\n")
        return
    writer = csv.writer(stream, delimiter={"tsv": "\t", "csv": ","}[format], lineterminator="\n")
    writer.writerow(map(_harmless, columns))
    writer.writerows([_harmless(_cell(value)) for value in row] for row in rows)


def _cell(value: Any) -> str | float | None:
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list | tuple) and not any(isinstance(item, Mapping | list | tuple) for item in value):
        value = "|".join(map(str, value))
    elif isinstance(value, Mapping | list | tuple):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return str(value).replace("\r\n", "\n").replace("\r", "\n")


def _harmless(value: str | float | None) -> str | float | None:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def _write_xlsx(draft: Path, path: Path, columns: Sequence[str], rows: Iterator[list[Any]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    table: list[list[Any]] = [list(columns), *([_cell(value) for value in row] for row in rows)]
    if len(table) > _MAX_XLSX_ROWS or any(len(str(value)) > _MAX_XLSX_CELL for row in table for value in row):
        raise KgError(f"{path}: too many rows, or too long a cell, for a spreadsheet. Write a .tsv instead.")
    workbook = Workbook()
    sheet = workbook.active
    sheet.freeze_panes = "A2"
    for line, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, str):
                text = ILLEGAL_CHARACTERS_RE.sub(lambda control: f"_x{ord(control[0]):04X}_", value)
                sheet.cell(line, column, text).data_type = "s"
            else:
                sheet.cell(line, column, value)
    for column, values in enumerate(zip(*table[:200], strict=True), 1):
        width = max(len(str(value).encode("cp932", "replace")) for value in values)
        sheet.column_dimensions[sheet.cell(1, column).column_letter].width = min(60, width + 2)
    workbook.save(draft)
