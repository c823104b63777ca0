import os
import random
import signal
import subprocess
import sys
import threading

import pytest

from benchmarks.faults import WRITES, Scene, trial
from kg.model import Job, Result


# A restore restarts the server each time, which the tests of backups do on one of their own.
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("write", [write for write in WRITES if write != "restore"])
def test_a_killed_or_interrupted_command_leaves_the_graph_as_before_or_as_after_and_no_traceback(
    graph, tmp_path, write
):
    outcomes = trial(Scene(graph.folder, tmp_path, size=120), write, ["kill the command", "Ctrl-C"], random.Random(0))
    assert {outcome for _, outcome in outcomes} <= {"as before", "as after"}


@pytest.mark.skipif(os.name != "posix", reason="limits the size of the command's files")
@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx"])
def test_a_file_that_finds_no_room_gives_one_line_and_leaves_the_earlier_one(graph, tmp_path, name):
    import resource

    rows = (Result({"term": f"term {number}"}) for number in range(5_000 if name == "out.tsv" else 5))
    run = graph.write(Job("terms extract", "paper", ("c",), columns=("term",)), rows)
    (file := tmp_path / name).write_bytes(b"earlier")
    done = subprocess.run(
        [sys.executable, "-m", "kg", "-g", graph.folder, "runs", run.id, "--out", file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000)),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr.splitlines()[-1].startswith(f"Error: {file}: cannot be written")
    assert "Traceback" not in done.stderr
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"earlier")


@pytest.mark.skipif(os.name != "posix", reason="sends itself a signal")
def test_ctrl_c_ends_a_long_query_and_leaves_the_graph_usable(graph):
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            graph.query("UNWIND range(1, 30000) AS a UNWIND range(1, 30000) AS b RETURN sum(a * b % 7)")
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert graph.query("RETURN 1 AS one").rows == [{"one": 1}]
