"""What benchmarks.sweep times: the inputs at each size, and each command beside its Python call."""

import importlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import kg
import ontologies
from benchmarks.common import DATA
from benchmarks.concept_data import CDR
from benchmarks.statute_data import CIVIL, COMPANIES, path_of
from benchmarks.terms_data import abstracts
from extractors import concepts, relations, statutes, terms
from extractors.relations.evaluate import evaluate
from kg import backups
from kg.cli import extractor_modules
from kg.demo import SAMPLES
from kg.export.fuseki import export_fuseki
from kg.export.kgx import export_kgx
from kg.export.networks import export_graphml
from kg.export.owl import export_owl
from kg.export.rdf import export_rdf
from kg.export.robot import export_robot
from kg.export.selection import Selection
from kg.export.tables import write_table
from kg.ingest import ingest
from kg.readers.files import read_lines, read_text
from kg.readers.tables import read_table
from kg.review import Review
from kg.review.sheet import COLUMNS
from kg.search import search
from kg.server.fuseki import FusekiServer
from kg.server.neo4j import Neo4jServer
from kg.show import show
from kg.store import Graph
from kg.validate import validate

SIZES = {"small": "A small input", "large": "Ten times the usual input"}
ANATOMY = DATA / "anatomy" / "en"


class Inputs(NamedTuple):
    pubmed: Path
    papers: Path
    others: Path
    annotated: Path
    textbook: Path
    go: Path
    left_law: Path
    right_law: Path
    examples: Path
    scored: Path
    sheet_rows: int
    hoip: Path = DATA / "ontologies" / "hoip_240403.zip"
    mesh: Path = DATA / "ontologies" / "mesh-descriptors.nt.gz"
    terms: Path = ANATOMY / "terms.tsv"
    seeds: Path = ANATOMY / "seeds.tsv"
    gold: Path = ANATOMY / "gold.tsv"


def write_inputs(folder: Path, size: str) -> Inputs:
    small = size == "small"
    papers, others, annotated, textbook = (folder / name for name in ("a.jsonl", "b.csv", "c.pubtator", "d.txt"))
    count = 30 if small else 1000
    texts = list(abstracts(2 * count).items())
    papers.write_text("\n".join(json.dumps({"id": key, "text": text}) for key, text in texts[:count]), encoding="utf-8")
    write_table(others, ("id", "text"), texts[count:])
    records = [one for split in ("train", "dev") for one in read_text(CDR[split]).strip().split("\n\n")]
    annotated.write_text("\n\n".join(records[:count]), encoding="utf-8")
    lines = chain.from_iterable(map(read_lines, sorted((ANATOMY / "corpus").iterdir())))
    textbook.write_text("".join(islice(lines, 0, None, 60 if small else 1)), encoding="utf-8")
    examples = DATA / "hoip" / ("dev.json" if small else "train.json")
    return Inputs(
        DATA / "documents" / ("pubmed1.xml" if small else "pubmed20n0014.xml.gz"),
        papers,
        others,
        annotated,
        textbook,
        DATA / "ontologies" / ("go-nucleus.obo" if small else "go-bp.obo.gz"),
        *map(path_of, ("416M60000100171", "409M50000100021") if small else (COMPANIES, CIVIL)),
        examples=examples,
        scored=DATA / "hoip" / ("test.json" if small else "senescence.json"),
        sheet_rows=20 if small else 1000,
    )


@dataclass
class Workplace:
    """One graph with its files. Steps find in it the inputs, and the ids that earlier steps made."""

    folder: Path
    inputs: Inputs

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inputs, name)

    @property
    def graph_folder(self) -> Path:
        return self.folder / "graph"

    @cached_property
    def graph(self) -> Graph:
        return kg.open(self.graph_folder)

    def close(self) -> None:
        if "graph" in vars(self):
            vars(self).pop("graph").close()

    @cached_property
    def run(self) -> str:
        return self.graph.runs("relations extract")[-1].id

    @cached_property
    def best(self) -> list[dict[str, Any]]:
        return list(islice((row for row in self.graph.results(self.run) if row["relation"] == "PART_OF"), 3))

    @property
    def edges(self) -> list[str]:
        return [row["id"] for row in self.best]

    @cached_property
    def passage(self) -> str:
        return next(passage.id for passage in self.graph.passages("papers") if " with " in passage.text)

    @cached_property
    def filled_sheet(self) -> Path:
        rows = [row | {"verdict": "accept"} for row in read_table(self.folder / "sheet.xlsx")]
        write_table(self.folder / "filled.xlsx", COLUMNS, rows)
        return self.folder / "filled.xlsx"


class Step(NamedTuple):
    """`small` and `large` describe the input; a step with no `large` is the same at any size, and runs once."""

    name: str
    words: str
    call: Callable[[Workplace], object] | None
    small: str
    large: str | None
    needs: tuple[str, ...] = ()
    serves: bool = False


def demo(p: Workplace) -> None:
    for sample in sorted((SAMPLES / "ontologies").iterdir()):
        ontologies.import_ontology(p.graph, sample, name=sample.stem)
    for module in extractor_modules("demo").values():
        importlib.import_module(module).demo(p.graph)


