"""A duel, as a PettingZoo environment."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from .._native import Game, View, observe
from .._players import Placement
from .._values import RulesLike
from ._setting import (
    METADATA,
    CopiedWhole,
    Setting,
    checked_seed,
    fresh_seed,
    refuse_options,
)


class DuelEnv(AECEnv[str, Any, Any], CopiedWhole):  # type: ignore[misc]
    """`player_0` moves first. A win is rewarded with 1, a loss with -1 and a draw with 0.

    A step is one shot, so under `again-on-hit` and `salvo` an agent may act several times
    in a row. A shot at a tried or blocked cell costs a step and changes nothing, and an
    agent loses if it has not sunk the fleet in twice as many steps as there are open cells.
    An agent observes what it has been told, and then what its opponent has.
    `info["action_mask"]` holds its untried cells.
    """

    metadata = METADATA | {"name": "battleship_duel_v0", "is_parallelizable": False}

    def __init__(
        self,
        rules: RulesLike | None = None,
        placement: Placement = "uniform",
        render_mode: str | None = None,
        mask_in_observation: bool = False,
        **changes: Any,
    ) -> None:
        self._setting = setting = Setting(
            rules, placement, render_mode, mask_in_observation, changes
        )
        self.rules, self.render_mode = setting.rules, render_mode
        self.possible_agents = agents = ["player_0", "player_1"]
        self.observation_spaces = {it: setting.observation_space(2) for it in agents}
        self.action_spaces = {it: spaces.Discrete(setting.area) for it in agents}
        self._seed, self._episodes = fresh_seed(np.random.default_rng()), 0
        self._started: Game | None = None
        # The shots of an unfinished volley, and each agent's steps.
        self._called: list[int] = []
        self._steps = [0, 0]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        # PettingZoo's `api_test` demands that an option named "options" is let through.
        advice = "it takes none, so give settings where the environment is made"
        refuse_options(options, ["options"], advice)
        if (seed := checked_seed(seed)) is not None:
            self._seed, self._episodes = seed, 0
        # A player owns the fleet that the other seat fires at.
        fleets = self._setting.dealer.duel_fleets(self._seed, self._episodes)[::-1]
        self._started, self._called, self._steps = (
            Game.duel(self.rules, fleets),
            [],
            [0, 0],
        )
        self._episodes += 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._hand_over()

    def step(self, action: Any) -> None:
        game, agent = self._game, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        cell, mover = self._setting.cell(action), game.mover
        self._steps[mover] += 1
        if self.view(agent).untried.flat[cell]:
            self._called.append(cell)
        if len(self._called) == game.shots_due:
            game.fire(self._called)
            self._called = []
        is_out_of_steps = self._steps[mover] >= 2 * self.rules.open_cells
        if game.is_over:
            self._end(game.winner)
        elif is_out_of_steps and game.enemy_afloat(mover):
            self._end(1 - mover)
        self._hand_over()

    def view(self, agent: str) -> View:
        """An agent's position as a strategy is shown it."""
        player = self.possible_agents.index(agent)
        pending = self._called if player == self._game.mover else []
        return self._game.view(
            player, pending=pending, seed=self._seed ^ self._episodes
        )

    def observe(self, agent: str) -> Any:
        # The opponent is seen as it was last answered, without its unfinished volley.
        opponent = self._game.view(1 - self.possible_agents.index(agent))
        view = self.view(agent)
        both = np.concatenate([observe(view), observe(opponent)])
        return self._setting.observation(both, _mask(view))

    def render(self) -> Any:
        return self._setting.render(*map(self.view, self.possible_agents))

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _game(self) -> Game:
        if self._started is None:
            raise ValueError("no episode has begun: call reset first")
        return self._started

    def _end(self, winner: int | None) -> None:
        if winner is not None:
            self.rewards = dict.fromkeys(self.agents, -1.0)
            self.rewards[self.possible_agents[winner]] = 1.0
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _hand_over(self) -> None:
        self.agent_selection = self.possible_agents[self._game.mover]
        self.infos = {it: {"action_mask": _mask(self.view(it))} for it in self.agents}
        if self.render_mode == "human":
            self.render()


def _mask(view: View) -> NDArray[np.int8]:
    return view.untried.ravel().astype(np.int8)
