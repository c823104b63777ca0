"""Turns a reviewer's corrections and additions into rulings. Nothing here changes the graph."""

import json
from dataclasses import replace
from difflib import get_close_matches

from kg.errors import KgError
from kg.language.names import fold
from kg.model import UNDIRECTED, Edge, Evidence, Label, Mention, Span, Verdict, term_id, type_name
from kg.review.claims import edge_of, find_passage, is_pair
from kg.store import Graph
from kg.store.database import Row
from kg.store.decisions import Ruling

GRADES = {3: "一致", 2: "高い類似性", 1: "低い類似性", 0: "不一致"}
_LONGEST_TERM = 200


def judgement(claim: Row, verdict: Verdict | None) -> Ruling:
    """Accepting a regraded pair again keeps its grade."""
    corrections = json.loads(claim.get("corrections", "{}")) if verdict == "accepted" else None
    # The store would have to scan for an edge that has no Claim yet, and only a Claim has a name.
    return Ruling(claim["id"] if "name" in claim else edge_of(claim), verdict, corrections=corrections)


def regrading(claim: Row, grade: int) -> Ruling:
    if not is_pair(claim.get("type"), claim.get("head_label")):
        raise KgError(f"{claim['id']} is not a pair of articles, so it has no grade.")
    if _checked_grade(grade) == 0:
        return Ruling(claim["id"], "rejected")
    return Ruling(claim["id"], "accepted", corrections={"grade": grade})


def correction(
    graph: Graph,
    claim: Row,
    *,
    reverse: bool = False,
    type: str | None = None,
    head: str | None = None,
    tail: str | None = None,
    grade: int | None = None,
) -> Ruling:
    """The corrected claim takes over the evidence that was shown first. Ends are replaced, and then reversed."""
    if "type" not in claim:
        raise KgError(f"{claim['id']} is a term, which cannot be corrected. Reject it, and add the right words.")
    old = edge_of(claim)
    ends = [
        _node(graph, head) if head and head != old.head else (old.head, old.head_label),
        _node(graph, tail) if tail and tail != old.tail else (old.tail, old.tail_label),
    ]
    new = _edge(ends[::-1] if reverse else ends, _relation(graph, type) if type else old.type)
    if new.id == old.id:
        if grade is not None:
            return regrading(claim, grade)
        reason = f"{old.type} reads the same both ways" if reverse and old.type in UNDIRECTED else "Nothing is changed"
        raise KgError(f"{reason}, so this is the same claim. Give another type or end, or accept it as it is.")
    if not is_pair(new.type, new.head_label):
        found = graph.read("read/review/first_evidence", id=old.id)
        new = replace(new, evidence=tuple(Evidence(one["passage"], one["start"], one["end"]) for one in found))
    return Ruling(new, "accepted", corrections=_graded(new, grade), replaces=old.id)


def added_claim(
    graph: Graph,
    head: str,
    type: str,
    tail: str,
    *,
    passage: str | None = None,
    words: str | Span | None = None,
    grade: int | None = None,
) -> Ruling:
    """Without `words` the whole passage is the evidence."""
    edge = _edge([_node(graph, head), _node(graph, tail)], _relation(graph, type))
    if passage:
        edge = replace(edge, evidence=(Evidence(passage, *_span(find_passage(graph, passage), words)),))
    elif words:
        raise KgError("The words need the id of their passage. `kg search TEXT` finds it.")
    return Ruling(edge, "accepted", corrections=_graded(edge, grade))


def added_term(graph: Graph, passage: str, words: str | Span) -> Ruling:
    found = find_passage(graph, passage)
    start, end = _span(found, words)
    folded = fold(found["text"][start:end])
    if not 0 < len(folded) <= _LONGEST_TERM:
        raise KgError(f"A term has 1 to {_LONGEST_TERM} characters. Choose other words.")
    return Ruling(Mention(passage, term_id(found["language"], folded), start, end, target_label="Term"), "accepted")


def _edge(ends: list[tuple[str, Label]], type: str) -> Edge:
    (head, head_label), (tail, tail_label) = ends
    if head == tail:
        raise KgError(f"Both ends would be {head}. Choose two different ones.")
    return Edge(head, type, tail, head_label=head_label, tail_label=tail_label)


def _relation(graph: Graph, text: str) -> str:
    """A new type is welcome, but one that nearly spells another is a slip."""
    type, known = type_name(text), {*UNDIRECTED, *(row["type"] for row in graph.read("read/types"))}
    # HAS_PART_ONLY and HAS_PART are both meant.
    unrelated = [other for other in known if not other.startswith(f"{type}_") and not type.startswith(f"{other}_")]
    if type not in known and (near := get_close_matches(type, unrelated, 1, 0.85)):
        raise KgError(f"The graph has no relation {type}. Did you mean {near[0]}?")
    return type


def _graded(edge: Edge, grade: int | None) -> Row | None:
    if not is_pair(edge.type, edge.head_label):
        if grade is not None:
            raise KgError("Only a pair of articles has a grade. Leave it out.")
        return None
    if grade is None or _checked_grade(grade) == 0:
        raise KgError("A new pair of articles needs a grade: 3 (一致), 2 (高い類似性) or 1 (低い類似性).")
    return {"grade": grade}


def _checked_grade(grade: int) -> int:
    if grade not in GRADES:
        raise KgError(f"{grade!r} is not a grade. Use {', '.join(f'{n} ({name})' for n, name in GRADES.items())}.")
    return grade


def _node(graph: Graph, text: str) -> tuple[str, Label]:
    """The concept, term or article with this id, or the only concept with this name."""
    text = text.strip()
    if found := graph.read("read/review/node", id=text):
        return found[0]["id"], found[0]["label"]
    ids = [id for row in graph.read("read/review/named", name=text) for id in row["ids"]]
    if not ids:
        raise KgError(f"Nothing has the id or the name {text[:80]!r}. `kg search TEXT` finds ids.")
    if len(ids) > 1:
        raise KgError(f"{text!r} could be {', '.join(ids[:5])}. Give one of these ids.")
    return ids[0], "Concept"


def _span(passage: Row, words: str | Span | None) -> Span:
    text = passage["text"]
    if not words:
        return 0, len(text)
    start, end = (text.find(words), text.find(words) + len(words)) if isinstance(words, str) else words
    if not 0 <= start < end <= len(text) or not text[start:end].strip():
        raise KgError(f"The passage {passage['id']} does not have the words {words!r:.80}. Copy them exactly.")
    chosen = text[start:end]
    return end - len(chosen.lstrip()), start + len(chosen.rstrip())
