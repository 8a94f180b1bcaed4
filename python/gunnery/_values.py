"""What a keyword may be given, and the values of a player's options as its name has them."""

import ast
import numbers
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any, TypeAlias

import numpy as np

from ._native import Rules

File: TypeAlias = str | os.PathLike[str]
RulesLike: TypeAlias = Rules | File | dict[str, Any]
# `"8x8"` or `(8, 8)`, and `"1/4"` or `(1, 4)`.
Pair: TypeAlias = str | Iterable[int]
# `"4,3x2,X./XX"`, a list of lengths and drawings with or without names, or a dict by name.
Ships: TypeAlias = str | Iterable[int | str | tuple[str, int | str] | Mapping[str, Any]]
# `"A1,C3-C5"`, `(0, 0)`, a list of either, or a mask of the board.
Cells: TypeAlias = str | tuple[int, int] | Iterable[str | Iterable[int]]
# `250_000`, `2.5e5` or `"250k"`.
Count: TypeAlias = int | float | str
# Seconds, or text such as `"10m"`.
Time: TypeAlias = float | str | timedelta
# Each bot's command by its name, or `"NAME=COMMAND"`.
Bots: TypeAlias = Mapping[str, File] | str | Iterable[str]


def is_list(value: object) -> bool:
    """Whether a value has parts."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def word(value: object) -> str:
    """An option's value as it stands in a name such as `mine:weight=2`."""
    if isinstance(value, bool | np.bool_):
        return str(bool(value)).lower()
    if isinstance(value, str | numbers.Real):
        return str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"{value!r:.60} is not text, a number, a bool or a path")


def literal(text: str) -> Any:
    """What a word means to an option that has no type."""
    if text in ("inf", "-inf", "nan"):
        return float(text)
    with suppress(ValueError, SyntaxError, TypeError):
        return ast.literal_eval({"true": "True", "false": "False"}.get(text, text))
    return text


def quoted(text: str) -> str:
    """Text as an option's value, in quotes if it would pass for something else."""
    return text if literal(text) == text else repr(text)


def unquoted(text: str) -> str:
    """Undoes `quoted`, and leaves any other quotes."""
    inner = literal(text)
    return inner if isinstance(inner, str) and quoted(inner) == text else text
