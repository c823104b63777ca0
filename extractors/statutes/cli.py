"""kg statutes"""

import sys
from collections import Counter
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from extractors.statutes.law import COUNTERPART, GRADE_NAMES, Law
from extractors.statutes.methods import ALIASES, DEFAULT, METHODS
from extractors.statutes.outline import outline
from kg.cli.common import announce, open_graph, print_table, printable
from kg.progress import log

if TYPE_CHECKING:
    from extractors.statutes.report.table import Table

_SHOWN_PAIRS = 20
_SHOWN_ARTICLES = 12


@click.group()
def command() -> None:
    """Read regulations and compare them article by article."""


@command.command()
@click.argument("sources", metavar="FILE...|LAW[@DATE]", nargs=-1, required=True)
@click.option("--name", metavar="NAME", help="What to call it. For a text with no e-Gov id, this is its id.")
@click.option("--date", metavar="DATE", help="The day from which a file's text is in force, or on which to ask e-Gov.")
@click.option("--api-url", metavar="URL", help="Another address of the e-Gov law API v2. Default: KG_EGOV_URL.")
def add(sources: tuple[str, ...], name: str | None, date: str | None, api_url: str | None) -> None:
    """Add laws: e-Gov XML, Markdown, text or PDF files, - for pasted text, or an id or title to fetch from e-Gov."""
    from extractors.statutes import adding
    from extractors.statutes.readers import law_from_text, named

    if name and len(sources) > 1:
        raise click.UsageError("--name names one law. Add the others by themselves.")
    # All are read before any is stored, so that a bad file leaves the graph as it was.
    laws = [
        named(law_from_text(sys.stdin.read().lstrip("\ufeff")), name=name, date=date)
        if source == "-"
        else adding.obtain(source, name=name, date=date, api_url=api_url)
        for source in sources
    ]
    first_read: dict[str, tuple[str, Law]] = {}
    for source, law in zip(sources, laws, strict=True):
        if first_read.setdefault(law.id, (source, law))[1].articles != law.articles:
            log.warning(
                "%s replaces %s: both are %s. --date tells versions apart.", source, first_read[law.id][0], law.id
            )
    graph = open_graph()
    for law in laws:
        run = adding.add(graph, law)
        click.echo("\n".join(map(printable, outline(law))))
        announce(run)


@command.command("list")
def list_laws() -> None:
    """List the laws in the graph, each version on a line."""
    if rows := open_graph().read("read/statutes/laws"):
        # Titles run to a hundred characters, so nothing can line up after them.
        titled = (row | {"title": "  =  ".join([row["title"], *(row["aliases"] or ())])} for row in rows)
        print_table(["id", "articles", "deleted", "title"], titled)
    else:
        log.info("This graph has no laws. Add one with: kg statutes add FILE")


def _checked_paths(_context: click.Context, _option: click.Parameter, paths: tuple[Path, ...]) -> tuple[Path, ...]:
    for path in paths:
        if path.suffix.lower() not in (".html", ".htm", ".xlsx", ".tsv", ".csv", ".json"):
            raise click.ClickException(f"{path}: the ending tells the format. Use .html, .xlsx, .tsv, .csv or .json.")
    return paths


@command.command()
@click.argument("laws", metavar="LAW[@DATE] LAW[@DATE]...", nargs=-1, required=True)
@click.option(
    "--method", default=DEFAULT, type=click.Choice([*METHODS, *ALIASES], case_sensitive=False), show_default=True
)
@click.option("--model", metavar="NAME", help="The sentence encoder: a Hugging Face name or a folder.")
@click.option(
    "--out",
    "outs",
    multiple=True,
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_checked_paths,
    help="Write the report (.html), the 対照表 (.xlsx) or the pairs (.tsv, .csv, .json). May be repeated.",
)
@click.option("--all", "everything", is_flag=True, help="Also give the pairs of grade 0 in a .tsv, .csv or .json.")
def compare(laws: tuple[str, ...], method: str, model: str | None, outs: tuple[Path, ...], everything: bool) -> None:
    """Find which article answers which. A LAW is an id, a title or a file; ACT+ORDINANCE makes two one side.

    Two versions of one law give what was renumbered, changed, added and removed.
    """
    from extractors.statutes import comparing
    from extractors.statutes.report import write
    from extractors.statutes.report.table import build_table
    from kg.export.tables import write_table

    graph = open_graph()
    run = comparing.compare(graph, *laws, method=method, model=model)
    table = build_table(graph, run)
    announce(run)
    for out in outs:
        if out.suffix.lower() in (".html", ".htm", ".xlsx"):
            write(table, out)
        else:
            rows = list(graph.results(run, everything))
            write_table(out, list(dict.fromkeys(chain(run.job.columns, *rows))), rows)
        log.info("Wrote %s", out)
    _print_summary(table, with_pairs=not outs)
    for note in table.missing:
        loaded = f"To count it in, name the side as {note['law']}+{note['loaded'][0]}" if note["loaded"] else ""
        log.warning(
            "%s leaves details to a %s in %d articles, and that ordinance is not %s. What seems to have no "
            "counterpart may be ruled there. %s",
            *(note["law"], note["kind"], note["articles"], "in this comparison" if loaded else "loaded"),
            loaded or f"Add it, and name the side as {note['law']}+ORDINANCE.",
        )


def _print_summary(table: "Table", *, with_pairs: bool) -> None:
    for sheet in table.sheets:
        click.echo(printable(f"{table.names[sheet.left]} × {table.names[sheet.right]}"))
        if sheet.one_sided:
            counts = Counter(pair.change for pair in sheet.pairs if pair.change)
            pairs = [pair for pair in sheet.pairs if pair.change != "unchanged"]
        else:
            counts = Counter(
                GRADE_NAMES[pair.grade] for pair in sorted(sheet.pairs, key=lambda p: -p.grade) if pair.grade
            )
            pairs = sorted(
                (p for p in sheet.pairs if p.grade >= COUNTERPART), key=lambda p: (-p.grade, -(p.score or 0))
            )
        click.echo(f"  {', '.join(f'{name} {count}' for name, count in counts.items()) or 'No similar articles.'}")
        for side, alone, kind in zip(
            (sheet.left, sheet.right), sheet.alone, sheet.one_sided or ("no counterpart",) * 2, strict=True
        ):
            titles = [table.label(side, position, captioned=False) for position in alone[:_SHOWN_ARTICLES]]
            listed = f": {'、'.join(titles)}{' …' * (len(alone) > len(titles))}" if alone else ""
            total = len(table.sides[side].articles)
            click.echo(printable(f"  {kind}, {len(alone)} of {total} in {table.names[side]}{listed}"))
        if with_pairs and pairs:
            rows = (
                {
                    "left": table.label(sheet.left, pair.left),
                    "right": table.label(sheet.right, pair.right),
                    "grade": pair.change or GRADE_NAMES[pair.grade],
                    "score": pair.score and round(pair.score, 2),
                    "shared": [group[:20] for group in pair.shared[:2]],
                }
                for pair in pairs[:_SHOWN_PAIRS]
            )
            print_table(["left", "right", "grade", "score", "shared"], rows)
    if with_pairs:
        log.info("--out table.html writes the whole report, and --out table.xlsx the 対照表.")
