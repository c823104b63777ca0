import pytest
from hypothesis import given
from hypothesis import strategies as st

from extractors.terms.labels import read_labels
from kg.errors import KgError


def terms(path, content, encoding="utf-8"):
    path.write_bytes(content.encode(encoding))
    return [text.text[start:end] for text in read_labels(path) for start, end in text.terms]


@pytest.mark.parametrize(
    "content",
    [
        "Heart\tB\nfailure\tI\n(\tO\nHF\tB\n)\tO\n\nrenal\tI\n",
        " Heart \tB\n failure \tI\nHF \tB\nand\tO\nrenal\tB\n",
        "Heart failure\tNN\tB\nHF\tB\nand\tO\nrenal\tB\n",
        "-DOCSTART- -X- O\n\nHeart NN B-Disease\nfailure NN I-Disease\n( ( O\nHF NN S-Disease\n\nrenal JJ B-Organ",
        'word,label\r\nHeart,B\r\nfailure,I\r\n",",O\r\nHF,B\r\n,\r\nrenal,B\r\n',
    ],
)
def test_the_forms_of_iob(tmp_path, content):
    assert terms(tmp_path / "labels.txt", content) == ["Heart failure", "HF", "renal"]


def test_japanese_words_are_joined(tmp_path):
    content = "患者\tO\nは\tO\n急性\tB\n肺炎\tI\nと\tO\n診断\tO\nされた\tO\n"
    assert terms(tmp_path / "labels.tsv", content, "cp932") == ["急性肺炎"]


@pytest.mark.parametrize(("content", "message"), [("a\tB\nb\tX\n", "line 2"), ("a\tO\n", "no word is labelled")])
def test_a_bad_file_is_explained(tmp_path, content, message):
    with pytest.raises(KgError, match=message):
        terms(tmp_path / "labels.tsv", content)


@given(st.lists(st.tuples(st.sampled_from(["cell", "#", "IL-6", "O", "B"]), st.sampled_from("BIO")), max_size=20))
def test_the_labelled_words_are_the_terms_words(tmp_path, words):
    words = [("first", "B"), *words]
    found = terms(tmp_path / "labels.tsv", "".join(f"{word}\t{label}\n" for word, label in words))
    assert " ".join(found).split() == [word for word, label in words if label != "O"]
