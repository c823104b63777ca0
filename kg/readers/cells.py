"""The rows of cells in a delimited text, a workbook or a JSON list, before any of them is known as the header."""

import csv
import datetime
import json
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.readers.files import MAX_WHOLE, WORKBOOKS, format_suffix, office_errors, open_office, read_lines, read_text

# Text that a spreadsheet would run. It is written after an apostrophe, which reading takes off again.
FORMULA = re.compile(r"(?![+-]?[\d.]+$)'*\s*[=+\-@＝＋－＠]")
_LINES_SAMPLED = 300

Cells = tuple[int, list[str]]

csv.field_size_limit(MAX_WHOLE // 4)


def readings(path: Path | str) -> Iterator[Iterator[Cells]]:
    """Each way to see rows in the file, the likeliest first: a workbook's sheets, or a text's separators."""
    suffix = format_suffix(path)
    if suffix in (".xls", ".ods", ".numbers"):
        raise KgError(f"{path}: {suffix} files are not read. Save it as .xlsx or .csv.")
    if suffix in WORKBOOKS:
        yield from map(_filled, _sheets(path))
    elif suffix == ".json":
        yield _filled(_objects(path))
    else:
        top = "".join(islice(read_lines(path), _LINES_SAMPLED))
        separators = ",\t;|" if suffix == ".csv" else "\t,;|"
        for separator in separators:
            if separator == separators[0] or separator in top:
                yield _filled(_delimited(path, separator))


def _filled(rows: Iterable[tuple[int, Iterable[object]]]) -> Iterator[Cells]:
    for line, values in rows:
        cells = [_text(value) for value in values]
        if any(cells):
            yield line, cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip().strip("\u200b")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, list):
        return "|".join(map(_text, value))
    return "" if value is None else str(value)


def _delimited(path: Path | str, separator: str) -> Iterator[Cells]:
    lines = enumerate(read_lines(path), 1)
    again: list[tuple[int, str]] = []
    while numbered := again.pop() if again else next(lines, None):
        number, line = numbered
        if line.isspace():
            continue
        cells = _quoted(line, separator, again, lines) if '"' in line else line.split(separator)
        yield number, [cell[1:] if cell.startswith("'") and FORMULA.match(cell.rstrip()) else cell for cell in cells]


def _quoted(first: str, separator: str, again: list[tuple[int, str]], lines: Iterator[tuple[int, str]]) -> list[str]:
    """The row that starts with this line, which may take further ones."""
    taken = []

    def texts() -> Iterator[str]:
        yield first
        while numbered := again.pop() if again else next(lines, None):
            taken.append(numbered)
            yield numbered[1]

    try:
        return next(csv.reader(texts(), delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        # The quotes enclose no cell, so they belong to the text, as in a TSV that knows no quoting.
        again.extend(reversed(taken))
        return _loosely(first, separator)


def _loosely(line: str, separator: str) -> list[str]:
    cell = re.compile(rf' *"((?:[^"]|"")*+)"\s*?(?:[{separator}]|$)|([^{separator}]*)(?:[{separator}]|$)')
    return [quoted.replace('""', '"') or plain for quoted, plain in cell.findall(line.rstrip("\n"))][:-1]


def _sheets(path: Path | str) -> Iterator[Iterator[tuple[int, Iterable[object]]]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    def rows(sheet: Any) -> Iterator[tuple[int, Iterable[object]]]:
        sheet.reset_dimensions()  # Some programs record a wrong size.
        with office_errors(path):
            for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
                yield line, [unescape(cell) if isinstance(cell, str) else cell for cell in row]

    warnings.filterwarnings("ignore", module="openpyxl")  # Of styles and extensions, which do not matter here.
    with office_errors(path):
        sheets = openpyxl.load_workbook(open_office(path), read_only=True, data_only=True).worksheets
    return (rows(sheet) for sheet in sheets if sheet.sheet_state == "visible")


def _objects(path: Path | str) -> Iterator[tuple[int, Iterable[object]]]:
    try:
        objects = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise KgError(f"{path}: not JSON ({error}). Mend it there.") from error
    if not isinstance(objects, list) or not all(isinstance(item, dict) for item in objects):
        raise KgError(f"{path}: a table in JSON is a list of objects, one for each row.")
    names = list(dict.fromkeys(chain.from_iterable(objects)))
    yield 1, names
    yield from enumerate(([item.get(name) for name in names] for item in objects), 2)
