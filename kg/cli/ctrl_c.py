"""Ctrl-C without a traceback, wherever it lands."""

import signal
import sys
from collections.abc import Callable
from typing import NoReturn


def run_interruptibly(program: Callable[[], object]) -> None:
    """The first Ctrl-C lets the program tidy up. A second ends it at once, which a graph survives too."""
    # A job in the background is meant to ignore it.
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        program()
        return
    pressed = False

    def interrupt(*_: object) -> NoReturn:
        nonlocal pressed
        pressed = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        # Objects that were caught half built fail again when they are freed.
        sys.unraisablehook = lambda _: None
        raise KeyboardInterrupt

    try:
        try:
            signal.signal(signal.SIGINT, interrupt)
            program()
        finally:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
    except SystemExit:
        raise
    except BaseException:
        # A library that is interrupted while it loads, or between two steps, raises errors of its own.
        if not pressed:
            raise
        sys.exit("\nAborted!")
