"""The edges that a sentence says outright.

Examples hold only the edges that were curated, so what is learned from them passes over a new edge, however plain.
"""

import re
from collections.abc import Iterator

import numpy as np

from extractors.concepts.examples import Triple
from extractors.concepts.implied.cues import Cue, cues
from extractors.concepts.implied.likeness import Likeness, Reading
from extractors.concepts.implied.sheets import Rows
from extractors.concepts.stages import KEEP

_TYPES = {"cause": "HAS_RESULT", "part": "HAS_PART"}
_DOUBT = re.compile(r"not?|nor|neither|never|cannot|(did|does|do|is|was)n|without|failed|whether|if|unlikely|rather")
# Cues that hinder, or that only put two things in order.
_NOT_PLAIN = re.compile(r"(impair|inhibit|suppress|reduc|requir)\w*|following|after|upon")
# How much of both names must be said.
_NAMED = 0.7


def statements(likeness: Likeness, reading: Reading, rows: Rows) -> dict[Triple, float]:
    """For each plain cue, the two of these concepts that are most clearly named on either side of it."""
    plain = list(_plain_cues(reading))
    if not plain:
        return {}
    heads = likeness.coverage(reading, rows, [cue.head for cue in plain])
    tails = likeness.coverage(reading, rows, [cue.tail for cue in plain])
    # Of two names with most words in common, either would pass for the other.
    shared = likeness.shared_words(rows)[0]
    distinct = np.maximum(shared, shared.T) < 0.5
    found: dict[Triple, float] = {}
    for cue, as_head, as_tail in zip(plain, heads.T, tails.T, strict=True):
        said = np.minimum.outer(as_head, as_tail) * distinct
        head, tail = np.unravel_index((said * np.add.outer(as_head, as_tail)).argmax(), said.shape)
        if said[head, tail] > _NAMED:
            triple = Triple(likeness.ids[rows[head]], _TYPES[cue.kind], likeness.ids[rows[tail]])
            found[triple] = max(found.get(triple, 0), KEEP + float(said[head, tail]) - _NAMED)
    return found


def _plain_cues(reading: Reading) -> Iterator[Cue]:
    words = reading.words
    sure = [sentence for sentence in reading.sentences if not any(map(_DOUBT.fullmatch, words[sentence]))]
    for cue in cues(words, sure):
        at = min(cue.head.stop, cue.tail.stop)
        # "A is the result of B" runs the other way.
        if not _NOT_PLAIN.fullmatch(words[at]) and words[at : at + 2] != ["result", "of"]:
            yield cue
