"""Exact counts of fleets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._flags import RulesLike, spell

if TYPE_CHECKING:
    from pandas import DataFrame


def count(
    rules: RulesLike | None = None,
    *,
    shots: str | Iterable[str] | None = None,
    memory: int | str | None = None,
    **flags: Any,
) -> int:
    """The number of legal fleets that give some answers, such as `"B3=miss,C4=hit"`.

    It takes the rules flags. `memory` limits its tables, in bytes or as in `"8GB"`.
    """
    return int(_count(rules, shots, memory, flags)[0])


def heatmap(
    rules: RulesLike | None = None,
    *,
    shots: str | Iterable[str] | None = None,
    memory: int | str | None = None,
    **flags: Any,
) -> DataFrame:
    """For each cell, row by row, the fleets that cover it and their share.

    It takes what `count` takes. The columns are `cell`, `fleets` and `probability`.
    """
    import pandas as pd

    cells = _count(rules, shots, memory, flags)[1]
    rows = [(cell, int(fleets), share) for cell, fleets, share in cells]
    return pd.DataFrame(rows, columns=["cell", "fleets", "probability"])


def _count(
    rules: RulesLike | None, shots: object, memory: object, flags: dict[str, Any]
) -> tuple[str, list[tuple[str, str, float]]]:
    texts = dict(spell({"shots": shots, "memory": memory}))
    resolved = _native.Rules(rules, **flags)
    return _native.count_fleets(resolved, texts.get("shots") or None, _bytes(texts))


def _bytes(texts: dict[str, str]) -> int:
    text = texts.get("memory", "1GB").strip().upper()
    for suffix, unit in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("KB", 1e3), ("", 1)):
        number = text.removesuffix(suffix).strip()
        if text.endswith(suffix) and number.replace(".", "", 1).isdecimal():
            return int(min(float(number) * unit, 2**62))
    raise ValueError(f"memory is {text!r}: give bytes, or a size such as '500MB'")
