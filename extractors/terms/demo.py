"""Term discovery on a dozen model-written abstracts and case reports about the lung."""

from typing import TYPE_CHECKING

from kg.demo import SAMPLES

from . import extract

if TYPE_CHECKING:
    from kg.store import Graph

_SHOWN = {"en": 5, "ja": 3}


def demo(graph: "Graph") -> list[str]:
    from kg.ingest import ingest

    ingest(graph, SAMPLES / "terms" / "abstracts.jsonl", corpus="lung")
    run = extract(graph, corpus="lung", dictionary=SAMPLES / "terms" / "dictionary.tsv")
    lines = [f"{run.report['new_terms']} new terms, beside {run.report['known_terms']} that the dictionary has."]
    linked = [row for row in graph.results(run) if not row["known"] and row["link"]]
    for language, most in _SHOWN.items():
        for row in [row for row in linked if row["id"].startswith(f"term:{language}:")][:most]:
            lines += [
                f"{row['term']} ({row['score']:.2f}), {row['link']}: {row['concept_name']}",
                f"    {row['example']}",
            ]
    return lines


def prefetch() -> None:
    from kg.embeddings import ENGLISH
    from kg.hub import hub_folder
    from kg.language.pipelines import english_model

    english_model()
    hub_folder(ENGLISH)
