"""Adds one run's batches to the graph, marking all that it adds with the run's id."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from kg.errors import KgError
from kg.model import Label, Mention, checked_type
from kg.parallel import chunks
from kg.store.batch import Batch, said_twice
from kg.store.database import Database, Row, Transaction
from kg.store.edges import EdgeState, Ends, by_shape, load_edges, load_verdicts, require_ends, save_edges
from kg.store.nodes import NodeState, load_nodes, node_state, save_nodes
from kg.store.records import storable, to_json
from kg.store.support import Ledger

_MOST_ROWS = 20_000


class Writer:
    def __init__(self, database: Database, ledger: Ledger, run: str) -> None:
        self._database, self._ledger, self._run = database, ledger, run
        self._verdicts = load_verdicts(database)
        self._types: set[str] = set()
        # An edge at a concept that this run made is new unless this run gave it before: no need to look it up.
        self._new_concepts: set[str] = set()
        self._edges_at_new_concepts: set[str] = set()
        self._result_parts = 0
        self.counts: Counter[str] = Counter()
        # The documents that other runs lose once this one is done.
        self.supersedes: set[str] = set()

    def write(self, batch: Batch) -> None:
        with self._database.transaction() as transaction:
            self._register(transaction, batch)
            concepts = self._add_nodes(transaction, "Concept", batch.concepts)
            self._new_concepts.update(state.id for state in concepts if state.stored is None)
            self._add_nodes(transaction, "Term", batch.terms)
            self._add_documents(transaction, batch)
        self._add_passages(batch)
        with self._transaction() as transaction:
            self._add_edges(transaction, batch.edges)
            self._add_evidence(transaction, batch)
            self._add_mentions(transaction, batch.mentions.values())
            self._add_results(transaction, batch.results)

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        with self._database.transaction() as transaction:
            update_run(transaction, self._run, {})
            yield transaction

    def _register(self, transaction: Transaction, batch: Batch) -> None:
        """Notes on the run what a sweep would have to look for."""
        keys = self._ledger.keys[self._run]
        keys.update(*batch.concepts.values(), *batch.terms.values(), *batch.edges.values())
        for document in filter(None, batch.documents.values()):
            keys.update(document.properties, *document.passages.values())
        self._types.update(map(checked_type, {ends.type for ends in batch.edges}))
        kinds = {"Concept": batch.concepts, "Term": batch.terms, "Document": batch.documents}
        kinds |= {"Passage": batch.documents, "EVIDENCE": batch.evidence, "MENTIONS": batch.mentions}
        stored = self._ledger.runs[self._run]
        stored["kinds"] = sorted({*stored["kinds"], *(kind for kind, rows in kinds.items() if rows)})
        changes = {"keys": sorted(keys), "types": sorted(self._types), "kinds": stored["kinds"]}
        update_run(transaction, self._run, changes)

    def _add_nodes(self, transaction: Transaction, label: Label, given: Mapping[str, Row]) -> Iterable[NodeState]:
        states = load_nodes(transaction, self._ledger, label, given).values()
        for state in states:
            earlier = state.support.get(self._run)
            state.support[self._run] = said_twice(earlier, given[state.id])
            self.counts[f"{label.lower()}s"] += earlier is None
        save_nodes(transaction, self._ledger, label, states, self._verdicts)
        return states

    def _add_documents(self, transaction: Transaction, batch: Batch) -> None:
        states = load_nodes(transaction, self._ledger, "Document", batch.documents)
        repeated, changed = [], []
        for document_id, document in batch.documents.items():
            state = states[document_id]
            checksum = document.properties["checksum"] if document else None
            if any(given.get("checksum") != checksum for given in state.support.values()):
                self.supersedes.add(document_id)
            if state.support.pop(self._run, None):
                repeated.append(document_id)
                self.counts["documents"] -= 1
            if document:
                state.support[self._run] = document.properties
            if document or state.stored:
                changed.append(state)
            self.counts["documents" if document else "deletions"] += 1
        if repeated:
            self._take_back_passages(transaction, repeated)
        save_nodes(transaction, self._ledger, "Document", changed)

    def _take_back_passages(self, transaction: Transaction, documents: list[str]) -> None:
        states = [
            node_state(row["node"], self._ledger) for row in transaction.run("write/load_passages", ids=documents)
        ]
        for state in states:
            self.counts["passages"] -= state.support.pop(self._run, None) is not None
        save_nodes(transaction, self._ledger, "Passage", states)

    def _add_passages(self, batch: Batch) -> None:
        """In transactions of their own, because a book can have more passages than fit in one."""
        documents = [document for document in batch.documents.values() if document]
        for chunk in chunks((item for document in documents for item in document.passages.items()), _MOST_ROWS):
            with self._transaction() as transaction:
                states = self._add_nodes(transaction, "Passage", dict(chunk))
                if orphans := [state.id for state in states if state.stored and not state.stored.get("runs")]:
                    transaction.run("write/link_passages", ids=orphans)
        if laws := [law for law, document in batch.documents.items() if document and document.is_law]:
            self._database.change("write/label_laws", ids=laws)

    def _add_edges(self, transaction: Transaction, given: Mapping[Ends, Row]) -> None:
        states, unknown = [], []
        for ends in given:
            is_new = ends.head in self._new_concepts or ends.tail in self._new_concepts
            if is_new and ends.id not in self._edges_at_new_concepts and ends.id not in self._verdicts:
                self._edges_at_new_concepts.add(ends.id)
                states.append(EdgeState(ends))
            else:
                unknown.append(ends)
        loaded = load_edges(transaction, self._ledger, unknown).values()
        require_ends(loaded)
        states.extend(loaded)
        for state in states:
            earlier = state.support.get(self._run)
            state.support[self._run] = said_twice(earlier, given[state.ends])
            self.counts["edges"] += earlier is None
        save_edges(transaction, self._ledger, states)

    def _add_evidence(self, transaction: Transaction, batch: Batch) -> None:
        create_claims(transaction, batch.evidence)
        rows = [
            [ends.id, words.passage, storable({**words.extra, **self._span(words.start, words.end, words.score)})]
            for ends, spans in batch.evidence.items()
            for words in spans.values()
        ]
        self._link(transaction, "evidence", rows, {})

    def _add_mentions(self, transaction: Transaction, mentions: Iterable[Mention]) -> None:
        groups: dict[str, list[list[object]]] = {}
        for mention in mentions:
            properties = self._span(mention.start, mention.end, mention.score) | {"implicit": mention.implicit}
            groups.setdefault(mention.target_label, []).append([mention.passage, mention.target, properties])
        for label, rows in groups.items():
            self._link(transaction, "mentions", rows, {"label": label})

    def _span(self, start: int, end: int, score: float | None) -> Row:
        return {
            "run": self._run,
            "start": int(start),
            "end": int(end),
            "score": None if score is None else float(score),
        }

    def _link(self, transaction: Transaction, what: str, rows: Sequence[object], names: dict[str, str]) -> None:
        if rows and transaction.run(f"write/create_{what}", names=names, rows=rows)[0]["count"] < len(rows):
            raise KgError(f"The run's {what} point at a node that is not in the graph. Run the command again.")
        self.counts[what] += len(rows)

    def _add_results(self, transaction: Transaction, results: list[tuple[bool, Row]]) -> None:
        if results:
            transaction.run("write/create_results", run=self._run, part=self._result_parts, rows=to_json(results))
            self._result_parts += 1
            self.counts.update("results" if kept else "turned_away" for kept, _ in results)


def update_run(transaction: Transaction, run: str, changes: Row) -> None:
    """Also locks the run, so that a batch from a killed command cannot land behind the sweep that follows it."""
    if not transaction.run("write/update_run", id=run, changes=changes):
        raise KgError("Another command took over the graph, and this run was dropped. Run the command again.")


def create_claims(transaction: Transaction, all_ends: Iterable[Ends]) -> None:
    for names, group in by_shape(all_ends):
        transaction.run("write/create_claims", names=names, rows=[ends._asdict() for ends in group])
