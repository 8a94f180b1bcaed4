"""Keyword arguments as flags. The command line's own parser reads and checks them."""

import ast
import json
import numbers
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from ._native import Rules

Flag: TypeAlias = tuple[str, str]
RulesLike: TypeAlias = Rules | str | os.PathLike[str] | dict[str, Any]

# How the parts of a list are joined. Any other flag is repeated for each part.
_JOINERS = {"board": "x", "shard": "/", "fleet": ",", "shots": ","}


def word(value: object) -> str:
    """One value as it would be typed."""
    if isinstance(value, bool | np.bool_):
        return str(bool(value)).lower()
    if isinstance(value, timedelta):
        return str(value.total_seconds())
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


def is_list(value: object) -> bool:
    """Whether a value has parts."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def spell(settings: Mapping[str, Any]) -> list[Flag]:
    """Each flag's name and value. `None` leaves a flag out."""
    flags: list[Flag] = []
    for key, value in settings.items():
        name = key.replace("_", "-")
        try:
            flags += [(name, text) for text in _texts(name, value)]
        except TypeError as error:
            raise ValueError(f"invalid value for {key}: {error}") from None
    return flags


def _texts(name: str, value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, Mapping):
        return [f"{key}={word(part)}" for key, part in value.items()]
    if not is_list(value):
        is_whole = name != "margin" and isinstance(value, float) and value.is_integer()
        return [word(int(value) if is_whole else value)]
    parts = [word(part) for part in value]
    return [_JOINERS[name].join(parts)] if name in _JOINERS else parts


def with_rules_file(settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The same settings, with rules that no word can name written to a file."""
    rules = settings.get("rules")
    if not isinstance(rules, Rules | dict):
        return dict(settings)
    file = folder / "rules.toml"
    file.write_text(Rules(rules).to_toml(), encoding="utf-8")
    return {**settings, "rules": file}


def rules_json(rules: Mapping[str, Any]) -> str:
    """A dict with the keys of a rules file, for the reader of such files."""
    table = dict(rules)
    if is_list(board := table.get("board")):
        (table["board"],) = _texts("board", board)
    return json.dumps(table, default=lambda array: np.asarray(array).tolist())
