"""A player in Python plays as it was written."""

import functools
import random

import gunnery
import gymnasium
import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from players import SMALL, games

GENERATORS = [np.random.default_rng, np.random.RandomState, random.Random]


class Hider:
    def __init__(self, make=np.random.default_rng):
        self.parts = {"generator": make(0)}

    def begin_match(self):
        self.seed = int(self.parts["generator"].random() * 2**53)

    def place(self, rules):
        return rules.random_fleet(gunnery.Stream(self.seed))


class Guesser:
    def __init__(self, make=np.random.default_rng):
        self.generator = make(0)

    def begin_game(self):
        self.scores = np.reshape([self.generator.random() for _ in range(30)], (5, 6))

    def shoot(self, view):
        return self.scores


def fixed(rules):
    return "A1-A3 C1-C2"


@pytest.mark.parametrize("placement", [Hider, *map(Hider, GENERATORS)])
def test_a_placements_own_generator_is_seeded_for_each_match(placement):
    played = games("density", placement=placement, games=200, **SMALL)
    assert played.fleet.nunique() > 170
    again = games("density", placement=placement, games=200, threads=2, **SMALL)
    assert_frame_equal(played, again)


@pytest.mark.parametrize("strategy", [Guesser, *map(Guesser, GENERATORS)])
def test_a_shooters_own_generator_is_seeded_for_each_match(strategy):
    shots = games(strategy, placement=fixed, games=400, **SMALL).shots
    # The last of 5 cells among 30 in a random order comes at 5 * 31 / 6.
    assert shots.mean() == pytest.approx(25.83, abs=0.7)
    assert shots.nunique() > 10


def test_an_environment_seeds_a_placements_own_generator():
    envs = gymnasium.make_vec(gunnery.envs.ID, 50, placement=Hider(), **SMALL)
    envs.reset(seed=3)
    observations = [envs.step([cell] * 50)[0] for cell in range(12)][-1]
    assert len(np.unique(observations, axis=0)) > 15


def test_a_generator_that_instances_share_goes_on_by_itself():
    shared, drawn = np.random.default_rng(5), []

    class Sharer:
        def __init__(self):
            self.generator = shared

        def place(self, rules):
            drawn.append(self.generator.random())
            return fixed(rules)

    gunnery.run("random", placement=Sharer, games=5, **SMALL)
    assert drawn == list(np.random.default_rng(5).random(len(drawn)))


def test_a_placement_cannot_take_the_place_of_the_opponents():
    def uniform(rules):
        return fixed(rules)

    with pytest.raises(ValueError, match="'uniform' is also the name of a built-in"):
        gunnery.tournament([("density", uniform), "parity"], games=4, **SMALL)
    with pytest.raises(ValueError, match="'uniform' is also the name of a built-in"):
        gunnery.main(argv=["list"], uniform=uniform)
    assert games("density", placement=uniform, games=4, **SMALL).fleet.nunique() == 1


@pytest.mark.parametrize("row", ["D", ["D"]])
@pytest.mark.parametrize("wrap", [lambda it: [it], lambda it: {"mine": it}])
def test_a_partial_of_a_class_is_that_class(row, wrap):
    hidden = []

    class Both:
        def __init__(self, row="B"):
            self.row = row[0]

        def shoot(self, view):
            return view.untried

        def place(self, rules):
            hidden.append(self.row)
            return f"A1-A3 {self.row}1-{self.row}2"

    players = wrap(functools.partial(Both, row=row))
    players = players | {"b": "random"} if "mine" in players else [*players, "random"]
    gunnery.tournament(players, games=6, **SMALL)
    assert set(hidden) == {"D"}


@pytest.mark.parametrize("threads", [1, 2])
def test_a_strategy_that_runs_itself_is_a_fault(threads):
    def mine(view):
        gunnery.run(mine, games=1, threads=threads, **SMALL)

    with pytest.raises(gunnery.StrategyError, match="nested 6 deep"):
        gunnery.run(mine, games=1, **SMALL)


def test_a_strategy_may_run_another():
    def mine(view):
        return view.untried * gunnery.run("random", games=1, **SMALL).finished

    assert gunnery.run(mine, games=1, **SMALL).finished


class Late:
    generator = None

    def draw(self):
        self.generator = self.generator or np.random.default_rng(0)
        return self.generator.random()

    def place(self, rules):
        return rules.random_fleet(gunnery.Stream(int(self.draw() * 2**53)))

    def shoot(self, view):
        return np.reshape([self.draw() for _ in range(30)], (5, 6))


class WithStream(Late):
    def __init__(self):
        self.stream = gunnery.Stream(3)

    def draw(self):
        return self.stream.fraction()


class SeedsNumpy(Late):
    def __init__(self):
        np.random.seed(0)

    def draw(self):
        return np.random.random()


class Spawner(Late):
    def __init__(self):
        self.generator = np.random.default_rng(0)

    def draw(self):
        return self.generator.spawn(1)[0].random()


class OfTheSystem(Late):
    def __init__(self):
        self.generator = random.SystemRandom()


class SeededByGame:
    def place(self, rules, game):
        self.stream = gunnery.Stream(game)
        return rules.random_fleet(self.stream)


class Popper:
    def __init__(self):
        self.fleets = ["A1-A3 C1-C2", "B1-B3 D1-D2"]

    def place(self, rules):
        return self.fleets.pop()


class Adapter(Popper):
    def place(self, rules):
        return self.fleets[0]

    def end_game(self, debrief):
        self.fleets.reverse()


@pytest.mark.parametrize("match_length", [1, 5])
@pytest.mark.parametrize("player", [Late, Late(), WithStream(), SeedsNumpy])
def test_a_generator_that_cannot_be_seeded_is_refused(player, match_length):
    settings = {"games": 10, "match_length": match_length, **SMALL}
    with pytest.raises(gunnery.StrategyError, match="same random numbers"):
        gunnery.run("random", placement=player, **settings)
    with pytest.raises(gunnery.StrategyError, match="same random numbers"):
        gunnery.run(player, **settings)


@pytest.mark.parametrize("placement", [Spawner(), OfTheSystem(), SeededByGame])
def test_other_sources_of_chance_give_many_fleets(placement, tmp_path):
    played = games("random", placement=placement, games=40, out=tmp_path, **SMALL)
    assert played.fleet.nunique() > 30


def test_a_series_of_fleets_needs_a_match(tmp_path):
    with pytest.raises(gunnery.StrategyError, match="same fleet in every game"):
        gunnery.run("random", placement=Popper(), games=10, **SMALL)
    settings = {"games": 10, "match_length": 2, "out": tmp_path, **SMALL}
    assert games("random", placement=Popper(), **settings).fleet.nunique() == 2


@pytest.mark.parametrize("length", [1, 2])
def test_a_placement_may_adapt_without_chance(length):
    played = games("random", placement=Adapter, games=10, match_length=length, **SMALL)
    assert played.fleet.nunique() == length
