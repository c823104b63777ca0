"""Trains the paper's BERT models on HOIP and CDR, with MiniLM, and scores them beside the paper's figures.

python -m benchmarks.concepts_paper [NAME...]     train (or resume) and score; all configurations if none is named
python -m benchmarks.concepts_paper --cost        time a few steps of each, and extrapolate its training time
python -m benchmarks.concepts_paper --llm URL     try both LLM methods on the first few HOIP dev passages
"""

import argparse
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, NamedTuple

from benchmarks.common import print_table, timed
from benchmarks.concept_data import among, cdr, hoip, hoip_concepts, mesh_concepts
from extractors.concepts.examples import micro_f1, reachable_triples
from extractors.concepts.paper.atlop import Atlop
from extractors.concepts.paper.llm import LlmClassifier, LlmIdentifier
from extractors.concepts.paper.ma_atlop import MaAtlop
from extractors.concepts.paper.pair_classifier import PairClassifier
from extractors.concepts.paper.qa import QaModel
from extractors.concepts.paper.training import Training, is_judged
from extractors.concepts.stages import Options, kept
from kg.embeddings import ENGLISH
from kg.paths import cache_folder


class Configuration(NamedTuple):
    data: str
    stage: Any
    options: Options
    paper: float | str


CONFIGURATIONS = {
    "hoip-bert": Configuration("hoip", PairClassifier, Options(epochs=3, negatives=8), 29.2),
    "hoip-qa": Configuration("hoip", QaModel, Options(epochs=6, negatives=4), 56.7),
    "hoip-ma-atlop": Configuration("hoip", MaAtlop, Options(epochs=20), 58.9),
    "hoip-ma-atlop-wrong": Configuration("hoip", MaAtlop, Options(epochs=12, negatives=4), ""),
    "cdr-atlop": Configuration("cdr", Atlop, Options(epochs=20, mentions="all"), 69.7),
    "cdr-qa-first": Configuration("cdr", QaModel, Options(epochs=6, negatives=4, mentions="first"), 61.4),
    "cdr-ma-atlop-first": Configuration("cdr", MaAtlop, Options(epochs=6, mentions="first"), 62.3),
    "cdr-qa": Configuration("cdr", QaModel, Options(epochs=6, negatives=4), 58.1),
    "cdr-ma-atlop": Configuration("cdr", MaAtlop, Options(epochs=6), 59.2),
    "hoip-ma-atlop-short": Configuration("hoip", MaAtlop, Options(epochs=2), 58.9),
}
TIMED_STEPS = 16
LLM_SAMPLE = 5


@cache
def data_set(name):
    """Train, dev, test, and the concepts that their labels use."""
    read, ontology = {"hoip": (hoip, hoip_concepts), "cdr": (cdr, mesh_concepts)}[name]
    train, dev, test = map(read, ("train", "dev", "test"))
    return train, dev, test, among(ontology(), [*train, *dev, *test])


@cache
def trained(name, encoder):
    data, stage, options, _ = CONFIGURATIONS[name]
    train, dev, _, concepts = data_set(data)
    options = replace(options, encoder=encoder, checkpoints=cache_folder("benchmark-checkpoints"))
    return stage.train(train, concepts, options, dev=dev)


def percent(gold, found):
    return [f"{100 * value:.1f}" for value in micro_f1(gold, found)]


def scored(stage, examples):
    if isinstance(stage, PairClassifier | LlmIdentifier):
        return percent([e.concepts for e in examples], map(kept, stage.predict([e.text for e in examples])))
    return percent([e.triples for e in examples], map(kept, stage.predict(examples)))


def score_rows(names, encoder):
    for name in names:
        stage, configuration = trained(name, encoder), CONFIGURATIONS[name]
        chosen, test = stage.settings["chosen"], data_set(configuration.data)[2]
        epoch = f"{chosen['epoch']} of {stage.settings['epochs']}"
        yield name, epoch, f"{100 * chosen['f1']:.1f}", *scored(stage, test), str(configuration.paper)
    second_stages = [name for name in names if name in ("hoip-ma-atlop", "hoip-ma-atlop-wrong")]
    if "hoip-bert" in names and second_stages:
        yield from pipeline_rows(second_stages, encoder)


def pipeline_rows(second_stages, encoder):
    test = data_set("hoip")[2]
    gold = [example.triples for example in test]
    found = [tuple(kept(scores)) for scores in trained("hoip-bert", encoder).predict([e.text for e in test])]
    yield "hoip-bert, upper bound", "", "", *percent(gold, map(reachable_triples, test, found)), "42.3"
    inputs = [replace(example, concepts=concepts) for example, concepts in zip(test, found, strict=True)]
    for name in second_stages:
        yield (
            f"hoip-bert, then {name}",
            "",
            "",
            *percent(gold, map(kept, trained(name, encoder).predict(inputs))),
            "10.2",
        )


def cost_row(name, encoder):
    data, kind, options, _ = CONFIGURATIONS[name]
    train, dev, _, concepts = data_set(data)
    stage = kind.train(train, concepts, replace(options, encoder=encoder, epochs=0), dev=dev)
    batches = stage.batches(train, Random(0))

    def steps(some):
        training = Training(stage.network, stage.rates(), checkpoint=None, seed=0)
        training.run(epochs=1, batches=lambda _: some, loss=stage.loss, judge=lambda: (0.0, 0.0))

    steps(batches[-1:])
    step = timed(steps, batches[:TIMED_STEPS])[1] / TIMED_STEPS
    sample = Random(0).sample(dev, max(2, len(dev) // 40))
    check = timed(stage.judge, sample)[1] * len(dev) / len(sample)
    checks = sum(is_judged(epoch + 1, options.epochs) for epoch in range(options.epochs))
    total = options.epochs * len(batches)
    return name, total, f"{step:.2f}", f"{checks} × {check:.0f}", round((total * step + checks * check) / 60)


def llm_rows(url, encoder):
    train, dev, _, concepts = data_set("hoip")
    options = Options(encoder=encoder, llm_url=url)
    stages = {f"identifier, K={k}": LlmIdentifier.train(train, concepts, replace(options, top_k=k)) for k in (1, 5, 10)}
    for name, stage in (stages | {"relations": LlmClassifier.train(train, concepts, options)}).items():
        scores, seconds = timed(scored, stage, dev[:LLM_SAMPLE])
        yield name, *scores, round(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(CONFIGURATIONS))
    parser.add_argument("--encoder", default=ENGLISH)
    parser.add_argument("--cost", action="store_true")
    parser.add_argument("--llm", metavar="URL")
    arguments = parser.parse_args()
    names = arguments.names or list(CONFIGURATIONS)
    if unknown := set(names) - set(CONFIGURATIONS):
        parser.error(f"no such configuration: {', '.join(sorted(unknown))}")
    if arguments.llm:
        print_table(("LLM", "P", "R", "F1", "seconds"), llm_rows(arguments.llm, arguments.encoder))
    elif arguments.cost:
        rows = (cost_row(name, arguments.encoder) for name in names)
        print_table(("configuration", "steps", "seconds a step", "dev checks × seconds", "minutes"), rows)
    else:
        print_table(("configuration", "epoch", "dev F1", "P", "R", "F1", "paper"), score_rows(names, arguments.encoder))


if __name__ == "__main__":
    main()
