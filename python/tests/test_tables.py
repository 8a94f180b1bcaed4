import json
import shlex
import sys

import gunnery
import pytest
from players import SMALL


def labelled(view, label="a", weight=1.0):
    return view.untried


@pytest.mark.parametrize(
    "labels", [["007", "1e5"], ["1.10", "7"], ["-x", "NA"], ["-007", "+1"]]
)
def test_an_option_comes_back_as_it_was_given(labels, tmp_path):
    vary = {"label": labels, "weight": [1e-7, -2.5]}
    played = gunnery.sweep(labelled, vary, games=2, out=tmp_path, **SMALL)
    for table in (played.sweep, gunnery.load(tmp_path).sweep):
        assert list(table.label[::2]) == labels
        assert list(table.weight[:2]) == [1e-7, -2.5]


@pytest.mark.parametrize("names", [["3", "007"], ["-x", "=1"], ["NA", "true"]])
def test_a_ships_name_comes_back_as_it_was_given(names, tmp_path):
    ships = [{"name": name, "length": 2} for name in names]
    rules = {"name": "-r", "board": "4x4", "fleet": ships, "answers": "hit-name"}
    settings = {"rules": rules, "games": 4, "per_shot": True}
    gunnery.run("density", out=tmp_path, **settings)
    for result in (gunnery.run("density", **settings), gunnery.load(tmp_path)):
        assert set(result.shots.ship.dropna()) == set(names)
        assert set(result.shots.sunk.dropna()) == set(names)
        assert result.summary.rules[0] == "-r"
    assert set(gunnery.analyse("parity", rules=rules, games=4).ships.ship) == set(names)


def test_a_loaded_result_does_not_follow_its_folder(tmp_path):
    settings = {"per_game": True, "out": tmp_path, **SMALL}
    gunnery.run("random", games=10, **settings)
    loaded = gunnery.load(tmp_path)
    gunnery.run("density", games=30, force=True, **settings)
    assert len(loaded.games) == loaded.summary.games[0] == 10
    assert loaded.games.shots.mean() == loaded.summary["mean"][0]


def test_a_users_own_file_is_no_table(tmp_path):
    gunnery.run("random", games=10, out=tmp_path)
    (tmp_path / "games.csv").write_text("my,own\n")
    assert gunnery.load(tmp_path).tables == ("histogram", "summary")


def test_the_notes_of_the_command_line_are_kept_and_shown(command, tmp_path, capsys):
    settings = {"rules": "russian", "turns": "salvo", "games": 10}
    flags = [f"--{key}={value}" for key, value in settings.items()]
    done = command("run", "density", *flags, "--out=cli")
    notes = [it[6:] for it in done.stderr.splitlines() if it.startswith("note: ")]
    assert notes
    assert gunnery.load(tmp_path / "cli").caveats == notes
    result = gunnery.run("density", out=tmp_path / "cli", **settings)
    shown = capsys.readouterr().err
    assert "nothing was played" in shown
    assert all(note in shown and note in repr(result) for note in notes)


def test_an_undecided_comparison_says_how_many_games_it_needs():
    result = gunnery.compare(["parity", "hunt-target"], games=4)
    assert result.comparison.verdict[0] == "undecided"
    assert "games would decide it" in result.notes[0]


def test_dealing_is_a_keyword_of_tournament():
    def winners(dealing):
        players, settings = ["random", "parity"], {"games": 60, "per_game": True}
        return list(
            gunnery.tournament(players, dealing=dealing, **settings).games.shots
        )

    assert winners("shared") == winners(None) != winners("fresh")


@pytest.mark.parametrize("default", [None, "a"])
@pytest.mark.parametrize(
    "tags", [["1", "2"], ["1e5", "true", "None", "-1", "'2'", "nan", "1,2", "x"]]
)
def test_varied_text_stays_text(default, tags, tmp_path):
    seen = set()

    def mine(view, tag=default):
        seen.add(tag)
        return view.untried

    played = gunnery.sweep(mine, {"tag": tags}, games=2, out=tmp_path, **SMALL)
    assert seen == set(tags)
    assert list(played.sweep.tag) == list(gunnery.load(tmp_path).sweep.tag) == tags


def test_an_option_with_no_type_keeps_that_of_each_value():
    seen, tags = set(), ["2", 2, 3.0, True, float("inf")]

    def mine(view, tag=None):
        seen.add(repr(tag))
        return view.untried

    gunnery.sweep(mine, {"tag": tags}, games=2, **SMALL)
    assert seen == set(map(repr, tags))


def test_rows_have_types_and_gaps(tmp_path):
    (folder := tmp_path / "entrants" / "-broken").mkdir(parents=True)
    (folder / "bot.toml").write_text('command = "false"')
    settings = {"on_fault": "forfeit", "per_game": True, "games": 4, **SMALL}
    result = gunnery.tournament(
        ["random", "parity"], entrants=folder.parent, **settings
    )
    assert (result.games.forfeited.dtype, result.games.shots.dtype) == (bool, "int64")
    assert list(result.faults.player) == ["-broken"]
    assert result.faults[["opponent", "game"]].isna().all(axis=None)
    assert gunnery.tournament(["random", "parity"], **settings).faults.empty


def test_a_bots_time_has_its_name_as_it_was_given(tmp_path):
    (folder := tmp_path / "entrants" / "-bot").mkdir(parents=True)
    serve = shlex.join(
        [sys.executable, "-c", "import gunnery; gunnery.serve('parity')"]
    )
    (folder / "bot.toml").write_text(f"command = {json.dumps(serve)}")
    settings = {
        "games": 2,
        "greeting_timeout": 60,
        "threads": 1,
        "out": tmp_path / "out",
    }
    played = gunnery.tournament("random", entrants=folder.parent, **settings)
    for result in (played, gunnery.load(played.folder)):
        assert list(result.timing.player) == ["-bot"]
    assert "'-bot" in (played.folder / "timing.csv").read_text()


def test_damaged_rows_are_refused(tmp_path):
    gunnery.run("random", games=3, per_game=True, out=tmp_path, **SMALL)
    file = tmp_path / "games.csv"
    file.write_text(file.read_text().replace("random,1,", "random,x,"))
    with pytest.raises(ValueError, match='line 3, game cannot be "x"'):
        _ = gunnery.load(tmp_path).games
