"""The queue as a sheet to fill in, and the filled-in sheet as rulings."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from kg.errors import KgError
from kg.language.names import fold
from kg.language.sentences import whole_sentences
from kg.readers import tables
from kg.review import edits
from kg.review.cards import edge_facts
from kg.review.claims import find_claims, plain_id, sheet_id, unknown_id
from kg.review.entries import Entry
from kg.store import Graph
from kg.store.database import Row
from kg.store.decisions import Ruling

_CORRECTIONS = ("new_head", "new_relation", "new_tail", "new_grade")
COLUMNS = (
    *("verdict", "why", "head", "relation", "tail", "score", "grade", "novelty", "words", "document"),
    *(*_CORRECTIONS, "who", "decided", "passage", "id"),
)
_VERDICTS = {
    "accept": ("accept", "accepted", "a", "yes", "y", "ok", "○", "〇", "◯", "採用", "承認"),
    "reject": ("reject", "rejected", "r", "no", "n", "ng", "×", "✕", "却下", "不採用"),
    "reset": ("reset", "取消"),
    "reverse": ("reverse", "逆"),
}
_LONGEST_WORDS = 2_000


def sheet_rows(graph: Graph, entries: Sequence[Entry], run: str | None = None) -> Iterator[Row]:
    """The verdict is left empty, so that a sheet that comes back late changes only what was written in it."""
    ids = [entry.id for entry in entries]
    decided = find_claims(graph, (entry.id for entry in entries if entry.verdict))
    evidence = graph.read("read/review/evidence", ids=ids, limit=1)
    best = {row["id"]: row["passages"][0] for row in evidence if row["passages"]}
    pairs = [entry for entry in entries if entry.kind == "pair"]
    wanted = {one["id"] for one in best.values()}.union(*((pair.head, pair.tail) for pair in pairs))
    passages = {row["id"]: row for row in graph.read("read/review/passages", ids=list(wanted))}
    facts = edge_facts(graph, pairs, decided) if pairs else ()
    grades = {pair.id: properties.get("grade") for pair, (properties, _) in zip(pairs, facts, strict=True)}
    for entry in entries:
        score = entry.score_in(run)
        row: Row = {"id": sheet_id(entry.id), "head": entry.head_name, "relation": entry.type, "tail": entry.tail_name}
        row |= {"score": score and round(score, 4), "novelty": entry.novelty, "grade": grades.get(entry.id)}
        row["decided"] = _decided(decided.get(entry.id, {}))
        if entry.kind == "pair":
            articles = [passages[end] for end in (entry.head, entry.tail) if end in passages]
            row["words"] = "\n\n".join(article["text"][:_LONGEST_WORDS] for article in articles)
            row["document"] = [article["document"] for article in articles]
        elif entry.id in best:
            passage = passages[best[entry.id]["id"]]
            row |= {"words": _sentence(passage, *best[entry.id]["spans"][0]), "document": passage["document"]}
            row["passage"] = passage["id"]
        elif quotes := decided.get(entry.id, {}).get("quotes"):
            row["words"] = quotes[0][:_LONGEST_WORDS]
        yield row


def _sentence(passage: Row, start: int, end: int) -> str:
    first, last = whole_sentences(passage["sentences"], start, end)
    return str(passage["text"][max(first, start - _LONGEST_WORDS // 4) : last][:_LONGEST_WORDS])


def _decided(claim: Row) -> str:
    if not claim.get("verdict"):
        return ""
    return f"{claim['verdict']} by {claim['who']} at {claim['when']}{': ' + claim['why'] if 'why' in claim else ''}"


def read_sheet(graph: Graph, path: Path | str, who: str) -> list[Ruling]:
    """What the sheet would change. If any row is bad, it names those rows instead."""
    rows = tables.read_table(path, ("id", "verdict"), [name for name in COLUMNS if name not in ("id", "verdict")])
    # A row with no id is an addition, and one with no verdict and no correction has not been looked at.
    rows = [row for row in rows if any(row[name] for name in ("verdict", *_CORRECTIONS)) or _is_addition(row)]
    claims = find_claims(graph, (plain_id(row["id"]) for row in rows))
    read: list[tuple[tables.Row, Ruling]] = []
    problems: dict[int, str] = {}
    for row in rows:
        try:
            ruling = _ruling(graph, row, claims) if row["id"] else _addition(graph, row)
            read.append((row, replace(ruling, who=row["who"] or who, why=row["why"] or None)))
        except KgError as error:
            problems[row.line] = str(error)
    claims |= find_claims(graph, {ruling.id for _, ruling in read} - claims.keys())
    changes = [(row, ruling) for row, ruling in read if not _stands(ruling, claims)]
    problems |= dict(_contradictions(read)) | dict(_overtaken(changes, claims))
    if problems:
        first, *others = sorted(problems)
        more = f" Also bad: line {', '.join(map(str, others[:10]))}{', ...' * (len(others) > 10)}." if others else ""
        raise KgError(f"{path}, line {first}: {problems[first]}\nNothing was decided.{more}")
    return [ruling for _, ruling in changes]


def _is_addition(row: tables.Row) -> bool:
    return not row["id"] and bool(row["relation"] and row["tail"])


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).casefold()


def _verdict(row: tables.Row) -> str:
    """A row with only a correction accepts the corrected claim."""
    typed = _plain(row["verdict"]) or "accept"
    for verdict, spellings in _VERDICTS.items():
        if typed in spellings:
            return verdict
    raise KgError(f"{row['verdict'][:40]!r} is not a verdict. Write {', '.join(_VERDICTS)}, or leave it empty.")


def _grade(cell: str) -> int | None:
    for grade, name in edits.GRADES.items():
        if _plain(cell) in (str(grade), f"{grade}.0", name):
            return grade
    if cell:
        raise KgError(f"{cell[:40]!r} is not a grade. Write 0, 1, 2 or 3.")
    return None


def _ruling(graph: Graph, row: tables.Row, claims: dict[str, Row]) -> Ruling:
    if (claim := claims.get(plain_id(row["id"]))) is None:
        raise unknown_id(row["id"])
    shown = {
        "head": claim.get("head_name", claim.get("name")),
        "relation": claim.get("type"),
        "tail": claim.get("tail_name"),
    }
    for column, name in shown.items():
        if row[column] and fold(row[column]) != fold(name or ""):
            raise KgError(
                f"the {column} is {row[column][:60]!r}, but this id's is {name!r}. "
                f"Write a correction under new_{column}; otherwise restore or empty the cell."
            )
    verdict, grade = _verdict(row), _grade(row["new_grade"])
    head, type, tail = (row[name] or None for name in _CORRECTIONS[:3])
    if verdict == "reverse" or head or type or tail or grade is not None:
        if verdict == "reset" or (verdict == "reject" and grade not in (None, 0)):
            raise KgError(f"it says {verdict} and has a correction too. Empty one of the two.")
        return edits.correction(
            graph, claim, reverse=verdict == "reverse", type=type, head=head, tail=tail, grade=grade
        )
    return edits.judgement(claim, "accepted" if verdict == "accept" else "rejected" if verdict == "reject" else None)


def _addition(graph: Graph, row: tables.Row) -> Ruling:
    if _verdict(row) == "accept" and row["head"] and not any(row[name] for name in _CORRECTIONS[:3]):
        if row["relation"] and row["tail"]:
            grade = _grade(row["new_grade"] or row["grade"])
            evidence = {"passage": row["passage"], "words": row["words"]}
            return edits.added_claim(graph, row["head"], row["relation"], row["tail"], grade=grade, **evidence)
        if row["passage"] and not row["relation"] and not row["tail"]:
            return edits.added_term(graph, row["passage"], row["head"])
    raise KgError("the id is empty. A row that adds a claim has head, relation and tail; a term, head and passage.")


def _stands(ruling: Ruling, claims: dict[str, Row]) -> bool:
    """Reading a sheet twice leaves who and when as they were."""
    claim = claims.get(ruling.id, {})
    if claim.get("verdict") != ruling.verdict:
        return False
    if ruling.replaces:
        return claims[ruling.replaces].get("corrected_to") == ruling.id
    same_reason = not ruling.verdict or ruling.why in (None, claim.get("why"))
    return same_reason and json.loads(claim.get("corrections", "{}")) == (ruling.corrections or {})


def _contradictions(read: list[tuple[tables.Row, Ruling]]) -> Iterator[tuple[int, str]]:
    said: dict[str, tuple[int, object]] = {}
    for row, ruling in read:
        verdicts = {ruling.id: (ruling.verdict, ruling.corrections or None)}
        if ruling.replaces:
            verdicts[ruling.replaces] = "rejected", None
        for id, verdict in verdicts.items():
            line, earlier = said.setdefault(id, (row.line, verdict))
            if earlier != verdict:
                yield row.line, f"line {line} decides {sheet_id(id)} otherwise. Keep one of the two."


def _overtaken(changes: list[tuple[tables.Row, Ruling]], claims: dict[str, Row]) -> Iterator[tuple[int, str]]:
    """Rows that would overrule a decision which their writer cannot have seen."""
    for row, ruling in changes:
        claim, new = claims.get(ruling.replaces or ruling.id, {}), claims.get(ruling.id, {})
        if ruling.replaces and new.get("verdict") == "rejected":
            yield row.line, f"the corrected claim was {_decided(new)[:120]}. Take that back first."
        elif claim.get("verdict") and claim["who"] != ruling.who and claim["when"] not in row["decided"]:
            advice = "Empty the row's verdict, or export the sheet again to overrule that."
            yield row.line, f"this was {_decided(claim)[:120]}, which the sheet does not show. {advice}"
