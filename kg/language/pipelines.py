"""spaCy for English and GiNZA for Japanese, each loaded once and with only the components that a caller needs."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kg.lazy import import_without
from kg.model import Language
from kg.paths import cache_folder
from kg.progress import log
from kg.server.download import download

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

Depth = Literal["tokens", "tags", "syntax"]

_ENGLISH_PACKAGE = "noarch/spacy-model-en_core_web_sm-3.8.0-pyhd8ed1ab_0.conda"
_ENGLISH_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
# Sudachi refuses more than 49,149 bytes, and the parsers' memory grows with the length of a text.
_LONGEST_PIECE = 4_000
_BEST_CUT = re.compile(r".*(?:[。！？\n]|[.!?] )|.*[\s、]|.+", re.DOTALL)

_JAPANESE_UNUSED = ["ner", "compound_splitter"]
_EXCLUDED: dict[tuple[Language, Depth], list[str]] = {
    ("en", "tags"): ["ner", "senter", "parser"],
    ("en", "syntax"): ["ner", "senter"],
    ("ja", "syntax"): _JAPANESE_UNUSED,
}


def tokenize(texts: Iterable[str], language: Language) -> Iterator["Doc"]:
    """Tokens only. English keeps hyphenated words whole; Japanese tokens have lemmas and tags too."""
    return _run(texts, pipeline(language, "tokens"))


def parse(texts: Iterable[str], language: Language, *, syntax: bool = True) -> Iterator["Doc"]:
    """Tokens with their tags, lemmas and, with `syntax`, the dependency tree."""
    if language == "ja" and not syntax:
        return tokenize(texts, language)
    return _run(texts, pipeline(language, "syntax" if syntax else "tags"))


@cache
def pipeline(language: Language, depth: Depth) -> "Pipeline":
    # PyTorch takes seconds to load, and only spaCy's transformer pipelines need it. medkg uses none; its user may.
    if not any(map(find_spec, ("spacy_transformers", "spacy_curated_transformers"))):
        import_without("spacy", "torch")
    import spacy

    if language == "ja":
        if depth == "syntax":
            return spacy.load("ja_ginza", exclude=_EXCLUDED[language, depth])
        # GiNZA's tokenizer, without the second that its vectors take to load.
        japanese = spacy.blank("ja", config={"nlp": {"tokenizer": {"split_mode": "C"}}})
        japanese.tokenizer.need_subtokens = False  # type: ignore[union-attr]
        return japanese
    english = (
        spacy.blank("en") if depth == "tokens" else spacy.load(english_model(), exclude=_EXCLUDED[language, depth])
    )
    # Splitting at hyphens would break up a great many biomedical terms.
    infixes = [rule for rule in english.Defaults.infixes or () if "-|–|—" not in str(rule)]
    english.tokenizer.infix_finditer = spacy.util.compile_infix_regex([*infixes, "--+|—"]).finditer  # type: ignore[union-attr]
    return english


def english_model() -> Path:
    """The folder of spaCy's English model, fetched from conda-forge on first use."""
    folder = cache_folder("spacy") / "en_core_web_sm-3.8.0"
    if not folder.exists():
        from filelock import FileLock
        from rattler import Channel
        from rattler.package_streaming import extract

        with FileLock(folder.parent / "lock"), tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            if not folder.exists():
                log.info("Downloading spaCy's English model (12 MB), once.")
                extract(download(Channel("conda-forge").base_url + _ENGLISH_PACKAGE, _ENGLISH_SHA256), Path(scratch))
                Path(scratch, "site-packages", "en_core_web_sm", folder.name).rename(folder)
    return folder


def _run(texts: Iterable[str], nlp: "Pipeline") -> Iterator["Doc"]:
    from spacy.tokens import Doc

    pieces: list[Doc] = []
    marked = (piece for text in texts for piece in _pieces(text))
    for doc, is_last in nlp.pipe(marked, as_tuples=True, batch_size=32):
        pieces.append(doc)
        if is_last:
            whole = doc if len(pieces) == 1 else Doc.from_docs(pieces, ensure_whitespace=False, exclude=["user_data"])  # type: ignore[call-arg]
            yield whole
            pieces = []


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces that a pipeline accepts, each with whether it is the last."""
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        cut = _BEST_CUT.match(text, start, start + _LONGEST_PIECE)
        assert cut
        yield cut.group(), False
        start = cut.end()
    yield text[start:], True