def to_fuseki(p: Workplace) -> None:
    server = FusekiServer(p.graph_folder)
    server.start()
    export_fuseki(p.graph, server.url, Selection(runs=[p.run]), credentials=server.writer)


def back_up(p: Workplace) -> None:
    p.close()
    backups.back_up(p.graph_folder, p.folder / "backup.zip")


def export(name: str, function: Callable[[Graph, Path], object], ending: str, sizes: tuple[str, str]) -> Step:
    words = f"export {name} --out {{p.folder}}/{name}.{ending}"
    call = lambda p: function(p.graph, p.folder / f"{name}.{ending}")  # noqa: E731
    return Step(f"export {name}", words, call, *sizes, ("review import", "ontology import"))


PAPERS = "30 abstracts", "1,000 abstracts (usual: 100)"
TEXTBOOK = "30,000 words", "1.7 million words (usual: a textbook of 170,000)"
GO = "176 classes", "28,000 classes (usual: 3,000)"
LAWS = "2 laws of 13 and 19 articles", "2 laws of some 1,100 articles (usual: 100)"
WHOLE = ("the graph so far",) * 2
ONE = ("one id",) * 2
SHEET = "20 rows", "1,000 rows (usual: 100)"
ACCEPTED = ("what was accepted above",) * 2
PROPOSED = ("relations extract",)

