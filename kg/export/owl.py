"""Accepted claims and terms as OWL axioms, with their citations written as HOIP writes its own."""

from collections.abc import Iterator
from pathlib import Path

from kg.export.curation import Addition, Expression, additions
from kg.export.ntriples import iri, literal, name, write_rdf
from kg.export.selection import EVERYTHING, Selection
from kg.model import digest
from kg.store import Graph

_DESCRIPTION = "http://purl.org/dc/elements/1.1/description"
_TYPE, _XREF, _SUBCLASS = name("rdf:type"), name("oio:hasDbXref"), name("rdfs:subClassOf")
Triple = tuple[str, str, str]


def export_owl(
    graph: Graph,
    path: str | Path,
    selection: Selection = EVERYTHING,
    *,
    course: str | None = None,
    ontology: str | None = None,
) -> int:
    """Writes an ontology to merge into the one that it adds to. Returns the number of classes that gain something."""
    found = additions(graph, selection, course, ontology)
    triples = [("<urn:medkg:accepted>", _TYPE, name("owl:Ontology"))]
    triples += [(key, _TYPE, name("owl:AnnotationProperty")) for key in (_XREF, name("oio:hasExactSynonym"))]
    triples += [(iri(_DESCRIPTION), _TYPE, name("owl:AnnotationProperty"))]
    triples += [triple for addition in found for triple in _class(addition)]
    write_rdf((f"{' '.join(triple)} .\n" for triple in dict.fromkeys(triples)), Path(path))
    return len(found)


def _class(addition: Addition) -> Iterator[Triple]:
    subject = iri(addition.iri)
    yield subject, _TYPE, name("owl:Class")
    if addition.label:
        yield subject, name("rdfs:label"), f"{literal(addition.label)}@{addition.language}"
    for synonym, language in addition.synonyms:
        yield subject, name("oio:hasExactSynonym"), f"{literal(synonym)}@{language}"
    if addition.equivalent_to:
        yield from _intersection(subject, addition.equivalent_to)
    for superclass, citations in addition.superclasses.items():
        target, triples = _expression(superclass, subject)
        yield from triples
        yield subject, _SUBCLASS, target
        for source, words in citations:
            # On the class, which is where HOIP cites; and on the axiom, which says what the words are cited for.
            yield subject, _XREF, literal(source)
            yield from _annotated((subject, _XREF, literal(source)), [(iri(_DESCRIPTION), words)])
            yield from _annotated((subject, _SUBCLASS, target), [(_XREF, source), (iri(_DESCRIPTION), words)])


def _blank(*parts: object) -> str:
    return f"_:n{digest(*parts)}"


def _expression(expression: Expression, place: str) -> tuple[str, list[Triple]]:
    filler = iri(expression.filler)
    declaration = filler, _TYPE, name("owl:Class")
    if expression.property is None:
        return filler, [declaration]
    node = _blank(place, expression)
    return node, [
        declaration,
        (iri(expression.property), _TYPE, name("owl:ObjectProperty")),
        (node, _TYPE, name("owl:Restriction")),
        (node, name("owl:onProperty"), iri(expression.property)),
        (node, name("owl:someValuesFrom" if expression.quantifier == "some" else "owl:allValuesFrom"), filler),
    ]


def _intersection(subject: str, members: tuple[Expression, ...]) -> Iterator[Triple]:
    node = _blank(subject, "intersection")
    cells = [*(_blank(node, index) for index in range(len(members))), name("rdf:nil")]
    yield subject, name("owl:equivalentClass"), node
    yield node, _TYPE, name("owl:Class")
    yield node, name("owl:intersectionOf"), cells[0]
    for member, cell, rest in zip(members, cells, cells[1:], strict=False):
        target, triples = _expression(member, cell)
        yield from triples
        yield cell, name("rdf:first"), target
        yield cell, name("rdf:rest"), rest


def _annotated(axiom: Triple, annotations: list[tuple[str, str]]) -> Iterator[Triple]:
    node = _blank(axiom, annotations)
    yield node, _TYPE, name("owl:Axiom")
    for part, value in zip(("Source", "Property", "Target"), axiom, strict=True):
        yield node, name(f"owl:annotated{part}"), value
    for predicate, text in annotations:
        yield node, predicate, literal(text)
