import functools
import html
import json
import pickle
import re
import shlex
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import gunnery
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from players import HOUSE_RULES, SMALL, many, one

ROOT = Path(__file__).resolve().parents[2]
BOT = shlex.join([sys.executable, str(ROOT / "examples/example_bot.py")])
EXPERIMENTS = {
    "run": (["random", "density"], {}, "means distribution cumulative placement"),
    "compare": (
        ["random", "density"],
        {},
        "differences means distribution cumulative placement",
    ),
    "tournament": (["random", "density@edges"], {}, "standings cross-table"),
    "analyse": (
        "random",
        {},
        "differences handover fired fired-by-other blunder means",
    ),
    "sweep": ("parity", {"vary": {"smart": [True, False]}}, "sweep"),
    "tune": ("parity", {"games": 1000}, "search effect"),
    "exploit": ("density", {"games": 5000}, "fleet search"),
}


def games_in(page):
    """What the page's viewer steps through."""
    (games,) = re.findall(r'data-games="([^"]*)"', page.html)
    return json.loads(html.unescape(games))["games"]


def cells_of(game):
    cells = (cell for volley in game["volleys"] for cell in volley["cells"])
    return [f"{'ABCDE'[cell // 6]}{cell % 6 + 1}" for cell in cells]


def texts_in(plot):
    texts = ElementTree.fromstring(plot.svg).iterfind(".//{*}text")
    return [it.text.strip() for it in texts]


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_result_draws_what_the_command_does_wherever_it_is_held(
    name, command, tmp_path
):
    players, settings, kinds = EXPERIMENTS[name]
    play = functools.partial(getattr(gunnery, name), players, **SMALL)
    settings = {"games": 30, **settings}
    unsaved, saved = play(**settings), play(out=tmp_path / "it", **settings)
    loaded = gunnery.load(tmp_path / "it")
    assert command("report", "it", "--out=page").returncode == 0
    shutil.rmtree(tmp_path / "it")
    written = {it.read_text("utf-8") for it in tmp_path.glob("page/*.svg")}
    page = (tmp_path / "page/report.html").read_text("utf-8")
    if name != "analyse":
        assert loaded.report().html == page
    for result in (unsaved, saved, loaded, pickle.loads(pickle.dumps(unsaved))):
        assert result.plots == tuple(kinds.split())
        plots = [result.plot(kind) for kind in result.plots]
        assert {it.svg for plot in plots for it in plot.figures} == written
        report = result.report().html
        assert all(svg in report for svg in written)
        assert f"gunnery {name} " in report
        assert repr(result.paper_table()) == repr(loaded.paper_table())


def test_every_stored_folder_that_loads_can_be_shown():
    shown = 0
    for settings in ROOT.glob("harness/tests/fixtures/*/*/run.toml"):
        try:
            result = gunnery.load(settings.parent)
        except ValueError:
            continue
        assert result.plots and result.paper_table().columns[0][2], settings
        shown += 1
    assert shown > 20


class Counter:
    """Its play depends on how often it was asked."""

    def __init__(self):
        self.calls = 0

    def shoot(self, view):
        self.calls += 1
        return view.random() - (np.arange(30).reshape(5, 6) * self.calls) % 7


@pytest.mark.parametrize("turns", ["single", "salvo"])
@pytest.mark.parametrize("strategy", ["density", one, many, Counter])
def test_a_replay_is_the_game_that_was_played_with_its_scores(strategy, turns):
    settings = {"games": 6, "match_length": 3, "turns": turns, **SMALL}
    result = gunnery.run(strategy, per_shot=True, **settings)
    (game,) = games_in(result.replay(4))
    assert cells_of(game) == list(result.shots.query("game == 4").cell)
    for volley in game["volleys"]:
        assert volley["scores"][volley["cells"][0]] == max(volley["scores"])
    assert "9" in game["volleys"][0]["scores"]


def test_the_command_line_shows_the_scores_that_a_function_returns(capfd):
    def ramp(view):
        return -np.arange(3.0)[None]

    def scores(strategy):
        words = "replay mine --board=1x3 --fleet=3 --scores --format=json"
        with pytest.raises(SystemExit, match="0"):
            gunnery.main(argv=words.split(), mine=strategy)
        return [it["scores"] for it in json.loads(capfd.readouterr().out)["volleys"]]

    assert scores(ramp) == [[0, -1, -2]] * 3
    assert scores(gunnery.batched(lambda views: ramp(views)[None])) == [[0, -1, -2]] * 3
    assert scores(lambda view: int(view.untried.argmax())) == [None] * 3


