"""What people have accepted, as additions to an ontology: new axioms, classes and synonyms."""

from dataclasses import dataclass, field, replace
from statistics import mode
from typing import Any

from kg.errors import KgError
from kg.export.ntriples import PREFIXES
from kg.export.selection import EdgeRow, End, Selected, Selection, minted_iri, source_of
from kg.model import digest
from kg.novelty import Novelty
from kg.progress import log
from kg.store import Graph


@dataclass(frozen=True, slots=True)
class Expression:
    """A named class or, with a property, a restriction to it."""

    filler: str
    property: str | None = None
    quantifier: str = "some"


@dataclass(slots=True)
class Addition:
    """What is to be added to one class. Only a new class has a label."""

    iri: str
    label: str | None = None
    language: str = "en"
    synonyms: list[tuple[str, str]] = field(default_factory=list)
    equivalent_to: tuple[Expression, ...] = ()
    # Each with its citations: the source and the quoted words.
    superclasses: dict[Expression, list[tuple[str, str]]] = field(default_factory=dict)


def additions(graph: Graph, selection: Selection, course: str | None) -> list[Addition]:
    found: dict[str, Addition] = {}
    with graph.writing():
        selected = Selected(graph, replace(selection, statuses=("accepted",)))
        edges = [edge for edge in selected.edges() if {edge.head.label, edge.tail.label} == {"Concept"}]
        ends = selected.nodes_by_id("Concept", {end.id for edge in edges for end in (edge.head, edge.tail)})
        courses = _Courses(graph, selected, course, {node.end.id: node.properties for node in ends}, found)
        novelty = Novelty(graph)
        for edge in sorted(edges, key=lambda edge: (edge.head.id, edge.type, edge.tail.id)):
            if novelty.of(courses.id_of(edge.head), edge.type, courses.id_of(edge.tail)) == "stated":
                continue
            head, tail = courses.ends(edge)
            superclass = _expression(edge.type, selected, tail)
            citations = [(source_of(words), words["words"]) for words in edge.evidence]
            # The passage may have left the graph, and the decision keeps its words.
            quotes = [("no source", quote) for quote in (edge.claim or {}).get("quotes") or ()]
            found.setdefault(head, Addition(head)).superclasses[superclass] = list(dict.fromkeys(citations or quotes))
        if not selection.types:
            for term in graph.read("read/export/accepted_terms", runs=selected.runs):
                _add_term(term, found)
    if made := [addition.label for addition in found.values() if addition.equivalent_to]:
        log.info(
            "The course lacks %d of the classes, which are defined as new: %s",
            len(made),
            "; ".join(map(str, made[:10])),
        )
    return list(found.values())


def _expression(edge_type: str, selected: Selected, filler: str) -> Expression:
    if edge_type == "IS_A":
        return Expression(filler)
    plain = edge_type.removesuffix("_ONLY")
    own_property = selected.type_iri(edge_type) or selected.type_iri(plain) or PREFIXES["rel"] + plain
    return Expression(filler, own_property, "some" if plain == edge_type else "only")


def _add_term(term: dict[str, Any], found: dict[str, Addition]) -> None:
    """Accepting a term does not accept the machine's guess at its place: only a link that a person accepted counts."""
    language = term["language"] or term["id"].split(":")[1]
    links = [link for link in term["links"] if link["status"] != "proposed"]
    places = [(link, End(link["id"], link["iri"], "Concept").iri) for link in links]
    if any(term["name"].casefold() == name.casefold() for link in term["links"] for name in link["names"]):
        return
    if synonym_of := [iri for link, iri in places if link["type"] == "DENOTES"]:
        for iri in synonym_of:
            found.setdefault(iri, Addition(iri)).synonyms.append((term["name"], language))
        return
    new = Addition(minted_iri("class", digest(term["id"])), term["name"], language)
    new.synonyms = [(one, language) for one in term["variants"] or () if one.casefold() != term["name"].casefold()]
    new.superclasses = {Expression(iri): [] for _, iri in places}
    found[new.iri] = new


class _Courses:
    """HOIP says nothing of a general process. It speaks of that process in the context of one course."""

    def __init__(
        self, graph: Graph, selected: Selected, name: str | None, concepts: dict[str, Any], found: dict[str, Addition]
    ) -> None:
        self._selected, self._concepts, self._found = selected, concepts, found
        rows = graph.read("read/export/course_classes")
        self._specific = {row["id"] for row in rows}
        self._general = {row["genus"] for row in rows}
        self._ontologies = {ontology for row in rows for ontology in row["ontologies"] or ()}
        self._course = _course_named(graph, name) if name else None
        in_course = (row for row in reversed(rows) if self._course and row["course"] == self._course["id"])
        self._forms = {row["genus"]: End(row["id"], row["iri"], "Concept") for row in in_course}
        # A new class is defined the way that most of the ontology's are, with `some` or with `only`.
        self._context_type = mode(row["type"] for row in rows) if rows else "HAS_CONTEXT"

    def id_of(self, end: End) -> str:
        """The end's class in the course. With no course named, a general class stands for those of any."""
        if not self._course or not self._is_general(end):
            return end.id
        return self._forms[end.id].id if end.id in self._forms else ""

    def ends(self, edge: EdgeRow) -> tuple[str, str]:
        if not (self._is_general(edge.head) or self._is_general(edge.tail)):
            return edge.head.iri, edge.tail.iri
        if not self._course:
            head, tail = (self._concepts[end.id]["name"] for end in (edge.head, edge.tail))
            raise KgError(
                f"'{head} {edge.type} {tail}' joins general classes, and its ontology says such things of one course."
                "\nName it with --course; `kg concepts examples` lists the courses."
            )
        return self._in_course(edge.head), edge.tail.iri if edge.type == "IS_A" else self._in_course(edge.tail)

    def _is_general(self, end: End) -> bool:
        borrowed = end.id.startswith("GO:") and self._ontologies & set(self._concepts[end.id].get("ontologies", ()))
        return end.id not in self._specific and bool(end.id in self._general or borrowed)

    def _in_course(self, end: End) -> str:
        assert self._course
        if end.id in self._specific:
            return end.iri
        if end.id not in self._forms:
            course = End(self._course["id"], self._course["iri"], "Concept")
            label = f"{self._concepts[end.id]['name']} in {self._course['name'].removesuffix(' course')}"
            new = Addition(minted_iri("class", digest(end.id, course.id)), label)
            new.equivalent_to = (Expression(end.iri), _expression(self._context_type, self._selected, course.iri))
            self._found[new.iri], self._forms[end.id] = new, End(new.iri, new.iri, "Concept")
        return self._forms[end.id].iri


def _course_named(graph: Graph, name: str) -> dict[str, Any]:
    matches = graph.read("read/export/concepts_named", name=name)
    if len(matches) != 1:
        problem = f"is the name of {', '.join(row['id'] for row in matches)}" if matches else "is not in the graph"
        raise KgError(f"The course {name!r} {problem}. Give its id; `kg concepts examples` lists the courses.")
    return matches[0]
