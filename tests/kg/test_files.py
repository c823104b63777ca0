import errno

import pytest

from kg import KgError
from kg.files import replacing


def test_a_full_disk_is_named_and_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.tsv"
    path.write_text("old")
    with pytest.raises(KgError, match=r"No space left\). Make room"), replacing(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
