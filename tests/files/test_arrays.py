import pickle
import zlib
from pathlib import Path

import joblib
import numpy as np
import pytest

from bot.domain.errors import InputError
from bot.files.arrays import load_arrays, save_arrays
from bot.files.models import load_model, shipped_file


class Touches:
    """Unpickled in the usual way, it makes a file."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_arrays_and_values_come_back_as_they_were_saved(tmp_path):
    arrays = [
        np.arange(6, dtype=np.int8).reshape(2, 3),
        np.asfortranarray(np.arange(6.0).reshape(2, 3)),
        np.arange(200_000, dtype=">u4"),
        np.array([True, False]),
        np.array(1.5, np.float32),
        np.zeros((0, 4)),
    ]
    values = {"names": ("a", "显存"), "nested": {"rate": 0.5, "none": None, "list": [1, True]}}
    save_arrays({"format": 3, "arrays": arrays, **values}, tmp_path / "a")
    loaded = load_arrays(tmp_path / "a", newest_format=3)
    for saved, array in zip(arrays, loaded.pop("arrays"), strict=True):
        np.testing.assert_array_equal(array, saved, strict=True)
    assert loaded == values
    with pytest.raises(InputError, match="format 3 is newer"):
        load_arrays(tmp_path / "a", newest_format=2)


def test_the_shipped_model_is_read_as_joblib_reads_it():
    path = shipped_file("category.joblib")
    np.testing.assert_equal({"format": 1, **load_arrays(path, 1)}, joblib.load(path))


@pytest.mark.parametrize("form", ["pickle", "compressed", "joblib", "object array"])
def test_a_model_file_runs_no_code(form, tmp_path):
    path, trap = tmp_path / "model.joblib", Touches(tmp_path / "ran")
    content = {"format": 1, "about": np.array([trap], object) if form == "object array" else trap}
    if form in ("pickle", "compressed"):
        path.write_bytes(pickle.dumps(content) if form == "pickle" else zlib.compress(pickle.dumps(content)))
    else:
        joblib.dump(content, path, compress=3)
    with pytest.raises(InputError, match="holds more than plain arrays"):
        load_model(path)
    assert not trap.path.exists()


@pytest.mark.parametrize("value", [{1, 2}, b"bytes", np.dtype("f8"), np.zeros(2, "U3"), np.zeros(2, "i4,O")])
def test_only_plain_values_are_let_through(value, tmp_path):
    joblib.dump({"format": 1, "value": value}, tmp_path / "a")
    with pytest.raises(InputError, match="not an issue-medic model"):
        load_arrays(tmp_path / "a", 1)
