"""How to read a table."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from ....algorithms.errors import InputError, bad, exact

Columns = str | int | Iterable[str | int]
DecimalMark = Literal["point", "comma"]
Unknown = Literal["outcome", "no", "either"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """The keywords of `analyze` that are about reading."""

    id: str | int | None = None
    classes: Any = None
    prior: Any = None
    costs: Any = None
    ignore: Columns = ()
    tests: Columns = ()
    header: bool | None = None
    transpose: bool = False
    unknown: Unknown | None = None
    either: str | Collection[str] = ()
    percent: float | Fraction | str | None = None
    long: bool = False
    inseparable: bool = False
    distinct: bool = False
    sheet: str | None = None
    decimal: DecimalMark | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.unknown not in (None, "outcome", "no", "either"):
            raise bad("unknown", self.unknown, "'outcome', 'no' or 'either'")
        if self.percent is not None and not 50 <= self.least_yes <= 100:
            raise bad("percent", self.percent, "from 50 to 100")
        if not isinstance(self.either, Collection) or not all(
            isinstance(m, str) for m in self.either
        ):
            raise bad("either", self.either, "a text, or a list of texts")
        if self.decimal not in (None, "point", "comma"):
            raise bad("decimal", self.decimal, "'point' or 'comma'")
        if not isinstance(self.encoding, str | None):
            raise bad("encoding", self.encoding, "a name such as utf-8 or cp1251")
        if self.distinct and self.prior is not None:
            raise InputError("--distinct and --prior both set the prior: pass one of them")

    @property
    def least_yes(self) -> Fraction:
        """``percent`` as a number."""
        return exact("percent", str(self.percent).removesuffix("%"))
