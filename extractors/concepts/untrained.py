"""Finds concepts with no examples and no embeddings: by their names, or by all the words of a name in any order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from extractors.concepts.examples import Annotation, Example, Guess, Naming
from extractors.concepts.naming import rarity, spellings, with_abbreviations
from extractors.concepts.stages import FLOOR, KEEP, Concepts
from kg.language.names import NameMatcher, fold

# A symbol such as S2 or IL-6 is one word: its letters and digits mean nothing apart.
_WORD = re.compile(r"[A-Za-z]+(?:-?\d+[A-Za-z]*)*|\d+|[.;]\s")
_STEM = 6
# A name weighs the sum of its words' rarity. "Cell" and "process" weigh less than this, "necrosis" more.
_TELLING = 3.3
_ACRONYM = 0.55
_FILLER = 1.3
_SLACK = 4
# Past this many concepts, scattered words would fit some name by chance.
_MOST_FOR_WORDS = 50_000


def _stem(word: str) -> str:
    if not word.isalpha():
        return word.lower().replace("-", "").strip()
    # NO is not "no".
    return word if word.isupper() and len(word) <= 2 else fold(word)[:_STEM]


class NameFinder:
    window = 5000

    def __init__(self, concepts: Concepts) -> None:
        self._concepts = concepts
        self._matcher = NameMatcher((name, id) for id, concept in concepts.items() for name in spellings(concept))
        few = concepts.values() if len(concepts) <= _MOST_FOR_WORDS else ()
        bags = {(stems, concept.id) for concept in few for name in concept.names if len(stems := _stems(name)) > 1}
        counts = Counter(stem for stems, _ in bags for stem in stems)
        self._by_rarest: dict[str, list[tuple[frozenset[str], str]]] = defaultdict(list)
        for stems, id in sorted(bags, key=lambda bag: bag[1]):
            self._by_rarest[min(stems, key=lambda stem: (counts[stem], stem))].append((stems, id))

    def annotate(self, texts: Sequence[str]) -> list[Annotation]:
        return [self._find(text) for text in texts]

    def _find(self, text: str) -> Annotation:
        scores: dict[str, float] = {}
        named = []
        for start, end, ids in self._matcher.find(text):
            words = text[start:end]
            own = [id for id in ids if fold(self._concepts[id].name) == fold(words)] or ids
            for id in own:
                if (score := self._score(words, id) * (1 if len(own) == 1 else 0.8)) >= FLOOR:
                    scores[id] = max(scores.get(id, 0), score)
                    named.append(Naming(id, start, end))
        mentions = with_abbreviations(text, named)
        scores = {mention.concept: scores[mention.concept] for mention in mentions}
        hints = []
        for hint, score in self._scattered(text, named):
            if hint.concept not in scores:
                scores[hint.concept] = score
                hints.append(hint)
        found = Example("", "", text, tuple(scores), (), tuple(mentions), tuple(map(Guess, scores.values())))
        return Annotation(found, {}, tuple(hints))

    def _score(self, words: str, id: str) -> float:
        if not words.isascii() and not re.search("[A-Za-z]", words):
            return len(words) / (len(words) + 2)
        # "WAS" names a syndrome and "was" does not.
        spelled = [name for name in spellings(self._concepts[id]) if fold(name) == fold(words)]
        if len(words) < 3:
            return 0
        if all(map(str.isupper, spelled)) and len(words) < 7:
            return _ACRONYM if words.rstrip("s") in spelled else 0
        weight = float(rarity(re.findall(r"[^\W\d_]+", words.lower())).sum())
        return weight / (weight + _TELLING)

    def _scattered(self, text: str, named: Sequence[Naming]) -> Iterator[tuple[Naming, float]]:
        """Words that all lie within another concept's name are spoken for."""
        words = list(_WORD.finditer(text))
        stems = [_stem(word[0]) for word in words]
        taken = [set(map(_stem, _WORD.findall(text, name.start, name.end))) for name in named]
        for at, stem in enumerate(stems):
            for wanted, id in self._by_rarest.get(stem, ()):
                reach = len(wanted) + _SLACK
                runs = (stems[start : start + reach] for start in range(max(at - reach + 1, 0), at + 1))
                is_said = any(wanted.issubset(run) and "." not in run[1:-1] for run in runs)
                if is_said and not any(wanted <= own for own in taken):
                    yield Naming(id, *words[at].span()), min(KEEP + 0.03 * len(wanted), 0.7)


def _stems(name: str) -> frozenset[str]:
    """None for a name that is mostly symbols and numbers, such as "P 0": any table has those close together."""
    words = _WORD.findall(name) if name.isascii() else []
    if 2 * sum(len(word) > 2 and not word.isdigit() for word in words) <= len(words):
        return frozenset()
    weights = rarity([word.lower() for word in words])
    return frozenset(
        _stem(word)
        for word, weight in zip(words, weights, strict=True)
        if weight > _FILLER or not any(map(str.islower, word))
    )
