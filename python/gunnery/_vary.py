"""Fits `vary={...}` to the players in Python."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._players import Roster
from ._values import is_list, quoted, word

Vary: TypeAlias = Mapping[str, Any] | str | Iterable[str]


def fitted(vary: Mapping[str, Any], roster: Roster, has_ranges: bool) -> dict[str, Any]:
    """For each key: text, a list of values or, with `has_ranges`, a tuple for a range."""
    return {
        key: it if isinstance(it, str) else _values(str(key), it, roster, has_ranges)
        for key, it in vary.items()
    }


def _values(key: str, given: Any, roster: Roster, has_ranges: bool) -> Iterable[Any]:
    values = list(given) if is_list(given) else [given]
    option = key.removeprefix("option.")
    has_ends = isinstance(given, tuple) and sum(map(_is_number, values[:2])) == 2
    # A sweep must refuse a logarithmic range, and not take "log" for a value.
    is_range = has_ends and (values[2:] == ["log"] or has_ranges and not values[2:])
    reals = [
        it for it in values if _is_number(it) and not isinstance(it, numbers.Integral)
    ]
    # In a list, `1e2` suits an option that takes whole numbers.
    if any(is_range or not float(it).is_integer() for it in reals):
        for entry in roster.strategies:
            entry.make_real(option)
    if is_range:
        return tuple(values)
    if key == "placement":
        return [roster.add(it, "place") for it in values]
    return list(map(_as_it_is, values)) if roster.takes_text(option) else values


def _as_it_is(value: object) -> object:
    """Keeps "2", 2 and 2.0 apart, for the strategy and in the folder's settings."""
    if isinstance(value, float):
        return word(value)
    return quoted(word(value)) if isinstance(value, str | os.PathLike) else value


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
