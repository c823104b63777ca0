"""kg review"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import click

from kg.cli.common import F, open_graph, print_table, printable
from kg.model import Edge, type_name
from kg.progress import log

if TYPE_CHECKING:
    from kg.review import Review
    from kg.store.decisions import Ruling

_ids = click.argument("ids", metavar="ID...", nargs=-1, required=True)
_why = click.option("--why", metavar="TEXT", help="The reason, kept with the decision.")
_who = click.option("--who", metavar="NAME", envvar="KG_WHO", help="Who decides. Default: KG_WHO, else your login.")
_grade = click.option(
    "--grade", type=click.IntRange(0, 3), help="For articles: 3 一致, 2 高い類似性, 1 低い類似性, 0 不一致."
)
_FILTERS: list[Callable[[Any], Any]] = [
    click.option("--run", metavar="RUN", help="Only what this run proposed, by its scores."),
    click.option("--kind", type=click.Choice(["claim", "term", "pair"])),
    click.option("--type", metavar="TYPE", help="Only this relation, such as PART_OF."),
    click.option("--novelty", type=click.Choice(["lacking", "contradicted", "implied", "stated"])),
    click.option("--status", type=click.Choice(["open", "accepted", "rejected", "all"]), help="Default: open."),
    click.option("--text", metavar="TEXT", help="Only those with this in a name."),
]


def _filters(function: F) -> F:
    for option in reversed(_FILTERS):
        function = option(function)
    return function


def _given(filters: dict[str, str | None]) -> dict[str, str]:
    """A subcommand also takes the options that were typed before its name."""
    context = click.get_current_context()
    outer = context.parent.params if context.parent and context.parent.command is command else {}
    return {name: value for name, own in filters.items() if (value := own or outer.get(name))}


def _review(who: str | None = None) -> "Review":
    from kg.review import Review

    context = click.get_current_context()
    if context.get_parameter_source("who") is not click.core.ParameterSource.COMMANDLINE:
        who = _given({"who": None}).get("who")
    return Review(open_graph(), who=who)


@click.group(invoke_without_command=True)
@_filters
@_who
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: a free one.")
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.pass_context
def command(context: click.Context, /, who: str | None, port: int, no_open: bool, **filters: str | None) -> None:
    """Review what was proposed. With no subcommand, open the review page."""
    if context.invoked_subcommand:
        return
    import webbrowser

    from kg.review.server import ReviewServer

    graph, given = open_graph(), _given(filters)
    if "run" in given:
        given["run"] = graph.run(given["run"]).id
    if "type" in given:
        given["type"] = type_name(given["type"])
    with ReviewServer(graph, port=port, who=who) as server, suppress(KeyboardInterrupt):
        url = f"{server.url}&{urlencode(given)}".rstrip("&")
        click.echo(url)
        log.info("Whoever has this address can decide, so keep it to yourself. Ctrl-C closes the page.")
        if not no_open:
            webbrowser.open(url)
        server.serve_forever()


def _report(review: "Review", ids: list[str], earlier_names: dict[str, str] | None = None) -> None:
    from kg.review.claims import find_claims

    claims = find_claims(review.graph, ids)
    for id in ids:
        claim = claims.get(id, {})
        name = claim.get("name") or (earlier_names or {}).get(id, "")
        click.echo(printable(f"{claim.get('verdict', 'taken back'):10}  {id}  {name}".rstrip()))


@command.command("list")
@_filters
@click.option("--limit", type=click.IntRange(1), default=25, show_default=True)
def list_queue(limit: int, **filters: str | None) -> None:
    """Print the top of the queue."""
    rows, total = _review().table(limit=limit, **_given(filters))
    columns = ["id", "head", "relation", "tail", "score", "grade", "novelty", "decided", "words"]
    shown = [row | {"id": row["id"].removeprefix("claim:"), "words": row.get("words", "")[:160]} for row in rows]
    if shown:
        print_table([column for column in columns if any(row.get(column) not in (None, "") for row in shown)], shown)
    log.info("%s of %s.", f"{len(shown):,}", f"{total:,}")


@command.command()
@_ids
@_why
@_who
def accept(ids: tuple[str, ...], why: str | None, who: str | None) -> None:
    """Accept claims, terms or article pairs."""
    review = _review(who)
    _report(review, review.accept(*ids, why=why))


@command.command()
@_ids
@_why
@_who
def reject(ids: tuple[str, ...], why: str | None, who: str | None) -> None:
    """Reject them. They stay rejected, whatever proposes them again."""
    review = _review(who)
    _report(review, review.reject(*ids, why=why))


@command.command()
@_ids
def reset(ids: tuple[str, ...]) -> None:
    """Take decisions back, and both halves of a correction."""
    review = _review()
    # What only a decision kept in the graph has no name there afterwards.
    names = {decision.id: decision.name for decision in review.graph.decisions()}
    _report(review, review.reset(*ids), names)


@command.command()
@click.argument("id")
@click.option("--reverse", is_flag=True, help="Swap its ends.")
@click.option("--type", metavar="TYPE", help="The right relation.")
@click.option("--head", metavar="ID|NAME", help="The right first end.")
@click.option("--tail", metavar="ID|NAME", help="The right second end.")
@_grade
@_why
@_who
def correct(id: str, who: str | None, **changes: Any) -> None:
    """Reject a claim and accept the corrected one, or regrade a pair."""
    review = _review(who)
    _report(review, review.correct(id, **changes))


@command.command()
@click.argument("head")
@click.argument("type")
@click.argument("tail")
@click.option("--passage", metavar="ID", help="The passage that says so.")
@click.option("--words", metavar="TEXT", help="The words in it. Default: the whole passage.")
@_grade
@_why
@_who
def add(who: str | None, **claim: Any) -> None:
    """Add a claim or a pair that was missed. HEAD and TAIL are ids or concepts' names."""
    review = _review(who)
    _report(review, review.add(**claim))


