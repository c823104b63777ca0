"""The 対照表: a row for each article of the first law and a column for each other, then the pairs one by one."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from extractors.statutes.law import COUNTERPART, GRADE_NAMES
from extractors.statutes.report.table import CHANGE_NAMES, Pair, Sheet, Table

Cell = str | float | None
_LONGEST_CELL = 32_000
# Excel allows a row 409 points.
_LINE_POINTS, _MOST_LINES = 16, 25
_FILLS = {3: "C9DDF2", 2: "E6F0FA"}
_LINE = Side(style="thin", color="BBBBBB")


def workbook(table: Table) -> Workbook:
    book = Workbook()
    book.remove(book.active)
    _side_by_side(book, table)
    pairs = _add_sheet(
        book,
        "条文の組",
        {"法令": 24, "条": 32, "相手の法令": 24, "相手の条": 32, "判定": 14, "得点": 8, "共通する語句": 44}
        | {"確認": 14, "確認者・日時・理由": 32, "条文": 60, "相手の条文": 60},
        (_pair_row(table, sheet, pair) for sheet in table.sheets for pair in sheet.pairs),
        most_lines=3,
    )
    # With both texts beside them, the pairs would print too small to read.
    pairs.print_area = f"A1:I{pairs.max_row}"
    _add_sheet(book, "対応なし", {"法令": 36, "条": 48, "比較の相手": 36, "区分": 10}, _alone_rows(table))
    laws = [f"{law.title}　{law.number}　{law.id}" for side in table.sides for law in side.laws]
    made = f"手法 {table.run.job.method}、実行 {table.run.id}（{table.run.started[:10]}）"
    _add_sheet(book, "注記", {"注記": 110}, ([text] for text in (table.caveat, *table.notes, *laws, made)))
    return book


def _side_by_side(book: Workbook, table: Table) -> None:
    sheets = [sheet for sheet in table.sheets if sheet.left == 0]
    by_row: defaultdict[tuple[int, int], list[Pair]] = defaultdict(list)
    for sheet in sheets:
        for pair in sheet.pairs:
            by_row[pair.left, sheet.right].append(pair)
    positions = range(len(table.sides[0].articles))
    rows = (
        [table.label(0, row), *(_cell(table, sheet, by_row[row, sheet.right]) for sheet in sheets)] for row in positions
    )
    widths = {name: 62 if side else 44 for side, name in enumerate(table.names)}
    worksheet = _add_sheet(book, "対照表", widths, rows)
    for (row, column), pairs in by_row.items():
        if pairs and (color := _FILLS.get(pairs[0].grade)):
            worksheet.cell(row + 2, column + 1).fill = PatternFill("solid", fgColor=color)


def _cell(table: Table, sheet: Sheet, pairs: Sequence[Pair]) -> str:
    """The counterparts, and whatever a person decided. Weaker pairs are named only where there is no counterpart."""
    is_answered = any(pair.grade >= COUNTERPART for pair in pairs)
    lines = [] if is_answered else [_alone_name(sheet, 0)]
    for rank, pair in enumerate(pairs):
        if pair.grade >= COUNTERPART or pair.decision or (not is_answered and rank < 2):
            decided = f"［{pair.verdict}　{pair.signature}］" if pair.decision else ""
            lines.append(f"【{_judgement(pair)}】{table.label(sheet.right, pair.right)}{decided}")
    return "\n".join(lines)


def _judgement(pair: Pair) -> str:
    return CHANGE_NAMES[pair.change] if pair.change else GRADE_NAMES[pair.grade]


def _alone_name(sheet: Sheet, end: int) -> str:
    return CHANGE_NAMES[sheet.one_sided[end]] if sheet.one_sided else "対応なし"


def _pair_row(table: Table, sheet: Sheet, pair: Pair) -> list[Cell]:
    (law, article), (other_law, other) = (
        table.sides[sheet.left].members[pair.left],
        table.sides[sheet.right].members[pair.right],
    )
    names = [table.law_name(law), article.name, table.law_name(other_law), other.name]
    found = [_judgement(pair), pair.score and round(pair.score, 3), "／".join(pair.shared)]
    return [*names, *found, pair.verdict, pair.signature, article.text, other.text]


def _alone_rows(table: Table) -> Iterable[list[Cell]]:
    for sheet in table.sheets:
        for end, (side, other) in enumerate([(sheet.left, sheet.right), (sheet.right, sheet.left)]):
            for law, article in (table.sides[side].members[position] for position in sheet.alone[end]):
                yield [table.law_name(law), article.name, table.names[other], _alone_name(sheet, end)]


def _add_sheet(
    book: Workbook, title: str, widths: dict[str, int], rows: Iterable[Sequence[Cell]], most_lines: int = _MOST_LINES
) -> Worksheet:
    worksheet = book.create_sheet(title)
    alignment, border = Alignment(wrap_text=True, vertical="top"), Border(_LINE, _LINE, _LINE, _LINE)
    for line, row in enumerate([list(widths), *rows], 1):
        for column, value in enumerate(row, 1):
            cell = worksheet.cell(line, column)
            if isinstance(value, str):
                text = ILLEGAL_CHARACTERS_RE.sub("", value)
                cell.value = text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + "…（以下略）"
                # Text that starts with = must not become a formula.
                cell.data_type = "s"
            else:
                cell.value = value
            cell.alignment, cell.border = alignment, border
        # Not every program fits a row to its text, and a counterpart on a hidden line would be missed.
        lines = max(map(_lines, row, widths.values()))
        worksheet.row_dimensions[line].height = _LINE_POINTS * min(lines, most_lines) + 2
    for column, width in enumerate(widths.values(), 1):
        worksheet.column_dimensions[get_column_letter(column)].width = width
        header = worksheet.cell(1, column)
        header.font, header.fill = Font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor="1F3F66")
    worksheet.freeze_panes, worksheet.print_title_rows = "A2", "1:1"
    worksheet.auto_filter.ref = worksheet.dimensions
    worksheet.sheet_properties.pageSetUpPr.fitToPage = True
    worksheet.oddFooter.center.text = "&A  &P / &N"
    setup = worksheet.page_setup
    setup.paperSize, setup.orientation, setup.fitToHeight = worksheet.PAPERSIZE_A4, "landscape", 0
    return worksheet


def _lines(value: Cell, width: int) -> int:
    """A column's width counts digits, and a Japanese character is a little over two of them wide."""
    return sum(math.ceil(2.1 * len(line) / width) or 1 for line in str(value).split("\n"))
