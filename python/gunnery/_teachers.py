"""Strategies to learn from: as values to ask, and as the rows of their games."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from . import _native
from ._native import Rules, Teacher
from ._players import Placement, Roster, Strategy
from ._signals import Relay
from ._values import Count, RulesLike

_USUAL_GAMES = 1000


def strategy(name: str, rules: RulesLike | None = None, **changes: Any) -> Teacher:
    """A built-in strategy, such as `"parity:smart=true"`, to ask about positions.

    It takes the keywords of `Rules`, and answers only for views of those rules.
    """
    if not isinstance(name, str):
        advice = 'give a built-in one, such as "admiral2"'
        raise TypeError(f"{name!r:.60} is not the name of a strategy: {advice}")
    return Teacher(name, Rules(rules, **changes))


def dataset(
    strategy: Strategy,
    games: Count | None = None,
    labels: str | Iterable[str] = ("choice",),
    *,
    seed: int | str | None = None,
    placement: Placement | None = None,
    rules: RulesLike | None = None,
    batch_size: int | None = None,
    **changes: Any,
) -> dict[str, NDArray[Any]]:
    """Arrays with a row for each shot of the games that `run` would play, by default 1,000.

    They are `observation`, as the environments show it, `game`, `shots_left`, which is 1
    at a game's last shot, and each of the labels:

    choice: the flat index of the shot.
    scores: the strategy's, of shape (rows, columns).
    odds: those of `view.odds()`, of the same shape.
    action_mask: the untried cells, flat.

    It takes the keywords of `Rules`. A `Teacher`'s own rules are the default.
    """
    if rules is None and isinstance(strategy, Teacher):
        rules = strategy.rules
    roster = Roster(batch_size)
    settings = {
        "strategies": [roster.add(strategy, "shoot")],
        "placement": None if placement is None else roster.add(placement, "place"),
        "rules": Rules(rules, **changes),
        "games": _USUAL_GAMES if games is None else games,
        "seed": seed,
    }
    names = [labels] if isinstance(labels, str) else list(labels)
    return _native.dataset(settings, names, roster, Relay)
