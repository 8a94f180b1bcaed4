import gymnasium
import numpy as np
import pytest
from gunnery.envs import ID, duel_env, observe, unpack
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test
from players import HOUSE_RULES, PRESETS, SMALL, games

pytestmark = pytest.mark.filterwarnings("error")

RULES = [{"rules": name} for name in PRESETS] + [
    {"answers": "hit", **SMALL},
    {"answers": "hit-name", "turns": "salvo", "board": "17x17"},
    {"answers": "sunk", "turns": "again-on-hit", "placement": "edges", **SMALL},
    *HOUSE_RULES,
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


def test_a_blocked_cell_is_masked_and_only_costs_a_step():
    env = gymnasium.make(ID, blocked="A1-A6", **SMALL)
    first, info = env.reset(seed=0)
    assert np.flatnonzero(info["action_mask"] == 0).tolist() == list(range(6))
    assert unpack(first, env.unwrapped.rules)["blocked"].sum(1).tolist() == [
        6,
        0,
        0,
        0,
        0,
    ]
    for step in range(1, 49):
        observation, *rest, _ = env.step(0)
        assert (observation == first).all()
        assert rest == [-1, False, step == 48]


def test_an_episode_ends_with_the_last_head_and_shows_the_wrecks():
    rules = {"board": "3x3", "fleet": ["HX/X.", "H"], "wrecks": "shown"}
    env = gymnasium.make(ID, placement=lambda rules: "A1/A2/B1 C3", **rules)
    env.reset()
    parts = unpack([env.step(cell)[0] for cell in (0, 1)][-1], env.unwrapped.rules)
    assert np.flatnonzero(parts["wrecks"]).tolist() == [0, 1, 3]
    assert (parts["hits"].sum(), parts["open_hits"].sum()) == (2, 0)
    assert env.step(8)[2]


def test_a_fixed_salvo_is_answered_when_it_is_full():
    env = gymnasium.make(ID, turns="salvo", salvo_size=3, **SMALL)
    env.reset(seed=0)
    parts = [unpack(env.step(cell)[0], env.unwrapped.rules) for cell in range(6)]
    assert [it["pending"].sum() for it in parts] == [1, 2, 0, 1, 2, 0]


@pytest.mark.parametrize(("last", "reward"), [(13, 0), (14, 1)])
def test_under_equal_turns_the_second_mover_can_draw(last, reward):
    env = duel_env(placement=fixed, equal_turns=True, **SMALL)
    env.reset()
    for cell in (0, 1, 2, 12):
        env.step(cell)
        env.step(cell)
    # The first mover stalls, and sinks the fleet with the last step that it is allowed.
    for _ in range(55):
        env.step(0)
    env.step(13)
    assert not any(env.terminations.values())
    env.step(last)
    assert env.rewards == {"player_0": reward, "player_1": -reward}
    assert all(env.terminations.values())


def test_an_agent_that_stalls_loses():
    env = duel_env(**SMALL)
    env.reset(seed=2)
    while not any(env.terminations.values()):
        env.step(0)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert not any(env.truncations.values())


def ship_cells(env, **reset):
    """The next episode's fleet, found by firing at every cell."""
    env.reset(**reset)
    for cell in range(30):
        env.step(cell)
    return tuple(np.flatnonzero(env.view.hits))


@pytest.fixture
def fleets_file(tmp_path):
    """Twelve fleets, whose short ships come in the order of their cells."""
    short = [
        f"{row}{column}-{row}{column + 1}" for row in "BCDE" for column in (1, 3, 5)
    ]
    (file := tmp_path / "fleets.txt").write_text(
        "".join(f"A1-A3 {it}\n" for it in short)
    )
    return file


def test_each_seed_has_its_own_order_of_a_file(fleets_file):
    def one_pass(placement, seed):
        env = gymnasium.make(ID, placement=placement, **SMALL).unwrapped
        return [ship_cells(env, seed=seed)[3], *(ship_cells(env)[3] for _ in range(11))]

    listed = list(range(6, 30, 2))
    first, second = (one_pass(fleets_file, seed) for seed in (2, 3))
    assert sorted(first) == sorted(second) == listed
    assert listed != first != second
    assert one_pass(f"file:path={fleets_file},order=file", 2) == listed


def test_the_sides_of_a_duel_draw_from_a_file_independently(fleets_file):
    env, alike = duel_env(placement=fleets_file, **SMALL), 0
    for seed in range(60):
        env.reset(seed=seed)
        for cell in range(29, 5, -1):
            env.step(cell)
            env.step(cell)
        alike += (env.view("player_0").hits == env.view("player_1").hits).all()
    assert 0 < alike < 15


def test_a_generator_that_is_set_decides_the_fleets():
    def fleets(seed):
        env = gymnasium.make(ID, **SMALL).unwrapped
        env.reset(seed=2)
        env.np_random = np.random.default_rng(seed)
        return [ship_cells(env) for _ in range(3)]

    assert fleets(4) == fleets(4) != fleets(5)


def test_a_list_of_seeds_and_a_step_limit_act_as_in_gymnasiums_own_vector():
    settings = {"max_episode_steps": 26, **SMALL}
    ours = gymnasium.make_vec(ID, 3, **settings)
    theirs = gymnasium.make_vec(ID, 3, "sync", **settings)
    for seeds in ([4, 9, 4], [None, 7, None]):
        assert (ours.reset(seed=seeds)[0] == theirs.reset(seed=seeds)[0]).all()
        for step in range(150):
            actions = np.full(3, step % 30)
            assert data_equivalence(ours.step(actions)[:4], theirs.step(actions)[:4])
    with pytest.raises(ValueError, match="2 seeds"):
        ours.reset(seed=[1, 2])


def test_an_unknown_option_of_reset_is_refused():
    for env in (gymnasium.make(ID), gymnasium.make_vec(ID, 2), duel_env()):
        with pytest.raises(ValueError, match="unknown reset option 'fleat'"):
            env.reset(options={"fleat": "A1-A5"})
