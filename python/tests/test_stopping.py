"""Set-up that would take minutes is stopped. A failure here shows as a test that hangs."""

import os
import signal
import threading

import gunnery
import gymnasium
import pytest

UNSOLVED = {"board": "5x6", "fleet": [3, 2]}
CROWDED = {
    "rules": "russian",
    "board": "14x14",
    "fleet": [4, 3, 3, 2, 2, 2, 1, 1, 1, 1] * 2,
}


def draw_for_ever(rules, stream):
    while True:
        rules.random_fleet(stream)


CALLS = [
    lambda **limit: gunnery.run("optimal:memory=8000", **UNSOLVED, **limit),
    lambda **limit: gunnery.sweep(
        "optimal:memory=8000",
        {"board": ["3x3", "5x6"]},
        fleet=[3, 2],
        games=10,
        **limit,
    ),
    lambda **limit: gunnery.run(lambda view: view.untried, **CROWDED, **limit),
    lambda **limit: gunnery.run("random", placement=draw_for_ever, **CROWDED, **limit),
]


@pytest.mark.parametrize("call", CALLS)
def test_max_time_covers_set_up(call, capsys):
    assert not call(max_time=0.3).finished
    assert "out of time" in capsys.readouterr().err


def interrupt_soon(number=signal.SIGINT):
    threading.Timer(0.3, os.kill, (os.getpid(), number)).start()


@pytest.mark.parametrize("call", CALLS)
def test_ctrl_c_reaches_set_up(call):
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt) as caught:
        call()
    assert not caught.value.result.finished


@pytest.mark.parametrize(
    "call",
    [
        lambda: gymnasium.make_vec(gunnery.envs.ID, 10_000, **CROWDED).reset(),
        lambda: draw_for_ever(gunnery.Rules(**CROWDED), gunnery.Stream(1)),
    ],
)
def test_ctrl_c_reaches_the_drawing_of_crowded_fleets(call):
    interrupt_soon()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_main_can_be_stopped_again_and_again_and_gives_the_signals_back(tmp_path):
    def status(*words):
        with pytest.raises(SystemExit) as caught:
            gunnery.main(argv=words)
        return caught.value.code

    out = ["--force", "--out", tmp_path]
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGINT):
        interrupt_soon(number)
        assert status("run", "random", "--games=1e12", "--threads=1", *out) == 130
    assert status("run", "random", "--games=10", *out) == 0
    assert (status("--help"), status("--version"), status("run", "--gmaes")) == (
        0,
        0,
        2,
    )
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    assert signal.set_wakeup_fd(-1) == -1
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
