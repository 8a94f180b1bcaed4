#!/usr/bin/env python3
"""Holds a strategy against its rivals on random rule sets, and prints a CSV row for each set.

A set is played, with the luck taken out, until the strategy is clearly ahead of every rival or the games would show it
to be 0.5 shots behind. The intervals allow for every set, rival and look (Bonferroni), so that together they cover
95%. The exit status is 1 if the strategy is significantly worse on any set.
"""

import argparse
import csv
import math
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass

RIVALS = ["density", "density:volley=top", "admiral"]
LOOKS = [200, 600, 1800, 5400, 16200]
SHOWN = 0.5
# The cells that a ship keeps to itself: this many for each of its own, and this many more.
ROOM = {"any": (1.0, 0.0), "corners": (1.5, 0.5), "none": (2.0, 2.0)}
MOST_CROWDED = 0.7


@dataclass
class Difference:
    """The strategy's mean shots less a rival's."""

    rival: str
    mean: float
    error: float


def rule_sets(seed: int) -> Iterator[dict[str, str]]:
    """Rules as flags, without end. Only `random()` gives the same numbers in every version of Python."""
    source = random.Random(seed)

    def between(low: int, high: int) -> int:
        return low + int(source.random() * (high - low + 1))

    while True:
        rows, columns = between(4, 13), between(4, 13)
        longest = between(1, min(7, max(rows, columns)))
        shortest = between(1, min(3, longest))
        fleet = [between(shortest, longest) for _ in range(between(1, 10))]
        touching = list(ROOM)[between(0, 2)]
        each, more = ROOM[touching]
        if each * sum(fleet) + more * len(fleet) <= MOST_CROWDED * rows * columns:
            yield {
                "board": f"{rows}x{columns}",
                "fleet": ",".join(map(str, sorted(fleet, reverse=True))),
                "touching": touching,
                "answers": ["hit", "sunk", "sunk-name", "hit-name"][between(0, 3)],
                "turns": ["single", "again-on-hit", "salvo"][between(0, 2)],
            }


def differences(command: list[str], games: int, water: int) -> list[Difference] | None:
    """One for each rival, or none if the fleet cannot be placed. `water` is the cells that no ship takes."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--games", str(games), "--out", folder, "--format", "csv"]
        ran = subprocess.run(
            command + flags, capture_output=True, text=True, check=False
        )
    if "cannot be placed" in ran.stderr:
        return None
    if ran.returncode:
        sys.exit(ran.stderr)
    found = []
    for row in csv.DictReader(ran.stdout.splitlines()):
        width = float(row["adjusted_ci95_high"]) - float(row["adjusted_ci95_low"])
        # The interval's allowance for rare games would let a small loss pass unseen.
        rare = water * (40 ** (1 / games) - 1)
        radius = math.sqrt(max(0.0, (width / 2) ** 2 - rare**2))
        mean = -float(row["adjusted_difference"])
        found.append(Difference(row["strategy"], mean, radius / 1.96))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategy", nargs="?", default="admiral2")
    parser.add_argument("--sets", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--gunnery", default="gunnery", help="the program")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    tests = arguments.sets * len(RIVALS) * len(LOOKS)
    reach = statistics.NormalDist().inv_cdf(1 - 0.025 / tests)
    compare = [arguments.gunnery, "compare", arguments.strategy, *RIVALS]
    compare += ["--luck-adjusted", f"--seed={arguments.seed}"]
    compare += [f"--threads={arguments.threads}"] if arguments.threads else []

    table = csv.writer(sys.stdout, lineterminator="\n")
    sets, played, behind = rule_sets(arguments.seed), 0, 0
    while played < arguments.sets:
        rules = next(sets)
        command = compare + [f"--{key}={value}" for key, value in rules.items()]
        area = math.prod(map(int, rules["board"].split("x")))
        water = area - sum(map(int, rules["fleet"].split(",")))
        for games in LOOKS:
            found = differences(command, games, water)
            if found is None or all(
                it.mean + reach * it.error < 0 or reach * it.error < SHOWN
                for it in found
            ):
                break
        if found is None:
            continue
        best = max(found, key=lambda it: it.mean)
        is_behind = any(it.mean - reach * it.error > 0 for it in found)
        row = rules | {
            "games": str(games),
            "best_rival": best.rival,
            "difference": f"{best.mean:.3f}",
            "std_err": f"{best.error:.3f}",
            "is_behind": str(is_behind).lower(),
        }
        table.writerows([row.values()] if played else [row.keys(), row.values()])
        played, behind = played + 1, behind + is_behind
    sys.exit(f"significantly worse on {behind} sets" if behind else 0)


if __name__ == "__main__":
    main()
