"""Makes the winner of a tuning ready to play."""

import copy
import functools

from ._methods import OWN_NAME, batched, is_class
from ._players import Roster, Strategy
from ._values import literal


def with_options(
    text: str, name: str, given: list[tuple[str, str]], roster: Roster
) -> Strategy:
    """The strategy that some text names: that text, unless the roster has it in Python."""
    entry = next((it for it in roster.strategies if it.name == name), None)
    if entry is None:
        return text
    # The player of a loaded folder was not there when its range was made a real one.
    reals = {key for key, value in given if isinstance(literal(value), float)}
    for option, _ in entry.declared:
        if option.lower() in reals:
            entry.make_real(option)

    player, options = entry.player, entry.read(given)
    best: Strategy
    if hasattr(player, "shoot") and not is_class(player):
        best = copy.copy(player)
        shoot = functools.partial(best.shoot, **options)
        vars(best)["shoot"] = batched(shoot) if entry.is_batched else shoot
    else:
        best = functools.partial(player, **options)
    # Where its options cannot be part of its name, this tells it from the start.
    vars(best)[OWN_NAME] = f"{name[:58]}-tuned"
    return best
