import html
import json
import re
import shlex
import subprocess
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
    replayed = as_printed(done.stderr.partition("to see that game:")[2], script.parent)
    assert "broken raised ZeroDivisionError" in replayed.stderr


def as_printed(line, folder):
    return subprocess.run(
        line.strip(),
        shell=True,
        cwd=folder,
        capture_output=True,
        text=True,
        check=False,
    )


def test_main_names_its_script_in_every_command_that_it_gives(command, script):
    small = ["mine", "--board=6x6", "--fleet=3,2"]
    analysed = command("analyse", *small, "--games=20", program=[script])
    line = next(it for it in analysed.stdout.splitlines() if " replay " in it)
    assert as_printed(line.rpartition(": ")[2], script.parent).returncode == 0
    words = ["run", *small, "--games=100M", "--max-time=1s", "--threads=1"]
    stopped = command(*words, program=[script])
    resume = stopped.stderr.partition("the same command again:")[2]
    assert shlex.split(resume)[1:] == [str(script), *words]
    assert "out of time" in as_printed(resume, script.parent).stderr


def test_main_gives_python_to_a_caller_that_no_shell_can_start(tmp_path, capfd):
    def broken(view):
        return 1 / 0

    with pytest.raises(SystemExit):
        gunnery.main(argv=["run", "mine", "--out", tmp_path], mine=broken)
    line = capfd.readouterr().err.partition("to see that game: ")[2]
    with pytest.raises(SystemExit):
        eval(line, {"gunnery": gunnery, "broken": broken})
    assert "mine raised ZeroDivisionError" in capfd.readouterr().err


def test_a_function_gives_only_a_replay_command_that_runs(tmp_path):
    def message(**settings):
        bot = "sh -c 'while read w r; do case $w in ready?) echo ready shoot;; shoot) echo A1;; esac; done'"
        with pytest.raises(gunnery.ExperimentError, match="A1") as caught:
            gunnery.run("mine", bot={"mine": bot}, games=1, **settings)
        return str(caught.value).partition("to see that game:")[2]

    rules = {"board": "4x4", "fleet": [{"name": "Tug", "length": 2}]}
    lines = [message(), message(rules=rules, out=tmp_path), message(rules=rules)]
    assert lines[0]
    for line in filter(None, lines):
        assert "mine fired at A1" in as_printed(line, tmp_path).stderr
    assert not message(placement=lambda rules, stream: rules.random_fleet(stream))


def test_a_report_gives_python_for_a_strategy_in_python(command, tmp_path, monkeypatch):
    def mine(view):
        return view.untried

    gunnery.analyse(mine, board="5x5", fleet=[3, 2], games=20, out=tmp_path / "out")
    assert command("report", "out").returncode == 0
    page = html.unescape((tmp_path / "out/report.html").read_text(encoding="utf-8"))
    lines = re.findall(r"gunnery\.main\(.*?\)", page)
    assert {"analyse", "replay"} == {line.split('"')[1] for line in lines}
    monkeypatch.chdir(tmp_path / "out")
    for line in lines:
        with pytest.raises(SystemExit, match="^0$"):
            eval(line, {"gunnery": gunnery, "mine": mine})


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


def test_main_gives_python_for_going_on(tmp_path, capfd):
    def mine(view):
        return view.untried

    argv = ["run", "mine", "--games=1e9", "--max-time=1", "--out", tmp_path]
    with pytest.raises(SystemExit, match="^0$"):
        gunnery.main(argv=argv, mine=mine)
    line = capfd.readouterr().err.partition("the same command again: ")[2]
    with pytest.raises(SystemExit, match="^0$"):
        eval(line, {"gunnery": gunnery, "mine": mine})
    assert "out of time" in capfd.readouterr().err
