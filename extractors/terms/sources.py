"""What a run reads from the graph and from files: dictionaries, passages and decisions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import KgError
from kg.model import Concept, Decision, Language, Passage, digest
from kg.paths import file_hash
from kg.readers.records import REFERENCES
from kg.readers.term_lists import read_term_list

if TYPE_CHECKING:
    from kg.store import Graph


class Dictionaries:
    """The imported ontologies and the term lists that the user named. Nothing is read until it is needed."""

    def __init__(self, graph: "Graph", named: Sequence[str | Path], under: Sequence[str]) -> None:
        self._graph, self._under = graph, under
        self.imports = {name: run.id for name, run in graph.ontologies().items()}
        self._ontologies = [name for name in named if isinstance(name, str) and name in self.imports]
        self._files = [Path(name) for name in named if name not in self._ontologies]
        for file in self._files:
            if not file.is_file():
                others = f" (there are: {', '.join(sorted(self.imports))})" if self.imports else ""
                raise KgError(f"{file}: neither a file nor an imported ontology{others}. Check --dictionary.")
        if under and len(self._ontologies) != 1:
            raise KgError("--under picks a branch of one imported ontology. Name exactly one with --dictionary.")
        self.names = (*sorted(self._ontologies), *sorted(under), *sorted(file.name for file in self._files))
        self.hash = digest(
            self.names, *sorted(self.imports[name] for name in self._ontologies), *sorted(map(file_hash, self._files))
        )
        self.has_files = bool(self._files)

    @cached_property
    def listed(self) -> dict[str, Concept]:
        """The term lists' entries, which the graph does not hold until a run writes them."""
        return {entry.id: entry for file in self._files for entry in read_term_list(file)}

    def __iter__(self) -> Iterator[Concept]:
        yield from self._concepts.values()

    @cached_property
    def _concepts(self) -> dict[str, Concept]:
        roots: Sequence[str | None] = self._under or [None]
        branches = (self._graph.concepts(name, root) for name in self._ontologies for root in roots)
        return {concept.id: concept for branch in branches for concept in branch} | self.listed


@dataclass(slots=True)
class Verdicts:
    """The folded terms that people have accepted and rejected in one language."""

    accepted: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)


def verdicts(decisions: Iterable[Decision]) -> defaultdict[str, Verdicts]:
    found: defaultdict[str, Verdicts] = defaultdict(Verdicts)
    for decision in decisions:
        if decision.edge is None:
            _, language, folded = decision.id.split(":", 2)
            getattr(found[language], decision.verdict).add(folded)
    return found


def by_language(passages: Iterable[Passage]) -> dict[Language, list[Passage]]:
    """Lists of references are left out: they would fill the sheet with authors and journals."""
    groups: dict[Language, list[Passage]] = {}
    for passage in passages:
        if passage.section != REFERENCES:
            groups.setdefault(passage.language, []).append(passage)
    return groups
