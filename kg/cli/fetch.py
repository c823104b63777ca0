"""kg fetch"""

import importlib

import click

from kg.cli import extractor_modules
from kg.language.pipelines import english_model
from kg.paths import cache_folder
from kg.server.jars import jar_folder


@click.command()
def command() -> None:
    """Download Neo4j, Fuseki and the default models now, so that medkg needs no network later.

    For a machine that has none, copy the folder that this prints, and name it there in KG_CACHE.
    """
    jar_folder("neo4j")
    jar_folder("fuseki")
    fetch_models()
    click.echo(cache_folder(""))


def fetch_models() -> None:
    english_model()
    for module in map(importlib.import_module, extractor_modules("demo").values()):
        if hasattr(module, "prefetch"):
            module.prefetch()
