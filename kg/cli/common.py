"""What the subcommands share: the graph that the root's options name, and the way results are printed."""

import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

import kg
from kg.model import Run
from kg.progress import log

if TYPE_CHECKING:
    from kg.store import Graph

F = TypeVar("F", bound=Callable[..., Any])
_SHOWN_ROWS = 20
# A cell that is wider still, such as a sentence, pushes its own row aside and no other.
_WIDEST_PADDING = 80


def root_options() -> dict[str, Any]:
    return click.get_current_context().find_root().params


def open_graph(default: str | None = None) -> "Graph":
    """The graph of -g or --uri, closed when the command ends."""
    options = root_options()
    graph = kg.open(default if options["graph"] is None else options["graph"], uri=options["uri"])
    return click.get_current_context().with_resource(graph)


def output_options(command: F) -> F:
    """Adds `out` and `everything`."""
    command = click.option("--all", "everything", is_flag=True, help="Also give what the method turned away.")(command)
    return click.option(
        "--out",
        type=click.Path(dir_okay=False, path_type=Path),
        callback=_checked_table_path,
        help="Write the results to this .tsv, .csv, .xlsx or .json file.",
    )(command)


def _checked_table_path(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    from kg.export.tables import table_format

    if path:
        table_format(path)
    return path


def finish(
    graph: "Graph", run: Run, out: Path | None, everything: bool, rows: Iterable[Mapping[str, Any]] | None = None
) -> None:
    """Says what the run did, and writes its results, or else these rows, to the file or prints the best of them."""
    from kg.export.tables import write_table

    announce(run)
    rows = iter(graph.results(run, everything) if rows is None else rows)
    first = list(islice(rows, _SHOWN_ROWS + 1))
    columns = list(dict.fromkeys(chain(run.job.columns, *first)))
    if out:
        write_table(out, columns, chain(first, rows))
        log.info("Wrote %s", out)
    if not first and run.counts.get("turned_away"):
        log.info("The method stands behind nothing here. --all gives what it turned away.")
    if first and not out:
        print_table(columns, first[:_SHOWN_ROWS])
        if len(first) > _SHOWN_ROWS:
            log.info("These are the first %d. --out FILE.tsv writes them all.", _SHOWN_ROWS)


def announce(run: Run) -> None:
    state = "is up to date" if run.unchanged else f"took {run.seconds:.1f} s"
    log.info("Run %s %s: %s.", run.id, state, counts_in_words(run))


def counts_in_words(run: Run) -> str:
    counts = {"results": 0, **run.counts} if run.job.columns else run.counts
    return ", ".join(f"{count:,} {what.replace('_', ' ')}" for what, count in counts.items()) or "nothing"


def print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Aligned columns. Nothing is cut off, so that ids can be copied and lines can be piped."""
    lines = [list(columns), *([_text(row.get(column)) for column in columns] for row in rows)]
    widths = [min(max(map(_width, column)), _WIDEST_PADDING) for column in zip(*lines, strict=True)]
    for line in lines:
        padded = (cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True))
        sys.stdout.write("  ".join(padded).rstrip() + "\n")


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would take for a command."""
    return text if text.isprintable() else "".join(" " if unicodedata.category(c) == "Cc" else c for c in text)


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    if isinstance(value, (list, tuple)):
        return " | ".join(map(_text, value))
    return "" if value is None else printable(str(value))


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
