"""kg concepts"""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from extractors import concepts
from extractors.concepts.methods import IDENTIFIERS, METHODS
from extractors.concepts.stages import Options
from kg.cli.common import F, finish, open_graph, output_options, print_table
from kg.errors import KgError
from kg.progress import log

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_COUNT = click.IntRange(1)
_ontology = click.option("--ontology", required=True, metavar="NAME", help="An imported ontology.")


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_shared_options = _together(
    click.option("--course", "courses", multiple=True, metavar="COURSE", help="Keep to this course's processes."),
    click.option("--under", metavar="ID", help="Choose among this concept's kinds and parts."),
    click.option("--among", multiple=True, type=_FILE, help="Choose among the concepts that this example file uses."),
    click.option("--llm-url", metavar="URL", help="llm: an OpenAI-compatible server. The text is sent to it."),
    click.option("--llm-model", metavar="NAME", help="llm: the model, if the server has several."),
    click.option("--top-k", type=_COUNT, default=1, help="llm: concepts linked to each phrase that it writes."),
)


def _options(given: dict[str, Any]) -> Options:
    """Takes the stages' options out of the command's."""
    return Options(**{name: given.pop(name) for name in Options.__dataclass_fields__ if name in given})


@click.group(context_settings={"show_default": True})
def command() -> None:
    """Annotate papers with concepts and their relations, mentioned or not."""


@command.command()
@_ontology
@click.option("--course", "courses", multiple=True, metavar="COURSE", help="An id or a name. May be repeated.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Write train, dev and test.json here.")
def examples(ontology: str, courses: tuple[str, ...], out: Path | None) -> None:
    """List the ontology's courses, or build examples from the passages that it cites."""
    from extractors.concepts.courses import Course, split
    from extractors.concepts.files import write_examples

    graph = open_graph()
    citations = concepts.Citations(graph, ontology)
    if not (courses or out) and (listed := citations.courses()):
        print_table(Course._fields, (course._asdict() for course in listed))
        log.info("--course ID --out FOLDER writes a course's examples.")
        return
    if not (found := citations.examples(courses)):
        raise KgError(f"The ontology {ontology!r} cites no passages for that. Train with --examples FILE instead.")
    known, rows = {concept.id: concept for concept in graph.concepts(ontology)}, []
    for name, part in split(found).items():
        sizes = len({example.source for example in part}), len(part), sum(len(example.triples) for example in part)
        rows.append({"split": name, **dict(zip(("sources", "passages", "triples"), sizes, strict=True))})
        if out:
            write_examples(out / f"{name}.json", part, known)
    print_table(list(rows[0]), rows)
    log.info(f"Wrote train.json, dev.json and test.json in {out}" if out else "--out FOLDER writes them.")


@command.command()
@_ontology
@click.option("--model", required=True, metavar="NAME", help="A name or a folder for the model.")
@click.option("--examples", multiple=True, type=_FILE, help="HOIP JSON, PubTator or BioC. May be repeated.")
@click.option("--method", type=click.Choice(list(METHODS)), default="default")
@click.option("--identifier", type=click.Choice(list(IDENTIFIERS)), help="Another first stage than the method's.")
@click.option("--irrelevant", metavar="CORPUS", help="More text in which the model should find nothing.")
@click.option("--encoder", metavar="NAME", help="A Hugging Face name or folder. Default: the method's own.")
@click.option("--epochs", type=_COUNT, help="BERT methods: passes over the examples.")
@click.option("--negatives", type=click.IntRange(0), help="BERT methods: wrong concepts to sample.")
@click.option(
    "--mentions",
    type=click.Choice(["none", "first", "all"]),
    default="none",
    help="How much of the marked mentions the relation stage may read, when it is given gold concepts.",
)
@click.option("--seed", default=0)
@_shared_options
def train(**given: Any) -> None:
    """Learn from example files or, with none, from the ontology's cited passages and the reviewed claims."""
    options = _options(given)
    log.info("Wrote the model to %s", concepts.train(open_graph(), options=options, **given))


@command.command()
@_ontology
@click.option("--model", required=True, metavar="NAME", help="A model's name or folder.")
@click.option("--examples", required=True, multiple=True, type=_FILE, help="HOIP JSON, PubTator or BioC.")
@_shared_options
def score(**given: Any) -> None:
    """Score a model on example files: each stage alone, the pipeline, and its upper bound."""
    options = _options(given)
    scores = concepts.score(open_graph(), options=options, **given)
    print_table(["stage", "precision", "recall", "f1"], ({"stage": name, **s._asdict()} for name, s in scores.items()))


@command.command()
@click.option("--corpus", required=True, metavar="NAME", help="The corpus to read.")
@_ontology
@click.option("--model", metavar="NAME", help="A model's name or folder. With none, concepts are found by name.")
@click.option("--method", type=click.Choice(list(METHODS)), help="Refuse a model of any other method.")
@_shared_options
@output_options
def extract(out: Path | None, everything: bool, **given: Any) -> None:
    """Find the concepts that each document speaks of, and propose edges between them."""
    graph, options = open_graph(), _options(given)
    run = concepts.extract(graph, options=options, **given)
    rows = list(concepts.results(graph, run, everything, whole_corpus=bool(out)))
    if not rows:
        log.info("None of the concepts was found%s.", " in the new documents" if run.job.adds and not out else "")
    if not out:
        # The screen shows only a few rows, and the new edges are what a curator looks for.
        rows.sort(key=lambda row: (not row["relation"], row["novelty"] != "lacking"))
    finish(graph, run, out, everything, rows=iter(rows))
    if kinds := Counter({row["id"]: row["novelty"] for row in rows if row["id"]}.values()):
        counts = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("lacking", "contradicted", "implied", "stated"))
        log.info("The edges against the ontology: %s.", counts)
