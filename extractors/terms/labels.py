"""Text in which people have marked the terms: a word and its I, O or B on each line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kg.errors import KgError
from kg.language.sentences import language_of
from kg.model import Language, Span
from kg.parallel import chunks
from kg.readers.files import read_lines

_LINE = re.compile(r"""\s*"?(\S[^\t]*?(?="?\t)|\S+?)"?(?:[ \t].*)?[ \t,;]"?([BIOES])(?:-[\w-]+)?"?[\s,;]*""")
_BLANK = re.compile(r"[\s,;]*|-DOCSTART-.*|#\s.*\s.*\S\S.*", re.DOTALL)
_HEADER = re.compile(r"\W*(?:word|token)s?\b.*\b(?:label|tag|iob|bio)s?\W*", re.IGNORECASE)
_SENTENCES_IN_A_TEXT = 5
_LONGEST_LINE = 1000

Sentence = list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Labelled:
    text: str
    language: Language
    terms: tuple[Span, ...]


def label_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.is_file() and not file.name.startswith("."))


def read_labels(path: Path) -> list[Labelled]:
    """The texts of an IOB file, or of a folder of them. Any type after the letter, as in B-Disease, is a term."""
    groups = (group for file in label_files(path) for group in chunks(_sentences(file), _SENTENCES_IN_A_TEXT))
    texts = [_labelled([pair for sentence in group for pair in sentence]) for group in groups]
    if not any(text.terms for text in texts):
        raise KgError(f"{path}: no word is labelled B or I. Give a word and its label on each line.")
    return texts


def _sentences(path: Path) -> Iterator[Sentence]:
    sentence: Sentence = []
    for number, line in enumerate(read_lines(path), 1):
        line = line[:_LONGEST_LINE]
        if match := _LINE.fullmatch(line):
            word, label = match.groups()
            sentence.append((word.strip(), "B" if label == "I" and not sentence else label))
        elif not (_BLANK.fullmatch(line) or (not sentence and _HEADER.fullmatch(line))):
            raise KgError(f"{path}, line {number}: {line.strip()[:60]!r} is not a word, a tab and one of B, I and O.")
        elif sentence:
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _labelled(words: Sentence) -> Labelled:
    language = language_of(" ".join(word for word, _ in words))
    pieces: list[str] = []
    terms: list[Span] = []
    end, previous, is_open = 0, "(", False
    for word, label in words:
        is_japanese = language == "ja" and not (previous[-1] + word[0]).isascii()
        is_attached = is_japanese or previous in "([" or word in ",.;:)]" or word == "'s"
        pieces.append(word if is_attached else f" {word}")
        end += len(pieces[-1])
        if label != "O":
            start = terms.pop()[0] if is_open and label in "IE" else end - len(word)
            terms.append((start, end))
        previous, is_open = word, label in "BI"
    return Labelled("".join(pieces), language, tuple(terms))
