"""When a saved model meets a corpus that has only grown, the earlier runs stand and the new documents are added."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kg.model import Document, Job, Language, Run, Term, term_id
from kg.parallel import chunks

if TYPE_CHECKING:
    from kg.store import Graph

_IDS_AT_ONCE = 20_000


@dataclass(frozen=True, slots=True)
class Growth:
    """The runs to build on, and the documents that they have not read."""

    runs: Sequence[Run]
    documents: Sequence[Document]


def extent(graph: "Graph", corpus: str, builds_on: Sequence[Run]) -> dict[str, Any]:
    """What a run's report must say for a later run to build on it."""
    held = graph.read("read/corpus", corpus=corpus)[0]
    return {"documents": held["documents"], "ingests": sorted(held["runs"]), "builds_on": [run.id for run in builds_on]}


def find_growth(graph: "Graph", job: Job, corpus: str) -> Growth | None:
    """None if anything else has changed: the model, the dictionary, a decision, an option or an old document."""
    runs = [run for run in graph.runs(job.command) if run.job.key == job.key]
    if not runs or "model" not in job.inputs:
        return None
    last = runs[-1]
    same_work = last.job.settings == job.settings and {**last.job.inputs, "corpus": ""} == {**job.inputs, "corpus": ""}
    if not same_work or last.report["builds_on"] != [run.id for run in runs[:-1]]:
        return None
    if graph.read("read/terms/stale_runs", ids=[run.id for run in runs]):
        return None
    documents = list(graph.documents(corpus, skip_runs=last.report["ingests"]))
    if extent(graph, corpus, ())["documents"] != last.report["documents"] + len(documents):
        return None
    return Growth(runs, documents) if documents or last.job.inputs == job.inputs else None


def stored_terms(graph: "Graph", runs: Sequence[Run], language: Language, keys: Iterable[str]) -> Iterator[Term]:
    """Those of the folded terms that the runs kept or knew, as the newest of them left each."""
    for ids in chunks((term_id(language, key) for key in keys), _IDS_AT_ONCE) if runs else ():
        for row in graph.read("read/terms/stored", ids=ids, runs=[run.id for run in runs]):
            said = json.loads(row["term"]["sources"])[row["run"]] if "sources" in row["term"] else row["term"]
            values = {name: said[name] for name in ("folded", "name", "score", "frequency", "known")}
            yield Term(language, variants=tuple(said["variants"]), **values)