def test_a_duel_is_chosen_by_its_players_and_has_the_winner_of_its_row():
    result = gunnery.tournament(
        ["random", "parity", one], games=9, per_game=True, **SMALL
    )
    assert [len(games_in(result.replay(7, *it))) for it in ([], ["one"])] == [3, 2]
    for row in result.games.query("game > 5").itertuples():
        (game,) = games_in(result.replay(row.game, row.player, row.opponent))
        assert game["name"].startswith(f"{row.first_mover} against")
        assert game["source"].endswith(f" {row.winner} won it.")


def test_a_loaded_folder_replays_the_players_that_it_is_given(tmp_path):
    def corner(rules):
        return "A1-A3 B1-B2"

    played = gunnery.run(["density", one], games=5, out=tmp_path / "a", **SMALL)
    without = gunnery.load(tmp_path / "a")
    assert [it["name"] for it in games_in(without.replay(2))] == ["density"]
    assert "No game of one is shown" in without.replay(2).html
    with pytest.raises(ValueError, match="players="):
        without.replay(2, "one")
    assert gunnery.load(tmp_path / "a", players=one).replay(2) == played.replay(2)
    assert [it["name"] for it in games_in(played.report())] == ["density", "one"]

    settings = {"placement": corner, "games": 5, "out": tmp_path / "b", **SMALL}
    played = gunnery.run({"x": many, "y": "parity"}, **settings)
    players = {"x": many, "y": "parity", "corner": corner}
    assert gunnery.load(tmp_path / "b", players=players).replay(2) == played.replay(2)


def test_the_bots_of_a_loaded_folder_start_only_when_allowed(tmp_path):
    played = gunnery.run("mine", bot={"mine": BOT}, games=3, out=tmp_path, **SMALL)
    loaded = gunnery.load(tmp_path)
    with pytest.raises(ValueError, match="allow_bots=True"):
        loaded.replay(1)
    assert loaded.replay(1, allow_bots=True, move_timeout=20) == played.replay(1)
    assert "it is a bot" in played.report().html


def test_faults_are_reported_without_a_folder():
    def broken(view):
        raise KeyError("lost")

    players = ["random", broken]
    result = gunnery.tournament(players, games=4, on_fault="forfeit", **SMALL)
    assert ">raised KeyError: 'lost'</td>" in result.report().html
    assert "forfeited" in games_in(result.replay(3))[0]["source"]


def test_a_strategy_that_fails_in_a_replay_raises_with_its_cause():
    weights = [1]
    result = gunnery.run(lambda view: view.untried * weights[0], games=2, **SMALL)
    weights.clear()
    with pytest.raises(gunnery.StrategyError) as caught:
        result.replay(1)
    assert isinstance(caught.value.__cause__, IndexError)


