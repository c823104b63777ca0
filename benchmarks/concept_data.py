"""The HOIP and CDR splits, and their ontologies as a model may see them.

HOIP holds every gold passage and edge, so its concepts come with names, definitions and is-a links alone.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from benchmarks.common import DATA
from extractors.concepts.candidates import chosen, load_candidates, prepared, save_candidates
from extractors.concepts.examples import Example
from extractors.concepts.files import read_examples
from extractors.concepts.stages import Concepts
from kg.model import Concept, Edge, digest
from kg.paths import cache_folder, file_hash
from ontologies.profiles import mesh, owl
from ontologies.report import Report
from ontologies.sources.files import Files
from ontologies.sources.syntax import syntax_of

HOIP = DATA / "ontologies" / "hoip_240403.zip"
MESH = [DATA / "ontologies" / f"mesh-{part}.nt.gz" for part in ("descriptors", "supplementary")]
CDR = {
    split: DATA / "cdr" / f"CDR_{name}Set.PubTator.txt.gz"
    for split, name in {"train": "Training", "dev": "Development", "test": "Test"}.items()
}


def _concepts(paths, profile) -> dict[str, Concept]:
    """Kept in the cache, since reading all of MeSH takes a minute."""
    saved = cache_folder("benchmarks") / f"concepts-{digest(*map(file_hash, paths))}.json"
    if not saved.exists():
        concepts, parents, in_course = [], defaultdict(list), set()
        files = Files({path: syntax_of(path) for path in paths}, base="https://medkg.invalid/")
        for item in profile.read(files, "benchmark", Report()):
            if isinstance(item, Concept):
                concepts.append(item)
            elif isinstance(item, Edge) and item.type in ("IS_A", "BROADER", "MAPPED_TO"):
                parents[item.head].append(item.tail)
            elif isinstance(item, Edge) and item.type.startswith("HAS_CONTEXT"):
                in_course |= {item.head, item.tail}
        save_candidates(saved, prepared(concepts, parents, in_course))
    return load_candidates(saved)


@cache
def hoip_concepts() -> dict[str, Concept]:
    return _concepts([HOIP], owl)


@cache
def mesh_concepts() -> dict[str, Concept]:
    return _concepts(MESH, mesh)


def hoip(split: str) -> list[Example]:
    """train, dev, test or senescence."""
    return read_examples([DATA / "hoip" / f"{split}.json"], hoip_concepts())


def cdr(split: str) -> list[Example]:
    """train, dev or test."""
    return read_examples([CDR[split]], mesh_concepts())


def among(concepts: Concepts, examples: Iterable[Example]) -> dict[str, Concept]:
    """The concepts that the examples' labels use. One that has left the ontology is known by its id alone."""
    ids = {id for example in examples for id in example.concepts}
    return chosen(concepts, ids) | {id: Concept(id, id) for id in sorted(ids) if id not in concepts}
