"""Data files, each kind read by its library."""

import zipfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ...tables.reading.cells.grid import listed, quoted
from .source import Source, with_columns
from .spreadsheet import read_spreadsheet

MAX_BYTES = 4 * 2**30

Target = str | int | Path | None
"""A column, or a .npy file."""


def read_file(path: Path, target: Target, reading: Mapping[str, Any], *, numeric: bool) -> Source:
    """The file's features and labels. The labels are ``numeric``, or else classes."""
    suffix = path.suffix.lower()
    if suffix == ".py":
        raise InputError(f"name the function that returns X and y, as in --data {path}:load")
    if suffix not in _READERS or (suffix == ".npy" and isinstance(target, str | int)):
        if isinstance(target, Path):
            raise InputError(f"--target must name a column of {path}, and not a file")
        return read_spreadsheet(path, target, reading, numeric=numeric)
    try:
        _refuse_beyond_limit(path, path.stat().st_size)
        source = _READERS[suffix](path, target)
    except InputError:
        raise
    except OSError as error:
        raise InputError(
            f"cannot read {error.filename or path}: {error.strerror or error}"
        ) from None
    except Exception as error:  # a damaged file fails anywhere in its library
        raise InputError(f"cannot read {path}: {' '.join(str(error).split())[:200]}") from None
    return with_columns(source, reading)


def _refuse_beyond_limit(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path} is too large: the limit is {MAX_BYTES >> 30} GB, unpacked")


def _labels_beside(path: Path, target: Target) -> Any:
    if not isinstance(target, Path):
        raise InputError(
            f"{path} holds no labels: save them with numpy.save, and pass --target y.npy"
        )
    return np.load(target, allow_pickle=False)


def _npy(path: Path, target: Target) -> Source:
    y = _labels_beside(path, target)
    return Source(path.name, np.load(path, allow_pickle=False), y)


def _npz(path: Path, target: Target) -> Source:
    """The arrays X and y, or what ``scipy.sparse.save_npz`` writes."""
    with zipfile.ZipFile(path) as archive:
        _refuse_beyond_limit(path, sum(one.file_size for one in archive.infolist()))
    with np.load(path, allow_pickle=False) as arrays:
        if {"format", "shape", "data"} <= set(arrays):
            from scipy.sparse import load_npz

            y = arrays["y"] if "y" in arrays else _labels_beside(path, target)
            return Source(path.name, load_npz(path), y)
        if not {"X", "y"} <= set(arrays):
            held = ", ".join(arrays) or "none"
            raise InputError(f"{path} must hold the arrays X and y, and holds {held}")
        return Source(path.name, arrays["X"], arrays["y"])


def _svmlight(path: Path, target: Target) -> Source:
    from sklearn.datasets import load_svmlight_file

    return Source(path.name, *load_svmlight_file(path))


def _parquet(path: Path, target: Target) -> Source:
    if not (find_spec("pandas") and find_spec("pyarrow")):
        raise InputError("Parquet needs pandas and pyarrow: pip install 'labelproof[curves]'")
    import pandas as pd

    frame = pd.read_parquet(path)
    if target not in frame.columns:
        wrong = "needs --target" if target is None else f"has no column {quoted(str(target))}"
        columns = listed([quoted(str(name)) for name in frame.columns[::-1]], most=8)
        raise InputError(f"{path} {wrong} for the labels; its columns, last first, are {columns}")
    return Source(path.name, frame.drop(columns=target), frame[target], str(target))


_READERS = {
    ".npy": _npy,
    ".npz": _npz,
    **dict.fromkeys((".parquet", ".pq"), _parquet),
    **dict.fromkeys((".svm", ".libsvm", ".svmlight"), _svmlight),
}
