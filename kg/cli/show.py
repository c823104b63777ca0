"""kg show"""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import click

from kg.cli.common import open_graph, printable
from kg.progress import log
from kg.show import Quote, ShownEdge, show


@click.command()
@click.argument("id")
@click.option("--limit", type=click.IntRange(min=1), default=30, show_default=True, help="Entries in each list.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(id: str, limit: int, format: str) -> None:
    """Print a node, an edge or a run, with its edges and the words that support them."""
    shown = show(open_graph(), id, limit=limit)
    if format == "json":
        click.echo(json.dumps(asdict(shown), ensure_ascii=False, indent=2, default=str))
        return
    click.secho(f"{shown.kind} {printable(shown.id)}", bold=True)
    width = max(map(len, shown.properties), default=0)
    for key, value in shown.properties.items():
        _line(1, f"{key:{width}}  {_text(value)}")
    _heading("Edge" if shown.kind == "Edge" else "Edges", shown.edges)
    for edge in shown.edges:
        _print_edge(edge, shown.id)
    _heading("Mentions", shown.mentions)
    for mention in shown.mentions:
        _print_quote(1, mention, shown.id)
    _heading("Passages", shown.passages)
    for passage in shown.passages:
        _line(1, f"{passage['id']}  {passage['section'] or ''}")
        _line(3, passage["text"])
    if shown.is_cut:
        log.info("There is more than this. --limit %d shows it.", 10 * limit)


def _heading(title: str, entries: list[Any]) -> None:
    if entries:
        click.secho(f"\n{title}", bold=True)


def _print_edge(edge: ShownEdge, here: str) -> None:
    head, tail = (
        name if id == here else f"{name} ({id})"
        for id, name in ((edge.head, edge.head_name), (edge.tail, edge.tail_name))
    )
    state = [_text(edge.properties[key]) for key in ("status", "score") if key in edge.properties]
    _line(1, f"{head} -{edge.type}-> {tail}  [{', '.join([*state, edge.id])}]")
    for quote in edge.evidence:
        _print_quote(3, quote, here)
    if more := edge.evidence_count - len(edge.evidence):
        _line(3, f"and {more:,} more: kg show {edge.id} --limit {edge.evidence_count}")


def _print_quote(depth: int, quote: Quote, here: str) -> None:
    _line(depth, f"{quote.before}«{quote.words}»{quote.after}")
    # A score of 0 is a method's way to say that it has none for these words.
    details = {key: value for key, value in sorted(quote.properties.items()) if value not in (False, 0, here)}
    _line(depth + 1, f"{quote.passage} {quote.start}-{quote.end}  {_text(details)}")


def _line(depth: int, text: str) -> None:
    click.echo("  " * depth + printable(text).rstrip())


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_text(item)}" for key, item in value.items() if item not in ({}, []))
    if isinstance(value, list | tuple):
        return " | ".join(map(_text, value))
    return str(round(value, 4) if isinstance(value, float) else value)
