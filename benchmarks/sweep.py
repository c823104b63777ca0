"""Every command and its Python call, on a small input and on ten times the usual one.

python -m benchmarks.sweep [--size small|large] [COMMAND...]

A COMMAND such as "export" or "review list" picks rows, with those that they build on. The commands work on one new
graph and the Python calls on its twin, each with its own empty cache of embeddings, so neither does the other's work.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import psutil

from benchmarks.common import measure_command, megabytes, print_table, timed, watching_memory
from benchmarks.sweep_steps import SIZES, STEPS, Step, Workplace, write_inputs
from kg.errors import KgError
from kg.paths import cache_folder
from kg.server.fuseki import FusekiServer
from kg.server.neo4j import Neo4jServer

COLUMNS = ["Command", "Input", "Seconds", "CPU s", "Peak MB", "Neo4j's CPU s", "Neo4j's MB", "Python, s", "Python, +MB"]
DOWNLOADS = ("downloads", "fuseki", "models", "neo4j", "spacy")


def chosen(prefixes: Sequence[str], size: str) -> list[Step]:
    steps = [step for step in STEPS if size == "small" or step.large]
    wanted = {"db start"} | {step.name for step in steps if step.name.startswith(tuple(prefixes) or "")}
    for step in reversed(steps):
        if step.name in wanted:
            wanted.update(step.needs)
    return [step for step in steps if step.name in wanted]


def own_cache(folder: Path) -> dict[str, str]:
    """The setting for a cache that shares only the downloads."""
    folder.mkdir(parents=True)
    for name in DOWNLOADS:
        (folder / name).symlink_to(cache_folder(name), target_is_directory=True)
    return {"KG_CACHE": str(folder)}


def until_served(*words: str) -> tuple[float, int]:
    """For a command that prints an address and then serves until it is ended."""
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as command:
        if not command.stdout.readline():
            raise RuntimeError(f"{words} failed")
        measured = time.perf_counter() - start, megabytes(psutil.Process(command.pid))
        command.terminate()
    return measured


def server_use(place: Workplace) -> tuple[float, int]:
    process = Neo4jServer(place.graph_folder).process()
    return (sum(process.cpu_times()[:2]), process.memory_info().rss >> 20) if process else (0, 0)


def as_command(step: Step, place: Workplace) -> list[object]:
    words = [word.format(p=place) for word in shlex.split(step.words)]
    words = [sys.executable, "-m", "kg", "-g", str(place.graph_folder), *words]
    cpu_before, (server_before, _) = sum(os.times()[2:4]), server_use(place)
    with (place.folder / "log").open("w+", encoding="utf-8") as log:
        try:
            seconds, peak = until_served(*words) if step.serves else measure_command(*words, stderr=log)[:2]
        except RuntimeError:
            log.seek(0)
            raise RuntimeError(log.read()[-2000:]) from None
    cpu, (server_cpu, server_size) = sum(os.times()[2:4]) - cpu_before, server_use(place)
    server = [f"{server_cpu - server_before:.1f}", f"{server_size:,}"] if server_size else ["", ""]
    return [f"{seconds:.2f}", f"{cpu:.1f}", f"{peak:,}", *server]


def as_call(step: Step, place: Workplace) -> list[object]:
    if step.call is None:
        return ["", ""]
    step.words.format(p=place)  # Looks up the ids that the call needs, off the clock.
    with watching_memory(psutil.Process()) as readings:
        _, seconds = timed(step.call, place)
        readings.append(megabytes(psutil.Process()))
    return [f"{seconds:.2f}", f"{max(readings) - readings[0]:,}"]


def rows(steps: list[Step], size: str, failed: list[str]) -> Iterator[list[object]]:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="medkg-sweep-")))
        inputs = write_inputs(scratch, size)
        sides = []
        for measure in (as_command, as_call):
            place = Workplace(scratch / measure.__name__, inputs)
            sides.append((measure, place, own_cache(place.folder / "cache")))
            stack.callback(Neo4jServer(place.graph_folder).stop)
            stack.callback(FusekiServer(place.graph_folder).stop)
            stack.callback(place.close)
        for step in steps:
            row: list[object] = [f"`{step.name}`", step.small if size == "small" else step.large]
            try:
                for measure, place, cache in sides:
                    with patch.dict(os.environ, cache):
                        row += measure(step, place)
            except (KgError, RuntimeError) as error:
                print(f"{step.name} failed: {error}", file=sys.stderr)
                failed.append(step.name)
                row.append("failed")
            yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="*", metavar="COMMAND")
    parser.add_argument("--size", choices=SIZES)
    options = parser.parse_args()
    for prefix in options.commands:
        if not any(step.name.startswith(prefix) for step in STEPS):
            parser.error(f"no row starts with {prefix!r}")
    failed: list[str] = []
    for size in [options.size] if options.size else SIZES:
        print(f"\n### {SIZES[size]}\n")
        print_table(COLUMNS, rows(chosen(options.commands, size), size, failed))
    print(
        "\nSeconds, CPU and peak memory are the whole command's, with its workers and without Neo4j or Fuseki. Neo4j's"
        "\nmemory is what it holds afterwards. The Python calls run in one program, as in a notebook: only the first to"
        "\nneed a library or a model loads it, and +MB is how far the program grew during the call."
    )
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