# ruff: noqa: E501
# fmt: off
STEPS = [
    Step("--help", "--help", None, "", None),
    Step("fetch", "fetch", None, "all in the cache", None),
    Step("db start", "db start", lambda p: p.graph, "a new graph", "a new graph"),
    Step("demo", "demo", demo, "downloads cached, Neo4j up", None),
    Step("ingest, PubMed XML", "ingest {p.pubmed} --corpus pubmed", lambda p: ingest(p.graph, p.pubmed, corpus="pubmed"),
         "1 record", "30,000 records (usual: 3,000)"),
    Step("ingest, JSON Lines", "ingest {p.papers} --corpus papers", lambda p: ingest(p.graph, p.papers, corpus="papers"),
         *PAPERS),
    Step("ingest, CSV", "ingest {p.others} --corpus others", lambda p: ingest(p.graph, p.others, corpus="others"),
         *PAPERS),
    Step("ingest, text", "ingest {p.textbook} --corpus book", lambda p: ingest(p.graph, p.textbook, corpus="book"),
         *TEXTBOOK),
    Step("ontology import", "ontology import {p.go} --name go",
         lambda p: ontologies.import_ontology(p.graph, p.go, name="go"), *GO),
    Step("ontology list", "ontology list", lambda p: ontologies.list_ontologies(p.graph), *WHOLE),
    Step("relations extract", "relations extract --corpus book --terms {p.terms} --seeds {p.seeds}",
         lambda p: relations.extract(p.graph, corpus="book", terms=p.terms, seeds=p.seeds), *TEXTBOOK, ("ingest, text",)),
    Step("terms extract, training", "terms extract --corpus papers --dictionary go --model mine",
         lambda p: terms.extract(p.graph, corpus="papers", dictionary="go", model="mine"),
         *PAPERS, ("ingest, JSON Lines", "ontology import")),
    Step("terms extract, saved model", "terms extract --corpus others --dictionary go --model mine",
         lambda p: terms.extract(p.graph, corpus="others", dictionary="go", model="mine"),
         *PAPERS, ("ingest, CSV", "terms extract, training")),
    Step("statutes add", "statutes add {p.left_law} {p.right_law}",
         lambda p: [statutes.add(p.graph, law) for law in (p.left_law, p.right_law)], *LAWS),
    Step("statutes list", "statutes list", lambda p: statutes.catalogue(p.graph), *WHOLE),
    Step("statutes compare", "statutes compare {p.left_law} {p.right_law} --out {p.folder}/table.html",
         lambda p: statutes.write_report(p.graph, statutes.compare(p.graph, p.left_law, p.right_law), p.folder / "t.html"),
         *LAWS, ("statutes add",)),
    Step("concepts extract, no model", "concepts extract --corpus papers --ontology go",
         lambda p: concepts.extract(p.graph, corpus="papers", ontology="go"),
         *PAPERS, ("ingest, JSON Lines", "ontology import")),
    Step("evaluate", "evaluate {p.run} --gold {p.gold}", lambda p: evaluate(p.graph, p.graph.run(p.run), p.gold),
         "the relations run", "the relations run", PROPOSED),
    Step("validate", "validate go", lambda p: validate(p.graph, ["go"]), *GO, ("ontology import",)),
    Step("search", "search cell growth", lambda p: search(p.graph, "cell growth"), *WHOLE,
         ("ingest, PubMed XML", "ontology import")),
    Step("show", "show {p.edges[0]}", lambda p: show(p.graph, p.edges[0]), *ONE, PROPOSED),
    Step("query", "query proposals", lambda p: p.graph.query("proposals"), *WHOLE, PROPOSED),
    Step("runs", "runs", lambda p: p.graph.runs(), *WHOLE),
    Step("browse", "browse --no-open", None, "", None),
    Step("review", "review --no-open", None, "until it serves the page", None, PROPOSED, serves=True),
    Step("review list", "review list", lambda p: Review(p.graph).table(limit=25), *WHOLE, PROPOSED),
    Step("review accept", "review accept {p.edges[0]}", lambda p: Review(p.graph).accept(p.edges[0]), *ONE, PROPOSED),
    Step("review reject", "review reject {p.edges[1]}", lambda p: Review(p.graph).reject(p.edges[1]), *ONE, PROPOSED),
    Step("review reset", "review reset {p.edges[1]}", lambda p: Review(p.graph).reset(p.edges[1]), *ONE,
         ("review reject",)),
    Step("review correct", "review correct {p.edges[2]} --reverse",
         lambda p: Review(p.graph).correct(p.edges[2], reverse=True), *ONE, PROPOSED),
    Step("review add", "review add {p.best[0][head_id]} SAMESIZE_AS {p.best[0][tail_id]}",
         lambda p: Review(p.graph).add(p.best[0]["head_id"], "SAMESIZE_AS", p.best[0]["tail_id"]), *ONE, PROPOSED),
    Step("review add-term", "review add-term with --passage {p.passage}",
         lambda p: Review(p.graph).add_term(p.passage, "with"), *ONE, ("ingest, JSON Lines",)),
    Step("review export", "review export {p.folder}/sheet.xlsx --run {p.run} --limit {p.sheet_rows}",
         lambda p: Review(p.graph).export_sheet(p.folder / "sheet.xlsx", run=p.run, limit=p.sheet_rows), *SHEET, PROPOSED),
    Step("review import", "review import {p.filled_sheet}", lambda p: Review(p.graph).import_sheet(p.filled_sheet),
         *SHEET, ("review export",)),
    export("rdf", export_rdf, "ttl", WHOLE),
    export("kgx", export_kgx, "tsv", WHOLE),
    export("graphml", export_graphml, "graphml", WHOLE),
    export("robot", export_robot, "tsv", ACCEPTED),
    export("owl", export_owl, "owl", ACCEPTED),
    Step("export fuseki", "export fuseki --serve --run {p.run}", to_fuseki, *["the relations run, starting Fuseki"] * 2, PROPOSED),
    # These come late, so that the graph above is small at the small size.
    Step("ontology import, OWL", "ontology import {p.hoip} --name hoip",
         lambda p: ontologies.import_ontology(p.graph, p.hoip, name="hoip"), "HOIP", "HOIP"),
    Step("ontology import, MeSH", "ontology import {p.mesh} --name mesh",
         lambda p: ontologies.import_ontology(p.graph, p.mesh, name="mesh"), *["30,000 descriptors"] * 2),
    Step("concepts examples", "concepts examples --ontology hoip --out {p.folder}/examples",
         lambda p: concepts.Citations(p.graph, "hoip").examples(()), "all of HOIP", None, ("ontology import, OWL",)),
    Step("concepts train", "concepts train --ontology hoip --model mine --examples {p.examples} --among {p.examples}",
         lambda p: concepts.train(p.graph, ontology="hoip", model="mine", examples=[p.examples], among=[p.examples]),
         "34 HOIP passages", "255, all that HOIP's training set has", ("ontology import, OWL",)),
    Step("concepts train, PubTator", "concepts train --ontology mesh --model cdr --examples {p.annotated}",
         lambda p: concepts.train(p.graph, ontology="mesh", model="cdr", examples=[p.annotated]),
         *PAPERS, ("ontology import, MeSH",)),
    Step("concepts score", "concepts score --ontology hoip --model mine --examples {p.scored}",
         lambda p: concepts.score(p.graph, ontology="hoip", model="mine", examples=[p.scored]),
         "37 HOIP passages", "111, HOIP's largest test set", ("concepts train",)),
    Step("concepts extract, saved model", "concepts extract --corpus papers --ontology hoip --model mine",
         lambda p: concepts.extract(p.graph, corpus="papers", ontology="hoip", model="mine"),
         *PAPERS, ("ingest, JSON Lines", "concepts train")),
    Step("db status", "db status", lambda p: Neo4jServer(p.graph_folder).process(), "", None),
    Step("db env", "db env", None, "", None),
    Step("db backup", "db backup {p.folder}/backup.zip", back_up, *WHOLE),
    Step("db restore", "db restore {p.folder}/backup.zip --replace",
         lambda p: backups.restore(p.graph_folder, p.folder / "backup.zip", replace=True), *WHOLE, ("db backup",)),
    Step("db start, again", "db start", lambda p: p.graph, *WHOLE, ("db restore",)),
    Step("undo", "undo {p.run}", lambda p: p.graph.undo(p.run), "the relations run", "the relations run", PROPOSED),
    Step("ontology remove", "ontology remove go", lambda p: ontologies.remove_ontology(p.graph, "go"), *GO,
         ("ontology import",)),
    Step("db stop", "db stop", lambda p: Neo4jServer(p.graph_folder).stop(), *WHOLE),
]
# fmt: on
