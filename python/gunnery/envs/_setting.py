"""What the three environments have in common."""

import numbers
import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import _boards
from .._flags import RulesLike
from .._native import Dealer, Rules, View
from .._players import Placement, Roster
from ._observations import bounds

METADATA: dict[str, Any] = {
    "render_modes": ["ansi", "rgb_array", "human"],
    "render_fps": 4,
}


class Setting:
    """The rules, the placement and the way of drawing."""

    def __init__(
        self,
        rules: RulesLike | None,
        placement: Placement,
        render_mode: str | None,
        flags: dict[str, Any],
    ) -> None:
        if render_mode is not None and render_mode not in METADATA["render_modes"]:
            advice = f"choose from {', '.join(METADATA['render_modes'])}"
            raise ValueError(f"unknown render_mode {render_mode!r}: {advice}")
        self.rules, self.render_mode = Rules(rules, **flags), render_mode
        self.area = self.rules.rows * self.rules.columns
        roster = Roster()
        self.dealer = Dealer(self.rules, roster.add(placement, "place"), roster)

    def observation_space(self, players: int = 1) -> spaces.Space[Any]:
        """That of some players' observations, end to end."""
        low, high = (np.tile(bound, players) for bound in bounds(self.rules))
        return spaces.Box(low, high, dtype=np.int8)

    def cell(self, action: Any) -> int:
        """An action as a flat index on the board."""
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < self.area:
            advice = f"give a whole number from 0 to {self.area - 1}"
            raise ValueError(f"the action {action!r:.60} is not a cell: {advice}")
        return index

    def render(self, *views: View) -> str | NDArray[np.uint8] | None:
        """Some boards in the chosen mode."""
        if self.render_mode == "rgb_array":
            images = [_boards.as_pixels(view) for view in views]
            gap = np.full((len(images[0]), 12, 3), 255, np.uint8)
            return np.hstack([part for image in images for part in (gap, image)][1:])
        text = "\n\n".join(map(_boards.as_text, views)) + "\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None


def checked_seed(seed: object) -> int | None:
    """A seed as `--seed` takes it."""
    if seed is None:
        return None
    if isinstance(seed, numbers.Integral) and 0 <= int(seed) < 2**64:
        return int(seed)
    raise ValueError(
        f"the seed is {seed!r:.60}: give one whole number from 0 to 2**64 - 1"
    )


def fresh_seed() -> int:
    """For an environment that is never given one."""
    return int(np.random.default_rng().integers(2**63))
