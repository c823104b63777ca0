"""Kills the command or the server at random moments of each kind of write, and looks at what is left.

python -m benchmarks.faults [--rounds 50] [--write NAME]... [--small-disk FOLDER]
"""

import argparse
import json
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import cycle, islice, product, tee
from pathlib import Path

import kg
from benchmarks.common import empty, print_table, timed
from extractors import relations
from kg.backups import back_up
from kg.ingest import ingest
from kg.model import digest
from kg.server.neo4j import Neo4jServer
from kg.store import Graph
from ontologies import import_ontology

WRITES = ("ingest", "import", "extract", "decide", "undo", "restore")
# A restore stops the server, so there the victim is the Neo4j tool that loads the backup.
KILLS = ("kill the command", "kill the server")
_CHANGES_BY_ITSELF = ("started", "seconds", "when", "versions")


@dataclass
class Scene:
    """A graph with a corpus, an ontology and an extraction, and the files for a second version of each."""

    graph_folder: Path
    files: Path
    size: int

    def __post_init__(self) -> None:
        for version in (1, 2):
            numbers = range(version, self.size + version)
            texts = (f"The part{n} lies within the part{n // 3}." + " It is new." * (n % version) for n in numbers)
            records = (json.dumps({"id": n, "text": text}) for n, text in zip(numbers, texts, strict=True))
            (self.files / f"corpus{version}.jsonl").write_text("\n".join(records), encoding="utf-8")
            classes = (f"[Term]\nid: X:{n}\nname: part{n}\nis_a: X:{n // (version + 3)}\n" for n in numbers)
            (self.files / f"parts{version}.obo").write_text("ontology: x\n\n" + "\n".join(classes), encoding="utf-8")
            seeds = (f"part{n}\tPART_OF\tpart{n // 3}\n" for n in range(6, self.size, 2 + version))
            (self.files / f"seeds{version}.tsv").write_text("head\trelation\ttail\n" + "".join(seeds), encoding="utf-8")

    def set_up(self, graph: Graph) -> None:
        empty(graph)
        ingest(graph, [self.files / "corpus1.jsonl"], corpus="c")
        import_ontology(graph, [self.files / "parts1.obo"], name="x")
        relations.extract(graph, corpus="c", ontology="x", seeds=self.files / "seeds1.tsv", method="baseline")
        self.proposals = [edge.id for edge in graph.edges(types=["PART_OF"])][:500]

    def save_backup(self) -> None:
        """Of a graph that differs from the one that `set_up` gives."""
        with kg.open(self.graph_folder) as graph:
            self.set_up(graph)
            graph.decide(self.proposals, "accepted")
        back_up(self.graph_folder, self.files / "backup.zip")

    def start(self, write: str) -> subprocess.Popen[str]:
        seeds = self.files / "seeds2.tsv"
        words = {
            "ingest": ["ingest", self.files / "corpus2.jsonl", "--corpus", "c"],
            "import": ["ontology", "import", self.files / "parts2.obo", "--name", "x"],
            "extract": ["relations", "extract", "--corpus=c", "--ontology=x", "--seeds", seeds, "--method=baseline"],
            "decide": ["review", "reject", *self.proposals],
            "undo": ["undo", "ingest"],
            "restore": ["db", "restore", self.files / "backup.zip", "--replace"],
        }[write]
        return self.kg(*words)

    def kg(self, *words: str | Path) -> subprocess.Popen[str]:
        command = [sys.executable, "-m", "kg", "-g", self.graph_folder, *words]
        # A job in the background ignores Ctrl-C, and so would the command.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, encoding="utf-8")

    def state(self) -> str:
        """What the next command finds."""
        with kg.open(self.graph_folder) as graph:
            return snapshot(graph)


def snapshot(graph: Graph) -> str:
    """A digest of every node and edge."""
    rows = graph.query("MATCH (n:!Medkg) RETURN n, [(n)-[r]->(t) | [r, t.id]] AS edges")
    lines = []
    for row in rows:
        node = {key: value for key, value in row["n"].items() if key not in _CHANGES_BY_ITSELF}
        lines.append(json.dumps([node, sorted(json.dumps(e, sort_keys=True) for e in row["edges"])], sort_keys=True))
    return digest(*sorted(lines))


def _is_writing(graph: Graph, write: str) -> bool:
    if write == "restore":
        return (Neo4jServer(graph.folder).home / "workshop").exists()
    return bool(graph.read("schema/version")[0]["dirty"])


def _start_writing(scene: Scene, graph: Graph, write: str) -> subprocess.Popen[str]:
    command = scene.start(write)
    while command.poll() is None and not _is_writing(graph, write):
        time.sleep(0.005)
    return command


def _strike(fault: str, command: subprocess.Popen[str], graph_folder: Path) -> bool:
    """Returns whether the victim was there."""
    if fault == "Ctrl-C":
        command.send_signal(signal.SIGINT)
    elif fault == "kill the command":
        command.kill()
    elif server := Neo4jServer(graph_folder).process():
        server.kill()
    else:
        return False
    return True


