"""Positions that a caller sets up."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._loose import PriorLike, read_prior
from ._values import Cells, Pair, RulesLike, Ships


def position(
    shots: str | Iterable[str] = "",
    rules: RulesLike | None = None,
    *,
    seed: int | None = None,
    prior: PriorLike | None = None,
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
) -> Any:
    """The `View` that a strategy is given after answers such as `"E5=miss,C4=hit"`.

    A list of such texts gives `Views`, with a game for each. `seed` starts their streams.
    With a `prior`, a fleets file or `"people"`, its odds, outcomes and samples expect that.
    The rest are as in `Rules`. Answers that no fleet gives raise `ValueError`.
    """
    return _position(**locals())


def _position(shots: Any, seed: int | None, prior: Any, **keywords: Any) -> Any:
    is_batched = not isinstance(shots, str)
    games = list(shots) if is_batched and isinstance(shots, Iterable) else [shots]
    for game in games:
        if not isinstance(game, str):
            raise TypeError(f'a position is text such as "E5=miss", and not {game!r}')
    seed = 1 if seed is None else seed
    if not 0 <= seed < 2**64:
        raise ValueError(f"seed is {seed}: give one from 0 to 2**64 - 1")
    rules = _native.Rules(**keywords)
    return _native.position(rules, games, seed, is_batched, read_prior(prior, rules))
