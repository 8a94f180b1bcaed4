"""The other half of the game: good fleets, and the value when both sides play well."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

from . import _native, _tables
from ._loose import Findings, watched
from ._progress import Progress, ProgressLike
from ._values import Cells, Count, Pair, RulesLike, Ships, Time

if TYPE_CHECKING:
    from pandas import DataFrame


class Equilibrium(Findings):
    """The value of the game, and the hider's mixture. It prints as the command does."""

    def __init__(self, findings: _native.LooseFindings) -> None:
        super().__init__(findings)
        (_, figures), (_, mixture) = findings["tables"]
        #: One row, with the `value`, its `lower` and `upper` bound, and whether they are `proven`.
        self.equilibrium: DataFrame = _tables.of_columns(figures, ())
        self.equilibrium["proven"] = self.equilibrium["proven"] == "true"
        #: Each `fleet` of the hider, with its `probability`.
        self.mixture: DataFrame = _tables.of_columns(mixture, ())


def equilibrium(
    rules: RulesLike | None = None,
    *,
    games: Count | None = None,
    seed: int | str | None = None,
    max_time: Time | None = None,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool | None = None,
    progress: ProgressLike = None,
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
) -> Equilibrium:
    """The mean shots when both sides play their best: proven on a small board, and else estimated.

    `games` is the budget of self-play, by default 100,000. At `max_time` it gives the bounds so far.
    `out` is a folder for the tables, which `robust:from=DIR` plays. The rest are as in `Rules`.
    """
    return _equilibrium(**locals())


def hide(
    placement: str | None = None,
    rules: RulesLike | None = None,
    *,
    count: Count | None = None,
    seed: int | str | None = None,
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
) -> DataFrame:
    """Fleets to use in a real game, in the column `fleet`: by default one, from `robust`.

    Without a `seed`, each call gives others. The rest are as in `Rules`.
    """
    return _hide(**locals())


def _equilibrium(progress: ProgressLike, **keywords: Any) -> Equilibrium:
    names = ("games", "seed", "max_time", "threads", "out", "force")
    own = {key: keywords.pop(key) for key in names}
    rules = _native.Rules(**keywords)
    return watched(
        Equilibrium,
        lambda watch: _native.equilibrium(rules, own, watch),
        Progress(progress),
    )


def _hide(**keywords: Any) -> DataFrame:
    own = {key: keywords.pop(key) for key in ("placement", "count", "seed")}
    return _tables.of_columns(_native.hide(_native.Rules(**keywords), own), ())
