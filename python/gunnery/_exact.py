"""Exact counts of fleets."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _native
from ._drawings import Figure, Plot
from ._loose import PriorLike, read_prior
from ._values import Cells, Pair, RulesLike, Ships, is_list

if TYPE_CHECKING:
    from ._heatmap import Heatmap


def count(
    rules: RulesLike | None = None,
    *,
    shots: str | Iterable[str] | None = None,
    memory: int | str | None = None,
    board: Pair | None = None,
    fleet: Ships | None = None,
    touching: str | None = None,
    answers: str | None = None,
    turns: str | None = None,
    flips: bool | None = None,
    blocked: Cells | None = None,
    wrecks: str | None = None,
    salvo_size: int | str | None = None,
    equal_turns: bool | None = None,
) -> int:
    """The number of legal fleets that give some answers, such as `"B3=miss,C4=hit"`.

    `memory` limits its tables, in bytes or as in `"8GB"`. The rest are as in `Rules`.
    """
    return int(_count(**locals())[1] or 0)


def heatmap(
    rules: RulesLike | None = None,
    *,
    shots: str | Iterable[str] | None = None,
    prior: PriorLike | None = None,
    memory: int | str | None = None,
    board: Pair | None = None,
    fleet: Ships | None = None,
    touching: str | None = None,
    answers: str | None = None,
    turns: str | None = None,
    flips: bool | None = None,
    blocked: Cells | None = None,
    wrecks: str | None = None,
    salvo_size: int | str | None = None,
    equal_turns: bool | None = None,
) -> Heatmap:
    """For each cell, row by row, the fleets that cover it and their share.

    It takes what `count` takes. The columns are `cell`, `fleets` and `probability`, and
    `head_probability` where ships have heads. A notebook draws it as a board, and its
    `drawing` is that picture. With a `prior`, a fleets file or `"people"`, `fleets` is empty.
    """
    shots = _text(shots)
    counted, _, cells = _count(**locals())
    from ._heatmap import Heatmap

    rows = [
        (cell, math.nan if fleets is None else int(fleets), ship, head)
        for cell, fleets, ship, head in cells
    ]
    columns = ["cell", "fleets", "probability", "head_probability"]
    table = Heatmap(rows, columns=columns)
    boards = {"a ship": "probability", "a head": "head_probability"}
    if not counted.has_heads:
        del table[boards.pop("a head")]
    figures = (
        _native.draw_heatmap(counted, shots, what, table[column].tolist())
        for what, column in boards.items()
    )
    table.drawing = Plot([Figure(*it) for it in figures])
    return table


def _count(
    shots: Any, memory: object, prior: Any = None, **keywords: Any
) -> tuple[_native.Rules, str | None, list[tuple[str, str | None, float, float]]]:
    rules = _native.Rules(**keywords)
    return rules, *_native.count_fleets(
        rules, _text(shots), _bytes(memory), read_prior(prior, rules)
    )


def _text(shots: Any) -> str | None:
    if shots is None:
        return None
    return (",".join(map(str, shots)) if is_list(shots) else str(shots)) or None


def _bytes(memory: object) -> int:
    text = "1GB" if memory is None else str(memory).strip().upper()
    for suffix, unit in (("TB", 1e12), ("GB", 1e9), ("MB", 1e6), ("KB", 1e3), ("", 1)):
        number = text.removesuffix(suffix).strip()
        if text.endswith(suffix) and number.replace(".", "", 1).isdecimal():
            return int(min(float(number) * unit, 2**62))
    raise ValueError(f"memory is {text!r}: give bytes, or a size such as '500MB'")
