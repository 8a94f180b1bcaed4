import gymnasium
import numpy as np
import pytest
from gunnery.envs import ID, duel_env, observe, unpack
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from players import PRESETS, SMALL, games

pytestmark = pytest.mark.filterwarnings("error")

RULES = [{"rules": name} for name in PRESETS] + [
    {"answers": "hit", **SMALL},
    {"answers": "hit-name", "turns": "salvo", "board": "17x17"},
    {"answers": "sunk", "turns": "again-on-hit", "placement": "edges", **SMALL},
]


def fixed(rules):
    return "A1-A3 C1-C2"


@pytest.mark.parametrize("settings", RULES)
def test_the_libraries_own_checks_pass(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)
    api_test(duel_env(**settings), num_cycles=300)
    seed_test(lambda: duel_env(**settings), num_cycles=50)


@pytest.mark.parametrize("settings", RULES)
def test_a_vector_shows_what_a_strategy_is_shown(settings):
    envs, random = gymnasium.make_vec(ID, 5, **settings), np.random.default_rng(0)
    observations, info = envs.reset(seed=1)
    ended = 0
    for _ in range(320):
        assert observations in envs.observation_space
        assert (observations == observe(envs.views)).all()
        assert (info["action_mask"] == envs.views.untried.reshape(5, -1)).all()
        actions = (
            random.random(info["action_mask"].shape) + info["action_mask"]
        ).argmax(1)
        observations, _, terminated, _, info = envs.step(actions)
        ended += terminated.sum()
    assert ended >= 5


def test_episodes_have_the_fleets_of_a_run():
    env, lengths = gymnasium.make(ID), []
    for episode in range(4):
        env.reset(seed=7 if episode == 0 else None)
        lengths.append(next(cell + 1 for cell in range(100) if env.step(cell)[2]))
    assert lengths == list(
        games(lambda view: view.untried.argmax(), games=4, seed=7).shots
    )


def test_a_repeated_shot_costs_a_step_until_the_episode_is_truncated():
    env = gymnasium.make(ID, **SMALL)
    env.reset(seed=0)
    first = env.step(0)[0]
    for step in range(2, 61):
        observation, *rest, _ = env.step(0)
        assert (observation == first).all()
        assert rest == [-1, False, step == 60]


def test_an_observation_names_the_ship_that_sank_and_where():
    env = gymnasium.make(ID, placement=fixed, render_mode="ansi", **SMALL)
    env.reset()
    observation = [env.step(cell)[0] for cell in (12, 13, 0, 5)][-1]
    parts = unpack(observation, env.unwrapped.rules)
    assert (parts["afloat"].tolist(), parts["unsunk"].tolist()) == ([1, 0], [1])
    assert (
        parts["sinkings"][2, 1],
        parts["open_hits"].sum(),
        parts["misses"][0, 5],
    ) == (2, 1, 1)
    assert "C  #  #  ." in env.render()


def test_a_vector_restarts_a_game_at_the_next_step():
    envs = gymnasium.make_vec(ID, 2, placement=fixed, render_mode="rgb_array", **SMALL)
    fresh = envs.reset()[0]
    terminated = [envs.step([cell, 5])[2] for cell in (0, 1, 2, 12, 13)][-1]
    observations, rewards, *_ = envs.step([0, 5])
    assert (terminated.tolist(), rewards.tolist()) == ([True, False], [0, -1])
    assert (observations == fresh).all(1).tolist() == [True, False]
    assert envs.render()[0].shape == (120, 144, 3)


@pytest.mark.parametrize("action", [-1, 30, 1.0, "A1", 2**70])
def test_an_action_that_is_no_cell_is_refused(action):
    envs = [gymnasium.make(ID, **SMALL).unwrapped, duel_env(**SMALL)]
    for env, given in [
        *((it, action) for it in envs),
        (gymnasium.make_vec(ID, 1, **SMALL), [action]),
    ]:
        env.reset()
        with pytest.raises(ValueError, match="action"):
            env.step(given)


def test_a_duel_rewards_whoever_sinks_a_fleet_first():
    env = duel_env(placement=fixed, **SMALL)
    env.reset()
    for miss, hit in zip(range(20, 25), (0, 1, 2, 12, 13), strict=True):
        env.step(miss)
        env.step(hit)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert all(env.terminations.values())
