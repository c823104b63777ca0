"""kg concepts extract: from a corpus to one run. A corpus that has grown costs only its new documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from extractors.concepts.candidates import Choice, candidates_file
from extractors.concepts.methods import UNTRAINED
from extractors.concepts.model_files import read_manifest
from extractors.concepts.stages import Options
from extractors.concepts.worker import Worker
from kg import parallel
from kg.errors import KgError
from kg.model import Edge, Evidence, Item, Job, Result, Run, digest
from kg.progress import log, track

if TYPE_CHECKING:
    from kg.store import Graph

COMMAND = "concepts extract"
COLUMNS = (
    *("document", "head", "relation", "tail", "score", "novelty"),
    *("head_name", "tail_name", "implicit", "words", "id"),
)
_DOCUMENTS_IN_A_TASK = 64


def extract(
    graph: "Graph",
    *,
    corpus: str,
    ontology: str,
    model: str | Path | None = None,
    method: str | None = None,
    courses: Sequence[str] = (),
    under: str | None = None,
    among: Sequence[Path | str] = (),
    options: Options | None = None,
) -> Run:
    """With no model it finds concepts by their names, and no relations. `results` gives the table."""
    ingests = {f"{run.id} {run.started}": run.id for run in graph.corpus_runs(corpus)}
    imported = graph.ontology(ontology)
    folder = None if model is None else graph.model_folder("concepts", model)
    manifest = read_manifest(folder) if folder else None
    own_method = manifest.method if manifest else UNTRAINED
    if method not in (None, own_method) and (manifest or method != "default"):
        raise KgError(f"--method {method} needs a model of its own. Make one with: kg concepts train --method {method}")
    if not manifest:
        log.info("With no --model, concepts are found by name and relations not at all. For those, run:")
        log.info("  kg concepts train --ontology %s --model NAME [--examples FILE]", ontology)
    choice, options = Choice(under, courses, among), options or Options()
    candidates = candidates_file(graph, ontology, choice, manifest.candidates if manifest else None)
    worker = Worker(folder, digest(manifest), candidates, options)
    job = Job(
        COMMAND,
        own_method,
        (corpus, ontology, *([] if model is None else [str(model)])),
        {"under": under, "courses": list(courses), "llm_model": options.llm_model, "top_k": options.top_k},
        {"model": worker.checksum, "ontology": imported.id, "candidates": choice.digest()}
        | ({"llm": digest(options.llm_url)} if options.llm_url else {}),
        COLUMNS,
    )
    with graph.writing():
        earlier = series(graph, job)
        done = _done(earlier, job, imported.started)
        new = sorted(ingests.keys() - done)
        if not new:
            return replace(earlier[-1], unchanged=True)
        skipped = sorted(ingests.keys() & done)
        job = replace(job, inputs={**job.inputs, "corpus": digest([ingests[run] for run in new])}, adds=bool(done))
        documents = track(graph.documents(corpus, [ingests[run] for run in skipped]), "Annotating")
        parts = parallel.map(
            worker.packed() if parallel.on_cluster() else worker, parallel.chunks(documents, _DOCUMENTS_IN_A_TASK)
        )
        report = {"read": new, "skipped": skipped, "ontology_imported": imported.started}
        return graph.write(job, _gathered(item for part in parts for item in part), report)


def series(graph: "Graph", job: Job) -> list[Run]:
    """The first run of a job, and those that added later documents to it."""
    return [run for run in graph.runs(COMMAND) if run.job.key == job.key]


def _done(earlier: Sequence[Run], job: Job, imported: str) -> set[str]:
    """The ingests that earlier runs have read in just the same way. None, if one of those runs has been undone."""
    done: set[str] = set()
    for run in earlier:
        same = job.settings == run.job.settings and job.inputs.items() <= run.job.inputs.items()
        if not (same and run.report["ontology_imported"] == imported and done.issuperset(run.report["skipped"])):
            return set()
        done.update(run.report["read"])
    return done


def _gathered(items: Iterable[Item]) -> Iterator[Item]:
    """Mentions pass at once. An edge waits for the evidence of all documents, and the table for its order."""
    edges: dict[str, Edge] = {}
    evidence: dict[str, list[Evidence]] = {}
    results = []
    for item in items:
        if isinstance(item, Result):
            results.append(item)
        elif isinstance(item, Edge):
            edges[item.id] = max(edges.get(item.id, item), item, key=lambda edge: edge.score or 0)
            evidence.setdefault(item.id, []).extend(item.evidence)
        else:
            yield item
    yield from (replace(edge, evidence=tuple(evidence[id])) for id, edge in edges.items())
    yield from sorted(results, key=lambda result: -result.columns["score"])
