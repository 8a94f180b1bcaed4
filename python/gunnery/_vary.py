"""`vary={...}` as `--vary` flags."""

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ._flags import is_list, quoted, spell, word
from ._players import Roster

Vary: TypeAlias = Mapping[str, Any] | str | Iterable[str]


def spell_vary(vary: Mapping[str, Any], roster: Roster, has_ranges: bool) -> list[str]:
    """`KEY=VALUES` for each key. With `has_ranges`, a tuple of two numbers is a range."""
    words = []
    for key, given in vary.items():
        if isinstance(given, str):
            words.append(f"{key}={given}")
            continue
        values = list(given) if is_list(given) else [given]
        if any(
            _is_number(it) and not isinstance(it, numbers.Integral) for it in values
        ):
            for entry in roster.strategies:
                entry.make_real(key.removeprefix("option."))
        is_pair = isinstance(given, tuple) and len(given) == 2
        if has_ranges and is_pair and all(map(_is_number, values)):
            words.append(f"{key}={values[0]}..{values[1]}")
            continue
        if key == "placement":
            values = [roster.add(it, "place") for it in values]
        texts = [text for value in values for _, text in spell({key: value})]
        if len(texts) != len(values) or any(";" in text for text in texts):
            raise ValueError(
                f"vary {key}: a value cannot be None, a list or hold a ';'"
            )
        if roster.takes_text(key.removeprefix("option.")):
            texts = list(map(_as_it_is, values, texts))
        # Even a lone value is ended, so that its commas and dots stay part of it.
        words.append(f"{key}={';'.join(texts)};")
    return words


def _as_it_is(value: object, text: str) -> str:
    """Keeps "2", 2 and 2.0 apart, for the strategy and in the folder's settings."""
    if isinstance(value, float):
        return word(value)
    return quoted(text) if isinstance(value, str | os.PathLike) else text


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)
