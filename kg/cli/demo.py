"""kg demo"""

import importlib
import shutil
import sys
from pathlib import Path

import click

from kg.cli import COMMANDS, extractor_modules
from kg.cli.common import open_graph, root_options
from kg.cli.fetch import fetch_models
from kg.demo import SAMPLES

_NEXT = (
    ("browse", "draw the graph in Neo4j Browser"),
    ("review", "accept or reject the proposals"),
    ("query proposals", "list them, each with its words"),
    ("search 肺", "find concepts, terms and passages"),
    ("export fuseki --serve", "ask the same graph in SPARQL"),
    ("db stop", "stop Neo4j"),
)


@click.command()
def command() -> None:
    """Run every extractor on the bundled, model-written samples, in the graph "demo" unless -g names another."""
    # First, so that a download that cannot be had stops the demo at once.
    fetch_models()
    graph = open_graph(default="demo")
    ontologies = importlib.import_module("ontologies")
    for sample in sorted((SAMPLES / "ontologies").iterdir()):
        ontologies.import_ontology(graph, [sample], name=sample.stem)
    for name, module in extractor_modules("demo").items():
        lines = importlib.import_module(module).demo(graph)
        click.secho(f"\nkg {name}: {COMMANDS[name][0]}", bold=True)
        click.echo("\n".join(f"  {line}" for line in lines))

    options = root_options()
    choice = f"--uri {options['uri']}" if options["uri"] else f"-g {_quoted(options['graph'] or 'demo')}"
    click.secho("\nType one of these next:", bold=True)
    for words, purpose in _NEXT:
        if not (options["uri"] and words in ("browse", "db stop")):
            click.echo(f"  {_program()} {choice} {words}  # {purpose}")


def _program() -> str:
    """`kg` as the user reached it, which in a fresh clone is not on the PATH."""
    if shutil.which("kg"):
        return "kg"
    if Path(sys.argv[0]).name == "__main__.py":
        return f"{_quoted(sys.executable)} -m kg"
    return _quoted(sys.argv[0])


def _quoted(word: str) -> str:
    return f'"{word}"' if " " in word else word
