"""From a keyword to the library's settings, and back in its messages."""

import inspect
import itertools
import re
from datetime import timedelta
from pathlib import Path

import gunnery
import gymnasium
import numpy as np
import pytest
from players import SMALL

FIXTURES = Path(__file__).parents[2] / "harness/tests/fixtures"
PLAYING = [
    "run",
    "compare",
    "tournament",
    "analyse",
    "sweep",
    "tune",
    "exploit",
    "train",
]
PLAYERS = {"strategy", "strategies", "players"}
ONLY_IN_PYTHON = {"batch_size", "executor", "progress"}
# The flags that `--help` leaves out. They serve only to override a run's settings file.
HIDDEN = {
    "sweep": {"per_game"},
    "tune": {"per_game", "shard"},
    "exploit": {"per_game", "shard", "placement", "match_length"},
    "train": {"per_game", "shard", "match_length"},
}


def flags_of(name, capfd):
    with pytest.raises(SystemExit, match="^0$"):
        gunnery.main(argv=[name, "--help"])
    flags = re.findall(r"^ {6}--([a-z-]+)", capfd.readouterr().out, re.MULTILINE)
    return {flag.replace("-", "_") for flag in flags} - {"format"} | HIDDEN.get(
        name, set()
    )


@pytest.mark.parametrize("name", [*PLAYING, "count", "heatmap"])
def test_a_function_has_a_typed_keyword_for_each_flag(name, capfd):
    parameters = inspect.signature(getattr(gunnery, name)).parameters
    assert parameters.keys() - PLAYERS - ONLY_IN_PYTHON == flags_of(name, capfd)
    assert (parameters.keys() >= ONLY_IN_PYTHON) == (name in PLAYING)
    for key, it in parameters.items():
        assert it.annotation is not it.empty
        assert it.kind == it.KEYWORD_ONLY or key in {
            *PLAYERS,
            "against",
            "vary",
            "rules",
        }


@pytest.mark.parametrize("name", ["equilibrium", "hide"])
def test_a_function_for_hiding_has_a_keyword_for_each_flag(name, capfd):
    parameters = inspect.signature(getattr(gunnery, name)).parameters
    assert parameters.keys() - {"placement", "progress"} == flags_of(name, capfd)


def test_rules_have_a_keyword_for_each_flag_of_the_rules(capfd):
    flags = flags_of("count", capfd) - {"shots", "memory"}
    assert inspect.signature(gunnery.Rules).parameters.keys() == flags


@pytest.mark.parametrize("name", PLAYING)
def test_every_keyword_is_read_and_named_when_its_value_is_refused(name):
    function = getattr(gunnery, name)
    keys = inspect.signature(function).parameters.keys() - PLAYERS - ONLY_IN_PYTHON
    players = [] if name == "train" else ["random"]
    for key in keys - {"placement", "against"}:
        with pytest.raises(ValueError, match=f"^invalid value for {key}: "):
            function(*players, **{key: object()})


@pytest.mark.parametrize(
    "function",
    [
        *(gunnery.run, gunnery.count, gunnery.heatmap, gunnery.Rules),
        gunnery.envs.duel_env,
        lambda **keywords: gymnasium.make(gunnery.envs.ID, **keywords),
        lambda **keywords: gymnasium.make_vec(gunnery.envs.ID, 2, **keywords),
    ],
)
@pytest.mark.parametrize("key", ["borad", "margin"])
def test_a_keyword_that_would_do_nothing_is_refused(function, key):
    with pytest.raises(TypeError, match=key):
        function(**{key: 1})


@pytest.mark.parametrize(
    ("key", "given", "stored"),
    [
        ("games", 1e6, 10**6),
        ("games", np.int8(7), 7),
        ("games", np.array(7.0), 7),
        ("seed", 2**64 - 1, str(2**64 - 1)),
        ("seed", np.uint64(2**63), str(2**63)),
        ("seed", 2.0**63, str(2**63)),
        ("margin", np.float32(0.1), 0.1),
        ("margin", 2, 2.0),
        ("per_game", np.True_, True),
        ("shard", np.array([1, 4]), "1/4"),
    ],
)
def test_a_value_arrives_whole(key, given, stored):
    keywords = {key: given, "until_decided": key == "margin", "dry_run": True}
    assert gunnery.compare(["random", "parity"], **keywords).settings[key] == stored


