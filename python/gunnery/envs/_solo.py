"""Sinking one fleet, alone or against an opponent, as Gymnasium environments."""

import numbers
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .._native import Episodes, View, Views
from .._players import Placement, Player
from .._values import RulesLike, is_list
from ._setting import (
    METADATA,
    CopiedWhole,
    Setting,
    checked_seed,
    fresh_seed,
    refuse_options,
)

# A vector, or a dict of that and the action mask.
Observation: TypeAlias = Any
Info: TypeAlias = dict[str, Any]
Flags: TypeAlias = NDArray[np.bool_]


class _Seeded(CopiedWhole):
    """Takes its fleets from the last seed, or from an `np_random` that was set since."""

    np_random: np.random.Generator
    _episodes: Episodes
    _followed: np.random.Generator | None = None

    def _begin(self, seed: int | None, fleet: object) -> None:
        if seed is None and self.np_random is not self._followed:
            seed = fresh_seed(self.np_random)
        self._begin_series(None if seed is None else [(seed, 0)], fleet)

    def _begin_series(
        self, series: list[tuple[int, int]] | None, fleet: object
    ) -> None:
        self._episodes.reset(series, fleet)
        self._followed = self.np_random


class BattleshipEnv(gymnasium.Env[Observation, Any], _Seeded):
    """An action is a flat cell index, and each shot is rewarded with -1.

    A shot at a tried or blocked cell costs a step and changes nothing. An episode is
    truncated at twice the cells that are not blocked. After `reset(seed=s)`, the episodes
    have the fleets of `run` with that seed, in order.

    With an `opponent` it is a duel, in which the agent moves first. The only reward is
    then at the end: 1 for a win, -1 for a loss and 0 for a draw.
    """

    metadata = METADATA

    def __init__(
        self,
        rules: RulesLike | None = None,
        placement: Placement = "uniform",
        render_mode: str | None = None,
        opponent: Player | None = None,
        mask_in_observation: bool = False,
        **changes: Any,
    ) -> None:
        self._setting = setting = Setting(
            rules, placement, render_mode, mask_in_observation, changes, opponent
        )
        self._episodes = Episodes(setting.dealer, setting.opponent, 1, None)
        self.rules, self.render_mode = self._setting.rules, render_mode
        self.observation_space = self._setting.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._setting.area)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        fleet, seed = _given_fleet(options), checked_seed(seed)
        super().reset(seed=seed)
        self._begin(seed, fleet)
        return self._show()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        actions = np.array([self._setting.cell(action)], np.int64)
        reward, terminated, truncated = self._episodes.step(actions, False)
        observation, info = self._show()
        return observation, reward.item(), terminated.item(), truncated.item(), info

    def action_masks(self) -> Flags:
        """The untried cells, as sb3-contrib asks for them."""
        return self._episodes.masks().ravel().astype(bool)

    @property
    def view(self) -> View:
        """The position as a strategy is shown it."""
        return self._episodes.views()[0]

    def render(self) -> Any:
        return self._setting.render(self.view)

    def _show(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        observations, masks = self._episodes.observations(), self._episodes.masks()
        observation = self._setting.observation(observations[0], masks[0])
        return observation, {"action_mask": masks[0]}


class BattleshipVectorEnv(VectorEnv[Observation, Any, NDArray[Any]], _Seeded):
    """Many such games, stepped in one call.

    One that has ended restarts at the next step, or at once if `autoreset_mode` says so.
    After one seed they share out the fleets of `run`. After a list, each has the episodes
    of a single environment with its seed.
    """

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesLike | None = None,
        placement: Placement = "uniform",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        opponent: Player | None = None,
        mask_in_observation: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **changes: Any,
    ) -> None:
        self.autoreset_mode = _checked_mode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self.autoreset_mode}
        self._setting = setting = Setting(
            rules, placement, render_mode, mask_in_observation, changes, opponent
        )
        limit = _checked_limit(max_episode_steps)
        self._episodes = Episodes(setting.dealer, setting.opponent, num_envs, limit)
        self.num_envs, self.rules = num_envs, self._setting.rules
        self.render_mode = render_mode
        self.single_observation_space = self._setting.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(self._setting.area)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Info | None = None,
    ) -> tuple[Observation, Info]:
        fleet = _given_fleet(options)
        if is_list(seed):
            self._begin_series(self._series(seed), fleet)
        else:
            seed = checked_seed(seed)
            super().reset(seed=seed)
            self._begin(seed, fleet)
        return self._show()

    def _series(self, given: Any) -> list[tuple[int, int]]:
        """Each game's seed and next episode. One whose seed is None goes on as it was."""
        seeds, series = list(map(checked_seed, given)), self._episodes.series
        if len(seeds) != self.num_envs:
            advice = f"give one, or one for each of the {self.num_envs} games"
            raise ValueError(f"there are {len(seeds)} seeds: {advice}")
        if len(series) != len(seeds):
            series = [(fresh_seed(self.np_random), 0) for _ in seeds]
        pairs = zip(seeds, series, strict=True)
        return [own if seed is None else (seed, 0) for seed, own in pairs]

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        cells = np.asarray(actions)
        if cells.dtype.kind not in "iu" or cells.shape != (self.num_envs,):
            found = f"the actions are {cells.dtype} of shape {cells.shape}"
            raise ValueError(f"{found}: give {self.num_envs} whole numbers")
        at_once = self.autoreset_mode == AutoresetMode.SAME_STEP
        stepped = self._episodes.step(np.array(cells, np.int64), not at_once)
        final = self._restart(stepped[1] | stepped[2]) if at_once else {}
        observations, info = self._show()
        return observations, *stepped, info | final

    def _restart(self, ended: Flags) -> Info:
        """Restarts some games, and tells how they ended as Gymnasium's own vectors do."""
        if not ended.any():
            return {}
        vectors, masks = self._episodes.observations(), self._episodes.masks()
        final = np.full(self.num_envs, None, object)
        for game in np.flatnonzero(ended):
            # A row that was kept would keep the whole batch alive.
            final[game] = self._setting.observation(vectors[game].copy(), masks[game])
        masks[~ended] = 0
        self._episodes.restart_ended()
        return {
            "final_obs": final,
            "_final_obs": ended,
            "final_info": {"action_mask": masks, "_action_mask": ended.copy()},
            "_final_info": ended.copy(),
        }

    def action_masks(self) -> Flags:
        """Each game's untried cells."""
        return self._episodes.masks().astype(bool)

    @property
    def views(self) -> Views:
        """The positions as a `@batched` strategy is shown them."""
        return self._episodes.views()

    def render(self) -> tuple[Any, ...]:
        return tuple(map(self._setting.render, self.views))

    def _show(self) -> tuple[Observation, Info]:
        observations, masks = self._episodes.observations(), self._episodes.masks()
        every_game = np.ones(self.num_envs, bool)
        info = {"action_mask": masks, "_action_mask": every_game}
        return self._setting.observation(observations, masks), info


def _given_fleet(options: Info | None) -> object:
    refuse_options(options, ["fleet"], 'the only one is "fleet"')
    return (options or {}).get("fleet")


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP):
        if mode in (known, known.value):
            return known
    advice = 'give "NextStep" or "SameStep", or that AutoresetMode'
    raise ValueError(f"autoreset_mode is {mode!r:.60}: {advice}")


def _checked_limit(steps: object) -> int | None:
    # To Gymnasium's `make`, -1 means no limit.
    if steps is None or steps == -1:
        return None
    if isinstance(steps, numbers.Integral) and 0 < int(steps) < 2**64:
        return int(steps)
    raise ValueError(f"max_episode_steps is {steps!r:.60}: give a whole number from 1")
