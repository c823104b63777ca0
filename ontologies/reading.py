"""From sources to the graph's values, with no graph involved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from urllib.parse import quote

from kg.errors import KgError
from kg.model import Concept, Document, Item
from kg.readers.term_lists import read_term_list
from ontologies.profiles import mesh, owl
from ontologies.report import Report
from ontologies.sources import Source
from ontologies.sources.files import Files
from ontologies.sources.syntax import Syntax, syntax_of

# Neo4j's index takes keys of up to 8 kB, and a character can take four bytes.
MAX_ID = 1_900


def read_files(paths: Sequence[Path], name: str, report: Report) -> Iterator[Item]:
    """The items of the files, as one ontology. The report is complete once they are all through."""
    syntaxes = {path: syntax_of(path) for path in paths}
    rdf = {path: syntax for path, syntax in syntaxes.items() if syntax is not Syntax.TERM_LIST}
    terms = [concept for path in paths if path not in rdf for concept in read_term_list(path)]
    if rdf:
        files = Files(rdf, base=f"https://medkg.invalid/{quote(name)}/")
        yield from read_source(files, ", ".join(map(str, rdf)), name, report)
        if set(rdf.values()) <= {Syntax.OBO, Syntax.OBO_GRAPHS}:
            report.profile = "obo"
    report.kept["terms"] += len(terms)
    yield from (_from_ontology(concept, name) for concept in terms)


def read_source(source: Source, place: str, name: str, report: Report) -> Iterator[Item]:
    # An ontology may borrow a few of MeSH's properties and have none of its records.
    profiles = [("mesh", mesh.read)] if source.finds(mesh.RECOGNISE) else []
    for profile, read in (*profiles, ("owl", owl.read)):
        report.profile, items = profile, read(source, name, report)
        if (first := next(items, None)) is not None:
            break
    else:
        raise KgError(
            f"{place}: holds no OWL classes, SKOS concepts or MeSH records, so nothing was imported.\n"
            "Give the ontology itself. At an endpoint, --from picks the graph that holds it."
        )
    for item in chain([first], items):
        if isinstance(item, Concept | Document) and len(item.id) > MAX_ID:
            raise KgError(f"{place}: the id '{item.id[:60]}...' is over {MAX_ID:,} characters long. Shorten it.")
        yield _from_ontology(item, name) if isinstance(item, Concept) else item


def _from_ontology(concept: Concept, name: str) -> Concept:
    return replace(concept, extra={**concept.extra, "ontologies": [name]})
