"""The graph as commands and Python programs see it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from kg.errors import KgError
from kg.model import Concept, Decision, Document, Edge, Item, Job, Passage, Properties, Run, Verdict, digest
from kg.paths import name_or_folder
from kg.queries import resolve_query
from kg.statements import Names
from kg.store import records
from kg.store.database import Database, Row
from kg.store.decisions import Ruling, decide
from kg.store.edges import edge_support, load_verdicts
from kg.store.lock import WriterLock
from kg.store.runs import load_ledger, write_run
from kg.store.schema import ensure_schema
from kg.store.support import Ledger


@dataclass(frozen=True, slots=True)
class Table:
    """The answer to a query. Iterating gives its rows."""

    columns: list[str]
    rows: list[Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Graph:
    """Get one from `kg.open`. `folder` holds what belongs to the graph but lies outside Neo4j, such as models."""

    def __init__(self, database: Database, folder: Path) -> None:
        self.folder = folder
        self.uri = database.uri
        self._database = database
        self._lock = WriterLock(database, folder)
        if ensure_schema(database, folder)["dirty"]:
            self._lock.recover()

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def query(self, query: str, parameters: Properties | None = None, *, write: bool = False) -> Table:
        """Runs a named query or Cypher. It cannot change the graph unless `write` is set."""
        text, values = resolve_query(query, parameters or {})
        return Table(*self._database.query(text, values, write=write))

    def read(self, statement: str, /, *, names: Names | None = None, **parameters: Any) -> list[Row]:
        """The rows of cypher/STATEMENT.cypher."""
        return self._database.read(statement, names=names, **parameters)

    def stream(self, statement: str, /, *, names: Names | None = None, **parameters: Any) -> Iterator[Row]:
        return self._database.stream(statement, names=names, **parameters)

    def change(self, statement: str, /, *, names: Names | None = None, **parameters: Any) -> list[Row]:
        """Runs a statement that works on Scratch nodes, inside `writing`. All else is written as a run."""
        return self._database.change(statement, names=names, **parameters)

    def writing(self) -> AbstractContextManager[None]:
        """Keeps every other writer out. Scratch nodes last until the outermost such block ends."""
        return self._lock.held()

    def write(self, job: Job, items: Iterable[Item], report: Properties | None = None) -> Run:
        """Stores the items as one run, whole or not at all. A node must come before whatever points at it.

        If the same job has been done already, the items are not read and that run comes back as `unchanged`.
        """
        with self._lock.changing():
            return write_run(self._database, job, items, {} if report is None else report)

    def undo(self, run: str | Run) -> Run:
        """Takes out what only this run gave."""
        with self._lock.changing():
            found = self.run(run)
            self._database.change("write/drop_runs", ids=[found.id])
        return found

    def decide(
        self,
        targets: Iterable[str | Edge],
        verdict: Verdict | None,
        *,
        who: str | None = None,
        why: str | None = None,
        corrections: Properties | None = None,
    ) -> list[str]:
        """Accepts or rejects edges and terms by id, or with None takes the decision back. An Edge may be new."""
        targets = [targets] if isinstance(targets, str) else targets
        return self.decide_each([Ruling(target, verdict, who, why, corrections) for target in targets])

    def decide_each(self, rulings: Iterable[Ruling]) -> list[str]:
        """Several decisions, each with its own verdict and reason: all of them or none."""
        with self._lock.changing(then_sweep=False):
            return decide(self._database, rulings)

    def ledger(self) -> Ledger:
        """What tells one run's word on a stored node or edge from another's."""
        return load_ledger(self._database)

    def verdicts(self) -> dict[str, Verdict]:
        """By the id of the edge or the term."""
        return load_verdicts(self._database)

    def decisions(self) -> list[Decision]:
        return [records.read_decision(row["claim"]) for row in self.stream("read/decisions")]

    def runs(self, command: str | None = None) -> list[Run]:
        """The finished runs, oldest first."""
        stored = (row["run"] for row in self.read("read/runs"))
        return [records.read_run(run) for run in stored if run["state"] == "done" and command in (None, run["command"])]

    def run(self, run: str | Run) -> Run:
        """The run with this id, or the only one whose id starts so."""
        wanted = run if isinstance(run, str) else run.id
        found = [other for other in self.runs() if wanted and other.id.startswith(wanted)]
        if len(found) != 1:
            problem = f"{len(found)} runs start with" if found else "There is no run"
            raise KgError(f"{problem} {wanted!r}. `kg runs` lists their ids.")
        return found[0]

    def results(self, run: str | Run, everything: bool = False) -> Iterator[Row]:
        """The run's table, in its own order. `everything` adds the rows that it turned away."""
        for part in self.stream("read/results", run=self.run(run).id):
            yield from (columns for kept, columns in json.loads(part["rows"]) if kept or everything)

    def documents(self, corpus: str, skip_runs: Sequence[str] = ()) -> Iterator[Document]:
        """The corpus in the order of its ids, but for the documents that any of `skip_runs` holds."""
        self._corpus(corpus)
        return map(records.read_document, self.stream("read/documents", corpus=corpus, skip_runs=list(skip_runs)))

    def passages(self, corpus: str, skip_runs: Sequence[str] = ()) -> Iterator[Passage]:
        documents = self.documents(corpus, skip_runs)
        return (passage for document in documents for passage in document.passages)

    def corpus_runs(self, corpus: str) -> list[Run]:
        """The runs that brought the corpus's documents."""
        ids = self._corpus(corpus)["runs"]
        return [run for run in self.runs() if run.id in ids]

    def corpus_hash(self, corpus: str) -> str:
        found = self._corpus(corpus)
        return digest(found["documents"], found["checksum"])

    def _corpus(self, corpus: str) -> Row:
        found = self.read("read/corpus", corpus=corpus)[0]
        if not found["documents"]:
            known = [row["corpus"] for row in self.read("read/corpora")]
            raise KgError(_no_such("corpus", corpus, known, f"kg ingest PATH --corpus {corpus}"))
        return found

    def ontologies(self) -> dict[str, Run]:
        """The run that imported each ontology, by its name, oldest first."""
        return {run.job.names[0]: run for run in self.runs("ontology import")}

    def ontology(self, name: str) -> Run:
        imports = self.ontologies()
        if name not in imports:
            raise KgError(_no_such("ontology", name, imports, f"kg ontology import SOURCE --name {name}"))
        return imports[name]

    def concepts(self, ontology: str, under: str | None = None) -> list[Concept]:
        """The ontology's concepts or, with `under`, that concept and all its kinds and parts.

        They are as the imports give them: what an extractor's term list says of the same id is left out.
        """
        run, ledger = self.ontology(ontology).id, self.ledger()
        imports = {other.id for other in self.ontologies().values()}
        if under is None:
            rows = self.stream("read/concepts", run=run)
        else:
            rows = self.stream("read/concepts_by_id", run=run, ids=self._branch(run, under))
        stored = (ledger.as_given_by(imports, row["concept"], is_concept=True) for row in rows)
        concepts = sorted(map(records.read_concept, stored), key=lambda concept: concept.id)
        if under is not None and not concepts:
            raise KgError(f"The ontology {ontology!r} has no concept with the id {under!r}. `kg search` finds ids.")
        return concepts

    def _branch(self, run: str, root: str) -> list[str]:
        # Following BROADER would give false descendants in MeSH, so its tree numbers decide.
        if rows := self.read("read/branch_by_tree_number", run=run, id=root):
            return list({row["id"] for row in rows})
        branch, newest = {root}, {root}
        while newest := {row["id"] for row in self.read("read/branch", run=run, ids=list(newest))} - branch:
            branch |= newest
        return list(branch)

    def edges(self, run: str | Run | None = None, types: Sequence[str] | None = None) -> list[Edge]:
        """The typed edges, without their evidence. With a run, the ones that it gave, as it gave them."""
        found = None if run is None else self.run(run).id
        ledger = self.ledger()
        if types is None:
            types = ledger.runs[found]["types"] if found else [row["type"] for row in self.read("read/types")]
        rows = self.stream("read/edges", names={"types": list(types)}, run=found) if types else ()
        edges = (
            records.read_edge(row, edge_support(row["edge"], ledger)[found] if found else row["edge"]) for row in rows
        )
        return sorted(edges, key=lambda edge: (edge.head, edge.type, edge.tail))

    def model_folder(self, extractor: str, name: str | Path) -> Path:
        """Where a trained model lies: a name is kept with the graph, and a path is taken as it is."""
        return name_or_folder(name, self.folder / "models" / extractor)


def _no_such(kind: str, name: str, known: Iterable[str], command: str) -> str:
    others = ", ".join(sorted(known)[:20])
    return f"This graph has no {kind} {name!r}{f' (it has: {others})' if others else ''}. Add it with: {command}"
