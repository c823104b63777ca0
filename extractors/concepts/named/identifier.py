"""Finds a text's concepts by marking their mentions and linking each to the ontology."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

import numpy as np

from extractors.concepts.examples import Example, Guess, Naming
from extractors.concepts.folds import folds_of
from extractors.concepts.lineage import Lineage
from extractors.concepts.named.linker import Dictionary, Linker, learn_aliases
from extractors.concepts.named.tagger import Mark, Tagger, train_tagger
from extractors.concepts.naming import abbreviations, in_order, overlap, with_abbreviations
from extractors.concepts.saving import load_values, save_values
from extractors.concepts.stages import KEEP, Concepts, Options, Spotter
from kg.errors import KgError
from kg.language.names import NameMatcher
from kg.progress import track

_FOLDS = 3
# Rarer kinds are slips of annotation, and would bring in whole branches of the ontology.
_RAREST_KIND = 0.005


class NamedIdentifier(Spotter):
    def __init__(self, dictionary: Dictionary, values: Mapping[str, Any]) -> None:
        self._dictionary = dictionary
        self._values = values
        self._tagger = Tagger(values["tagger"].tobytes())
        self._linker = Linker(dictionary, values["aliases"], values["loose"])

    @classmethod
    def rehearse(cls, examples: Sequence[Example], concepts: Concepts, options: Options) -> tuple[Self, list[Example]]:
        lineage = Lineage(concepts)
        marked = [example for example in examples if example.mentions is not None]
        met = [lineage.kind(id) for example in marked for id in example.concepts]
        kinds = sorted(kind for kind in set(met) if met.count(kind) >= _RAREST_KIND * len(met))
        dictionary = Dictionary(concepts, kinds)
        loose = dictionary.loosely_named(marked)

        def fit(chosen: Sequence[Example]) -> "NamedIdentifier":
            tagger = train_tagger((e.text, dictionary.marks(e.text), _marks(e, dictionary)) for e in chosen)
            values = {"kinds": kinds, "loose": loose, "aliases": learn_aliases(chosen)}
            return cls(dictionary, values | {"tagger": np.frombuffer(tagger, np.uint8)})

        guessed: list[Example] = []
        folds = dict(zip((e.source for e in examples), folds_of([e.source for e in examples], _FOLDS), strict=True))
        for fold in track(sorted(set(folds.values())), "Training the tagger"):
            others = [example for example in marked if folds[example.source] != fold]
            guessed += fit(others or marked).spot([example for example in examples if folds[example.source] == fold])
        return cast(Self, fit(marked)), guessed

    def spot(self, examples: Sequence[Example]) -> list[Example]:
        return [self._spot(example) for example in examples]

    def _spot(self, example: Example) -> Example:
        text = example.text
        long_forms = abbreviations(text)
        sureness: dict[Naming, float] = {}
        for start, end, kind, chance in self._tagger.tag(text, self._dictionary.marks(text)):
            ids, sure = self._linker.link(text[slice(*long_forms.get(text[start:end], (start, end)))], kind)
            sureness |= {Naming(id, start, end): chance * sure for id in ids}
        mentions = with_abbreviations(text, list(sureness))
        # Words that are a mention once are one throughout the text.
        wordings = NameMatcher((text[m.start : m.end], m.concept) for m in mentions if m.end - m.start > 4)
        repeats = [Naming(id, start, end) for start, end, ids in wordings.find(text) for id in ids]
        mentions += [repeat for repeat in repeats if not any(overlap(repeat, mention) for mention in mentions)]
        best: dict[str, float] = {}
        for mention in (mentions := in_order(mentions)):
            best[mention.concept] = max(best.get(mention.concept, 0), sureness.get(mention, 0))
        guesses = tuple(Guess(KEEP + (1 - KEEP) * sure) for sure in best.values())
        return replace(example, concepts=tuple(best), mentions=tuple(mentions), guesses=guesses)

    def save(self, folder: Path) -> None:
        save_values(folder, **self._values)

    @classmethod
    def load(cls, folder: Path, concepts: Concepts, options: Options) -> Self:
        values = load_values(folder)
        dictionary = Dictionary(concepts, values["kinds"])
        if not dictionary.kinds:
            raise KgError(
                "These candidates have none of the model's kinds of concept. Name the ontology of its examples."
            )
        return cls(dictionary, values)


def _marks(example: Example, dictionary: Dictionary) -> list[Mark]:
    known = dictionary.kinds
    return [Mark(start, end, known[id]) for id, start, end in example.mentions or () if id in known]
