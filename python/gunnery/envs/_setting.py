"""What the three environments have in common."""

import copy
import numbers
import operator
from collections.abc import Collection, Mapping
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._native import Dealer, Opponent, Rules, View, pixels
from .._players import Placement, Player, Roster
from .._values import RulesLike
from ._observations import bounds

METADATA: dict[str, Any] = {
    "render_modes": ["ansi", "rgb_array", "human"],
    "render_fps": 4,
}


class CopiedWhole:
    """An environment whose shallow copy would share its game, and so is a deep one."""

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


class Setting:
    """The rules, the players, and the ways of observing and drawing."""

    def __init__(
        self,
        rules: RulesLike | None,
        placement: Placement,
        render_mode: str | None,
        mask_in_observation: bool,
        changes: dict[str, Any],
        opponent: Player | None = None,
    ) -> None:
        if render_mode is not None and render_mode not in METADATA["render_modes"]:
            advice = f"choose from {', '.join(METADATA['render_modes'])}"
            raise ValueError(f"unknown render_mode {render_mode!r}: {advice}")
        self.rules, self.render_mode = Rules(rules, **changes), render_mode
        self.area = self.rules.rows * self.rules.columns
        self._mask_in_observation = mask_in_observation
        roster = Roster()
        # It deals the fleets that the agent fires at.
        self.dealer = Dealer(self.rules, roster.add(placement, "place"), roster)
        self.opponent: Opponent | None = None
        if opponent is not None:
            (player,) = roster.add_players([opponent], in_duels=True)
            shooting, has_placement, hiding = player.partition("@")
            self.opponent = Opponent(shooting, self.dealer, roster)
            if has_placement:
                self.dealer = Dealer(self.rules, hiding, roster)

    def observation_space(self, players: int = 1) -> spaces.Space[Any]:
        """That of some players' observations, end to end."""
        low, high = (np.tile(bound, players) for bound in bounds(self.rules))
        space = spaces.Box(low, high, dtype=np.int8)
        if not self._mask_in_observation:
            return space
        mask = spaces.Box(0, 1, (self.area,), np.int8)
        return spaces.Dict({"observation": space, "action_mask": mask})

    def observation(self, vector: NDArray[np.int8], mask: NDArray[np.int8]) -> Any:
        """A member of that space, or a batch of them."""
        if not self._mask_in_observation:
            return vector
        return {"observation": vector, "action_mask": mask.copy()}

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
            images = [pixels(view) for view in views]
            gap = np.full((len(images[0]), 12, 3), 255, np.uint8)
            return np.hstack([part for image in images for part in (gap, image)][1:])
        text = "\n\n".join(map(repr, views)) + "\n"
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


def fresh_seed(generator: np.random.Generator) -> int:
    """For an environment that is given none."""
    return int(generator.integers(2**63))


def refuse_options(
    options: Mapping[str, Any] | None, known: Collection[str], advice: str
) -> None:
    """An option that did nothing would leave its caller with other games than it meant."""
    for key in options or ():
        if key == "reset_mask":
            raise ValueError("reset_mask is not offered: a game restarts when it ends")
        if key not in known:
            raise ValueError(f"unknown reset option {key!r:.60}: {advice}")
