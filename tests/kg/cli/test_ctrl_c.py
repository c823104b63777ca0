import subprocess
import sys

import pytest

PROGRAM = """
import atexit, signal, sys
from kg.cli.ctrl_c import run_interruptibly

def press():
    signal.raise_signal(signal.SIGINT)

def while_a_library_loads():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None

def while_an_object_is_built():
    class Half:
        def __init__(self):
            press()
            self.file = None

        def __del__(self):
            self.file

    Half()

def twice():
    try:
        press()
    finally:
        press()

def on_the_way_out():
    atexit.register(press)

def never():
    raise ValueError("a bug")

signal.signal(signal.SIGINT, signal.default_int_handler)
run_interruptibly(globals()[sys.argv[1]])
"""


def run(moment):
    return subprocess.run([sys.executable, "-c", PROGRAM, moment], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("moment", "said"),
    [
        ("press", "Aborted!"),
        ("while_a_library_loads", "Aborted!"),
        ("while_an_object_is_built", "Aborted!"),
        ("twice", ""),
        ("on_the_way_out", ""),
    ],
)
def test_ctrl_c_prints_no_traceback(moment, said):
    done = run(moment)
    assert (done.returncode != 0, done.stderr.strip()) == (True, said)


def test_a_bug_keeps_its_traceback():
    assert "ValueError: a bug" in run("never").stderr
