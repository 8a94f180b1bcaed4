import json
import shlex
import sys

import gunnery
import pytest

SCRIPT = """
import sys, gunnery

def mine(view, weight=50.0):
    "Likes wounded ships"
    return view.cover(2) + weight * view.cover(2, hits=1)

def broken(view):
    return 1 / 0

def hide(rules, stream):
    print("hiding")
    return rules.random_fleet(stream)

if sys.argv[1:] == ["serve"]:
    gunnery.serve(mine, hide)
else:
    gunnery.main(mine=mine, broken=broken, hide=hide)
"""


@pytest.fixture
def script(tmp_path):
    (file := tmp_path / "mine.py").write_text(SCRIPT)
    return file


def test_main_gives_every_command_to_a_strategy(command, script):
    def own(*words):
        return command(*words, program=[script])

    assert "Likes wounded ships" in own("list").stdout
    assert (
        own(
            "run", "mine:weight=9", "--placement=hide", "--games=20", "--out=out"
        ).returncode
        == 0
    )
    assert own("verify", "out").returncode == 0
    assert gunnery.load(script.parent / "out").summary.strategy[0] == "mine:weight=9"
    assert own("run", "mien").returncode == 2


def test_main_shows_a_traceback_and_a_replay_command_that_works(command, script):
    done = command("run", "broken", program=[script])
    assert done.returncode == 1
    assert "return 1 / 0" in done.stderr
    replay = shlex.split(done.stderr.partition("to see that game:")[2])
    assert replay[1:4] == [str(script), "replay", "broken"]


def test_main_names_its_script_in_every_command_that_it_gives(command, script):
    small = ["mine", "--board=6x6", "--fleet=3,2"]
    analysed = command("analyse", *small, "--games=20", program=[script])
    assert f"{script} replay mine" in analysed.stdout
    words = ["run", *small, "--games=100M", "--max-time=1s", "--threads=1"]
    stopped = command(*words, program=[script])
    resume = shlex.split(stopped.stderr.partition("the same command again:")[2])
    assert resume[1:] == [str(script), *words]


def test_a_served_strategy_passes_the_check_and_plays_well(command, script):
    bot = shlex.join([sys.executable, str(script), "serve"])
    done = command("check", bot, "--greeting-timeout=60")
    assert done.returncode == 0, done.stdout
    settings = {"bot": {"mine": bot}, "greeting_timeout": 60, "threads": 1}
    result = gunnery.compare(["random", "mine"], games=20, **settings)
    assert result.comparison.verdict[0] == "better"


def test_a_contest_lists_its_faults_and_times_without_a_folder(script, tmp_path):
    commands = {"sound": [sys.executable, str(script), "serve"], "broken": ["false"]}
    for name, words in commands.items():
        (folder := tmp_path / "entrants" / name).mkdir(parents=True)
        (folder / "bot.toml").write_text(f"command = {json.dumps(shlex.join(words))}")
    settings = {"on_fault": "forfeit", "greeting_timeout": 60, "threads": 1, "games": 4}
    result = gunnery.tournament(["random"], entrants=tmp_path / "entrants", **settings)
    assert list(result.faults.player) == ["broken"]
    assert "sound" in set(result.timing.player)
    assert result.plot().has_data()
