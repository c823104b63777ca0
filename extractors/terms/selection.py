"""From a method's scores to the terms that are listed, each with its spellings and its mentions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from kg.model import Term

from .dictionary import Dictionary
from .findings import Findings, Occurrences


@dataclass(frozen=True, slots=True)
class Found:
    """`places` are the term's mentions. A term that is not `kept` was turned away.

    One that `is_old` is in the graph already, and its frequency and variants count the earlier documents too.
    """

    term: Term
    kept: bool
    places: Occurrences
    is_old: bool = False


def select(
    findings: Findings,
    texts: Sequence[str],
    dictionary: Dictionary,
    *,
    threshold: float | None = None,
    min_count: int = 1,
    earlier: Iterable[Term] = (),
    accepted: Set[str] = frozenset(),
    rejected: Set[str] = frozenset(),
) -> Iterator[Found]:
    """The kept terms, the dictionary's, and the near misses. What was kept `earlier` keeps its score."""
    keys, places = findings.keys, findings.occurrences
    cut = findings.cut if threshold is None else threshold
    old = {term.folded: term for term in earlier}
    settled = {
        key: term.score
        for key, term in old.items()
        if not term.known or (term.score >= cut and term.frequency >= min_count)
    } | dict.fromkeys(accepted, 1.0)
    scores = np.array([settled.get(key, score) for key, score in zip(keys, findings.scores.tolist(), strict=True)])
    is_allowed = np.array([key not in rejected for key in keys], bool)
    is_frequent = np.bincount(places["key"], minlength=len(keys)) >= min_count
    is_kept = ((scores >= cut) & is_frequent | np.array([key in settled for key in keys], bool)) & is_allowed
    is_known = np.array([key in dictionary for key in keys], bool)
    is_listed = (is_kept | is_known | (scores >= findings.floor)) & is_allowed
    if findings.language == "ja":
        places = _outermost(places, is_kept)
    places = places[is_listed[places["key"]]]
    places = places[np.lexsort((places["start"], places["text"], places["key"]))]
    for group in np.split(places, np.flatnonzero(np.diff(places["key"])) + 1) if len(places) else ():
        number = int(group["key"][0])
        spellings = Counter(" ".join(texts[text][start:end].split()) for text, start, end, _ in group.tolist())
        # On a tie, the spelling that does not open a sentence.
        variants = sorted(spellings, key=lambda each: (-spellings[each], each[0].isupper(), len(each), each))
        score, known = round(float(scores[number]), 4), bool(is_known[number])
        term = Term(findings.language, keys[number], variants[0], score, len(group), known, tuple(variants))
        if before := old.get(term.folded):
            spelt = tuple(dict.fromkeys([*before.variants, *variants]))
            term = replace(before, score=score, frequency=before.frequency + term.frequency, variants=spelt)
        yield Found(term, bool(is_kept[number]), group, is_old=before is not None)


def _outermost(places: Occurrences, is_kept: np.ndarray) -> Occurrences:
    """A Japanese compound is one word: 肺癌 is not mentioned where 小細胞肺癌 is."""
    places = places[np.lexsort((-places["end"], places["start"], places["text"]))]
    ends = places["text"].astype(np.int64) << 32 | places["end"]
    reach = np.maximum.accumulate(np.where(is_kept[places["key"]], ends, 0))
    return places.compress(ends > np.concatenate([[0], reach])[:-1])
