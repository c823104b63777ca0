"""The characters that a PDF's fonts leave in its text, and in whatever is copied out of it."""

import re
import unicodedata
from itertools import chain

# Fonts give the glyph's own code point: a ligature, a radical that looks like its kanji, a bracket turned upright.
_GLYPHS = {
    code: re.sub("[!-@]", lambda mark: chr(ord(mark[0]) + 0xFEE0), unicodedata.normalize("NFKC", chr(code)))
    for code in chain(range(0xFB00, 0xFB07), range(0x2E80, 0x2FD6), range(0xFE10, 0xFE19), range(0xFE35, 0xFE45))
} | str.maketrans("⺠⻁⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "民虎西長青食骨鬼麦黄斉歯竜亀", "\u200b\ufeff")
# macOS copies が as two characters. NFC of the whole text would also replace the old forms of kanji.
_VOICED_KANA = re.compile(".[\u3099\u309a]")


def ordinary_characters(text: str) -> str:
    """The text as it would be typed, without spaces of no width."""
    return _VOICED_KANA.sub(lambda kana: unicodedata.normalize("NFC", kana[0]), text.translate(_GLYPHS))
