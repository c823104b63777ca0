"""The text of a PDF, through pdfminer, without running headers and page numbers."""

import io
import logging
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTFigure
from pdfminer.pdfdocument import PDFDocument, PDFPasswordIncorrect
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from kg.errors import KgError
from kg.readers.files import MAX_WHOLE, MB, read_bytes
from kg.readers.glyphs import ordinary_characters
from kg.readers.plain import is_finished, starts_item, with_references
from kg.readers.records import Record, year_in

# pdfminer warns of every oddity in fonts and colours, none of which a user can act on.
logging.getLogger("pdfminer").setLevel(logging.ERROR)

_MARGIN = 0.12
_PAGE_NUMBER = re.compile(
    r"(?i)[\s\-‐–—―－(（\[]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:/|of) ?\d+)?[\s\-‐–—―－)）\]]*(?:頁|ページ)?"
)
_NOT_A_TITLE = re.compile(r"(?i)untitled|about:|https?:|\(anonymous\)|microsoft word|.*\.\w{3,4}$")


class _Line(NamedTuple):
    """`start` and `end` run along the line, and `level` falls from one line to the next."""

    text: str
    start: float
    end: float
    level: float
    size: float
    in_margin: bool


def pdf_pages(path: Path | str) -> list[list[str]]:
    """For each page, its lines in the order in which they were written."""
    return [[line.text for line in page] for page in _read(path)[0]]


def read_pdf(path: Path) -> Iterator[Record]:
    pages, info = _read(path)
    paragraphs = list(_paragraphs([line for page in pages for line in page]))
    title = info.get("Title", "")
    if not title or _NOT_A_TITLE.match(title):
        title = paragraphs[0] if paragraphs and len(paragraphs[0]) < 300 and not is_finished(paragraphs[0]) else ""
    yield Record(None, with_references(paragraphs), title or None, year_in(info.get("CreationDate", "")[:10]))


def _read(path: Path | str) -> tuple[list[list[_Line]], dict[str, str]]:
    data = read_bytes(path)
    _refuse_bombs(path, data)
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    pages = []
    try:
        document = PDFDocument(PDFParser(io.BytesIO(data)))
        for page in PDFPage.create_pages(document):
            PDFPageInterpreter(resources, device).process_page(page)
            pages.append(list(_lines(device.get_result())))
        info = {key: resolve1(value) for entry in document.info for key, value in entry.items()}
    except PDFPasswordIncorrect as error:
        raise KgError(f"{path}: the PDF has a password. Save a copy without it.") from error
    except Exception as error:  # A damaged file gives pdfminer's own errors and built-in ones of every kind.
        raise KgError(f"{path}: not a readable PDF ({str(error)[:80]}). Get the file again.") from error
    text = "".join(line.text for page in pages for line in page)
    if 2 * len(re.sub(r"\(cid:\d+\)", "", text)) <= len(text):
        raise KgError(f"{path}: the PDF holds no text that can be read; it may be a scan. Run OCR on it first.")
    texts = {key: decode_text(value).strip() for key, value in info.items() if isinstance(value, bytes)}
    return _without_furniture(pages), texts


def _refuse_bombs(path: Path | str, data: bytes) -> None:
    """pdfminer unpacks a stream whole, however large, so each is tried here first."""
    for stream in re.finditer(rb"(?<!end)stream\r?\n", data):
        unpacker, size = zlib.decompressobj(), 0
        try:
            for start in range(stream.end(), len(data), 4096):
                size += len(unpacker.decompress(data[start : start + 4096]))
                if size > MAX_WHOLE:
                    raise KgError(f"{path}: a part unpacks to over {MAX_WHOLE // MB} MB. Save the text another way.")
                if unpacker.eof:
                    break
        except zlib.error:
            continue  # Not compressed, or not this way.


def _characters(container: Any) -> Iterator[LTChar]:
    for item in container:
        if isinstance(item, LTFigure):
            yield from _characters(item)
        elif isinstance(item, LTChar):
            yield item


