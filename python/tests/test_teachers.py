import copy
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import gunnery
import gymnasium
import numpy as np
import pytest
from gunnery.envs import ID, observe
from players import HOUSE_RULES, SMALL, games, many, one

RULES = [{"rules": "classic"}, {"rules": "salvo"}, *HOUSE_RULES]


def asking(teacher, is_batched):
    def strategy(view):
        return teacher.choose(view)

    return gunnery.batched(strategy) if is_batched else strategy


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("name", ["random", "hunt-target", "parity", "density"])
def test_a_strategy_that_asks_a_textbook_teacher_plays_its_games(name, rules):
    teacher, own = gunnery.strategy(name, **rules), games(name, games=20, **rules)
    for strategy in (teacher, asking(teacher, False), asking(teacher, True)):
        assert games(strategy, games=20, **rules).equals(own)


@pytest.mark.parametrize("rules", [{"rules": "classic"}, HOUSE_RULES[3]])
@pytest.mark.parametrize("name", ["exact", "admiral", "admiral2"])
def test_games_that_ask_a_teacher_repeat_however_they_are_played(name, rules):
    teacher = gunnery.strategy(name, **rules)
    first = games(asking(teacher, False), games=24, **rules)
    with ProcessPoolExecutor(2) as executor:
        for how in ({"batch_size": 5}, {"threads": 2}, {"executor": executor}):
            assert games(asking(teacher, True), games=24, **rules, **how).equals(first)


def test_a_teacher_is_as_strong_as_its_strategy():
    taught = asking(gunnery.strategy("admiral2"), True)
    result = gunnery.compare(["admiral2", taught], games=300)
    assert abs(result.comparison.mean_difference[0]) < 0.6


def test_a_batch_is_answered_as_its_views_are_in_any_order():
    shots = ["", "E5=miss,C4=hit", "E5=miss", "A1=hit,A2=sunk:Destroyer", "E5=miss"]
    views, teacher = gunnery.position(shots), gunnery.strategy("admiral2")
    scores, choices = teacher.scores(views), teacher.choices(views)
    assert (scores.dtype, scores.shape) == (np.float32, (5, 10, 10))
    assert not scores[~views.untried].any()
    assert choices.reshape(5, -1)[range(5), teacher.choose(views)].all()
    with ThreadPoolExecutor(1) as elsewhere:
        for game in (4, 1, 3, 0, 2):
            view = gunnery.position(shots[game])
            assert (
                elsewhere.submit(teacher.scores, view).result() == scores[game]
            ).all()
            assert (teacher.choices(view) == choices[game]).all()
            assert choices[game].flat[teacher.choose(view)]


def test_a_strategy_with_no_scores_marks_its_choices():
    scores = gunnery.strategy("hunt-target").scores(gunnery.position("A1=hit"))
    assert np.flatnonzero(scores).tolist() == [1, 10]
    assert scores.sum() == 2


def test_a_view_of_other_rules_is_refused_by_name():
    teacher = gunnery.strategy("admiral2", rules="paper")
    for ask in (teacher.choose, teacher.choices, teacher.scores):
        with pytest.raises(
            ValueError, match=r"admiral2 plays <Rules paper.*Rules salvo"
        ):
            ask(gunnery.position("", rules="salvo"))


def test_a_finished_game_has_no_shot_to_choose():
    rules = {"board": "1x3", "fleet": [2]}
    over, teacher = "A1=hit,A2=sunk", gunnery.strategy("density", **rules)
    with pytest.raises(ValueError, match="the game is over"):
        teacher.choose(gunnery.position(over, **rules))
    assert teacher.choose(gunnery.position([over, "A1=hit"], **rules)).tolist() == [
        0,
        1,
    ]


