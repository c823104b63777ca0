"""Accepted claims and terms as a template for `robot template`."""

import csv
from collections.abc import Iterator
from pathlib import Path

from kg.errors import KgError
from kg.export.curation import Addition, Expression, additions
from kg.export.selection import EVERYTHING, Selection
from kg.files import replacing
from kg.readers.cells import FORMULA
from kg.store import Graph

_DELIMITERS = {".tsv": "\t", ".csv": ","}
_XREF = "A oboInOwl:hasDbXref"
# Each column's heading, and what ROBOT is to make of it. A ">" annotates the axiom to its left.
_COLUMNS = {
    "ID": "ID",
    "Type": "TYPE",
    "Label (en)": "AL rdfs:label@en",
    "Label (ja)": "AL rdfs:label@ja",
    "Synonym (en)": "AL oboInOwl:hasExactSynonym@en",
    "Synonym (ja)": "AL oboInOwl:hasExactSynonym@ja",
    "Equivalent to": "EC %",
    "Subclass of": "SC %",
    "Source of the axiom": f">{_XREF}",
    "Words for the axiom": ">A dc11:description",
    "Source": _XREF,
    "Words": ">A dc11:description",
}


def export_robot(
    graph: Graph,
    path: str | Path,
    selection: Selection = EVERYTHING,
    *,
    course: str | None = None,
    ontology: str | None = None,
) -> int:
    """Returns the number of classes that gain something."""
    delimiter = _DELIMITERS.get(Path(path).suffix.lower())
    if not delimiter:
        raise KgError(f"{path}: ROBOT reads .tsv and .csv templates. Use one of those endings.")
    found = additions(graph, selection, course, ontology)
    expressions = [part for addition in found for part in (*addition.equivalent_to, *addition.superclasses)]
    # ROBOT can only read an expression whose property and filler it knows.
    rows = [{"ID": one, "Type": "object property"} for one in sorted({e.property for e in expressions if e.property})]
    rows += [{"ID": one, "Type": "class"} for one in sorted({e.filler for e in expressions} - {a.iri for a in found})]
    rows += [{"ID": addition.iri, "Type": "class"} | row for addition in found for row in _rows(addition)]
    with replacing(Path(path)) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, _COLUMNS, delimiter=delimiter, lineterminator="\n")
        writer.writeheader()
        writer.writerow(_COLUMNS)
        writer.writerows({column: _cell(text) for column, text in row.items()} for row in rows)
    return len(found)


def _rows(addition: Addition) -> Iterator[dict[str, str]]:
    if addition.label:
        definition = " and ".join(f"({_manchester(part)})" for part in addition.equivalent_to)
        yield {f"Label ({addition.language})": addition.label, "Equivalent to": definition}
    for synonym, language in addition.synonyms:
        yield {f"Synonym ({language})": synonym}
    for superclass, citations in addition.superclasses.items():
        for source, words in citations or [("", "")]:
            cited = {"Source of the axiom": source, "Words for the axiom": words, "Source": source, "Words": words}
            yield {"Subclass of": _manchester(superclass), **cited}


def _manchester(expression: Expression) -> str:
    restriction = f"'{expression.property}' {expression.quantifier} " if expression.property else ""
    return f"{restriction}'{expression.filler}'"


def _cell(text: str) -> str:
    # ROBOT's reader takes a backslash for an escape, and trims the space that keeps Excel from seeing a formula.
    return (" " if FORMULA.match(text) or text[:1] == "'" else "") + text.replace("\\", "\\\\")
