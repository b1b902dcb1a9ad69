"""Features and labels as they were found, with the words that point a user to a part of them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....algorithms.errors import InputError
from ...tables.reading.cells.grid import listed, quoted
from ..cases.rows import Rows, is_matrix, is_pandas


@dataclass(frozen=True, eq=False)
class Source:
    """What one ``--data`` holds."""

    name: str
    X: Rows
    y: Any
    target: str = "y"
    columns: Sequence[str] = ()
    """What to type after an option to mean the labels, and to mean each feature of a table."""
    kept: Collection[str] = ()
    """Those of them that the user has vouched for."""
    left_out: Sequence[str] = ()
    spellings: Mapping[str, str] = field(default_factory=dict)
    """How the user wrote a class, where ``y`` has it in a plainer form."""
    where: Callable[[int], str] = lambda row: f"row {row} (counted from 0)"

    def error(self, message: str) -> InputError:
        return InputError(f"{self.name}: {message}")


def column_names(given: Any, known: Collection[str]) -> list[str | int]:
    """The columns of an option, which may list several with commas."""
    names: list[str | int] = []
    for one in [given] if isinstance(given, str | int) else given or ():
        names += one.split(",") if isinstance(one, str) and one not in known else [one]
    return names


def with_columns(source: Source, reading: Mapping[str, Any]) -> Source:
    """A frame or a matrix, less the columns to ignore. Those of a matrix are numbered from 1."""
    X = source.X
    named = is_pandas(X) and X.ndim == 2
    width = X.shape[1] if named or is_matrix(X) else 0
    names = [str(name) for name in X.columns] if named else [str(at + 1) for at in range(width)]
    kept, ignored, ids = (
        [str(name).strip() for name in column_names(reading.get(key), names)]
        for key in ("tests", "ignore", "id")
    )
    for name in [*ignored, *ids] if named else ():
        if name not in names:
            raise source.error(f"--ignore {quoted(name)} is not a feature: {listed(names, 12)}")
    left_out = [name for name in names if name in (*ignored, *ids)]
    if left_out:
        stays = ~np.isin(names, left_out)
        X = X.loc[:, stays] if named else X[:, stays]
    columns = [name for name in names if name not in left_out]
    return replace(source, X=X, columns=columns, kept=kept, left_out=left_out)
