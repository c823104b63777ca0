"""The one sweep: drops what no finished run supports. It can be cut off anywhere and run again."""

from collections.abc import Collection

from kg.model import LABELS, Label
from kg.parallel import chunks
from kg.store.database import Database, Row, Transaction
from kg.store.edges import Ends, load_edges, load_verdicts, save_edges
from kg.store.nodes import ORPHAN_KEEPS, NodeState, load_nodes, node_state, save_nodes
from kg.store.runs import load_ledger
from kg.store.support import USER, Ledger, without

_STEP = 5_000
_DOCUMENTS_STEP = 500


def sweep(database: Database) -> None:
    """Call with the writer lock held, and with no run being written."""
    database.change("write/drop_unfinished_runs")
    ledger = load_ledger(database)
    for run in ledger.runs.values():
        if "supersedes" in run:
            _supersede(database, ledger, run["id"], run["supersedes"])
    dropped = [run for run in ledger.runs.values() if run["state"] != "done"]
    if dropped:
        _withdraw(database, ledger, dropped)
        database.change("write/delete_dropped_runs")
    _settle_orphans(database, ledger)


def _supersede(database: Database, ledger: Ledger, run: str, documents: list[str]) -> None:
    """Takes the documents away from every run but this one."""
    for ids in chunks(documents, _DOCUMENTS_STEP):
        with database.transaction() as transaction:
            passages = [node_state(row["node"], ledger) for row in transaction.run("write/load_passages", ids=ids)]
            # An article keeps its id when its words change, and offsets into the old words mean nothing.
            reworded = [p.id for p in passages if len({given.get("text") for given in p.support.values()}) > 1]
            _cut_loose(transaction, ledger, "Passage", reworded, but_for=run)
            stored = [state for state in load_nodes(transaction, ledger, "Document", ids).values() if state.stored]
            losers = {other for state in stored for other in state.support} - {run, USER}
            _drop_from_nodes(transaction, ledger, "Passage", passages, losers)
            _drop_from_nodes(transaction, ledger, "Document", stored, losers)
            transaction.run("write/mark_stale", ids=list(losers))
    database.change("write/end_superseding", id=run)


def _withdraw(database: Database, ledger: Ledger, dropped: list[Row]) -> None:
    """Cypher does the many nodes and edges whose runs agree, and Python the few that need merging again."""
    runs = [run["id"] for run in dropped]
    kinds = {kind for run in dropped for kind in run["kinds"]}
    for kind in sorted(kinds & {"EVIDENCE", "MENTIONS"}):
        database.change("write/withdraw_spans", names={"type": kind}, runs=runs)
    if types := sorted({edge_type for run in dropped for edge_type in run["types"]}):
        accepted = [id for id, verdict in load_verdicts(database).items() if verdict == "accepted"]
        database.change("write/withdraw_plain_edges", names={"types": types}, runs=runs, accepted=accepted)
        for rows in chunks(database.read("write/edges_of_runs", names={"types": types}, runs=runs), _STEP):
            with database.transaction() as transaction:
                edges = load_edges(transaction, ledger, map(Ends.from_row, rows)).values()
                for edge in edges:
                    edge.support = without(edge.support, runs)
                save_edges(transaction, ledger, edges)
    blank = dict.fromkeys({key for run in runs for key in ledger.keys[run]} - ORPHAN_KEEPS - {"status"})
    for label in (label for label in LABELS if label in kinds):
        database.change("write/withdraw_plain_nodes", names={"label": label}, runs=runs, blank=blank)
        for rows in chunks(database.read("write/nodes_of_runs", names={"label": label}, runs=runs), _STEP):
            with database.transaction() as transaction:
                states = load_nodes(transaction, ledger, label, (row["id"] for row in rows))
                _drop_from_nodes(transaction, ledger, label, states.values(), runs)


def _settle_orphans(database: Database, ledger: Ledger) -> None:
    """Text goes with all that medkg has hung on it. A concept or a term stays for as long as any edge needs it."""
    for label in ("Passage", "Document"):
        for rows in chunks(database.read("write/orphans", names={"label": label}), _STEP):
            with database.transaction() as transaction:
                _cut_loose(transaction, ledger, label, [row["id"] for row in rows])
    if waiting := database.read("write/waiting_claims"):
        with database.transaction() as transaction:
            save_edges(transaction, ledger, load_edges(transaction, ledger, map(Ends.from_row, waiting)).values())
    database.change("write/unlink_orphan_passages")
    database.change("write/delete_bare_nodes")


def _cut_loose(
    transaction: Transaction, ledger: Ledger, label: Label, ids: list[str], but_for: str | None = None
) -> None:
    """Drops the mentions, evidence and edges at these nodes, and the proposals that are left with no words."""
    if not ids:
        return
    spans = transaction.run("write/delete_spans_in_passages", ids=ids, but_for=but_for or "")
    wordless = transaction.run("write/claims_without_words", rows=[row for row in spans if row["claim"]])
    attached = transaction.run("write/edges_at_nodes", names={"label": label}, ids=ids)
    states = load_edges(transaction, ledger, map(Ends.from_row, wordless + attached))
    lost = {(row["id"], run) for row in attached for run in states[row["id"]].support if run != but_for}
    for row in wordless:
        if states[row["id"]].support.get(row["run"], {}).get("status") == "proposed":
            lost.add((row["id"], row["run"]))
    for edge, run in lost:
        del states[edge].support[run]
    save_edges(transaction, ledger, states.values())
    transaction.run("write/delete_evidence", rows=[list(pair) for pair in lost])
    transaction.run("write/mark_stale", ids=list({row["run"] for row in spans} | {run for _, run in lost}))


def _drop_from_nodes(
    transaction: Transaction, ledger: Ledger, label: Label, states: Collection[NodeState], runs: Collection[str]
) -> None:
    for state in states:
        state.support = without(state.support, runs)
    save_nodes(transaction, ledger, label, states)