def trial(scene: Scene, write: str, faults: Sequence[str], chance: random.Random) -> Counter[tuple[str, str]]:
    """How often each fault left the graph "as before", "as after" or "BROKEN"."""
    if write == "restore":
        scene.save_backup()
    with kg.open(scene.graph_folder) as graph:
        scene.set_up(graph)
        before = snapshot(graph)
        command = _start_writing(scene, graph, write)
        notes, seconds = timed(lambda: command.communicate()[1])
    now = after = scene.state()
    assert command.returncode == 0 and after != before, notes
    outcomes: Counter[tuple[str, str]] = Counter()
    waiting = list(faults)
    while waiting:
        with kg.open(scene.graph_folder) as graph:
            if now != before:
                scene.set_up(graph)
            command = _start_writing(scene, graph, write)
            time.sleep(chance.uniform(0, seconds))
            struck = _is_writing(graph, write) and _strike(waiting[-1], command, scene.graph_folder)
        notes = command.communicate()[1]
        if not struck:
            # A warm server is quicker. Only a fault in the middle of the write counts.
            now, seconds = after, seconds * 0.6
            continue
        now = scene.state()
        # Otherwise it would pass for the next restore's.
        shutil.rmtree(Neo4jServer(scene.graph_folder).home / "workshop", ignore_errors=True)
        outcome = {before: "as before", after: "as after"}.get(now, "BROKEN")
        if "Traceback" in notes:
            print(notes, file=sys.stderr)
            outcome += ", with a TRACEBACK"
        outcomes[waiting.pop(), outcome] += 1
    return outcomes


def strike_each_write(scene: Scene, writes: Sequence[str], rounds: int) -> Iterator[list[str | int]]:
    """`rounds` kills, shared out among the writes and the two victims, and a Ctrl-C for every four."""
    kills = list(islice(cycle(product(writes, KILLS)), rounds))
    chance = random.Random(0)
    for write in writes:
        faults = [fault for struck, fault in kills if struck == write]
        outcomes = trial(scene, write, faults + ["Ctrl-C"] * max(1, len(faults) // 4), chance)
        yield from ([write, *key, count] for key, count in sorted(outcomes.items()))


def fill_the_disk(scene: Scene, writes: Sequence[str]) -> Iterator[list[str | int]]:
    """Each write and each kind of file, with no room and with too little. The graph must be on a disk of its own."""
    scene.save_backup()
    disk = scene.graph_folder.parent
    files = {
        "out.tsv": ["runs", "relations", "--all", "--out"],
        "out.xlsx": ["runs", "relations", "--all", "--out"],
        "out.ttl": ["export", "rdf", "--out"],
        "out.zip": ["db", "backup"],
    }
    for name, room in product([*writes, *files], (0, 8_192)):
        with kg.open(scene.graph_folder) as graph:
            scene.set_up(graph)
            before = snapshot(graph)
        earlier = disk / (name if name in files else "earlier")
        earlier.write_text("earlier", encoding="utf-8")
        with _filled(disk, room):
            command = scene.kg(*files[name], earlier) if name in files else scene.start(name)
            notes = command.communicate()[1]
        now, outcome = scene.state(), "as before"
        if now != before:
            # The one step that decides may have fitted. Then the graph is what the write gives when it has room.
            with kg.open(scene.graph_folder) as graph:
                scene.set_up(graph)
            if name not in files:
                scene.start(name).communicate()
            outcome = "as after" if now == scene.state() else "BROKEN"
        elif earlier.read_bytes() != b"earlier":
            outcome = "BROKEN" if command.returncode else "as after"
        if "Traceback" in notes:
            outcome += ", with a TRACEBACK"
        yield [name, room, outcome, " ".join(notes.splitlines()[-2:])]
        earlier.unlink()


@contextmanager
def _filled(disk: Path, room: int) -> Iterator[None]:
    ballast = disk / "ballast"
    with suppress(OSError):
        ballast.write_bytes(bytes(shutil.disk_usage(disk).free - room))
    try:
        yield
    finally:
        ballast.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50, help="How many kills.")
    parser.add_argument("--write", action="append", choices=WRITES, help="Only this kind of write.")
    parser.add_argument("--small-disk", type=Path, help="An empty folder on a disk of 200 MB or so, to fill up.")
    options = parser.parse_args()
    writes = options.write or WRITES
    with tempfile.TemporaryDirectory() as scratch:
        scene = Scene((options.small_disk or Path(scratch)) / "graph", Path(scratch), size=600)
        try:
            if options.small_disk:
                columns, rows = ["Write", "Bytes free", "It was", "The command said"], fill_the_disk(scene, writes)
            else:
                columns = ["Write", "Fault", "The graph was", "Times"]
                rows = strike_each_write(scene, writes, options.rounds)
            rows, shown = tee(rows)
            print_table(columns, shown)
        finally:
            Neo4jServer(scene.graph_folder).stop()
    sys.exit(any(row[2] not in ("as before", "as after") for row in rows))


if __name__ == "__main__":
    main()
