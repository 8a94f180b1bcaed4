"""The speed of the Python package on one core, in CPU time, beside the yardstick.

    python python/benches/speed.py [path/to/gunnery]

It needs a release build of the package, and `rustc`. The program that built-in strategies
are held against is by default the package's own `gunnery` command.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gunnery
import gymnasium
import numpy as np

YARDSTICK = Path(__file__).resolve().parents[2] / "benches/yardstick/yardstick.rs"
ROUNDS = 5
# The mean shots of a `random` game on `classic`: 17 * 101 / 18.
RANDOM_SHOTS = 95.39
ENVS, STEPS = 4096, 600


@gunnery.batched
def mine_fast(views: gunnery.Views) -> Any:
    return sum(
        views.afloat(n)[:, None, None]
        * (views.cover(n) + 50.0 * views.cover(n, hits=1))
        for n in views.lengths
    )


@gunnery.batched
def untried_in_batches(views: gunnery.Views) -> Any:
    return views.untried


def untried(view: gunnery.View) -> Any:
    return view.untried


def child_usage(*words: object) -> resource.struct_rusage:
    """What a program used, from start to end."""
    with subprocess.Popen(
        list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{words} failed")
    return usage


def child_seconds(*words: object) -> float:
    usage = child_usage(*words)
    return usage.ru_utime + usage.ru_stime


def seconds_a_game(strategy: Any, games: int) -> float:
    began = time.process_time()
    gunnery.run(strategy, games=games, threads=1, progress=False)
    return (time.process_time() - began) / games


def seconds_a_step() -> float:
    """Each game fires at random untried cells. Choosing them is not counted."""
    envs = gymnasium.make_vec(gunnery.envs.ID, ENVS)
    envs.reset(seed=1)
    orders = np.random.default_rng(1).random((ENVS, 100)).argsort(1)
    slots, shots, seconds = np.arange(ENVS), np.zeros(ENVS, int), 0.0
    for _ in range(STEPS):
        actions = orders[slots, shots]
        began = time.process_time()
        _, _, terminated, _, _ = envs.step(actions)
        seconds += time.process_time() - began
        shots = np.where(terminated, -1, shots + 1)
    return seconds / (ENVS * STEPS)


def command_seconds_a_game(program: list[str], strategy: str, games: int) -> float:
    """Without the time that the program takes to start."""

    def seconds(games: int) -> float:
        with tempfile.TemporaryDirectory() as out:
            flags = ["--games", games, "--threads", 1, "--out", out]
            return child_seconds(*program, "run", strategy, *flags)

    return (seconds(games + 1) - seconds(1)) / games


def peak_megabytes(games: int) -> float:
    strategy = "gunnery.batched(lambda views: views.untried)"
    code = f"import gunnery; gunnery.run({strategy}, games={games}, board='4x4', fleet=[2])"
    status = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return (
        int(subprocess.check_output([sys.executable, "-c", f"{code}; {status}"])) / 1000
    )


def report(
    name: str,
    own: Callable[[], float],
    other: Callable[[], float],
    target: float,
    unit: str,
) -> None:
    """Times the two in turn, so that a change in the machine's speed touches both."""
    rounds = [(own(), other()) for _ in range(ROUNDS)]
    ratios = sorted(mine / theirs for mine, theirs in rounds)
    ratio = statistics.median(ratios)
    mine, theirs = (
        1e6 * statistics.median(times) for times in zip(*rounds, strict=True)
    )
    print(
        f"{name}: {mine:.4g} µs, or {ratio:.3g} ({ratios[0]:.3g} to {ratios[-1]:.3g}) times "
        f"{unit} ({theirs:.4g} µs); at most {target:.3g} is {'met' if ratio <= target else 'MISSED'}",
        flush=True,
    )


def build_yardstick(yardstick: Path) -> Callable[[], float]:
    """Returns what times one of its density games."""
    subprocess.run(
        ["rustc", "--edition=2021", "-Copt-level=3", YARDSTICK, "-o", yardstick],
        check=True,
    )
    return lambda: child_seconds(yardstick, "density", 15_000) / 15_000


def main(yardstick: Path) -> None:
    density = build_yardstick(yardstick)
    program = sys.argv[1:] or [sys.executable, "-m", "gunnery"]

    def random() -> float:
        return child_seconds(yardstick, "random", 500_000) / 500_000

    report(
        "mine_fast, a game",
        lambda: seconds_a_game(mine_fast, 20_000),
        density,
        1,
        "the yardstick's density game",
    )
    report(
        "Batched untried, a game",
        lambda: seconds_a_game(untried_in_batches, 50_000),
        random,
        40,
        "the yardstick's random game",
    )
    report(
        "One-position untried, a shot",
        lambda: seconds_a_game(untried, 5000) / RANDOM_SHOTS,
        random,
        3 / 0.7,
        "the yardstick's random game",
    )
    report(
        "Vector environment, a step",
        seconds_a_step,
        lambda: random() / RANDOM_SHOTS,
        14,
        "the yardstick's random shot",
    )
    report(
        "Built-in density, a game",
        lambda: seconds_a_game("density", 1_000_000),
        lambda: command_seconds_a_game(program, "density", 1_000_000),
        1.05,
        "the command line's",
    )
    few, many = peak_megabytes(200_000), peak_megabytes(2_000_000)
    print(
        f"Peak memory: {few:.0f} MB for 200,000 batched games, {many:.0f} MB for 2,000,000"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch, "yardstick"))