ITSELF = []
ITSELF.append(ITSELF)


@pytest.mark.parametrize(
    ("key", "given"),
    [
        *(("games", it) for it in (float("nan"), float("inf"), 2**64, True, [5], b"5")),
        *(("fleet", it) for it in (ITSELF, itertools.count(1), [3, None], [2.5])),
        *(
            ("max_time", it)
            for it in (timedelta(0), float("nan"), np.timedelta64(5, "ns"))
        ),
        *(("seed", 2**64), ("force", "no"), ("threads", -1), ("bot", {"mine": 3})),
    ],
)
def test_a_value_that_cannot_be_meant_names_its_keyword(key, given):
    with pytest.raises(ValueError, match=f"^invalid value for {key}: "):
        gunnery.run("random", **{key: given})


@pytest.mark.parametrize("values", [[None], [[1, 2]], ["a;b"], [], "3..1"])
def test_what_cannot_be_varied_is_refused(values):
    with pytest.raises(ValueError, match="^invalid value for vary: "):
        gunnery.sweep("parity", {"smart": values})


def test_none_leaves_a_setting_to_the_file(tmp_path):
    (file := tmp_path / "short.toml").write_text("games = 7\nseed = 3\nboard = [6, 6]")
    result = gunnery.run(
        "random", config=file, games=None, seed=4, max_time=timedelta(1)
    )
    assert (result.summary.games[0], result.settings["seed"]) == (7, 4)
    assert result.settings["rules"]["board"] == "6x6"


def test_a_search_can_start_from_the_settings_of_any_run(tmp_path):
    own = {"per_game": True, "placement": "edges", "match_length": 2}
    gunnery.run("parity", games=4, out=tmp_path, **own, **SMALL)
    plain = {"per_game": False, "placement": "uniform", "match_length": 1}
    assert gunnery.exploit(config=tmp_path, games=5000, **plain).finished


def test_a_message_spells_settings_as_keywords(tmp_path):
    def message(function, *players, **keywords):
        with pytest.raises(ValueError) as caught:
            function(*players, **keywords, **SMALL)
        assert "--" not in str(caught.value)
        return str(caught.value)

    gunnery.run("random", games=5, out=tmp_path, **SMALL)
    taken = message(gunnery.run, "parity", out=tmp_path)
    assert "another out=, or pass force=True" in taken
    assert 'placement="edges"' in message(gunnery.run, "parity@edges")
    assert re.search(r"games=\d+", message(gunnery.exploit, "parity", games=1))
    pair = ["random", "parity"]
    assert "margin= needs until_decided=True" in message(
        gunnery.compare, pair, margin=1
    )


def test_whole_floats_suit_whole_options():
    def deep(view, depth=2):
        assert type(depth) is int
        return view.untried

    small = {"board": "4x4", "fleet": [2], "games": 2, "batch_size": 1e3}
    assert list(gunnery.sweep(deep, {"depth": [10, 1e2]}, **small).sweep.depth) == [
        10,
        100,
    ]


def test_text_and_a_number_that_are_spelt_alike_stay_two_points():
    def mine(view, w=None):
        return view.untried

    result = gunnery.sweep(mine, {"w": [2, "2"]}, board="4x4", fleet=[2], games=2)
    assert list(result.sweep.w) == ["2", "'2'"]


def test_a_path_is_one_program_in_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program = Path("./my bot")
    program.write_text("#!/bin/sh\n" + (FIXTURES / "format-3/bot.sh").read_text())
    program.chmod(0o755)
    result = gunnery.run("mine", bot={"mine": program}, board="1x2", fleet=[2], games=2)
    assert result.summary["mean"][0] == 2


def test_an_older_folder_says_where_its_files_are_out_of_date():
    old, new = (
        FIXTURES / it for it in ["format-2/sequential-twins", "format-3/finished"]
    )
    assert any(
        "corrected" in it and "comparison.csv" in it for it in gunnery.load(old).notes
    )
    assert not any("corrected" in it for it in gunnery.load(new).notes)
