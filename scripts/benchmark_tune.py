#!/usr/bin/env python3
"""Holds `gunnery tune` against random search and Optuna's default sampler, on one budget of games.

Each method picks options for the same strategy, once for each seed, and every pick is then measured on fleets that no
method saw. The rivals get luck-adjusted scores and common fleets too, and keep no games back for a test.
It needs `pip install optuna`.
"""

import argparse
import csv
import statistics
import subprocess
import tempfile
from collections.abc import Callable

import optuna

STRATEGY = "admiral:effort=0,stage=cover"
START = "small=0,wounded=1,cover=0"
RANGES = {"small": (0, 3), "wounded": (0, 1), "cover": (0, 1)}
# The rivals try as many settings as this, unless each would then have too few games for a luck-adjusted score.
MOST_TRIALS, FEWEST_GAMES = 100, 100
MEASURING_SEED = 1_000_000

Play = Callable[..., list[dict[str, str]]]


def player(program: str) -> Play:
    """A function that runs a command, and returns the rows of its first table."""

    def play(*words: object) -> list[dict[str, str]]:
        with tempfile.TemporaryDirectory() as folder:
            command = [program, *map(str, words), "--out", folder, "--format", "csv"]
            output = subprocess.run(
                command, check=True, capture_output=True, text=True
            ).stdout
        return list(csv.DictReader(output.splitlines()))

    return play


def tuned(play: Play, games: int, seed: int) -> str:
    """The pick of `gunnery tune`."""
    ranges = [f"--vary={key}={low}..{high}" for key, (low, high) in RANGES.items()]
    return play(
        "tune", f"{STRATEGY},{START}", *ranges, "--games", games, "--seed", seed
    )[0]["strategy"]


def sampled(
    play: Play, games: int, seed: int, sampler: optuna.samplers.BaseSampler
) -> str:
    """The best trial of an Optuna study."""
    trials = min(MOST_TRIALS, games // FEWEST_GAMES)

    def strategy(values: dict[str, float]) -> str:
        return ",".join(
            [STRATEGY, *(f"{key}={value}" for key, value in values.items())]
        )

    def objective(trial: optuna.Trial) -> float:
        values = {key: trial.suggest_float(key, *ends) for key, ends in RANGES.items()}
        rows = play(
            "run",
            strategy(values),
            "--luck-adjusted",
            "--games",
            games // trials,
            "--seed",
            seed,
        )
        return float(rows[0]["adjusted_mean"])

    study = optuna.create_study(sampler=sampler)
    study.optimize(objective, n_trials=trials)
    return strategy(study.best_params)


def mean_and_error(values: list[float]) -> str:
    """A mean over the seeds, with its standard error."""
    return f"{statistics.mean(values):.3f} ± {statistics.stdev(values) / len(values) ** 0.5:.3f}"


def main() -> None:
    """Prints each pick as it is measured, and then a line for each method."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of gunnery")
    parser.add_argument(
        "--games", type=int, default=100_000, help="the budget of each search"
    )
    parser.add_argument(
        "--measure", type=int, default=20_000, help="the games that measure each pick"
    )
    parser.add_argument("--seeds", type=int, default=10)
    args = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.WARNING)

    play = player(args.program)
    methods: dict[str, Callable[[int], str]] = {
        "tune": lambda seed: tuned(play, args.games, seed),
        "random search": lambda seed: sampled(
            play, args.games, seed, optuna.samplers.RandomSampler(seed)
        ),
        "Optuna's default": lambda seed: sampled(
            play, args.games, seed, optuna.samplers.TPESampler(seed=seed)
        ),
    }
    means: dict[str, list[float]] = {name: [] for name in methods}
    for seed in range(1, args.seeds + 1):
        for name, pick in methods.items():
            strategy = pick(seed)
            rows = play(
                "run",
                strategy,
                "--luck-adjusted",
                "--games",
                args.measure,
                "--seed",
                MEASURING_SEED + seed,
            )
            means[name].append(float(rows[0]["adjusted_mean"]))
            print(
                f"seed {seed}, {name}: {means[name][-1]:.3f} with {strategy}",
                flush=True,
            )
    for name, own in means.items():
        behind = mean_and_error(
            [mean - ours for mean, ours in zip(own, means["tune"], strict=True)]
        )
        print(
            f"{name}: {mean_and_error(own)} shots, at worst {max(own):.3f}; more than tune by {behind}"
        )


if __name__ == "__main__":
    main()
