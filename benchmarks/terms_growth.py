"""What 1% more documents cost a saved term model: python -m benchmarks.terms_growth [ABSTRACTS]"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import GRAPH, fresh_graph, measure_command, print_table
from benchmarks.terms_data import ABSTRACTS, abstracts, add_corpus, add_mesh
from extractors.terms import extract
from kg.store import Graph

_COMMAND = ("terms", "extract", "--corpus", "growing", "--dictionary", "mesh", "--model", "growing")


def rows(graph: Graph, size: int, folder: Path) -> Iterator[list[object]]:
    """The model is trained on the usual 2,482 abstracts, whatever the size of the corpus."""
    step = size // 100
    texts = list(abstracts(size + 2 * step + 1).items())
    size = len(texts) - 2 * step - 1
    add_corpus(graph, "growing", texts[: min(size, ABSTRACTS)], folder)
    graph.undo(extract(graph, corpus="growing", dictionary="mesh", model="growing"))
    done = 0
    for what, count, options in (
        ("the whole corpus", size, ()),
        ("1% more", step, ()),
        ("1% more, and --out for the whole corpus", step, ("--out", folder / "terms.tsv")),
        ("one more", 1, ()),
    ):
        add_corpus(graph, "growing", texts[done : done + count], folder)
        done += count
        before = _children_cpu()
        seconds, megabytes, _ = measure_command(sys.executable, "-m", "kg", "-g", GRAPH, *_COMMAND, *options)
        yield [what, count, f"{seconds:.1f}", f"{_children_cpu() - before:.1f}", megabytes]


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


if __name__ == "__main__":
    with fresh_graph() as opened, TemporaryDirectory() as scratch:
        add_mesh(opened)
        measured = rows(opened, int(sys.argv[1]) if sys.argv[1:] else ABSTRACTS, Path(scratch))
        print_table(("reading", "abstracts", "seconds", "CPU seconds, less Neo4j's", "peak MB"), measured)