def test_what_cannot_be_shown_is_refused_with_the_cause(tmp_path):
    run = functools.partial(gunnery.run, "random", **SMALL)
    result, shard = run(games=5), run(games=10, shard=(2, 2), out=tmp_path / "part")
    stopped = run(games="1000M", max_time=0.05)
    swept = gunnery.sweep("parity", {"smart": [True, False]}, games=2, **SMALL)
    for call, cause in [
        (lambda: result.replay(5), "no game 5: it has 0 to 4"),
        (lambda: result.replay(-1), "invalid value for game"),
        (lambda: result.replay(0, "randon"), 'did you mean "random"'),
        (lambda: result.plot("effect"), "no plot 'effect': it has means, "),
        (lambda: result.plot("means").save(tmp_path / "a.png"), "must end in .svg"),
        (swept.replay, "many runs and not one"),
        (shard.report, "only shard 2/2"),
        (stopped.paper_table, "unfinished"),
        (run(dry_run=True).report, "no game was played"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert shard.plots == stopped.plots == ()
    assert games_in(stopped.replay(0)) == games_in(result.replay(0))
    assert not hasattr(result, "best")


def test_plot_still_takes_axes_first():
    result, (_, ax) = gunnery.run("random", games=5, **SMALL), pyplot.subplots()
    assert result.plot(ax) is ax and result.plot(ax=ax) is ax and ax.has_data()


def test_an_analysis_shows_its_diagnosis_and_a_call_for_each_blunder():
    result = gunnery.analyse("random", games=50, **SMALL)
    assert any("already ruled out" in note for note in result.notes)
    shown = result._repr_html_()
    assert "already ruled out" in shown and shown.count("<img") == 4
    for row, figure in zip(
        result.blunders.itertuples(), result.plot("blunder").figures, strict=True
    ):
        (game,) = games_in(eval(figure.command))
        assert cells_of(game)[row.shot - 1] == row.cell
        marks = [it for it in texts_in(gunnery.Plot([figure])) if it in "×•"]
        assert len(marks) == row.shot - 1


def whole_default(view, weight=0):
    return view.cover(2) + weight * view.cover(2, hits=1)


class Weighted:
    def __init__(self, weight=0.0):
        self.weight = weight

    def shoot(self, view):
        return whole_default(view, self.weight)


class Agent:
    @gunnery.batched
    def shoot(self, views, weight=0.0):
        return whole_default(views, weight)


@pytest.mark.parametrize(
    "strategy", [many, whole_default, Weighted, Agent(), {"named": many}]
)
def test_best_plays_with_the_options_that_were_found(strategy, tmp_path):
    vary = {"weight": (0.01, 100.0, "log")}
    result = gunnery.tune(strategy, vary=vary, games=500, out=tmp_path, **SMALL)
    assert result.settings["vary"] == ["weight=0.01..100.0:log"]
    text = result.tuned.strategy[0]
    weight = float(text.partition("=")[2])
    is_many = text.startswith(("many", "named"))
    expected = functools.partial(many if is_many else whole_default, weight=weight)
    start = many if is_many else strategy
    for best in (result.best, gunnery.load(tmp_path, players=strategy).best):
        both = gunnery.run([start, best], games=30, per_game=True, **SMALL).games
        alone = gunnery.run(expected, games=30, per_game=True, **SMALL).games
        tuned = both[both.strategy != both.strategy[0]]
        assert list(tuned.shots) == list(alone.shots)
    assert (
        gunnery.load(tmp_path).best == pickle.loads(pickle.dumps(result)).best == text
    )
    assert result._repr_html_().count("<img") == 1


def test_the_best_of_a_built_in_strategy_is_its_name():
    result = gunnery.tune("parity", games=1000, board="7x7", fleet=[4, 3, 2])
    assert result.best == "parity:smart=true"


def test_a_sweep_refuses_a_logarithmic_range():
    with pytest.raises(ValueError, match="is for tune"):
        gunnery.sweep(many, {"weight": (0.1, 10.0, "log")}, **SMALL)


def test_a_heatmap_is_a_table_that_draws_its_chances(tmp_path):
    table = gunnery.heatmap(shots=iter(["A1=miss", "B2=hit"]), board="2x3", fleet=[2])
    assert texts_in(table.drawing)[6:12] == ["•", "33", "0", "33", "×", "33"]
    assert "<img" in table._repr_html_() and "<table" in table._repr_html_()
    assert type(table.nlargest(2, "probability")) is pd.DataFrame
    assert pickle.loads(pickle.dumps(table)).drawing == table.drawing
    table.drawing.save(tmp_path / "odds.svg")
    assert ElementTree.parse(tmp_path / "odds.svg").getroot().get("width") == "460"
    titles = texts_in(gunnery.heatmap(**HOUSE_RULES[1]).drawing)
    assert {"The chance of a ship", "The chance of a head"} <= set(titles)


def test_a_paper_table_has_the_figures_to_the_digits_of_their_intervals():
    result = gunnery.compare(["random", "density"], games=400, **SMALL)
    row, gap = result.summary.iloc[1], result.comparison.iloc[0]
    figures = [
        f"{row['mean']:.2f}",
        f"[{row.ci95_low:.2f}, {row.ci95_high:.2f}]",
        f"{gap.mean_difference:.2f}",
        f"[{gap.ci95_low:.2f}, {gap.ci95_high:.2f}]",
    ]
    table = result.paper_table()
    assert f"| density | {' | '.join(figures)} |\n" in table.to_markdown()
    latex = f"density & {' & '.join(figures)} \\\\\n".replace("-", "$-$")
    assert latex in table.to_latex() and "400 games" in table.caption


def test_names_stay_text():
    name = r"<blink>&|$x$_\%"
    rules = {"name": name, "board": "4x4", "fleet": [{"name": name, "length": 2}]}
    result = gunnery.analyse(one, rules=rules, games=5)
    table = result.paper_table()
    for shown in (
        result,
        table,
        result.report(),
        result.replay(),
        result.plot("fired"),
    ):
        assert "<blink" not in shown._repr_html_()
    assert "<blink" not in result.report().html + result.replay().html
    assert "$x$" not in table._repr_html_()
    assert r"\<blink\>\&\|\$x\$\_\\%" in table.to_markdown()
    latex = r"\textless{}blink\textgreater{}\&\textbar{}\$x\$\_\textbackslash{}\%"
    assert latex in table.to_latex()
