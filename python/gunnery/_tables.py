"""Makes DataFrames. A column's type is told, and never guessed from what it holds."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeAlias

from ._native import read_rows
from ._values import unquoted

if TYPE_CHECKING:
    from pandas import DataFrame

# A column's name, whether it holds numbers, and each value as it is spelt.
Column: TypeAlias = tuple[str, bool, list[str | None]]


def of_columns(columns: Sequence[Column], options: Collection[str]) -> DataFrame:
    """A table, of which some columns hold the values of options."""
    # It takes longer to import than the `gunnery` command takes to start.
    import pandas as pd

    def typed(name: str, is_numeric: bool, texts: list[str | None]) -> Sequence[Any]:
        if name in options:
            values = [_option(text or "") for text in texts]
            kinds = set(map(type, values))
            if kinds <= {int, float} or kinds == {bool}:
                return values
            bare = [text and unquoted(text) for text in texts]
            # Only its quotes tell `"2"` from `2`.
            return bare if len(set(bare)) == len(set(texts)) else texts
        if is_numeric or not any(texts):
            return [_number(text) if text else math.nan for text in texts]
        return texts

    return pd.DataFrame({it[0]: pd.Series(typed(*it)) for it in columns})


def _number(text: str) -> float:
    return int(text) if text.removeprefix("-").isdecimal() else float(text)


def _option(text: str) -> float | None:
    """The number or bool that is always spelt so. `007` and `1e5` are only ever text."""
    if text in ("true", "false"):
        return text == "true"
    with suppress(ValueError):
        number = _number(text)
        spellings = (repr(number), format(Decimal(repr(number)), "f"))
        if text in spellings and abs(number) < math.inf:
            return number
    return None


def of_rows(file: bytes) -> DataFrame:
    """A file of rows, such as `games.csv`."""
    import pandas as pd

    def typed(column: Any) -> Any:
        if not isinstance(column, tuple):
            return column
        texts, places = column
        return pd.Series(texts, dtype=str).array.take(places, allow_fill=True)

    return pd.DataFrame({name: typed(it) for name, it in read_rows(file)}, copy=False)
