"""One run's texts and dictionaries, made once, and the model that is trained on them or loaded."""

from functools import cache, cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import kg
from kg.errors import KgError
from kg.model import Language, Passage, digest
from kg.paths import file_hash
from kg.progress import log, track

from .dictionary import Dictionary
from .discovery import Discoverer
from .labels import label_files, read_labels
from .models import FILE, Model, load_model
from .paper import Crf
from .settings import Settings
from .shapes import dictionary_terms
from .shelf import Shelf
from .sources import Dictionaries, by_language, verdicts
from .tagging import Tagged, tag

if TYPE_CHECKING:
    from kg.store import Graph


class Materials:
    def __init__(self, graph: "Graph", settings: Settings) -> None:
        self.graph, self.settings = graph, settings
        self.sources = Dictionaries(graph, settings.dictionary, settings.under)
        self.verdicts = verdicts(graph.decisions())
        self.dictionary = cache(self._dictionary)
        self.texts = cache(self._texts)

    @cached_property
    def passages(self) -> dict[Language, list[Passage]]:
        return by_language(self.graph.passages(self.settings.corpus))

    def _dictionary(self, language: Language) -> Dictionary:
        sources, accepted = self.sources, sorted(self.verdicts[language].accepted)
        # Whoever saves a model will come back with the same dictionary. Any import can add names to a concept.
        folder = self.graph.folder / "cache" / "terms" / digest(sources.names, language)
        shelf = Shelf(folder, digest(sources.hash, sorted(sources.imports.values()), accepted, kg.__version__))
        return Dictionary(sources, language, accepted=accepted, shelf=shelf if self.settings.model else None)

    def _texts(self, language: Language) -> list[Tagged]:
        return self._tagged(self.passages.get(language, []), language)

    def _tagged(self, passages: list[Passage], language: Language) -> list[Tagged]:
        texts = tag((passage.text for passage in passages), language, syntax=self.settings.method == "paper")
        return list(track(texts, "Tagging", len(passages)))

    @cached_property
    def teaching(self) -> dict[str, Any]:
        """What the user gave for training alone."""
        settings = self.settings
        given = {
            "background": [self.graph.corpus_hash(name) for name in settings.background],
            "labels": [digest(*map(file_hash, label_files(path))) for path in settings.labels],
            "part_of_speech": settings.part_of_speech,
        }
        return {name: value for name, value in given.items() if value}

    def saved_model(self) -> tuple[Model, str]:
        """The model that the user named, trained and saved first if need be, and the hash of its file."""
        assert self.settings.model
        folder = self.graph.model_folder("terms", self.settings.model)
        if self.settings.retrain or not (folder / FILE).exists():
            if not (self.settings.dictionary or self.settings.labels):
                raise KgError(f"{folder}: holds no term model. To train one, give --dictionary or --labels.")
            model = self.train()
            model.save(folder)
            log.info("Saved the model in %s", folder)
        else:
            model = load_model(folder)
            self._check(model)
        return model, file_hash(folder / FILE)

    def _check(self, model: Model) -> None:
        name, was = self.settings.model, model.trained_on
        if model.method != self.settings.method:
            raise KgError(f"The model {name} is one of --method {model.method}. Give that method, or another --model.")
        for option, value in self.teaching.items():
            if was.get(option) != value:
                raise KgError(
                    f"The model {name} was not trained with this --{option.replace('_', '-')}. Add --retrain."
                )
        if was["dictionaries"] and not self.settings.dictionary:
            raise KgError(
                f"The model {name} needs its dictionary ({', '.join(was['dictionaries'])}). Give --dictionary."
            )
        if was["dictionary"] != self.sources.hash:
            log.warning("The model %s was trained with another dictionary. --retrain trains it on this one.", name)

    def train(self) -> Model:
        background = by_language(chain.from_iterable(map(self.graph.passages, self.settings.background)))
        labels = [read_labels(path) for path in self.settings.labels]
        for path, domain in zip(self.settings.labels, labels, strict=True):
            if not any(text.language in self.passages for text in domain):
                raise KgError(f"{path}: the labelled text is not in the corpus's language. Check --labels.")
        models: dict[Language, Discoverer | Crf] = {}
        for language in sorted({*self.passages, *background}):
            texts = self.texts(language) + self._tagged(background.get(language, []), language)
            dictionary, decided = self.dictionary(language), self.verdicts[language]
            if self.settings.method == "default":
                own = [same for domain in labels if (same := [text for text in domain if text.language == language])]
                models[language] = Discoverer.train(
                    texts, dictionary, labels=own, accepted=decided.accepted, rejected=decided.rejected
                )
            elif any(next(dictionary_terms(text, dictionary), None) for text in texts):
                models[language] = Crf.train(texts, dictionary, part_of_speech=self.settings.part_of_speech)
        if not models and self.settings.method == "paper":
            raise KgError(
                "No name of several words from the dictionary occurs in the corpus, so the CRF has no labels."
            )
        trained_on = {"dictionary": self.sources.hash, "dictionaries": list(self.sources.names), **self.teaching}
        return Model(self.settings.method, models, trained_on)
