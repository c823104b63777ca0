"""What the page, the command line and Python programs all review with."""

import getpass
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from kg.errors import KgError
from kg.export.tables import table_format, write_table
from kg.model import Span, Verdict
from kg.parallel import chunks
from kg.review import cards, edits, sheet
from kg.review.claims import find_claim, find_claims, plain_id, unknown_id
from kg.review.entries import Entry
from kg.review.queue import Filter, Queue
from kg.store import Graph
from kg.store.database import Row
from kg.store.decisions import Ruling

_BATCH = 5_000


class Review:
    """Decides in the name of `who`, or else of the login. Each decision is whole or not made at all.

    A method that decides returns the ids of the claims that it changed. The filters are those of `Filter`.
    """

    def __init__(self, graph: Graph, *, who: str | None = None, queue: Queue | None = None) -> None:
        self.graph = graph
        self.who = who or getpass.getuser()
        self._queue = queue or Queue(graph)

    def queue(self, **filters: str) -> list[Entry]:
        """What is open to review, best first."""
        return list(self._queue.assess(self._queue.select(Filter(**filters))))

    def card(self, id: str) -> Row:
        """All that the page shows of an entry."""
        return cards.card(self.graph, self._queue.entry(plain_id(id)))

    def accept(self, *ids: str, why: str | None = None) -> list[str]:
        return self._judge(ids, "accepted", why)

    def reject(self, *ids: str, why: str | None = None) -> list[str]:
        return self._judge(ids, "rejected", why)

    def reset(self, *ids: str) -> list[str]:
        """Takes decisions back, and with either half of a correction the other half too."""
        return self._judge(ids, None, None)

    def correct(
        self,
        id: str,
        *,
        reverse: bool = False,
        type: str | None = None,
        head: str | None = None,
        tail: str | None = None,
        grade: int | None = None,
        why: str | None = None,
    ) -> list[str]:
        """Rejects the claim and accepts the corrected one. A grade alone regrades a pair, and grade 0 rejects it."""
        claim = find_claim(self.graph, id)
        ruling = edits.correction(self.graph, claim, reverse=reverse, type=type, head=head, tail=tail, grade=grade)
        return self._decide([ruling], why)

    def add(
        self,
        head: str,
        type: str,
        tail: str,
        *,
        passage: str | None = None,
        words: str | Span | None = None,
        grade: int | None = None,
        why: str | None = None,
    ) -> list[str]:
        """Accepts a claim or a pair that was missed. An end is an id or a name; `words` are text or offsets."""
        ruling = edits.added_claim(self.graph, head, type, tail, passage=passage, words=words, grade=grade)
        return self._decide([ruling], why)

    def add_term(self, passage: str, words: str | Span, *, why: str | None = None) -> list[str]:
        return self._decide([edits.added_term(self.graph, passage, words)], why)

    def table(self, *, limit: int | None = None, **filters: str) -> tuple[list[Row], int]:
        """The top of the queue as the rows of a sheet, and the length of the whole queue."""
        entries = list(self._queue.select(Filter(**filters)))
        run = self.graph.run(filters["run"]).id if filters.get("run") else None
        batches = chunks(self._queue.assess(entries[:limit]), _BATCH)
        return [row for some in batches for row in sheet.sheet_rows(self.graph, some, run)], len(entries)

    def export_sheet(
        self, path: Path | str, *, limit: int | None = None, overwrite: bool = False, **filters: str
    ) -> int:
        """Writes the queue as .xlsx, .csv or .tsv, and returns the number of rows."""
        table_format(path)
        if Path(path).exists() and not overwrite:
            raise KgError(f"{path} is there already, and may hold verdicts. Choose another name, or add --force.")
        rows, _ = self.table(limit=limit, **filters)
        write_table(path, sheet.COLUMNS, rows)
        return len(rows)

    def import_sheet(self, path: Path | str, *, dry_run: bool = False) -> list[Ruling]:
        """Makes the decisions written in the sheet, and returns those that were not in the graph yet."""
        with self.graph.writing():
            rulings = sheet.read_sheet(self.graph, path, self.who)
            if rulings and not dry_run:
                self.graph.decide_each(rulings)
        return rulings

    def _judge(self, ids: Iterable[str], verdict: Verdict | None, why: str | None) -> list[str]:
        ids = [plain_id(id) for id in ids]
        claims = find_claims(self.graph, ids)
        if unknown := [id for id in ids if id not in claims]:
            raise unknown_id(unknown[0])
        return self._decide([edits.judgement(claims[id], verdict) for id in ids], why)

    def _decide(self, rulings: list[Ruling], why: str | None) -> list[str]:
        changed = self.graph.decide_each([replace(ruling, who=self.who, why=why) for ruling in rulings])
        self._queue.note(changed)
        return changed
