"""The per-document work of an extraction, in a form that can be sent to another process or machine."""

import io
import tempfile
import threading
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from extractors.concepts.candidates import load_candidates
from extractors.concepts.examples import Triple
from extractors.concepts.findings import Finding, Findings, find
from extractors.concepts.model import Model
from extractors.concepts.model_files import MANIFEST, load_model, read_manifest
from extractors.concepts.stages import KEEP, Concepts, Options
from extractors.concepts.untrained import NameFinder
from kg.model import Document, Edge, Item, Result

_CANDIDATES = "candidates.json"
# CRFsuite's tagger keeps state between calls, and a cluster's worker may run several threads.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True, slots=True)
class Worker:
    """Travels with each task. A process loads the model once, from `parcel` if there is one, else from the paths."""

    folder: Path | None
    checksum: str
    candidates: Path
    options: Options
    parcel: bytes | None = field(default=None, compare=False, repr=False)

    def packed(self) -> Self:
        """With its files, for a machine that cannot read this one's."""
        parcel = io.BytesIO()
        with zipfile.ZipFile(parcel, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(self.candidates, _CANDIDATES)
            if self.folder:
                for name in (MANIFEST, *read_manifest(self.folder).files):
                    archive.write(self.folder / name, name)
        return replace(self, parcel=parcel.getvalue())

    def __call__(self, documents: list[Document]) -> list[Item]:
        with _one_at_a_time:
            model, concepts = _load(self)
            return [item for findings in find(documents, model, concepts) for item in _items(findings, concepts)]


@lru_cache(maxsize=1)
def _load(worker: Worker) -> tuple[Model | NameFinder, Concepts]:
    if worker.parcel is None:
        return _read(worker.folder, worker.candidates, worker.options)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        zipfile.ZipFile(io.BytesIO(worker.parcel)).extractall(folder)
        return _read(worker.folder and Path(folder), Path(folder, _CANDIDATES), worker.options)


def _read(folder: Path | None, candidates: Path, options: Options) -> tuple[Model | NameFinder, Concepts]:
    concepts = load_candidates(candidates)
    return load_model(folder, concepts, options) if folder else NameFinder(concepts), concepts


def _items(findings: Findings, concepts: Concepts) -> Iterator[Item]:
    def result(triple: Triple, finding: Finding, id: str = "") -> Result:
        row: dict[str, Any] = {"document": findings.document, **triple._asdict(), "score": finding.score, "novelty": ""}
        row |= {"head_name": concepts[triple.head].name, "tail_name": concepts[triple.tail].name if id else ""}
        row |= {"words": " … ".join(place.text for place in finding.places), "id": id}
        row["implicit"] = " ".join(finding.implicit)
        return Result(row | {"passage": finding.places[0].passage.id}, finding.score >= KEEP)

    yield from findings.mentions.values()
    for id, finding in findings.concepts.items():
        yield result(Triple(id, "", ""), finding)
    for triple, finding in findings.triples.items():
        edge = Edge(*triple, finding.score, evidence=findings.evidence(triple))
        yield result(triple, finding, edge.id)
        if finding.score >= KEEP:
            yield edge
