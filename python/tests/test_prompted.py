from concurrent.futures import ProcessPoolExecutor

import gunnery
import pytest
from players import HOUSE_RULES, SMALL, files, games

COUNTS = ["illegal_replies", "random_shots"]


def scripted(*replies):
    """A stand-in that gives these replies in turn, and the list of its prompts."""
    prompts = []

    def ask(prompt):
        prompts.append(prompt)
        return replies[len(prompts) - 1]

    return ask, prompts


def stubborn(prompt):
    return "A1, of course"


def test_an_illegal_reply_is_explained_and_asked_for_again():
    view = gunnery.position("A1=miss,B2=hit", blocked="C3")
    ask, prompts = scripted("A1", "b2", "C3", "K11", "Pass.", "B2 hit, so **B3**.")
    assert gunnery.prompted(ask, retries=5)(view) == 12
    assert all(prompt.startswith(view.text()) for prompt in prompts)
    reasons = [
        "A1, which was already fired at, and was a miss",
        "B2, which was already fired at, and was a hit",
        "C3, which is blocked",
        "K11, which is off the board",
        "named no cell",
    ]
    for tries, prompt in enumerate(prompts):
        assert [it for it in reasons if it in prompt] == reasons[:tries]


def test_a_volley_is_asked_for_a_shot_at_a_time():
    ask, prompts = scripted("A1", "A1", "A2")
    rules = {"board": "1x2", "fleet": [2], "turns": "salvo", "salvo_size": 2}
    summary = gunnery.run(gunnery.prompted(ask), games=1, **rules).summary
    assert "A1, which is already called in this volley" in prompts[2]
    assert summary[COUNTS].values.tolist() == [[1, 0]]


@pytest.mark.parametrize("rules", [SMALL, HOUSE_RULES[0], HOUSE_RULES[3]])
@pytest.mark.parametrize("retries", [0, 2])
def test_the_results_count_illegal_replies_and_random_shots(rules, retries):
    model = gunnery.prompted(stubborn, retries=retries)
    result = gunnery.compare(["density", model], games=12, per_game=True, **rules)
    # Only the first shot of each game is the model's own.
    random = int(result.games.query("strategy == 'stubborn'").shots.sum()) - 12
    counts = result.summary[COUNTS].values.tolist()
    assert counts == [[0, 0], [(retries + 1) * random, random]]
    assert any(f"stubborn include {random:,} shots" in it for it in result.caveats)


def test_the_columns_are_there_only_for_a_prompted_strategy():
    rules = {"board": "1x1", "fleet": [1], "games": 3}
    summary = gunnery.run(gunnery.prompted(stubborn), **rules).summary
    assert summary[COUNTS].values.tolist() == [[0, 0]]
    assert "illegal_replies" not in gunnery.run("random", **rules).summary


def test_the_counts_add_up_across_resumes_and_workers(tmp_path):
    model = gunnery.prompted(stubborn)
    whole = gunnery.run(model, games=40, out=tmp_path / "whole", **SMALL).summary
    gunnery.run(model, games=15, out=tmp_path / "parts", **SMALL)
    with ProcessPoolExecutor(2) as executor:
        gunnery.run(model, games=40, out=tmp_path / "parts", executor=executor, **SMALL)
    assert gunnery.load(tmp_path / "parts").summary.equals(whole)
    tables = (files(tmp_path / it)["summary.csv"] for it in ("whole", "parts"))
    assert len(set(tables)) == 1


@pytest.mark.parametrize("name", ["a", "z"])
def test_a_tournament_counts_only_the_shots_of_its_duels(name):
    players = {name: gunnery.prompted(stubborn), "density": "density"}
    result = gunnery.tournament(players, games=10, per_game=True, **SMALL)
    counts = result.standings.set_index("player")[COUNTS]
    random = result.games.shots.sum() - 10
    assert counts.loc[[name, "density"]].values.tolist() == [
        [3 * random, random],
        [0, 0],
    ]


def test_calling_it_inside_a_strategy_plays_the_same_games():
    model = gunnery.prompted(stubborn)
    inside = games(lambda view: model(view), games=5, **SMALL)
    assert inside.equals(games(model, games=5, **SMALL))


def test_a_failure_of_the_function_is_its_strategys():
    def offline(prompt):
        raise ConnectionError("no route")

    with pytest.raises(gunnery.StrategyError, match="offline raised") as failure:
        gunnery.run(gunnery.prompted(offline), games=1)
    assert isinstance(failure.value.__cause__, ConnectionError)
    with pytest.raises(ConnectionError):
        gunnery.prompted(offline)(gunnery.position(""))
    with pytest.raises(gunnery.StrategyError, match="returned None where text was due"):
        gunnery.run(gunnery.prompted(lambda prompt: None), games=1)


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="a function from text to text"):
        gunnery.prompted("a model")
    for retries in (-1, 256, 1.5):
        with pytest.raises(ValueError, match="retries is"):
            gunnery.prompted(stubborn, retries=retries)
