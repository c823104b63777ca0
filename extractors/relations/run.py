"""Reads a corpus, terms and seeds from the graph, calls a method, and writes its edges as a run."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from extractors.relations.proposals import Knowledge, Proposal
from extractors.relations.sentences import Text, read_text, term_matcher
from extractors.relations.settings import METHODS, MIN_SCORE, Constants
from extractors.relations.tables import read_relations
from kg.errors import KgError
from kg.links import LINK, links
from kg.loops import LoopCounter, Triple, scratch_copy, triple
from kg.model import Concept, Edge, Evidence, Item, Job, Result, Run, digest, type_name
from kg.paths import file_hash
from kg.progress import log, track
from kg.readers.term_lists import read_term_list

if TYPE_CHECKING:
    from kg.store import Graph

COLUMNS = (
    *("head", "relation", "tail", "score", "confidence", "validity", "round", "reason"),
    *("id", "head_id", "tail_id", "pattern", "sentence"),
)
_MOST_EVIDENCE = 5
_MOST_PROBLEMS_SHOWN = 20


def extract(
    graph: "Graph",
    *,
    corpus: str,
    terms: Path | str | None = None,
    ontology: str | None = None,
    under: str | None = None,
    seeds: Path | str | None = None,
    types: Sequence[str] = (),
    method: str = "default",
    min_count: int = 1,
    min_score: float = MIN_SCORE,
    constants: Constants | None = None,
) -> Run:
    """Proposes edges between the terms of a file, or the concepts of an ontology, that meet in the corpus.

    The seeds are those of the file, the ontology's edges and the accepted claims. `types` are the ones to look for:
    by default those of the seed file or, without one, of the ontology. `min_score` is for the methods "default" and
    "text", and `constants` for "paper" and "baseline".
    """
    if method not in METHODS:
        raise KgError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
    if (terms is None) == (ontology is None) or (under and not ontology):
        raise KgError("Give either --terms FILE or --ontology NAME. --under goes with --ontology.")
    inputs = {"corpus": graph.corpus_hash(corpus)}
    imports = [run.id for run in graph.ontologies().values()]
    if ontology is not None:
        concepts = [concept for concept in graph.concepts(ontology, under) if not concept.obsolete]
        inputs["ontology"] = graph.ontology(ontology).id
    elif terms is not None:
        concepts = read_term_list(terms, body_parts_only=True)
        inputs |= {"terms": file_hash(Path(terms)), "ontologies": digest(*imports)}
    listed = _read_seeds(Path(seeds), concepts) if seeds else []
    given = listed + (graph.edges(inputs["ontology"]) if ontology else [])
    knowledge, accepted = _knowledge(graph, concepts, given, [*map(type_name, types)] or [seed.type for seed in listed])
    inputs |= {"seeds": digest(*listed), "decisions": digest(sorted(accepted), sorted(knowledge.rejected))}

    options: dict[str, Any] = {"min_score": min_score}
    if method in ("paper", "baseline"):
        options = asdict(constants or Constants())
    settings = {
        "corpus": corpus,
        "ontology": ontology,
        "under": under,
        "types": knowledge.types,
        "min_count": min_count,
    }
    names = corpus, ontology, under, *(Path(path).name for path in (terms, seeds) if path)
    job = Job("relations extract", method, tuple(filter(None, names)), settings | options, inputs, COLUMNS)
    report: dict[str, Any] = {}

    def items() -> Iterator[Item]:
        if terms:
            yield from concepts
            yield from links(graph, concepts, imports)
        yield from listed
        text = read_text(track(graph.passages(corpus), "Reading"), term_matcher(concepts), min_count=min_count)
        if not any(text.meetings()):
            log.warning("No sentence of %s holds two of the terms. Are both in the same language?", corpus)
            return
        yield from _with_evidence(accepted, text)
        counter = partial(scratch_copy, graph) if method in ("default", "paper") else None
        proposals = list(_propose(method, text, concepts, knowledge, counter, options))
        report.update(sentences=len(text.sentences), seeds=len(knowledge.seeds), candidates=len(proposals))
        yield from _items(proposals, {concept.id: concept.name for concept in concepts})

    return graph.write(job, items(), report)


def _read_seeds(path: Path, concepts: list[Concept]) -> list[Edge]:
    edges, problems = read_relations(path, concepts)
    if not edges:
        raise KgError(f"{path}: holds no usable seed.\n{problems[0] if problems else 'Add a row under the header.'}")
    for problem in problems[:_MOST_PROBLEMS_SHOWN]:
        log.warning("%s", problem)
    if problems:
        log.warning("%d of the seeds are left out, and %d are used.", len(problems), len(edges))
    return edges


def _knowledge(
    graph: "Graph", concepts: list[Concept], given: list[Edge], types: list[str]
) -> tuple[Knowledge, frozenset[Triple]]:
    """What the run starts from, and the accepted claims among it."""
    ids = {concept.id for concept in concepts}

    def among_terms(edges: Iterable[Edge | None]) -> frozenset[Triple]:
        inside = (edge for edge in edges if edge and edge.head in ids and edge.tail in ids and edge.type != LINK)
        return frozenset(triple(edge.head, edge.type, edge.tail) for edge in inside if edge.head != edge.tail)

    decisions = graph.decisions()
    rejected = among_terms(each.edge for each in decisions if each.verdict == "rejected")
    accepted = among_terms(each.edge for each in decisions if each.verdict == "accepted") - rejected
    seeds = (among_terms(given) | accepted) - rejected
    if not seeds:
        raise KgError("There are no seeds. Give --seeds FILE: a table with the columns head, relation and tail.")
    return Knowledge(seeds, rejected, frozenset(triple("", type, "").type for type in types)), accepted


def _propose(
    method: str,
    text: Text,
    concepts: list[Concept],
    knowledge: Knowledge,
    counter: LoopCounter | None,
    options: dict[str, Any],
) -> Iterator[Proposal]:
    from extractors.relations.default import propose
    from extractors.relations.features import PairTable
    from extractors.relations.paper import bootstrap

    if method in ("paper", "baseline"):
        return bootstrap(text.meetings(), knowledge, counter, Constants(**options))
    return propose(PairTable(text, concepts), knowledge, counter, **options)


def _with_evidence(accepted: frozenset[Triple], text: Text) -> Iterator[Edge]:
    """An accepted claim is a seed now, and keeps as evidence the sentences in which its ends are closest."""
    meetings = defaultdict(list)
    wanted = {frozenset(edge.pair) for edge in accepted}
    for sentence, first, second in text.meetings() if wanted else ():
        if (pair := frozenset((first.term, second.term))) in wanted:
            meetings[pair].append((second.position - first.position, sentence.passage, sentence.span))
    for edge in sorted(accepted):
        closest = dict.fromkeys((passage, span) for _, passage, span in sorted(meetings[frozenset(edge.pair)]))
        if evidence := tuple(Evidence(passage, *span) for passage, span in closest)[:_MOST_EVIDENCE]:
            yield Edge(*edge, evidence=evidence)


def _items(proposals: list[Proposal], names: dict[str, str]) -> Iterator[Item]:
    for proposal in proposals:
        witnesses = proposal.witnesses[:_MOST_EVIDENCE]
        patterns = list(dict.fromkeys(witness.pattern for witness in witnesses))
        measures = {"confidence": proposal.confidence, "validity": proposal.validity, "round": proposal.round}
        evidence = tuple(
            Evidence(sentence.passage, *sentence.span, score, {"pattern": pattern})
            for sentence, pattern, score in witnesses
        )
        edge = Edge(*proposal.edge, proposal.score, evidence=evidence, extra={**measures, "patterns": patterns})
        if not proposal.reason:
            yield edge
        columns = {"head": names[edge.head], "relation": edge.type, "tail": names[edge.tail], "score": proposal.score}
        columns |= {**measures, "reason": proposal.reason, "id": edge.id, "head_id": edge.head, "tail_id": edge.tail}
        columns |= {"pattern": patterns[0], "sentence": witnesses[0].sentence.text}
        rounded = {key: round(value, 4) if isinstance(value, float) else value for key, value in columns.items()}
        yield Result(rounded, kept=not proposal.reason)
