"""The abbreviations that an ontology itself teaches, used to say each name in other ways.

If one class is called both "interleukin-6" and "IL-6", then "IL-7 signaling" is "interleukin 7 signaling" too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from kg.language.abbreviations import definitions
from kg.model import Concept

_WORD = re.compile(r"[^\W\d_]+|\d+")
_SHORT = re.compile(r"(?=[a-z]*[A-Z][a-z]*[A-Z])[A-Za-z]{2,6}")
# A chemical may have hundreds of names, and each is compared with each.
_NAMES = 12
_LONGEST_FORM = 6


class Glossary:
    def __init__(self, concepts: Iterable[Concept]) -> None:
        self._short: dict[str, str] = {}
        self._long: dict[str, str] = {}
        for (short, long), _ in Counter(pair for concept in concepts for pair in _taught(concept)).most_common():
            self._short.setdefault(long, short)
            self._long.setdefault(short, long)

    def other_names(self, name: str) -> list[str]:
        """The name with its abbreviations spelled out, and with its long forms abbreviated, where these differ."""
        words = _WORD.findall(name)
        spelled_out = [self._long.get(word, word) for word in words]
        return [" ".join(other) for other in (spelled_out, [*_shortened(words, self._short)]) if other != words]


def _taught(concept: Concept) -> list[tuple[str, str]]:
    """Each short form and its long form, from two wordings that differ in nothing else."""
    text = concept.definition or ""
    names = [_WORD.findall(name) for name in concept.names[:_NAMES]]
    wordings = [(brief, full) for brief in names if any(map(_SHORT.fullmatch, brief)) for full in names]
    wordings += [
        (_WORD.findall(text[slice(*short)]), _WORD.findall(text[slice(*long)])) for long, short in definitions(text)
    ]
    pairs = set()
    for brief, full in wordings:
        shared = {word.lower() for word in brief} & {word.lower() for word in full}
        short, long = (" ".join(word for word in words if word.lower() not in shared) for words in (brief, full))
        if _SHORT.fullmatch(short) and _abbreviates(short, long):
            pairs.add((short, long.lower()))
    return sorted(pairs)


def _abbreviates(short: str, long: str) -> bool:
    return len(long) >= len(short) + 4 and any(span == (0, len(long)) for span, _ in definitions(f"{long} ({short})"))


def _shortened(words: list[str], short_forms: Mapping[str, str]) -> Iterator[str]:
    start = 0
    while start < len(words):
        ends = range(min(start + _LONGEST_FORM, len(words)), start, -1)
        end = next((end for end in ends if " ".join(words[start:end]).lower() in short_forms), start + 1)
        yield short_forms.get(" ".join(words[start:end]).lower(), words[start])
        start = end
