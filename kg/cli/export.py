"""kg export"""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from kg.cli.common import open_graph
from kg.export.kgx import export_kgx
from kg.export.networks import export_graphml
from kg.export.owl import export_owl
from kg.export.rdf import export_rdf
from kg.export.robot import export_robot
from kg.export.selection import STATUSES, Selection
from kg.server.fuseki import FusekiServer

_out = click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The file to write.")
_course = click.option("--course", metavar="NAME|ID", help="The HOIP course that the claims are about.")
_ontology = click.option("--ontology", metavar="NAME", help="Only additions to this one. Default: the course's.")
_types = click.option("--type", "types", multiple=True, help="Only edges of this type. Repeatable.")
_runs = click.option("--run", "runs", multiple=True, help="Only what this run gave. Repeatable.")


def _filters(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that make a `selection`."""

    @click.option("--status", "statuses", multiple=True, type=click.Choice(STATUSES), help="Only these. Repeatable.")
    @_types
    @_runs
    @click.option("--min-score", type=float, help="Leave out the proposals that score less.")
    @click.option("--text/--no-text", default=True, help="Whether documents, passages and quoted words go too.")
    @wraps(function)
    def with_selection(**options: Any) -> None:
        chosen = {key: options.pop(key) for key in ("statuses", "types", "runs", "min_score", "text")}
        function(selection=Selection(**chosen), **options)

    return with_selection


@click.group()
def command() -> None:
    """Write the graph as RDF and other formats, or to Fuseki. Nothing that was rejected goes out."""


@command.command()
@_out
@_filters
def rdf(out: Path, selection: Selection) -> None:
    """RDF 1.1 as .ttl, .nt, .rdf or .jsonld, each also with .gz."""
    click.echo(f"Wrote {export_rdf(open_graph(), out, selection):,} triples to {out}")


@command.command()
@_out
@_filters
def kgx(out: Path, selection: Selection) -> None:
    """KGX TSV. --out NAME writes NAME_nodes.tsv and NAME_edges.tsv."""
    click.echo("Wrote {} and {}".format(*export_kgx(open_graph(), out, selection)))


@command.command()
@_out
@_filters
def graphml(out: Path, selection: Selection) -> None:
    """GraphML, for Cytoscape, Gephi and yEd."""
    nodes, edges = export_graphml(open_graph(), out, selection)
    click.echo(f"Wrote {nodes:,} nodes and {edges:,} edges to {out}")


@command.command()
@_out
@_course
@_ontology
@_types
@_runs
def robot(out: Path, course: str | None, ontology: str | None, types: tuple[str, ...], runs: tuple[str, ...]) -> None:
    """The accepted claims and terms as a ROBOT template, .tsv or .csv."""
    selection = Selection(types=types, runs=runs)
    _say_additions(export_robot(open_graph(), out, selection, course=course, ontology=ontology), out)


@command.command()
@_out
@_course
@_ontology
@_types
@_runs
def owl(out: Path, course: str | None, ontology: str | None, types: tuple[str, ...], runs: tuple[str, ...]) -> None:
    """The accepted claims and terms as OWL axioms, .owl or .ttl."""
    selection = Selection(types=types, runs=runs)
    _say_additions(export_owl(open_graph(), out, selection, course=course, ontology=ontology), out)


def _say_additions(classes: int, out: Path) -> None:
    hint = "" if classes else ". Nothing new has been accepted for it: see `kg review`."
    click.echo(f"Wrote additions to {classes:,} classes to {out}{hint}")


@command.command()
@click.argument("url", required=False)
@click.option("--serve", is_flag=True, help="Start a Fuseki on this machine, and export to it.")
@click.option("--name", help="What to call this graph in the named graphs' IRIs. Default: its own name.")
@_filters
def fuseki(url: str | None, serve: bool, name: str | None, selection: Selection) -> None:
    """Replace medkg's two named graphs in the Fuseki dataset at URL, using FUSEKI_USERNAME and FUSEKI_PASSWORD."""
    from kg.export.fuseki import export_fuseki

    if bool(url) == serve:
        raise click.UsageError("Give either the dataset's URL or --serve.")
    graph = open_graph()
    server = FusekiServer(graph.folder)
    if url:
        user = os.environ.get("FUSEKI_USERNAME")
        credentials = (user, os.environ.get("FUSEKI_PASSWORD", "")) if user else None
    else:
        server.start()
        url, credentials = server.url, server.writer
    for graph_iri, count in export_fuseki(graph, url, selection, name=name, credentials=credentials).items():
        click.echo(f"<{graph_iri}> has {count:,} triples")
    if serve:
        user, password = server.reader
        click.echo(f"SPARQL endpoint: {url}/sparql\nQuery page: {url.removesuffix('medkg')}#/dataset/medkg/query")
        click.echo(f"Log in as {user} with the password {password}\nFuseki stays up until `kg db stop`.")
