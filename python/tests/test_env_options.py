import copy
import pickle

import gunnery
import gymnasium
import numpy as np
import pytest
from gunnery.envs import ID, duel_env, observe
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test
from players import HOUSE_RULES, SMALL, one

FLEET, SHIP_CELLS = "A1-A3 C1-C2", [0, 1, 2, 12, 13]
DUELS = [
    SMALL,
    {"rules": "salvo"},
    {"rules": "salvo", "equal_turns": True},
    {"turns": "again-on-hit", **SMALL},
    *HOUSE_RULES,
]


def fixed(rules):
    return FLEET


def reader(view):
    return view.untried.argmax()


def sniper(view):
    return next(cell for cell in SHIP_CELLS if view.untried.flat[cell])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [SMALL, {"rules": "salvo"}])
def test_the_libraries_own_checks_pass(settings):
    settings = {"mask_in_observation": True, **settings}
    check_env(gymnasium.make(ID, opponent="admiral2@edges", **settings).unwrapped)
    api_test(duel_env(**settings), num_cycles=100)


def test_the_mask_can_be_inside_the_observation():
    envs = gymnasium.make_vec(ID, 3, mask_in_observation=True, **SMALL)
    envs.reset(seed=2)
    observations, *_, info = envs.step([0, 1, 2])
    assert observations in envs.observation_space
    assert (observations["observation"] == observe(envs.views)).all()
    assert (observations["action_mask"] == info["action_mask"]).all()


@pytest.mark.parametrize(
    "settings", [{}, {"opponent": "parity", "mask_in_observation": True}]
)
def test_same_step_autoreset_acts_as_in_gymnasiums_own_vector(settings):
    settings = {"max_episode_steps": 26, **SMALL, **settings}
    ours = gymnasium.make_vec(ID, 3, autoreset_mode="SameStep", **settings)
    mode = {"autoreset_mode": AutoresetMode.SAME_STEP}
    theirs = gymnasium.make_vec(ID, 3, "sync", mode, **settings)
    assert ours.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    _, info = ours.reset(seed=[4, 9, 5])
    theirs.reset(seed=[4, 9, 5])
    endings = 0
    for _ in range(100):
        actions = info["action_mask"].argmax(1)
        *_, info = stepped = ours.step(actions)
        assert data_equivalence(stepped, theirs.step(actions))
        endings += np.sum(info.get("_final_obs", 0))
    assert endings >= 9


def test_an_unknown_autoreset_mode_is_refused():
    with pytest.raises(ValueError, match='autoreset_mode is .*"SameStep"'):
        gymnasium.make_vec(ID, 2, autoreset_mode=AutoresetMode.DISABLED)


@pytest.mark.parametrize("rules", DUELS)
@pytest.mark.parametrize("opponent", ["admiral2", one])
def test_a_duel_is_that_of_a_tournament(opponent, rules):
    # Seats go by name, and the first seat moves first in the even games.
    players = {"a": (reader, "clustered"), "b": (opponent, "edges")}
    settings = {"games": 12, "seed": 3, "per_game": True}
    duels = gunnery.tournament(players, **settings, **rules).games[::2]
    env = gymnasium.make(
        ID, opponent=(opponent, "edges"), placement="clustered", **rules
    )
    for episode, duel in enumerate(duels.itertuples()):
        _, info = env.reset(seed=None if episode else 3)
        rewards, terminated = [], False
        while not terminated:
            _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
            rewards.append(reward)
        result = {"a": 1, "b": -1}.get(str(duel.winner)[0], 0)
        assert rewards == [0] * (duel.shots - 1) + [result]


@pytest.mark.parametrize(
    ("cells", "equal_turns", "reward"),
    [(SHIP_CELLS, False, 1), (SHIP_CELLS, True, 0), (range(20, 25), False, -1)],
)
def test_the_only_reward_of_a_duel_is_its_result(cells, equal_turns, reward):
    settings = {"placement": fixed, "equal_turns": equal_turns, **SMALL}
    env = gymnasium.make(ID, opponent=sniper, **settings)
    env.reset()
    steps = [env.step(cell)[1:4] for cell in cells]
    assert steps == [(0, False, False)] * 4 + [(reward, True, False)]


def test_an_agent_that_stalls_loses_its_duel():
    env = gymnasium.make(ID, opponent=gunnery.strategy("random"), **SMALL)
    env.reset(seed=0)
    assert [env.step(0)[1:4] for _ in range(60)][-2:] == [
        (0, False, False),
        (-1, True, False),
    ]


def test_a_teacher_plays_a_vector_of_duels():
    envs = gymnasium.make_vec(ID, 8, opponent="hunt-target@edges")
    teacher = gunnery.strategy("admiral2")
    envs.reset(seed=2)
    rewards = np.array([envs.step(teacher.choose(envs.views))[1] for _ in range(200)])
    assert (rewards == 1).sum() > max(15, 3 * (rewards == -1).sum())


@pytest.mark.parametrize(
    "copied", [copy.copy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_of_a_duel_goes_on_alike(copied):
    def play(envs, steps):
        return [envs.step(envs.action_masks().argmax(1)) for _ in range(steps)]

    envs = gymnasium.make_vec(ID, 3, opponent="admiral2@edges", rules="salvo")
    envs.reset(seed=5)
    play(envs, 27)
    assert data_equivalence(play(copied(envs), 150), play(envs, 150), exact=True)


def test_an_opponents_fault_is_raised_and_ends_the_episode():
    with pytest.raises(ValueError, match='did you mean "density"'):
        gymnasium.make(ID, opponent="denisty")
    env = gymnasium.make(ID, opponent=lambda view: "A1").unwrapped
    env.reset()
    with pytest.raises(gunnery.StrategyError, match="fired at A1 twice"):
        env.step(0)
    assert env.step(1)[1:4] == (0, False, True)


@pytest.mark.parametrize("opponent", [None, "random"])
def test_reset_plays_a_given_fleet_and_leaves_the_later_ones(opponent):
    env, usual = (gymnasium.make(ID, opponent=opponent, **SMALL) for _ in range(2))
    env.reset(seed=3, options={"fleet": FLEET})
    assert [env.step(cell)[2] for cell in SHIP_CELLS] == [False] * 4 + [True]
    usual.reset(seed=3)
    env.reset()
    usual.reset()
    assert all(data_equivalence(env.step(it), usual.step(it)) for it in range(30))


def test_a_vector_takes_one_fleet_or_one_for_each_game():
    envs = gymnasium.make_vec(ID, 2, **SMALL)
    for fleet, hits in [(FLEET.split(), [1, 1]), ([FLEET, "B1-B3 D1-D2"], [1, 0])]:
        envs.reset(options={"fleet": fleet})
        envs.step([0, 0])
        assert envs.views.hits.sum((1, 2)).tolist() == hits
    for fleet in ("A1-A3 A1-A2", [FLEET] * 3, 7):
        with pytest.raises(ValueError, match='the reset option "fleet"'):
            envs.reset(options={"fleet": fleet})
