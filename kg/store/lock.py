"""One writer at a time, who leaves the graph swept, or marked for the next one to sweep."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kg.errors import KgError
from kg.store.database import Database
from kg.store.sweep import sweep
from kg.store.tuning import tuned_for_bulk


class WriterLock:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self._thread_lock = threading.RLock()
        self._is_held = False
        self._is_changing = False
        self._needs_sweep = False
        # Held by a writer at work. Unlike Neo4j, the system knows at once when that writer has died.
        self._at_work = FileLock(folder / "at-work.lock", thread_local=False)

    def recover(self) -> None:
        """Sweeps up after a writer that died. One that is still at work on this machine is left to it."""
        try:
            self._at_work.acquire(timeout=0.1)
        except Timeout:
            return
        self._at_work.release()
        with self.held():
            pass

    @contextmanager
    def held(self) -> Iterator[None]:
        """Re-entrant. The outermost block cleans up."""
        with self._thread_lock:
            if self._is_held:
                yield
                return
            with self._database.writer_lock(), tuned_for_bulk():
                if self._database.change("write/set_dirty", dirty=True)[0]["was_dirty"]:
                    self._database.wait_for_stragglers()
                    self._database.change("write/delete_scratch")
                    sweep(self._database)
                self._is_held, self._needs_sweep = True, False
                try:
                    with self._at_work:
                        yield
                except BaseException:
                    # The first error is the one to report, and the next command can clean up too.
                    self._is_held = False
                    with suppress(KgError):
                        self._database.wait_for_stragglers()
                        self._clean_up()
                    raise
                self._is_held = False
                self._clean_up()

    @contextmanager
    def changing(self, *, then_sweep: bool = True) -> Iterator[None]:
        """Round one run, undo or decision, which starts from a swept graph."""
        with self.held():
            if self._is_changing:
                raise RuntimeError("A run's items cannot themselves write, undo or decide.")
            self._sweep_if_needed()
            self._is_changing, self._needs_sweep = True, then_sweep
            try:
                yield
            finally:
                self._is_changing = False
            self._sweep_if_needed()

    def _clean_up(self) -> None:
        self._database.change("write/delete_scratch")
        self._sweep_if_needed()
        self._database.change("write/set_dirty", dirty=False)

    def _sweep_if_needed(self) -> None:
        if self._needs_sweep:
            sweep(self._database)
            self._needs_sweep = False
