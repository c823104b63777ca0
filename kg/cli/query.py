"""kg query"""

import json
import sys
from typing import Any

import click

from kg.cli.common import open_graph, print_table
from kg.model import is_edge_id
from kg.progress import log
from kg.queries import named_queries


@click.command()
@click.argument("query", metavar="[NAME|CYPHER]", required=False)
@click.option("-p", "--param", "pairs", multiple=True, metavar="KEY=VALUE", help="A parameter: JSON, or else text.")
@click.option("--format", "style", type=click.Choice(["table", "csv", "tsv", "json"]), default="table")
@click.option("--write", is_flag=True, help="Let the query change the graph.")
@click.option("--print", "only_print", is_flag=True, help="Print the named query, ready to paste into Browser.")
def command(query: str | None, pairs: tuple[str, ...], style: str, write: bool, only_print: bool) -> None:
    """Run a named query or your own Cypher. With no argument, list the named queries."""
    named = named_queries()
    if query is None:
        rows = ({"name": q.name, "parameters": " ".join(q.examples), "answers": q.summary} for q in named.values())
        print_table(["name", "parameters", "answers"], rows)
        return
    if only_print:
        if query not in named or pairs:
            raise click.UsageError("--print takes the name of a query, and no -p.")
        click.echo(named[query].with_examples())
        return
    examples = named[query].examples if query in named else {}
    parameters = dict(_parameter(pair, examples) for pair in pairs)
    table = open_graph().query(query, parameters, write=write)
    if not table.columns:
        return
    if not table.rows:
        asked = " ".join(f"{key}={value!r}" for key, value in (examples | parameters).items())
        log.info("No rows%s", f" for {asked}. `kg search` shows how names are spelt." if examples else ".")
    if style == "table":
        print_table(table.columns, table.rows)
    else:
        from kg.export.tables import write_table

        write_table(sys.stdout, table.columns, table.rows, format=style)


def _parameter(pair: str, examples: dict[str, Any]) -> tuple[str, Any]:
    key, equals, text = pair.partition("=")
    if not equals:
        raise click.BadParameter(f"{pair!r} has no '='. Write it as KEY=VALUE.", param_hint="-p")
    # An id such as 4810e2 would read as a number.
    if isinstance(examples.get(key), str) or is_edge_id(text):
        return key, text
    try:
        return key, json.loads(text)
    except ValueError:
        return key, text
