"""Import, list and remove: from the sources that a user names to one run in the graph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.model import Item, Job, Run
from kg.paths import file_hash
from kg.store import Graph
from ontologies.reading import read_files, read_source
from ontologies.releases import Changes
from ontologies.report import Report
from ontologies.sources.downloads import local_file

COMMAND = "ontology import"
_NAME = re.compile(r"\w[\w .+-]{0,99}")


def import_ontology(
    graph: Graph,
    sources: Sequence[str | Path] | str | Path = (),
    *,
    name: str,
    endpoint: str | None = None,
    from_graph: str | None = None,
    refresh: bool = False,
) -> Run:
    """Imports files, URLs and known names, or else an endpoint, as one ontology. It replaces any other of its name.

    `from_graph` picks a named graph of the endpoint. `refresh` downloads again what is in the cache.
    """
    sources = [sources] if isinstance(sources, (str, Path)) else sources
    if not _NAME.fullmatch(name):
        raise KgError(f"{name!r} cannot name an ontology. Use up to 100 letters, digits, spaces and . + - _")
    if bool(sources) == bool(endpoint):
        raise KgError("Give either files, URLs or a known name (hoip, mesh, go), or an --endpoint.")
    if from_graph and not endpoint:
        raise KgError("--from picks a graph of an endpoint. Give --endpoint too, or leave it out.")
    report = Report()
    items: Iterable[Item]
    if endpoint:
        from ontologies.sources.endpoint import Endpoint  # Loads rdflib, which files do without.

        remote = Endpoint(endpoint, graph=from_graph)
        # Only its rows can tell whether an endpoint has changed. So they all come first, with no lock held.
        items = list(read_source(remote, remote.url, name, report))
        inputs = {" ".join(filter(None, [remote.url, remote.graph])): remote.checksum}
    else:
        paths = list(dict.fromkeys(local_file(source, refresh=refresh) for source in sources))
        items = read_files(paths, name, report)
        # By name and not by path, so that a file that has been moved is still the same input.
        inputs = {path.name: " ".join(file_hash(same) for same in paths if same.name == path.name) for path in paths}
    closing: dict[str, Any] = {}
    job = Job(COMMAND, "sparql", (name,), inputs=inputs)
    return graph.write(job, _reported(graph, name, items, report, closing), closing)


def list_ontologies(graph: Graph) -> list[Run]:
    """The run of each ontology, oldest first. Its name is `run.job.names[0]`."""
    return graph.runs(COMMAND)


def remove_ontology(graph: Graph, name: str) -> Run:
    """Takes out what only this ontology gave. Decisions stay."""
    return graph.undo(graph.ontology(name))


def _reported(
    graph: Graph, name: str, items: Iterable[Item], report: Report, closing: dict[str, Any]
) -> Iterator[Item]:
    """The items. Once they are through, `closing` has the report and what has changed since the last import."""
    if old := graph.ontologies().get(name):
        changes = Changes(graph, old)
        yield from changes.watch(items)
        closing["changes"] = changes.as_properties()
    else:
        yield from items
    closing.update(report.as_properties())