def test_a_teacher_can_be_copied_and_held_by_a_player_whose_folder_resumes(tmp_path):
    class Pupil:
        def __init__(self):
            self.teacher = gunnery.strategy("parity:smart=true", **SMALL)

        def shoot(self, view):
            return self.teacher.choose(view)

    teacher = Pupil().teacher
    for twin in (copy.copy(teacher), pickle.loads(pickle.dumps(teacher))):
        assert (twin.name, twin.rules) == ("parity:smart=true", teacher.rules)
    gunnery.run(Pupil(), games=10, out=tmp_path / "run", **SMALL)
    resumed = gunnery.run(Pupil(), games=20, out=tmp_path / "run", **SMALL)
    assert resumed.summary["mean"][0] == games(teacher, games=20, **SMALL).shots.mean()


def test_a_teacher_duels_under_its_name():
    players = [gunnery.strategy("density"), (gunnery.strategy("random"), "edges")]
    standings = gunnery.tournament(players, games=20).standings
    assert list(standings.player) == ["density", "random@edges"]


def test_an_unknown_teacher_is_refused():
    with pytest.raises(ValueError, match='did you mean "density"'):
        gunnery.strategy("denisty")
    with pytest.raises(TypeError, match="not the name of a strategy"):
        gunnery.strategy(one)


@pytest.mark.parametrize("rules", RULES)
def test_a_dataset_has_what_the_environment_shows_in_the_games_of_a_run(rules):
    teacher = gunnery.strategy("admiral2", **rules)
    labels = ["choice", "scores", "odds", "action_mask"]
    data = gunnery.dataset(teacher, games=2, labels=labels, seed=5)
    lengths = games("admiral2", games=2, seed=5, **rules).shots
    assert data["game"].tolist() == np.repeat([0, 1], lengths).tolist()
    assert data["shots_left"].tolist() == [
        it for n in lengths for it in range(n, 0, -1)
    ]
    env = gymnasium.make(ID, **rules).unwrapped
    observation, info = env.reset(seed=5)
    for row, choice in enumerate(data["choice"]):
        assert (data["observation"][row] == observation).all()
        assert (data["action_mask"][row] == info["action_mask"]).all()
        assert (data["scores"][row] == teacher.scores(env.view)).all()
        assert np.allclose(data["odds"][row], env.view.odds())
        observation, _, terminated, _, info = env.step(choice)
        assert terminated == (data["shots_left"][row] == 1)
        if terminated:
            observation, info = env.reset()


def test_a_dataset_asks_a_python_strategy_for_no_other_shots():
    seen = []

    def first_untried(view):
        seen.append(observe(view))
        return view.untried.argmax()

    data = gunnery.dataset(first_untried, games=1030, placement="edges", **SMALL)
    assert data.keys() == {"observation", "game", "shots_left", "choice"}
    assert np.array_equal(data["observation"], seen)
    assert np.unique(data["game"]).tolist() == list(range(1030))


def test_a_batched_strategy_gives_the_dataset_of_its_plain_form():
    plain, batched = (gunnery.dataset(it, games=9, **SMALL) for it in (one, many))
    assert all(np.array_equal(plain[key], batched[key]) for key in plain)


def test_a_class_labels_its_rows_with_its_own_scores():
    class Scorer:
        def shoot(self, view):
            return view.untried.argmax()

        def scores(self, view):
            return view.untried

    data = gunnery.dataset(Scorer, 3, ["scores", "action_mask"], **SMALL)
    assert np.array_equal(data["scores"].reshape(-1, 30), data["action_mask"])


def test_a_dataset_that_cannot_be_made_says_why():
    with pytest.raises(ValueError, match='unknown label "odd": did you mean "odds"'):
        gunnery.dataset("random", labels=["odd"])
    with pytest.raises(ValueError, match="games"):
        gunnery.dataset("random", games=0)
    with pytest.raises(ValueError, match="gave no scores"):
        gunnery.dataset(lambda view: int(view.untried.argmax()), labels="scores")
    with pytest.raises(gunnery.StrategyError, match="in game 0.*ZeroDivisionError"):
        gunnery.dataset(lambda view: 1 / 0)
