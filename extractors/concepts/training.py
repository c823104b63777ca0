"""kg concepts train and score, from the graph to a model's folder."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from extractors.concepts.candidates import Choice, branch_of, candidates_file, chosen, load_candidates, read_concepts
from extractors.concepts.courses import Citations, reviewed
from extractors.concepts.examples import Example, Score
from extractors.concepts.files import read_examples
from extractors.concepts.model import Model, has_mentions, usable
from extractors.concepts.model_files import MANIFEST, check_free, load_model, read_manifest, save_model
from extractors.concepts.stages import Options
from extractors.concepts.windows import windows
from kg.errors import KgError
from kg.progress import log

if TYPE_CHECKING:
    from kg.store import Graph

_IRRELEVANT_TEXTS = 300
_IRRELEVANT_LENGTH = 1000


def train(
    graph: "Graph",
    *,
    ontology: str,
    model: str | Path,
    examples: Sequence[Path | str] = (),
    method: str = "default",
    identifier: str | None = None,
    courses: Sequence[str] = (),
    under: str | None = None,
    among: Sequence[Path | str] = (),
    irrelevant: str | None = None,
    options: Options | None = None,
) -> Path:
    """Learns from the files alone or, with none, from the ontology's cited passages and the reviewed claims.

    `irrelevant` names a corpus that holds none of the concepts. The result is the model's folder.
    """
    folder = graph.model_folder("concepts", model)
    check_free(folder)
    if (folder / MANIFEST).exists():
        log.info("The model at %s will be replaced when this one is trained. Ctrl-C keeps it.", folder)
    concepts = read_concepts(graph, ontology)
    if examples:
        texts = read_examples(examples, concepts)
    else:
        texts = reviewed(graph, Citations(graph, ontology).examples(courses))
        if not any(id in concepts for text in texts for id in text.concepts):
            raise KgError(
                f"The ontology {ontology!r} cites no passages and has no accepted claims. Give --examples FILE."
            )
    texts = usable(texts, concepts)
    used = {id for text in texts for id in text.concepts}
    is_named = has_mentions(texts) and identifier != "implied"
    choice = Choice(under, courses, among)
    ids = used | choice.ids(graph, ontology, concepts) if choice else None if is_named else branch_of(texts, concepts)
    if irrelevant:
        texts += _irrelevant(graph, irrelevant)
    options = options or Options()
    checkpoints = folder.with_name(f".{folder.name}.checkpoints")
    options = replace(options, checkpoints=options.checkpoints or checkpoints)
    candidates = chosen(concepts, ids)
    trained = Model.train(texts, candidates, method=method, identifier=identifier, options=options)
    save_model(trained, folder, candidates=None if ids is None else list(candidates))
    shutil.rmtree(checkpoints, ignore_errors=True)
    return folder


def _irrelevant(graph: "Graph", corpus: str) -> list[Example]:
    parts = ((d.id, window.text) for d in graph.documents(corpus) for window in windows(d, _IRRELEVANT_LENGTH))
    return [Example(id, id, text, mentions=()) for id, text in islice(parts, _IRRELEVANT_TEXTS)]


def score(
    graph: "Graph",
    *,
    ontology: str,
    model: str | Path,
    examples: Sequence[Path | str],
    courses: Sequence[str] = (),
    under: str | None = None,
    among: Sequence[Path | str] = (),
    options: Options | None = None,
) -> dict[str, Score]:
    """Each stage's precision, recall and F1 on the files. Nothing is written to the graph."""
    folder = graph.model_folder("concepts", model)
    path = candidates_file(graph, ontology, Choice(under, courses, among), read_manifest(folder).candidates)
    concepts = load_candidates(path)
    return load_model(folder, concepts, options).score(read_examples(examples, concepts))
