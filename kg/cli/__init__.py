"""The `kg` command. A subcommand's module is loaded only when it is called."""

import importlib.util
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

import kg
from kg.cli.ctrl_c import run_interruptibly
from kg.lazy import import_without

# Name, summary, and the module that has its `command`.
COMMANDS = {
    "demo": ("Run every extractor on the bundled samples.", "kg.cli.demo"),
    "ingest": ("Read documents into a corpus.", "kg.cli.ingest"),
    "ontology": ("Import, list and remove ontologies.", "ontologies.cli"),
    "relations": ("Find relations between terms, checked by loop counts.", "extractors.relations.cli"),
    "terms": ("Find the terms that a dictionary lacks.", "extractors.terms.cli"),
    "statutes": ("Read regulations and compare them article by article.", "extractors.statutes.cli"),
    "concepts": ("Annotate papers with concepts and their relations.", "extractors.concepts.cli"),
    "review": ("Accept or reject what was proposed.", "kg.cli.review"),
    "validate": ("List the edges that their loops speak against.", "kg.cli.validate"),
    "evaluate": ("Score runs against a gold file.", "kg.cli.evaluate"),
    "search": ("Find concepts, terms, passages and articles.", "kg.cli.search"),
    "show": ("Print a node or an edge with its evidence.", "kg.cli.show"),
    "query": ("Run a named query or your own Cypher.", "kg.cli.query"),
    "browse": ("Open the graph in Neo4j Browser.", "kg.cli.browse"),
    "export": ("Write the graph as RDF and other formats, or to Fuseki.", "kg.cli.export"),
    "runs": ("List the runs in the graph.", "kg.cli.runs"),
    "undo": ("Take a run out of the graph.", "kg.cli.undo"),
    "db": ("Start, stop, back up and restore the graph's Neo4j.", "kg.cli.db"),
    "fetch": ("Download everything that medkg needs, for use offline.", "kg.cli.fetch"),
}
_EXTRACTORS = {name: module for name, (_, module) in COMMANDS.items() if module.startswith("extractors.")}


def extractor_modules(part: str) -> dict[str, str]:
    """For each extractor's command, the module of its package that has this name, such as "demo", if there is one."""
    modules = {name: module.removesuffix("cli") + part for name, module in _EXTRACTORS.items()}
    return {name: module for name, module in modules.items() if importlib.util.find_spec(module)}


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(COMMANDS[cmd_name][1]).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (summary, _) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        with _plain_errors():
            return super().invoke(ctx)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except kg.KgError as error:
        raise click.ClickException(str(error)) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, (str, bytes, os.PathLike)) else ""
        raise click.ClickException(f"{place}{error.strerror or error}.") from error


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option("-g", "--graph", metavar="GRAPH", help='A name or a folder. Default: KG_GRAPH, else "default".')
@click.option("--uri", metavar="URI", help="Use your own Neo4j, with NEO4J_USERNAME and NEO4J_PASSWORD.")
@click.option("--scheduler", metavar="ADDRESS", help="Do the per-document work on this Dask cluster.")
@click.version_option(kg.__version__, prog_name="medkg")
@click.pass_context
def root(context: click.Context, graph: str | None, uri: str | None, scheduler: str | None) -> None:
    """Medical texts, statutes and ontologies in one Neo4j graph, where every fact leads back to its words."""
    from kg import progress

    if graph is not None and uri:
        raise click.UsageError("Give either --graph or --uri.")
    progress.show()
    if scheduler:
        from kg.parallel import cluster

        context.with_resource(cluster(scheduler))


def main() -> None:
    run_interruptibly(_run)


def _run() -> None:
    # Otherwise a redirected result is in the system's code page on Windows.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    if "--help" not in sys.argv and "-h" not in sys.argv:
        _load_driver()
    try:
        root(prog_name="kg")
    except SystemExit as end:
        if end.code:
            # The error has been told. A half-written workbook would tell it again, with a traceback, as it is freed.
            sys.unraisablehook = lambda _: None
        raise


def _load_driver() -> None:
    """Without pandas, which would double a query's time, and with NumPy only where its numbers may be stored."""
    computing = {"demo", "evaluate", "validate", *_EXTRACTORS}
    import_without("neo4j", "pandas", *(() if computing.intersection(sys.argv) else ("numpy",)))
    # Its warnings are about the queries that an error has cut short.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
