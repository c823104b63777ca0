"""The concepts that a model chooses among, read from the graph."""

import json
from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from extractors.concepts.courses import Citations
from extractors.concepts.examples import Example
from extractors.concepts.files import read_examples
from extractors.concepts.glossary import Glossary
from extractors.concepts.lineage import Lineage
from extractors.concepts.stages import Concepts
from kg.errors import KgError
from kg.files import replacing
from kg.model import Concept, digest
from kg.paths import file_hash
from kg.progress import log

if TYPE_CHECKING:
    from kg.store import Graph

# Embedding a concept takes about 20 ms on a laptop.
_MOST_TO_EMBED = 10_000
_KEPT = ("tree_numbers", "alternative_ids", "name_", "synonyms_", "narrow_synonyms", "related_synonyms")


@dataclass(frozen=True, slots=True)
class Choice:
    """What the user narrows the candidates to: a branch, the processes of courses, or the concepts of example files."""

    under: str | None = None
    courses: Sequence[str] = ()
    among: Sequence[Path | str] = ()

    def __bool__(self) -> bool:
        return bool(self.under or self.courses or self.among)

    def digest(self) -> str:
        return digest(self.under, sorted(self.courses), sorted(file_hash(Path(path)) for path in self.among))

    def ids(self, graph: "Graph", ontology: str, concepts: Concepts) -> set[str]:
        ids = set()
        if self.among:
            ids |= {id for example in read_examples(self.among, concepts) for id in example.concepts}
        if self.under:
            ids |= {concept.id for concept in graph.concepts(ontology, self.under) if _is_general(concepts[concept.id])}
        if self.courses:
            ids |= Citations(graph, ontology).concepts(self.courses)
        return ids


def read_concepts(graph: "Graph", ontology: str) -> dict[str, Concept]:
    run = graph.ontology(ontology).id
    parents = {row["id"]: row["parents"] for row in graph.stream("read/concepts/parents", run=run)}
    courses = graph.read("read/concepts/courses", run=run)
    return prepared(graph.concepts(ontology), parents, {id for row in courses for id in (row["id"], *row["processes"])})


def prepared(
    concepts: Iterable[Concept], parents: Mapping[str, Sequence[str]], in_course: Container[str]
) -> dict[str, Concept]:
    """All that a model may know of an ontology: names, definitions and parents, and none of its other edges."""
    found = {}
    for concept in sorted(concepts, key=lambda concept: concept.id):
        extra = {key: value for key, value in concept.extra.items() if key.startswith(_KEPT)}
        if concept.id in parents and "tree_numbers" not in extra:
            extra["parents"] = sorted(parents[concept.id])
        if concept.id in in_course:
            extra["in_course"] = True
        found[concept.id] = replace(concept, extra=extra)
    return found


def _is_general(concept: Concept) -> bool:
    """No text says "necrosis in severe COVID-19": a model answers with what such a class is a form of."""
    return not (concept.obsolete or concept.extra.get("in_course"))


def branch_of(examples: Sequence[Example], concepts: Concepts) -> set[str]:
    """The narrowest branch that holds all of the examples' concepts but for a slip, if it is small enough to embed."""
    lineage = Lineage(concepts)
    used = {id for example in examples for id in example.concepts if id in concepts}
    counts = Counter(place for id in used for place in lineage.above(id))
    roots = [place for place, count in counts.items() if count >= 0.98 * len(used)]
    root = max(roots, key=lambda place: (len(lineage.above(place)), len(place), place), default=None)
    branch = {id for id in chosen(concepts, None) if root is None or root in lineage.above(id)}
    if len(branch) > _MOST_TO_EMBED:
        log.info("The ontology is too large to embed, so the candidates are the examples' concepts. --under adds more.")
        return used
    return used | branch


def chosen(concepts: Concepts, ids: Collection[str] | None) -> dict[str, Concept]:
    """These concepts or, with None, all that are general and not obsolete."""
    found = {id: c for id, c in concepts.items() if _is_general(c)} if ids is None else _narrowed(concepts, ids)
    if not found:
        raise KgError("None of the candidate concepts is in this ontology. Name the one that they come from.")
    return found


def _narrowed(concepts: Concepts, ids: Iterable[str]) -> dict[str, Concept]:
    """These concepts alone, each with what it would lose with those left out: its ancestors, and its other names."""
    lineage, glossary = Lineage(concepts), Glossary(concepts.values())
    found = {}
    for id in sorted(concepts.keys() & set(ids)):
        extra = {**concepts[id].extra, "parents": sorted(lineage.above(id)), "kind": lineage.kind(id)}
        extra["other_names"] = glossary.other_names(concepts[id].name)
        found[id] = replace(concepts[id], extra=extra)
    return found


def candidates_file(graph: "Graph", ontology: str, choice: Choice, own: Sequence[str] | None) -> Path:
    """The user's choice, else the model's `own` ids, else all. Workers read the file, and later runs reuse it."""
    state = digest([(run.id, run.started) for run in graph.runs("ontology import")])
    folder = graph.folder / "candidates"
    path = folder / f"{state}-{digest(graph.ontology(ontology).id, choice.digest() if choice else own)}.json"
    if not path.exists():
        concepts = read_concepts(graph, ontology)
        found = chosen(concepts, choice.ids(graph, ontology, concepts) if choice else own)
        for old in folder.glob("*.json"):
            if not old.name.startswith(state):
                old.unlink(missing_ok=True)
        save_candidates(path, found)
    return path


def save_candidates(path: Path, concepts: Concepts) -> None:
    rows = [[c.id, c.name, c.synonyms, c.definition, c.iri, c.obsolete, c.extra] for c in concepts.values()]
    with replacing(path) as draft:
        draft.write_text(json.dumps(rows), encoding="utf-8")


def load_candidates(path: Path) -> dict[str, Concept]:
    rows = json.loads(path.read_text(encoding="utf-8"))
    return {id: Concept(id, name, tuple(synonyms), *rest) for id, name, synonyms, *rest in rows}