@command.command("add-term")
@click.argument("words")
@click.option("--passage", metavar="ID", required=True, help="The passage that has the words.")
@_why
@_who
def add_term(words: str, passage: str, why: str | None, who: str | None) -> None:
    """Add a term that was missed."""
    review = _review(who)
    _report(review, review.add_term(passage, words, why=why))


@command.command("export")
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
@_filters
@click.option("--limit", type=click.IntRange(1), help="Only the best so many.")
@click.option("--force", is_flag=True, help="Replace the file if it is there.")
def export_sheet(sheet: Path, limit: int | None, force: bool, **filters: str | None) -> None:
    """Write the queue as a sheet to fill in: .xlsx, .csv or .tsv."""
    count = _review().export_sheet(sheet, limit=limit, overwrite=force, **_given(filters))
    log.info("Wrote %s rows to %s. Fill in `verdict` with accept, reject or reverse.", f"{count:,}", sheet)
    log.info("Then: kg review import %s", sheet)


@command.command("import")
@click.argument("sheet", type=click.Path(dir_okay=False, path_type=Path))
@_who
@click.option("--dry-run", is_flag=True, help="Check the sheet and list its decisions, but make none.")
def import_sheet(sheet: Path, who: str | None, dry_run: bool) -> None:
    """Make the decisions in a sheet: all of them or, if a row is bad, none."""
    review = _review(who)
    rulings = review.import_sheet(sheet, dry_run=dry_run)
    actions = ["corrected" if one.replaces or one.corrections else one.verdict or "taken back" for one in rulings]
    if dry_run and rulings:
        from kg.review.claims import find_claims

        claims = find_claims(review.graph, (one.replaces or one.id for one in rulings))
        rows = (_preview(one, action, claims) for one, action in zip(rulings, actions, strict=True))
        print_table(["id", "name", "to be", "as", "who", "why"], rows)
    counts = ", ".join(f"{count:,} {action}" for action, count in Counter(actions).items())
    log.info("%s%s.", counts or "The sheet has no decision that the graph lacks", " (dry run)" * dry_run)


def _preview(ruling: "Ruling", action: str, claims: dict[str, dict[str, Any]]) -> dict[str, Any]:
    id, edge = ruling.replaces or ruling.id, ruling.target
    result = [f"{edge.head} {edge.type} {edge.tail}"] if isinstance(edge, Edge) else []
    result += [f"{key} {value}" for key, value in (ruling.corrections or {}).items()]
    name = claims.get(id, {}).get("name")
    return {"id": id, "name": name, "to be": action, "as": result, "who": ruling.who, "why": ruling.why}
