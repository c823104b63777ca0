"""What a reviewer sees of one entry: its ends, its passages with the evidence marked, and the decision on it."""

import json
from collections.abc import Iterable
from dataclasses import fields

from kg.language.names import NameMatcher
from kg.review.claims import find_passage
from kg.review.entries import Entry
from kg.review.marks import Mark, pieces, window
from kg.store import Graph
from kg.store.database import Row
from kg.store.records import read_concept

_PASSAGES = 8
# Characters of context: much round the best evidence, little round the rest.
_WIDE, _NARROW = 350, 120
_LONGEST_SHOWN = 100_000
_NOT_DETAILS = {"id", "name", "runs", "sources", "status", "score", "folded", "language", "known", "grade"}


def summary(entry: Entry, run: str | None = None) -> Row:
    """The entry as a row of a list, with the score that this run gave it."""
    shown = {field.name: getattr(entry, field.name) for field in fields(entry) if field.name != "sources"}
    return shown | {"score": entry.score_in(run)}


def card(graph: Graph, entry: Entry) -> Row:
    claim: Row = next((row["claim"] for row in graph.read("read/review/claims", ids=[entry.id])), {})
    [evidence] = graph.read("read/review/evidence", ids=[entry.id], limit=_PASSAGES)
    spans = {passage["id"]: passage["spans"] for passage in evidence["passages"]}
    ends: dict[str, Row]
    if entry.kind == "term":
        found: Row = next(iter(graph.read("read/review/term", id=entry.id)), {"term": {}, "links": []})
        properties, ends, links = found["term"], {}, found["links"]
    else:
        [(properties, ends)], links = edge_facts(graph, [entry], {entry.id: claim}), []
    if entry.kind == "pair":
        passages = _articles(graph, entry, spans, properties.get("shared", []))
    else:
        passages = _passages(graph, spans, ends)
    return summary(entry) | {
        "verdict": claim.get("verdict"),
        "grade": properties.get("grade"),
        "definitions": {end: node.get("definition") for end, node in ends.items()},
        "details": {key: value for key, value in sorted(properties.items()) if key not in _NOT_DETAILS},
        "links": links,
        "passages": passages,
        "passage_count": max(evidence["count"], len(passages)),
        "decision": _decision(graph, claim),
    }


def edge_facts(graph: Graph, entries: list[Entry], claims: dict[str, Row]) -> Iterable[tuple[Row, dict[str, Row]]]:
    """The properties of each edge, rejected or not, and of its ends. The entries have one type and the same labels."""
    first = entries[0]
    names = {"head": first.head_label, "type": first.type, "tail": first.tail_label}
    for row in graph.read("read/review/ends", names=names, rows=[[one.id, one.head, one.tail] for one in entries]):
        claim = claims.get(row["id"], {})
        held = json.loads(claim.get("held", "{}"))
        properties = row["edge"] or {key: value for run in claim.get("runs", []) for key, value in held[run].items()}
        yield properties, {end: row[end] for end in ("head", "tail") if row[end]}


def whole_passage(graph: Graph, id: str) -> Row:
    """A passage with nothing marked, in which to select what was missed."""
    passage = find_passage(graph, id)
    return _shown(passage, [], 0, len(passage["text"]))


def _passages(graph: Graph, spans: dict[str, list[list[int]]], ends: dict[str, Row]) -> list[Row]:
    names = NameMatcher((name, end) for end, node in ends.items() for name in read_concept(node).names)
    shown: list[Row] = []
    for row in graph.read("read/review/passages", ids=list(spans)):
        text, reach = row["text"], _NARROW if shown else _WIDE
        first, last = spans[row["id"]][0]
        start, end = window(len(text), row["sentences"] or [], first, last, reach)
        marks = []
        for first, last in spans[row["id"]]:
            marks.append((first, last, "evidence"))
            marks += [(first + left, first + right, which[0]) for left, right, which in names.find(text[first:last])]
        shown.append(_shown(row, marks, start, end))
    return shown


def _articles(graph: Graph, entry: Entry, spans: dict[str, list[list[int]]], shared: list[str]) -> list[Row]:
    wording = NameMatcher(dict.fromkeys(shared))
    shown = []
    for row in graph.read("read/review/passages", ids=[entry.head, entry.tail]):
        whole = [0, len(row["text"])]
        marks = [(span[0], span[1], "evidence") for span in spans.get(row["id"], []) if span != whole]
        marks += [(first, last, "shared") for first, last, _ in wording.find(row["text"])]
        shown.append(_shown(row, marks, *whole))
    return shown


def _shown(passage: Row, marks: list[Mark], start: int, end: int) -> Row:
    end = min(end, start + _LONGEST_SHOWN)
    return {key: passage[key] for key in ("id", "document", "key", "place", "language")} | {
        "start": start,
        "pieces": pieces(passage["text"], marks, start, end),
        "continues": end < len(passage["text"]),
    }


def _decision(graph: Graph, claim: Row) -> Row | None:
    if not claim.get("verdict"):
        return None
    successors = graph.read("read/review/claims", ids=[claim["corrected_to"]]) if "corrected_to" in claim else []
    return {key: claim.get(key) for key in ("verdict", "who", "when", "why", "quotes", "by_correction")} | {
        "corrections": json.loads(claim.get("corrections", "{}")),
        "corrected_to": next(({"id": row["claim"]["id"], "name": row["claim"]["name"]} for row in successors), None),
    }
