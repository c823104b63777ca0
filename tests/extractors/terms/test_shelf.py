import numpy as np

from extractors.terms.shelf import Shelf


def test_values_are_worked_out_again_only_for_another_source_or_a_damaged_file(tmp_path):
    def get(source, number):
        values = Shelf(tmp_path, source).get("a", lambda: {"array": np.array([number]), "names": {"肺": [number]}})
        assert values["names"] == {"肺": values["array"].tolist()}
        return values["array"][0]

    assert [get("one", 1), get("one", 2), get("other", 3), get("other", 4)] == [1, 1, 3, 3]
    whole = (tmp_path / "a.npz").read_bytes()
    for number, damaged in enumerate((b"", whole[:-30], whole.replace(b"[3]", b"[9]")), 5):
        (tmp_path / "a.npz").write_bytes(damaged)
        assert get("other", number) == number


def test_a_folder_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert Shelf(tmp_path / "file", "source").get("a", lambda: {"number": 1}) == {"number": 1}
