"""One run of term discovery: from the graph, through a method, and back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kg.links import links
from kg.model import Item, Job, Language, Run, digest
from kg.progress import log

from .baseline import rank_compounds
from .findings import Findings, with_names
from .growth import extent, find_growth, stored_terms
from .linking import Linker
from .models import Model
from .paper import FOLDS, count_shapes, cross_validate
from .selection import select
from .settings import Settings
from .sources import by_language
from .table import COLUMNS, ranked
from .training import Materials
from .writing import Sheet

if TYPE_CHECKING:
    from kg.store import Graph


def run_extraction(graph: "Graph", settings: Settings) -> Run:
    with graph.writing():
        materials = Materials(graph, settings)
        job = _job(materials)
        model = None
        if settings.model:
            model, checksum = materials.saved_model()
            job = replace(job, inputs={**job.inputs, "model": checksum})
        elif materials.teaching:
            job = replace(job, inputs={**job.inputs, "training": digest(materials.teaching)})
        growth = None if settings.cross_validate or settings.retrain else find_growth(graph, job, settings.corpus)
        if growth:
            materials.passages = by_language(passage for document in growth.documents for passage in document.passages)
        earlier = growth.runs if growth else ()
        report = extent(graph, settings.corpus, earlier)
        return graph.write(replace(job, adds=bool(growth)), _items(materials, model, earlier, report), report)


def _job(materials: Materials) -> Job:
    settings, sources = materials.settings, materials.sources
    decided = [(language, sorted(v.accepted), sorted(v.rejected)) for language, v in sorted(materials.verdicts.items())]
    inputs = {
        "corpus": materials.graph.corpus_hash(settings.corpus),
        "dictionary": sources.hash,
        "decisions": digest(decided),
    }
    if sources.has_files:
        inputs["ontologies"] = digest(sorted(sources.imports.values()))
    options = {name: getattr(settings, name) for name in ("threshold", "min_count", "cross_validate")}
    chosen = {name: value for name, value in options.items() if value is not None}
    return Job("terms extract", settings.method, (settings.corpus, *sources.names), chosen, inputs, COLUMNS)


def _items(materials: Materials, model: Model | None, earlier: Sequence[Run], report: dict[str, Any]) -> Iterator[Item]:
    settings, sheet = materials.settings, Sheet(materials.sources)
    if model is None and settings.method != "baseline":
        model = materials.train()
    for language, passages in materials.passages.items():
        findings = _find(materials, model, language, report)
        dictionary, decided = materials.dictionary(language), materials.verdicts[language]
        terms = select(
            findings,
            [passage.text for passage in passages],
            dictionary,
            threshold=settings.threshold,
            min_count=settings.min_count,
            earlier=stored_terms(materials.graph, earlier, language, findings.keys),
            accepted=decided.accepted,
            rejected=decided.rejected,
        )
        yield from sheet.items(terms, passages, dictionary, Linker(dictionary, findings.long_forms))
    if sheet.entries:
        yield from links(materials.graph, list(sheet.entries.values()), list(materials.sources.imports.values()))
    yield from ranked(sheet.rows)
    report |= {name: count + (earlier[-1].report[name] if earlier else 0) for name, count in sheet.added.items()}
    if settings.dictionary and not report["known_terms"]:
        log.warning("No name from the dictionary occurs in %s. Are both in the same language?", settings.corpus)


def _find(materials: Materials, model: Model | None, language: Language, report: dict[str, Any]) -> Findings:
    texts, dictionary, settings = materials.texts(language), materials.dictionary(language), materials.settings
    if model is None:
        return with_names(rank_compounds(texts, language), texts, dictionary)
    if language not in model.languages:
        log.warning("The model has learnt nothing of %r passages, so they are only looked up.", language)
        return with_names(Findings.empty(language), texts, dictionary)
    findings = model.languages[language].find(texts, dictionary)
    if settings.method == "default":
        return findings
    report.setdefault("shapes", {})[language] = count_shapes(texts, dictionary)
    if settings.cross_validate and len(texts) < FOLDS:
        log.warning("Five folds need five %r passages, and there are %d.", language, len(texts))
    elif settings.cross_validate:
        scores = cross_validate(texts, dictionary, part_of_speech=bool(model.trained_on.get("part_of_speech")))
        report.setdefault("folds", {})[language] = scores
    return with_names(findings, texts, dictionary)
