"""What the benchmarks share: the data, an empty graph, a clock and a table."""

import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

import kg
from kg.store import Graph

T = TypeVar("T")
DATA = Path(os.environ.get("KG_DATA", "data"))
GRAPH = os.environ.get("KG_TEST_GRAPH", "benchmarks")


@contextmanager
def fresh_graph() -> Iterator[Graph]:
    """An empty graph: KG_TEST_GRAPH, or the one named "benchmarks". Its server stays up, warm for the next one."""
    with kg.open(GRAPH) as graph:
        empty(graph)
        yield graph


def empty(graph: Graph) -> None:
    graph.query("MATCH ()-[r]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 20000 ROWS", write=True)
    graph.query("MATCH (n:!Medkg) CALL (n) { DELETE n } IN TRANSACTIONS OF 20000 ROWS", write=True)
    shutil.rmtree(graph.folder / "models", ignore_errors=True)


def timed(function: Callable[..., T], *arguments: Any, **options: Any) -> tuple[T, float]:
    """The function's result, and the seconds that it took."""
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def megabytes(process: psutil.Process) -> int:
    """What the process holds now, with its workers but not the servers."""
    total = 0
    with suppress(psutil.Error):
        for one in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                total += one.memory_info().rss if one.name() != "java" else 0
    return total >> 20


@contextmanager
def watching_memory(process: psutil.Process) -> Iterator[list[int]]:
    """The process's megabytes, every 50 ms at first and every 250 ms later on."""
    readings, done = [megabytes(process)], threading.Event()

    def watch() -> None:
        while not done.wait(0.05 if len(readings) < 40 else 0.25):
            readings.append(megabytes(process))

    threading.Thread(target=watch).start()
    try:
        yield readings
    finally:
        done.set()


def measure_command(*words: str | Path, **options: Any) -> tuple[float, int, str]:
    """A command's seconds, its peak megabytes with its workers but not the servers, and its standard output."""
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+", encoding="utf-8") as output:
        command = subprocess.Popen(list(map(str, words)), stdout=output, **options)
        with watching_memory(psutil.Process(command.pid)) as readings:
            command.wait()
        seconds = time.perf_counter() - start
        if command.returncode:
            raise RuntimeError(f"{words} failed")
        output.seek(0)
        return seconds, max(readings), output.read()


def print_table(columns: Sequence[str], rows: Iterable[Sequence[Any] | Mapping[str, Any]]) -> None:
    """A Markdown table, as the docs have them."""
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)
    for row in rows:
        values = [row.get(column, "") for column in columns] if isinstance(row, Mapping) else row
        cells = (f"{value:.3f}" if isinstance(value, float) else str(value) for value in values)
        print(f"| {' | '.join(cells)} |", flush=True)
