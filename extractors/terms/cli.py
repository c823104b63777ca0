"""kg terms"""

from itertools import islice
from pathlib import Path
from typing import Any

import click

from kg.cli.common import announce, finish, open_graph, output_options, print_table
from kg.lazy import import_without
from kg.model import Run
from kg.progress import log

from . import extract
from .settings import METHODS
from .table import COLUMNS, results

_SHOWN = 20
_SHEET = ("rank", *(column for column in COLUMNS if column != "known"))


@click.group()
def command() -> None:
    """Find the terms that a dictionary lacks."""


@command.command("extract")
@click.option("--corpus", required=True, metavar="NAME", help="The corpus to find terms in.")
@click.option(
    "--dictionary",
    multiple=True,
    metavar="FILE|ONTOLOGY",
    help="An imported ontology, a word list, a table, an EDICT file, or the 傷病名 or 修飾語 master. May be repeated.",
)
@click.option("--under", multiple=True, metavar="ID", help="Only this branch of the ontology. May be repeated.")
@click.option("--method", type=click.Choice(METHODS), default="default", show_default=True)
@click.option("--background", multiple=True, metavar="CORPUS", help="Also learn from this larger corpus.")
@click.option(
    "--labels",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Also learn from this IOB file or folder. Repeat it for each field.",
)
@click.option("--model", metavar="NAME|FOLDER", help="Use this model, or train and save it if it does not exist.")
@click.option("--retrain", is_flag=True, help="Train the model again, even if it exists.")
@click.option("--threshold", type=click.FloatRange(0), help="Keep terms from this score up (default method: 0.5).")
@click.option("--min-count", type=click.IntRange(1), default=1, help="Keep only terms seen this often.")
@click.option("--part-of-speech", is_flag=True, help="paper: add part-of-speech features.")
@click.option("--cross-validate", is_flag=True, help="paper: print five-fold scores against the dictionary's matches.")
@click.option(
    "--sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the new terms alone, ranked and with examples, to this .xlsx, .tsv, .csv or .json file.",
)
@output_options
def extract_command(sheet: Path | None, out: Path | None, everything: bool, **options: Any) -> None:
    """Find a corpus's terms, known and new, and link them to the dictionary's concepts."""
    from kg.export.tables import table_format, write_table

    if sheet:
        table_format(sheet)
    graph = open_graph()
    if options["model"]:
        # Those take longer to load than a few new documents to read. A caller of `extract` may need them.
        import_without("lightgbm", "sklearn", "pandas")
    run = extract(graph, **options)
    if out:
        finish(graph, run, out, everything, results(graph, run, everything))
    else:
        announce(run)
    log.info("%s new terms, %s known.", f"{run.report['new_terms']:,}", f"{run.report['known_terms']:,}")
    # The screen shows the terms of the documents just read, which spares joining a long history of runs.
    rows = results(graph, run, everything) if sheet else graph.results(run, everything)
    new = (row for row in rows if not row["known"])
    if sheet:
        write_table(sheet, _SHEET, (row | {"rank": rank} for rank, row in enumerate(new, 1)))
        log.info("Wrote %s", sheet)
    elif not out and (best := list(islice(new, _SHOWN))):
        print_table(("term", "score", "frequency", "link", "concept_name"), best)
        log.info("--sheet FILE.xlsx writes all the new terms, each with a sentence.")
    _print_paper_tables(run)


def _print_paper_tables(run: Run) -> None:
    for language, shapes in run.report.get("shapes", {}).items():
        log.info("Shapes of the names in %r: %s.", language, ", ".join(f"{n:,} {shape}" for shape, n in shapes.items()))
    for language, scores in run.report.get("folds", {}).items():
        rows = [{"language": language, "label": label} | row for label, row in scores.items()]
        click.echo()
        print_table(("language", "label", "precision", "recall", "f1", "count"), rows)