def _struck_once(characters: Iterator[LTChar]) -> Iterator[LTChar]:
    """Where a font has no bold, word processors print the text again, a hair to one side."""
    seen: dict[tuple[str, int, int], LTChar] = {}
    for character in characters:
        text, x, y, near = character.get_text(), int(character.x0), int(character.y0), character.width / 5
        around = (seen.get((text, x + dx, y + dy)) for dx in (0, -1, 1) for dy in (0, -1, 1))
        if not any(one and abs(one.x0 - character.x0) < near and abs(one.y0 - character.y0) < near for one in around):
            seen[text, x, y] = character
            yield character


def _lines(page: Any) -> Iterator[_Line]:
    """Lines in writing order, which keeps columns and numbered items in order more often than layout analysis does."""
    characters = list(_struck_once(_characters(page)))
    if not characters:
        return
    vertical = 2 * sum(abs(a.x0 - b.x0) < 0.1 * a.width for a, b in pairwise(characters)) > len(characters)
    for line in page.group_objects(LAParams(char_margin=40, detect_vertical=vertical), characters):
        if text := re.sub(" +", " ", ordinary_characters(line.get_text())).strip():
            size = median(item.size for item in line if isinstance(item, LTChar))
            place = (-line.y1, -line.y0, line.x0) if vertical else (line.x0, line.x1, line.y0)
            across = line.x0 / (page.width or 1) if vertical else line.y0 / (page.height or 1)
            yield _Line(text, *place, size, not _MARGIN < across < 1 - _MARGIN)


def _without_furniture(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drops the lines in the margin that are a number, or that stand at the same place on many pages."""

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"^\W*\d+|\d+\W*$|\d+(?= ?(?:/|of) ?\d)", "", line.text), round(line.level / 4)

    seen = Counter(found for page in pages for found in {shape(line) for line in page if line.in_margin})
    # Left and right pages may have different headers, and the first page none.
    running = {found for found, count in seen.items() if count >= max(2, len(pages) / 3)}
    return [
        [
            line
            for line in page
            if not (line.in_margin and (shape(line) in running or _PAGE_NUMBER.fullmatch(line.text)))
        ]
        for page in pages
    ]


def _paragraphs(lines: list[_Line]) -> Iterator[str]:
    if not lines:
        return
    steps = [step for a, b in pairwise(lines) if (step := (a.level - b.level) / (a.size or 1)) > 0.5]
    leading = sorted(steps)[len(steps) // 4] if steps else 1.2
    width = sorted(line.end - line.start for line in lines)[len(lines) * 3 // 4]
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    text = lines[0].text
    for line, following in pairwise(lines):
        # A line that breaks off in mid-sentence is short only if the next word would have fitted on it.
        next_word = 0 if is_finished(line.text) else len(re.split(r"[^!-~]", following.text)[0]) * line.size / 2
        is_short = line.end - line.start + next_word < 0.8 * width
        is_indented = 0.8 * line.size < following.start - line.start < 5 * line.size
        if (
            abs(line.size - following.size) > 0.1 * line.size
            or line.level - following.level > 1.3 * leading * line.size
            or (starts_item(following.text) and not line.text[-1].islower())
            or (is_short and not following.text[0].islower())
            or (is_indented and is_finished(line.text))
        ):
            yield text
            text = following.text
        else:
            text = _joined(text, following.text, words)
    yield text


def _joined(text: str, following: str, words: set[str]) -> str:
    """Closes up a line break. A hyphen there stays if the document spells the word with one elsewhere."""
    broken, rest = re.search(r"([^\W\d]+)[-\xad]$", text[-40:]), re.match(r"[a-z]+", following)
    if broken and rest:
        return (text if f"{broken[1].lower()}-{rest[0]}" in words else text[:-1]) + following
    needs_space = text[-1] != "-" and max(text[-1], following[0]) < "\u3000"
    return f"{text} {following}" if needs_space else text + following
