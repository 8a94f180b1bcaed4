import copy
import pickle

import gunnery
import gymnasium
import numpy as np
import pytest
from gunnery.envs import ID, duel_env, observe
from gymnasium.utils.env_checker import data_equivalence

pytestmark = pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
RULES = gunnery.Rules("salvo", board="5x6", fleet=[3, 2, 2], answers="hit-name")
FLEETS = ["A1-A3 C1-C2 E5-E6", "B2-D2 A5-A6 E3-E4"]


def test_a_stream_goes_on_alike(copied):
    stream = gunnery.Stream(4)
    stream.fraction()
    assert copied(stream).next_u64() == stream.next_u64()


@pytest.mark.parametrize("is_duel", [False, True])
def test_a_game_goes_on_alike(copied, is_duel):
    def volley(game):
        return game.fire(np.flatnonzero(game.view().untried)[: game.shots_due].tolist())

    game = gunnery.Game.duel(RULES, FLEETS, first=1)
    if not is_duel:
        game.restart(FLEETS[0])
    for _ in range(3):
        volley(game)
    twin = copied(game)
    while not game.is_over:
        assert (twin.mover, volley(twin)) == (game.mover, volley(game))
    assert twin.winner == copied(game).winner == game.winner


def test_a_view_keeps_its_answers_and_its_stream(copied):
    game = gunnery.Game(RULES, FLEETS[0])
    game.fire(["C1", "C2", "A1"])
    view = game.view(pending=["B4"], seed=9)
    view.random()
    twin = copied(view)
    assert (twin.history, twin.rules) == (view.history, RULES)
    assert (observe(twin) == observe(view)).all()
    assert (twin.random() == view.random()).all()


@pytest.mark.parametrize("games", [None, 3])
def test_an_environment_goes_on_alike(copied, games, tmp_path):
    def play(env, steps):
        seen = []
        for step in steps:
            cell = 29 - step * 7 % 30
            seen.append(env.step([cell] * games if games else cell))
            views = copied(env.views if games else env.view)
            seen.append((views.random(), repr(views.history)))
            if not games and any(seen[-2][2:4]):
                env.reset()
        return seen

    (file := tmp_path / "fleets.txt").write_text("\n".join(FLEETS))
    settings = {"rules": RULES, "placement": file}
    make = gymnasium.make_vec if games else gymnasium.make
    env = make(ID, **settings | ({"num_envs": games} if games else {})).unwrapped
    env.reset(seed=5)
    play(env, [0, 1, 1, 2, 3, 4])
    file.unlink()
    twin = copied(env)
    assert data_equivalence(play(twin, range(200)), play(env, range(200)), exact=True)


def test_a_duel_goes_on_alike(copied):
    def play(env, steps):
        seen = []
        for _ in range(steps):
            seen.append(env.last())
            if seen[-1][2]:
                env.reset()
            env.step(env.last()[4]["action_mask"].argmax())
        return seen

    env = duel_env(RULES)
    env.reset(seed=5)
    play(env, 7)
    assert data_equivalence(play(copied(env), 150), play(env, 150), exact=True)
