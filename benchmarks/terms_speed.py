"""Whole commands beside jate, and on a large corpus: python -m benchmarks.terms_speed [usual] [large]"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import GRAPH, fresh_graph, measure_command, print_table
from benchmarks.terms_data import ABSTRACTS, abstracts, add_corpus, add_mesh
from kg.language.pipelines import english_model
from kg.store import Graph

SIZES = {"usual": ABSTRACTS, "large": 33_000}
_JATE = "import sys, jate; print(len(jate.extract_corpus(sys.argv[1], model=sys.argv[2])))"


def rows(graph: Graph, name: str, folder: Path) -> Iterator[list[object]]:
    texts = abstracts(SIZES[name])
    add_corpus(graph, name, texts, folder)
    command = (sys.executable, "-m", "kg", "-g", GRAPH, "terms", "extract", "--corpus", name, "--dictionary", "mesh")

    def row(what: str, *words: str | Path) -> list[object]:
        seconds, megabytes, _ = measure_command(*words)
        return [len(texts), what, f"{seconds:.1f}", megabytes]

    with_model = (*command, "--model", name, "--out", folder / "terms.tsv")
    yield row("train, save and extract", *with_model)
    if name == "usual":
        graph.undo(graph.runs("terms extract")[-1])
        yield row("extract with the saved model", *with_model)
        (folder / "texts").mkdir()
        for key, text in texts.items():
            (folder / "texts" / f"{key}.txt").write_text(text, encoding="utf-8")
        yield row("jate, C-value", sys.executable, "-c", _JATE, folder / "texts", english_model())


if __name__ == "__main__":
    with fresh_graph() as opened, TemporaryDirectory() as scratch:
        add_mesh(opened)
        measured = (row for name in sys.argv[1:] or SIZES for row in rows(opened, name, Path(scratch)))
        print_table(("abstracts", "command", "seconds", "peak MB, with workers"), measured)
