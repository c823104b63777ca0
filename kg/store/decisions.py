"""Records people's verdicts on edges and terms. A verdict lives on its Claim, where no sweep touches it."""

import getpass
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from kg.errors import KgError
from kg.model import Edge, Mention, Properties, Verdict
from kg.store.database import Database, Row, Transaction
from kg.store.edges import Ends, load_edges, require_ends, save_edges
from kg.store.records import to_json
from kg.store.runs import load_ledger, now
from kg.store.writer import create_claims

_NO_DECISION = dict.fromkeys(("verdict", "who", "when", "why", "corrections", "held", "runs", "waiting"))


@dataclass(frozen=True, slots=True)
class Ruling:
    """What a person says of one target: an id, an Edge that may be new, or a Mention of a Term that may be new.

    An accepted Edge that `replaces` a claim rejects that claim, and taking back either takes back both.
    """

    target: str | Edge | Mention
    verdict: Verdict | None
    who: str | None = None
    why: str | None = None
    corrections: Properties | None = None
    replaces: str | None = None

    def __post_init__(self) -> None:
        if self.verdict not in ("accepted", "rejected", None):
            raise KgError(f"{self.verdict!r} is not a verdict. Use 'accepted', 'rejected', or None to take one back.")

    @property
    def id(self) -> str:
        if isinstance(self.target, str):
            return self.target
        return self.target.target if isinstance(self.target, Mention) else self.target.id


def decide(database: Database, given: Iterable[Ruling]) -> list[str]:
    """All or nothing, and leaves nothing for a sweep. Returns the ids of the claims whose decision it wrote."""
    ledger = load_ledger(database)
    with database.transaction() as transaction:
        rulings, links = _with_consequences(transaction, list(given))
        _add_terms(transaction, rulings.values())
        all_ends, terms = _find(transaction, rulings)
        _restore_ends(transaction, [rulings[ends.id] for ends in all_ends])
        states = load_edges(transaction, ledger, all_ends)
        require_ends(states[one.id] for one in rulings.values() if isinstance(one.target, Edge))
        create_claims(transaction, all_ends)
        if terms:
            transaction.run("write/create_term_claims", rows=[[term, rulings[term].verdict] for term in terms])
        _add_evidence(transaction, rulings.values())
        when = now()
        transaction.run("write/decide", rows=[_row(one, when) | links[one.id] for one in rulings.values()])
        for claim, state in states.items():
            state.verdict = rulings[claim].verdict
            state.corrections = dict(rulings[claim].corrections or {}) if state.verdict else {}
        save_edges(transaction, ledger, states.values())
        if gone := [one.id for one in rulings.values() if one.verdict != "accepted"]:
            transaction.run("write/tidy_claims", ids=gone)
    return list(rulings)


def _row(ruling: Ruling, when: str) -> Row:
    decision: Row = dict(_NO_DECISION)
    if ruling.verdict:
        decision |= {"verdict": ruling.verdict, "who": ruling.who or getpass.getuser(), "when": when}
        decision["why"] = ruling.why or None
        decision["corrections"] = to_json(ruling.corrections) if ruling.corrections else None
    return {"id": ruling.id, "decision": decision}


def _with_consequences(transaction: Transaction, given: list[Ruling]) -> tuple[dict[str, Ruling], dict[str, Row]]:
    """One ruling for each claim, the other halves of corrections among them, and what links those halves."""
    rulings: dict[str, Ruling] = {}
    links: dict[str, Row] = defaultdict(dict)

    def add(ruling: Ruling) -> None:
        if rulings.get(ruling.id, ruling).verdict != ruling.verdict:
            raise KgError(f"{ruling.id} is given two different verdicts, so nothing was decided.")
        rulings[ruling.id] = ruling

    for ruling in given:
        if not ruling.replaces:
            add(ruling)
    if corrections := [ruling for ruling in given if ruling.replaces]:
        stored = {row["id"]: row for row in transaction.run("write/find_claims", ids=[one.id for one in corrections])}
        for ruling in corrections:
            old, earlier = str(ruling.replaces), stored.get(ruling.id, {})
            add(replace(ruling, target=old, verdict="rejected", corrections=None))
            links[old]["corrected_to"] = ruling.id
            if ruling.id in rulings:
                add(ruling)
            elif earlier.get("verdict") == "rejected":
                raise KgError(
                    f"{earlier['name']} ({ruling.id}) was rejected by {earlier['who']}. Take that back first."
                )
            elif not earlier.get("verdict"):
                add(ruling)
                links[ruling.id]["by_correction"] = True
    if taken_back := {one.id for one in rulings.values() if not one.verdict}:
        pairs = {row["old"]: row["new"] for row in transaction.run("write/find_corrections")}
        for claim in sorted(_other_halves(taken_back, pairs) - rulings.keys()):
            add(Ruling(claim, None))
    return rulings, links


def _other_halves(taken_back: set[str], corrected_to: dict[str, str]) -> set[str]:
    """A correction goes with the claims that it replaced, and once they have all gone it goes too."""
    gone = set(taken_back)
    while True:
        needed = {new for old, new in corrected_to.items() if old not in gone}
        more = {old for old, new in corrected_to.items() if new in gone} | (set(corrected_to.values()) - needed)
        if more <= gone:
            return gone
        gone |= more


def _find(transaction: Transaction, rulings: dict[str, Ruling]) -> tuple[list[Ends], list[str]]:
    """The edges and the terms that are ruled on."""
    known = {one.id: Ends.of(one.target) for one in rulings.values() if isinstance(one.target, Edge)}
    terms = []
    for row in transaction.run("write/find_claims", ids=[claim for claim in rulings if claim not in known]):
        if row["type"]:
            known[row["id"]] = Ends.from_row(row)
        else:
            terms.append(row["id"])
    if missing := rulings.keys() - known.keys() - set(terms):
        known |= {row["id"]: Ends.from_row(row) for row in transaction.run("read/edges_by_id", ids=list(missing))}
    if unknown := sorted(missing - known.keys()):
        raise KgError(
            f"No edge, claim or term has the id {', '.join(unknown[:5])}, so nothing was decided. "
            "`kg review list` gives ids."
        )
    return list(known.values()), terms


def _restore_ends(transaction: Transaction, rulings: list[Ruling]) -> None:
    """Nothing kept the ends of a rejected claim in the graph."""
    if rows := [[one.id, bool(one.verdict)] for one in rulings if one.verdict != "rejected"]:
        for label in ("Concept", "Term"):
            transaction.run("write/restore_ends", names={"label": label}, label=label, rows=rows)


def _add_terms(transaction: Transaction, rulings: Collection[Ruling]) -> None:
    mentions = [one.target for one in rulings if isinstance(one.target, Mention)]
    _attach(transaction, "add_terms", [[m.target, m.passage, m.start, m.end] for m in mentions])


def _add_evidence(transaction: Transaction, rulings: Collection[Ruling]) -> None:
    edges = [one.target for one in rulings if one.verdict and isinstance(one.target, Edge)]
    _attach(transaction, "add_evidence", [[e.id, w.passage, w.start, w.end] for e in edges for w in e.evidence])


def _attach(transaction: Transaction, statement: str, rows: list[list[object]]) -> None:
    if rows and transaction.run(f"write/{statement}", rows=rows)[0]["count"] < len(rows):
        raise KgError("The words given as evidence are in no passage of the graph, so nothing was decided.")
