"""Learns from the passages that the sample ontology cites, and reads four abstracts."""

from typing import TYPE_CHECKING

from extractors.concepts.extraction import extract
from extractors.concepts.table import results
from extractors.concepts.training import train
from kg.demo import SAMPLES
from kg.embeddings import QUICK_ENGLISH, fetch_encoder
from kg.ingest import ingest

if TYPE_CHECKING:
    from kg.store import Graph

_SHOWN = 2


def demo(graph: "Graph") -> list[str]:
    ingest(graph, SAMPLES / "concepts" / "abstracts.jsonl", corpus="abstracts")
    train(graph, ontology="processes", model="demo")
    rows = list(results(graph, extract(graph, corpus="abstracts", ontology="processes", model="demo")))
    edges = sorted((row for row in rows if row["relation"]), key=lambda row: len(row["implicit"]))
    lines = [f"{len(rows) - len(edges)} concepts and {len(edges)} edges in abstracts, such as:"]
    for novelty in ("lacking", "stated"):
        for row in [row for row in edges if row["novelty"] == novelty][:_SHOWN]:
            edge = f"{row['head_name']} {row['relation']} {row['tail_name']}"
            lines.append(f"  {edge} ({row['score']:.2f}, {novelty}): {row['words']}")
    silent = sorted({document.key for document in graph.documents("abstracts")} - {row["document"] for row in rows})
    return lines + [f"  None of the ontology's concepts in the abstract {key!r}." for key in silent]


def prefetch() -> None:
    fetch_encoder(QUICK_ENGLISH)
