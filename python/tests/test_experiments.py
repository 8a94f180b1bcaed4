import os
import pickle
import signal
import threading
import time

import gunnery
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from players import SMALL, files, many, one


@pytest.mark.parametrize(
    ("name", "players", "rows"),
    [
        (
            "run",
            ["density", "parity:smart=true"],
            ["per_game", "per_shot", "luck_adjusted"],
        ),
        ("compare", ["random", "density"], ["per_game", "until_decided"]),
        ("tournament", ["parity", "density@edges"], ["per_game"]),
        ("analyse", ["parity"], []),
    ],
)
def test_a_function_writes_and_returns_what_its_command_writes(
    name, players, rows, command, tmp_path
):
    flags = [f"--{it.replace('_', '-')}" for it in rows]
    done = command(
        name, *players, *flags, "--games=60", "--seed=3", "--board=7x7", "--out=cli"
    )
    assert done.returncode == 0, done.stderr
    settings = {"games": 60, "seed": 3, "board": (7, 7)} | dict.fromkeys(rows, True)
    function = getattr(gunnery, name)
    saved = function(players, out=tmp_path / "py", **settings)
    assert files(tmp_path / "py") == files(tmp_path / "cli")
    for result in (
        saved,
        function(players, **settings),
        gunnery.load(tmp_path / "cli"),
    ):
        assert result.tables == tuple(
            sorted(it.stem for it in tmp_path.glob("cli/*.csv"))
        )
        for table in result.tables:
            file = tmp_path / f"cli/{table}.csv"
            names = {"ship": str, "sunk": str} if table == "shots" else {"ship": str}
            written = pd.read_csv(file, dtype=names)
            assert_frame_equal(getattr(result, table), written)


def test_a_folder_is_extended_and_keeps_its_earlier_rows(tmp_path):
    settings = {"per_game": True, **SMALL}
    first = gunnery.run(many, games=50, out=tmp_path, **settings)
    extended = gunnery.run(many, games=80, out=tmp_path, **settings)
    assert_frame_equal(extended.games, gunnery.run(many, games=80, **settings).games)
    assert len(first.games) == 50


def test_a_changed_strategy_is_not_resumed_unless_vouched_for(tmp_path):
    gunnery.run({"mine": many}, games=20, out=tmp_path)
    changed = {"mine": lambda view: view.untried}
    with pytest.raises(ValueError, match="mine"):
        gunnery.run(changed, games=30, out=tmp_path, same_players=False)
    assert gunnery.run(changed, games=30, out=tmp_path, same_players=True).finished


@pytest.mark.parametrize(
    "rules",
    [
        gunnery.Rules("paper", board="8x9", fleet=np.array([4, 2])),
        {"preset": "paper", "board": (8, 9), "fleet": [4, 2]},
    ],
)
def test_rules_may_be_an_object_or_a_dict(rules):
    flags = gunnery.run("parity", rules="paper", board="8x9", fleet="4,2", games=1e2)
    assert_frame_equal(
        gunnery.run("parity", rules=rules, games="100").summary, flags.summary
    )


def test_a_path_is_a_file_of_fleets(tmp_path):
    (file := tmp_path / "fleets.txt").write_text("A1-A3 C1-C2\n")
    result = gunnery.run("random", placement=file, games=5, per_game=True, **SMALL)
    assert set(result.games.fleet) == {"A1-A3 C1-C2"}


@pytest.mark.parametrize(
    ("players", "settings", "message"),
    [
        ("denisty", {}, 'did you mean "density"'),
        ("--help", {}, 'unknown strategy "--help"'),
        ("density", {"games": -1}, "invalid value for games: give a number from 1"),
        ("density", {"games": 2.5}, "invalid value for games"),
        ("density", {"rules": "--force"}, 'unknown rules "--force"'),
        ("density", {"board": (0, 5)}, "invalid value for board"),
        ("density", {"board": "3x3"}, "fit|long"),
        ("density", {"seed": object()}, "invalid value for seed"),
        ("density", {"batch_size": 0}, "batch_size"),
        ("density", {"executor": 4}, "not an executor"),
        ("density", {"rules": {"borad": "5x5"}}, "board"),
        ([], {}, "empty"),
        ([3], {}, "not a strategy"),
        ([lambda view: 0, lambda view: 1], {}, "as a dict"),
        ({"a:b": one}, {}, "cannot name"),
        ({"density": one, "base": "density"}, {}, "built-in"),
    ],
)
def test_bad_settings_name_their_cause(players, settings, message):
    with pytest.raises(ValueError, match=message):
        gunnery.run(players, **settings)


def test_a_build_without_a_gpu_says_how_to_get_one():
    with pytest.raises(ValueError, match="--features=bindings,gpu"):
        gunnery.run("density", device="gpu")


def test_names_stay_text():
    result = gunnery.run({"None": "random", "007": "parity"}, games=5)
    assert list(result.summary.strategy) == ["None", "007"]


