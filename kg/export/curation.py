"""What people have accepted, as additions to an ontology: new axioms, classes and synonyms."""

from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import mode

from kg.errors import KgError
from kg.export.citations import citations
from kg.export.ntriples import PREFIXES
from kg.export.selection import EdgeRow, End, Selected, Selection, minted_iri
from kg.model import digest, type_name
from kg.novelty import Novelty
from kg.progress import log
from kg.store import Graph
from kg.store.database import Row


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


def additions(graph: Graph, selection: Selection, course: str | None, ontology: str | None) -> list[Addition]:
    found: dict[str, Addition] = {}
    with graph.writing():
        selected = Selected(graph, replace(selection, statuses=("accepted",)))
        edges = [edge for edge in selected.edges() if {edge.head.label, edge.tail.label} == {"Concept"}]
        ends = selected.nodes_by_id("Concept", {end.id for edge in edges for end in (edge.head, edge.tail)})
        concepts = {node.end.id: node.properties for node in ends}
        named_course = _course_named(graph, course) if course else None
        target = _Target(graph, ontology, named_course)
        courses, novelty = _Courses(graph, selected, named_course, concepts, found), Novelty(graph)
        new = []
        for edge in sorted(edges, key=lambda edge: (edge.head.id, edge.type, edge.tail.id)):
            is_stated = novelty.of(courses.id_of(edge.head), edge.type, courses.id_of(edge.tail)) == "stated"
            if target.takes(target.homes(concepts[edge.head.id]) or target.homes(concepts[edge.tail.id]), is_stated):
                new.append(edge)
        types, imports = list(map(type_name, selection.types)), list(target.names)
        for concept in graph.read(
            "read/export/accepted_and_imported", types=types, runs=selected.runs, imports=imports
        ):
            target.takes(target.homes(concept), is_stated=True)
        terms = [] if selection.types else graph.read("read/export/accepted_terms", runs=selected.runs)
        placed = [(term, _places(term, target)) for term in terms]
        target.require_one()
        started = {run.id: run.started for run in graph.runs()}
        for edge in new:
            head, tail = courses.ends(edge)
            superclass = _expression(edge.type, selected, tail)
            found.setdefault(head, Addition(head)).superclasses[superclass] = citations(edge, started)
        for term, links in placed:
            if links is not None:
                _add_term(term, links, found)
    if target.left_out:
        log.info("Accepted, but left out: %s.", "; ".join(f"{n:,} {why}" for why, n in sorted(target.left_out.items())))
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


class _Target:
    """The ontology that the file is for, if one is named, and how many claims and terms are not for the file."""

    def __init__(self, graph: Graph, ontology: str | None, course: Row | None) -> None:
        self.names = {run.id: name for name, run in graph.ontologies().items()}
        self._wanted = self.homes(course) if course else set()
        if ontology:
            graph.ontology(ontology)
            if course and ontology not in self._wanted:
                raise KgError(f"The course {course['name']!r} is not in {ontology}. Leave out --course or --ontology.")
            self._wanted = {ontology}
        self._taken: list[set[str]] = []
        self.left_out: Counter[str] = Counter()

    def homes(self, concept: Row) -> set[str]:
        """The ontologies that have the concept. One from a term list has none."""
        return {self.names[run] for run in concept.get("runs") or () if run in self.names}

    def fits(self, homes: set[str]) -> bool:
        return not self._wanted or bool(self._wanted & homes)

    def takes(self, homes: set[str] | None, is_stated: bool) -> bool:
        """None stands for a term with no place yet, which any ontology can take."""
        if homes is not None and not self.fits(homes):
            self.left_out[f"for {' or '.join(sorted(homes)) or 'a term list'}"] += 1
            return False
        if is_stated:
            self.left_out["already stated"] += 1
        elif homes:
            self._taken.append(homes)
        return not is_stated

    def require_one(self) -> None:
        if self._taken and not set.intersection(*self._taken) and not self._wanted:
            names = ", ".join(sorted(set.union(*self._taken)))
            raise KgError(f"What was accepted is for several ontologies ({names}). Name one with --ontology.")


def _places(term: Row, target: _Target) -> list[Row] | None:
    """Accepting a term does not accept the machine's guess at its place: only a link that a person accepted counts.

    None leaves the term out.
    """
    links = [link for link in term["links"] if link["status"] != "proposed"]
    is_stated = any(term["name"].casefold() == name.casefold() for link in term["links"] for name in link["names"])
    homes = {home for link in links for home in target.homes(link)} if links else None
    return [link for link in links if target.fits(target.homes(link))] if target.takes(homes, is_stated) else None


def _add_term(term: Row, links: list[Row], found: dict[str, Addition]) -> None:
    language = term["language"] or term["id"].split(":")[1]
    places = [(link, End(link["id"], link["iri"], "Concept").iri) for link in links]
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
        self, graph: Graph, selected: Selected, course: Row | None, concepts: Row, found: dict[str, Addition]
    ) -> None:
        self._selected, self._concepts, self._found = selected, concepts, found
        rows = graph.read("read/export/course_classes")
        self._specific = {row["id"] for row in rows}
        self._general = {row["genus"] for row in rows}
        self._ontologies = {ontology for row in rows for ontology in row["ontologies"] or ()}
        self._course = course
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


def _course_named(graph: Graph, name: str) -> Row:
    matches = graph.read("read/export/concepts_named", name=name)
    if len(matches) != 1:
        problem = f"is the name of {', '.join(row['id'] for row in matches)}" if matches else "is not in the graph"
        raise KgError(f"The course {name!r} {problem}. Give its id; `kg concepts examples` lists the courses.")
    return matches[0]
