"""Sentence boundaries by rule, for English and Japanese. No model is loaded, so ingesting stays fast."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kg.model import Language, Span

# Longer stretches are lists or tables, not sentences, and would swamp the methods that pair up a sentence's terms.
MAX_SENTENCE = 2000
# A bracket that stays open for longer than this was never closed, and must not swallow the sentences after it.
_MAX_BRACKET = 300

_JAPANESE = re.compile(r"[\u3041-\u30ff\u3400-\u9fff\uff66-\uff9f]+")
_LATIN_WORD = re.compile(r"[A-Za-z]+")
_BRACKET = {"en": re.compile(r"[()\[\]]"), "ja": re.compile(r"[()（）「」『』【】〔〕［］]")}
_OPENERS = "([（「『【〔［"

_ENGLISH_END = re.compile(r"""[.!?…。]{1,9}["'”’)\]]{0,3}(?:\[[\d,–\- ]{1,20}\]){0,5}(?=\s+["'“‘(\[]?(\S{1,30}))""")
_JAPANESE_END = re.compile(
    r"[。｡！？][。｡！？!?]*"
    r"|[!?]+(?=\s|[^\x00-\x7f])"
    r"|(?<![0-9０-９A-Za-zＡ-Ｚａ-ｚ．])．(?!．)"
    r"|(?<=[0-9０-９A-Za-zＡ-Ｚａ-ｚ])(?<!^.)(?<!\s.)．(?=\s*[\u3041-\u30ff\u3400-\u9fff])"
    r"|(?<=[\u3041-\u3096])\.(?![.\d])"
)
# A line break ends a sentence only before an empty line or a list item: otherwise the text may be hard-wrapped.
_LINE_BREAK = re.compile(r"\n(?=[ \t]{0,20}(?:\n|\u3000|[•・●■*-]\s|[・●■①-⑳]|\(?\d{1,2}[.)]\s|\S{1,8}\u3000))")

_NEVER_LAST = frozenset(
    re.split(
        " ",
        "dr drs mr mrs ms prof st vs cf e.g i.e viz approx ca fig figs eq eqs ref refs vol suppl dept univ lat gr syn",
    )
)
# These end a sentence only when a word that usually starts one comes next.
_SELDOM_LAST = frozenset(
    re.split(
        " ",
        "al etc no nos p pp ch sec tab sp spp subsp var inc ltd co corp jr sr resp incl wt mol ed eds ph.d "
        "jan feb mar apr jun jul aug sep sept oct nov dec",
    )
)
_STARTERS = re.compile(
    r"(?:A|An|The|This|These|Th(?:at|ose|ere|ey|eir|us|erefore|en)|I[nft]|Its|We|Our|He|She|A[st]|After|All|Although|"
    r"Among|Both|But|By|During|Each|For|From|However|Here|Moreover|Most|No|Of|On|One|Some|Such|To|Two|When|While|With)"
    r"(?![\w.])|[A-Z]{4,}[A-Z ]*:?$"
)
_CAPITAL_OR_DIGIT = re.compile(r"[A-Z0-9]")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")
_LIST_NUMBER = re.compile(r"\d{1,2}|[IVX]{1,4}|[A-Za-z]")
_BEFORE_A_NAME = frozenset({"", "and", "by", "of", "from", "to", "with", "in", "the"})


def language_of(text: str) -> Language:
    """Japanese where kana and kanji outnumber Latin words, else English."""
    if text.isascii():
        return "en"
    sample = text[:5000]
    japanese = sum(map(len, _JAPANESE.findall(sample)))
    return "ja" if japanese and japanese >= len(_LATIN_WORD.findall(sample)) else "en"


def sentence_spans(text: str, language: Language) -> tuple[Span, ...]:
    """The sentences in order. Together they hold every character but the white space between them."""
    ends = list(_english_ends(text)) if language == "en" else [end.end() for end in _JAPANESE_END.finditer(text)]
    if ends and (bracketed := _bracketed(text, language)):
        ends = [end for end in ends if not bracketed[end]]
    if "\n" in text:
        ends = sorted({*ends, *(end.end() for end in _LINE_BREAK.finditer(text))})
    return tuple(span for start, end in pairwise([0, *ends, len(text)]) for span in _trimmed(text, start, end))


def whole_sentences(offsets: Sequence[int] | None, start: int, end: int) -> Span:
    """The span, widened to the sentences that it touches. `offsets` is a stored passage's `sentences`."""
    offsets = offsets or ()
    first = max((at for at in offsets[::2] if at <= start), default=start)
    return first, min((at for at in offsets[1::2] if at >= end), default=end)


def _english_ends(text: str) -> Iterator[int]:
    start = 0
    for end in _ENGLISH_END.finditer(text):
        before = text[max(start, end.start() - 40) : end.start()].split()
        if before and _ends_sentence(before, end[0], end[1]):
            start = end.end()
            yield start


def _ends_sentence(before: list[str], mark: str, following: str) -> bool:
    # Sentences do start with p53, mRNA and pH, but not with an ordinary lower-case word.
    if following[0] in ",;:.)]" or (following[0].islower() and not _CAPITAL_OR_DIGIT.search(following)):
        return False
    if mark != ".":
        return True
    word = before[-1].lstrip("([\"'“‘")
    if len(before) == 1 and _LIST_NUMBER.fullmatch(word):
        return False
    # Written in capitals, MS and CA are acronyms; after a number, ms is a unit.
    plain = word if len(word) > 1 and word.isupper() else word.lower()
    previous = before[-2] if len(before) > 1 else ""
    if plain in _NEVER_LAST and not (plain == "ms" and word.islower()) and word != "Ca":
        return False
    if len(word) == 1 and word.isupper():
        is_initial = previous in _BEFORE_A_NAME or previous.endswith(".") or following[1:2] == "."
        return not (is_initial or previous.istitle()) or bool(_STARTERS.match(following))
    if plain in _SELDOM_LAST or _INITIALS.fullmatch(word):
        return bool(_STARTERS.match(following))
    return True


def _bracketed(text: str, language: Language) -> bytearray | None:
    """For each offset, whether it lies inside a pair of brackets."""
    inside = None
    opened: list[int] = []
    for bracket in _BRACKET[language].finditer(text):
        if bracket[0] in _OPENERS:
            opened.append(bracket.end())
        elif opened and (length := bracket.end() - (start := opened.pop())) <= _MAX_BRACKET:
            inside = inside or bytearray(len(text) + 1)
            inside[start : start + length] = b"\1" * length
    return inside


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        cut = end
        if end - start > MAX_SENTENCE:
            limit = start + MAX_SENTENCE
            cut = max(text.rfind(pause, start + MAX_SENTENCE // 2, limit) for pause in " \n、，") + 1 or limit
        piece = text[start:cut]
        if words := piece.strip():
            first = cut - len(piece.lstrip())
            yield first, first + len(words)
        start = cut