def test_a_missing_table_says_how_to_ask_for_it():
    with pytest.raises(AttributeError, match="per_game=True"):
        _ = gunnery.run("random", games=5).games


def test_a_folder_that_is_no_result_is_refused(tmp_path):
    with pytest.raises(ValueError, match="not a result folder"):
        gunnery.load(tmp_path)


def test_a_dry_run_gives_its_settings_and_writes_nothing(tmp_path):
    result = gunnery.run(one, games="2k", dry_run=True, out=tmp_path / "out")
    assert (result.settings["games"], result.tables, os.listdir(tmp_path)) == (
        2000,
        (),
        [],
    )


def test_max_time_returns_the_figures_so_far(capsys):
    result = gunnery.run("random", games=1e12, max_time=0.3)
    assert not result.finished
    assert "out of time" in capsys.readouterr().err


@pytest.mark.parametrize(
    "strategy", ["density", one, many, lambda view: time.sleep(60)]
)
def test_ctrl_c_stops_a_call_while_other_threads_run(strategy):
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        gunnery.run(strategy, games=1e12)
    assert not caught.value.result.finished


def test_an_interrupted_call_resumes_to_the_same_bytes(tmp_path):
    calls = iter(range(10**9))

    def mine(view):
        if next(calls) == 3000:
            raise KeyboardInterrupt
        return view.untried

    settings = {"games": 300, "per_game": True, **SMALL}
    with pytest.raises(KeyboardInterrupt, match="saved in") as caught:
        gunnery.run(mine, out=tmp_path / "resumed", **settings)
    assert 0 < caught.value.result.summary.games[0] < 300
    gunnery.run(mine, out=tmp_path / "resumed", **settings)
    gunnery.run(mine, out=tmp_path / "whole", **settings)
    assert files(tmp_path / "resumed") == files(tmp_path / "whole")


def test_progress_is_told_to_a_function_or_drawn(capsys):
    seen = []
    gunnery.run("random", games=5000, progress=lambda *counts: seen.append(counts))
    assert (seen[0], seen[-1]) == ((0, 5000), (5000, 5000))
    assert capsys.readouterr().err == ""
    gunnery.run("random", games=5000, progress=True)
    assert "of 5,000 games" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("function", "shown"),
    [(gunnery.run, "Shots"), (gunnery.compare, "minus"), (gunnery.tournament, "Elo")],
)
def test_a_result_draws_shows_and_pickles(function, shown):
    rules = {"name": "<b>bold", "board": "6x6", "fleet": [3]}
    result = pickle.loads(
        pickle.dumps(function(["random", "parity"], games=50, rules=rules))
    )
    assert shown in result.plot().get_xlabel()
    assert "parity" in repr(result)
    assert "parity" in result._repr_html_()
    assert "<b>" not in result._repr_html_()


@pytest.mark.parametrize(
    ("name", "strategy", "vary", "words"),
    [
        (
            "sweep",
            "parity",
            {"fleet": [[3, 2], [2]], "smart": (True, False)},
            ["fleet=3,2;2", "smart=true,false"],
        ),
        ("tune", "admiral:effort=0", {"small": (0.0, 3.0)}, ["small=0.0..3.0"]),
        ("exploit", "density", None, []),
    ],
)
def test_a_study_writes_and_returns_what_its_command_writes(
    name, strategy, vary, words, command, tmp_path
):
    flags = [f"--vary={word}" for word in words]
    done = command(
        name,
        strategy,
        *flags,
        "--games=5000",
        "--board=5x5",
        "--fleet=3,2",
        "--out=cli",
    )
    assert done.returncode == 0, done.stderr
    settings = {"games": 5000, "board": "5x5", "fleet": [3, 2]}
    settings |= {"vary": vary} if vary else {}
    function = getattr(gunnery, name)
    function(strategy, out=tmp_path / "py", **settings)
    assert files(tmp_path / "py") == files(tmp_path / "cli")
    for result in (function(strategy, **settings), gunnery.load(tmp_path / "cli")):
        for file in tmp_path.glob("cli/*.csv"):
            assert_frame_equal(getattr(result, file.stem), pd.read_csv(file))
        assert result.plot().has_data()


def test_tune_finds_the_weight_that_matters():
    @gunnery.batched
    def mine(views, weight=0):
        return views.cover(2) + weight * views.cover(2, hits=1)

    tuned = gunnery.tune(mine, vary={"weight": (-5.0, 20.0)}, games=3000, **SMALL).tuned
    assert tuned.verdict[0] == "better"
    assert float(tuned.strategy[0].removeprefix("mine:weight=")) > 0


def test_a_sweep_varies_options_and_placements_in_python():
    def corner(rules):
        return "A1-A3 B1-B2"

    vary = {"weight": np.array([0.5, 50]), "placement": ["uniform", corner]}
    table = gunnery.sweep(many, vary, games=20, **SMALL).sweep
    assert list(table.weight) == [0.5, 0.5, 50, 50]
    assert list(table.placement) == ["uniform", "corner"] * 2
