"""Files of plain arrays and values, in joblib's layout.

joblib writes a pickle, and its own reader calls whatever a pickle names. The reader here imports and calls
nothing that a file names: it fills in three inert stand-ins, and builds the arrays itself.
"""

import math
import pickle
import re
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from bot.domain.errors import InputError
from bot.files.text import read_bytes, write_atomically

MAX_BYTES = 2**30  # unpacked
NUMBER_TYPE = re.compile(r"[<>|][biuf][1248]")


def save_arrays(fields: Mapping[str, object], path: Path) -> None:
    """Arrays of numbers, text, numbers and None, and dicts, lists and tuples of those."""
    import joblib  # slow to import, and only training writes

    content = BytesIO()
    joblib.dump(dict(fields), content, compress=("zlib", 6), protocol=4)
    write_atomically(path, content.getvalue())


def load_arrays(path: Path, newest_format: int) -> dict[str, Any]:
    """The fields that were saved, less `format`, which every file must have. The arrays are read-only."""
    content = read_bytes(path)
    try:
        if not content.startswith(pickle.PROTO):
            content = zlib.decompressobj().decompress(content, MAX_BYTES)
        fields: dict[str, Any] = _plain(_Reader(BytesIO(content)).load())
        version = fields.pop("format")
        if version <= newest_format:
            return fields
    except _NotPlain:
        raise InputError(f"{path}: not an issue-medic model: it holds more than plain arrays") from None
    except Exception:  # a damaged pickle can raise anything
        raise InputError(f"{path}: not an issue-medic model, or damaged") from None
    raise InputError(f"{path}: model format {version} is newer than this release reads; upgrade issue-medic")


class _NotPlain(Exception):
    pass


class _NumberType:
    """Stands in for `numpy.dtype`, whose own state can make it read bytes as pointers."""

    def __init__(self, code: str, *_: object) -> None:
        self.code = code

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.code = state[1] + self.code  # the byte order


class _Array:
    """Stands in for joblib's header of an array. The array's bytes follow it in the stream."""

    stream: BytesIO

    def __setstate__(self, header: dict[str, Any]) -> None:
        if not NUMBER_TYPE.fullmatch(header["dtype"].code):
            raise _NotPlain
        kind = np.dtype(header["dtype"].code)
        if header.get("numpy_array_alignment_bytes"):
            self.stream.read(self.stream.read(1)[0])
        data = self.stream.read(math.prod(header["shape"]) * kind.itemsize)
        self.values = np.frombuffer(data, kind).reshape(header["shape"], order=header["order"])


class _Reader(pickle.Unpickler):
    def __init__(self, stream: BytesIO) -> None:
        super().__init__(stream)
        self._stand_ins = {
            ("joblib.numpy_pickle", "NumpyArrayWrapper"): type("Array", (_Array,), {"stream": stream}),
            ("numpy", "dtype"): _NumberType,
            ("numpy", "ndarray"): "ndarray",
        }

    def find_class(self, module: str, name: str) -> object:
        if (module, name) not in self._stand_ins:
            raise _NotPlain
        return self._stand_ins[module, name]


def _plain(value: object) -> Any:
    match value:
        case _Array():
            return value.values
        case dict():
            return {_plain(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return type(value)(map(_plain, value))
        case str() | int() | float() | None:
            return value
    raise _NotPlain
