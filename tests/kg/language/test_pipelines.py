import subprocess
import sys

import pytest

from kg.language.pipelines import parse, tokenize


def test_english_keeps_hyphenated_terms_whole():
    [doc] = parse(["The beta-blockers reduce IL-6."], "en")
    assert [(token.text, token.dep_) for token in doc][1:4] == [
        ("beta-blockers", "nsubj"),
        ("reduce", "ROOT"),
        ("IL-6", "dobj"),
    ]


@pytest.mark.parametrize(
    ("language", "text"),
    [("ja", "下顎骨は 顔の骨である。" * 2500), ("ja", "骨" * 17_000), ("en", "A rib.  " * 900)],
    ids=["ja", "no stops", "en"],
)
def test_a_text_of_any_length_keeps_its_offsets(language, text):
    empty, doc = tokenize(["", text], language)
    assert (len(empty), doc.text) == (0, text)


def test_tokens_need_no_pytorch():
    program = "import sys; from kg.language.pipelines import tokenize; [doc] = tokenize(['A rib.'], 'en')"
    program += "; print(len(doc), 'torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["3", "False"]
