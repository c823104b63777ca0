"""Everything there is to review, held in memory so that filtering it takes no query."""

import threading
import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from math import inf

from kg.errors import KgError
from kg.model import Verdict, type_name
from kg.novelty import Novelty
from kg.review.entries import Entry, decided_entry, proposals
from kg.store import Graph
from kg.store.database import Row

KINDS = ("claim", "term", "pair")
STATUSES = ("open", "accepted", "rejected", "all")
NOVELTIES = ("lacking", "contradicted", "implied", "stated")


@dataclass(frozen=True, slots=True, kw_only=True)
class Filter:
    """What is None lets everything through. `text` is part of a name, or a whole id."""

    status: str = "open"
    run: str | None = None
    kind: str | None = None
    type: str | None = None
    novelty: str | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        for value, allowed in ((self.status, STATUSES), (self.kind, KINDS), (self.novelty, NOVELTIES)):
            if value and value not in allowed:
                raise KgError(f"{value!r} is not one of {', '.join(allowed)}.")


class Queue:
    """Best first, with what is known or stated already at the end. It follows the graph, whoever changes that."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lock = threading.RLock()
        self._stamp: Row = {"runs": None, "decisions": None}
        self._entries: dict[str, Entry] = {}
        self._decided: set[str] = set()
        self._ranked: dict[str | None, list[Entry]] = {}
        self._novelty: Novelty

    def select(self, wanted: Filter, after: str | None = None) -> Iterator[Entry]:
        """The entries that pass, from behind the entry `after`. Novelty is worked out only as far as they are read."""
        with self._lock:
            self.refresh()
            run = self._graph.run(wanted.run).id if wanted.run else None
            rank, ranked, last = _rank(run), self._in_order(run), self._entries.get(after or "")
            found: Iterable[Entry] = ranked[bisect_right(ranked, rank(last), key=rank) if last else 0 :]
            if wanted.status != "all":
                verdict = None if wanted.status == "open" else wanted.status
                found = [entry for entry in found if entry.verdict == verdict]
        if wanted.kind:
            found = (entry for entry in found if entry.kind == wanted.kind)
        if wanted.type:
            type = type_name(wanted.type)
            found = (entry for entry in found if entry.type == type)
        if text := (wanted.text or "").strip().casefold():
            found = (e for e in found if text in f"{e.head_name}\n{e.tail_name}".casefold() or text == e.id)
        if wanted.novelty:
            found = (entry for entry in self.assess(found) if entry.novelty == wanted.novelty)
        return iter(found)

    def entry(self, id: str) -> Entry:
        with self._lock:
            if id not in self._entries or self._read_stamp()["runs"] != self._stamp["runs"]:
                self.refresh()
            if id not in self._entries:
                raise KgError(f"{id:.80} is not in the queue: no run proposes it, and nobody has decided on it.")
            entry = self._entries[id]
        return next(self.assess([entry]))

    def assess(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Fills in their novelty, which takes too long to work out for all when the queue opens."""
        for place, entry in enumerate(entries):
            if entry.novelty is None and entry.kind == "claim":
                entry.novelty = self._novelty.of(entry.head, entry.type, entry.tail)
                # Lets other threads in, which would otherwise wait their turn after each of their queries.
                if place % 32 == 0:
                    time.sleep(0)
            elif entry.kind == "term":
                entry.novelty = "stated" if entry.known else "lacking"
            yield entry

    def verdicts(self, ids: Collection[str]) -> dict[str, Verdict | None]:
        with self._lock:
            return {id: self._entries[id].verdict if id in self._entries else None for id in ids}

    def overview(self) -> Row:
        """The runs and the types that there are to filter by."""
        with self._lock:
            self.refresh()
            runs = Counter(run for entry in self._entries.values() for run in entry.runs)
            proposers = (run for run in self._stamp["runs"] if run["command"] != "ontology import")
            return {
                "runs": [run for run in proposers if run["id"] in runs],
                "types": sorted({entry.type for entry in self._entries.values()} - {""}),
                "all_types": sorted({type for run in self._stamp["runs"] for type in run["types"]}),
            }

    def note(self, decided: Collection[str]) -> None:
        """Hearing which claims the latest decision changed spares it reading all the others again."""
        if self._stamp["runs"] is not None:
            self.refresh(decided)

    def refresh(self, decided: Collection[str] = ()) -> None:
        with self._lock:
            stamp = self._read_stamp()
            if stamp["runs"] != self._stamp["runs"]:
                self._decided, self._ranked, self._novelty = set(), {}, Novelty(self._graph)
                self._entries = {entry.id: self._mark_stated(entry) for entry in proposals(self._graph, stamp["runs"])}
                self._read_all_verdicts()
            elif decided and stamp["decisions"] == self._stamp["decisions"] + 1:
                self._read_claims(decided)
            elif stamp["decisions"] != self._stamp["decisions"]:
                self._read_all_verdicts()
            self._stamp = stamp

    def _mark_stated(self, entry: Entry) -> Entry:
        """The order needs this much of every claim's novelty, and it takes no inference."""
        if entry.kind == "claim" and self._novelty.states(entry.head, entry.type, entry.tail):
            entry.novelty = "stated"
        return entry

    def _read_stamp(self) -> Row:
        return self._graph.read("read/review/stamp")[0]

    def _read_all_verdicts(self) -> None:
        verdicts = self._graph.verdicts()
        for id in self._decided | verdicts.keys() & self._entries.keys():
            self._set_verdict(self._entries[id], verdicts.get(id))
        self._read_claims(verdicts.keys() - self._entries.keys())

    def _read_claims(self, ids: Collection[str]) -> None:
        claims = {row["claim"]["id"]: row["claim"] for row in self._graph.read("read/review/claims", ids=list(ids))}
        for id in ids:
            claim = claims.get(id, {})
            if id not in self._entries and claim.get("verdict"):
                self._entries[id], self._ranked = self._mark_stated(decided_entry(claim)), {}
            if id in self._entries:
                self._set_verdict(self._entries[id], claim.get("verdict"))

    def _set_verdict(self, entry: Entry, verdict: Verdict | None) -> None:
        entry.verdict = verdict
        if verdict:
            self._decided.add(entry.id)
            return
        self._decided.discard(entry.id)
        # Nothing proposed it, so only the decision had put it here.
        if not entry.runs or (entry.known and entry.score is None):
            del self._entries[entry.id]
            self._ranked = {}

    def _in_order(self, run: str | None) -> list[Entry]:
        if run not in self._ranked:
            entries = self._entries.values()
            self._ranked[run] = sorted((e for e in entries if run in e.runs) if run else entries, key=_rank(run))
        return self._ranked[run]


def _rank(run: str | None) -> Callable[[Entry], tuple[bool, float, str]]:
    def rank(entry: Entry) -> tuple[bool, float, str]:
        score = entry.score_in(run)
        return entry.known or entry.novelty == "stated", inf if score is None else -score, entry.id

    return rank
