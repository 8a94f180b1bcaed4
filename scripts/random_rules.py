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
HOUSE_RIVALS = ["density", "exact"]
LINES = ["X", "XX", "XX", "XXX", "XXX", "XXXX"]
SHAPES = [
    "XX/X.",
    "XX/XX",
    "X./X./XX",
    "XXX/.X.",
    "XX./.XX",
    "XXX/XXX",
    ".X./X.X",
    "X.X",
    ".X./XXX/.X.",
]
HEADS = ["HX", "HXX", ".H./XXX", "HX/X.", "XH/XX", ".H./XXX/.X."]
ANSWERS = ["hit", "sunk", "sunk-name", "hit-name"]
TURNS = ["single", "again-on-hit", "salvo"]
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


class Dice:
    """Only `random()` gives the same numbers in every version of Python."""

    def __init__(self, seed: int) -> None:
        self.source = random.Random(seed)

    def between(self, low: int, high: int) -> int:
        return low + int(self.source.random() * (high - low + 1))

    def pick(self, choices: list[str]) -> str:
        return choices[self.between(0, len(choices) - 1)]


def is_roomy(ships: list[int], touching: str, area: int) -> bool:
    each, more = ROOM[touching]
    return each * sum(ships) + more * len(ships) <= MOST_CROWDED * area


def rule_sets(dice: Dice) -> Iterator[tuple[dict[str, str], int]]:
    """Rules as flags, without end, each with the most shots that a game can waste."""
    while True:
        rows, columns = dice.between(4, 13), dice.between(4, 13)
        longest = dice.between(1, min(7, max(rows, columns)))
        shortest = dice.between(1, min(3, longest))
        fleet = [dice.between(shortest, longest) for _ in range(dice.between(1, 10))]
        touching = dice.pick(list(ROOM))
        if is_roomy(fleet, touching, rows * columns):
            rules = {
                "board": f"{rows}x{columns}",
                "fleet": ",".join(map(str, sorted(fleet, reverse=True))),
                "touching": touching,
                "answers": dice.pick(ANSWERS),
                "turns": dice.pick(TURNS),
            }
            yield rules, rows * columns - sum(fleet)


def house_rule_sets(dice: Dice) -> Iterator[tuple[dict[str, str], int]]:
    """The same with shapes, heads, blocked cells, shown wrecks and fixed salvos."""
    while True:
        rows, columns = dice.between(4, 9), dice.between(5, 10)
        pool = [LINES, LINES + SHAPES, LINES + SHAPES + HEADS][dice.between(0, 2)]
        fleet = [dice.pick(pool) for _ in range(dice.between(1, 5))]
        cells = [
            f"{row}{column + 1}"
            for row in "ABCDEFGHI"[:rows]
            for column in range(columns)
        ]
        blocked = sorted({dice.pick(cells) for _ in range(dice.between(-5, 6))})
        answers, turns = dice.pick(ANSWERS), dice.pick(TURNS)
        house = {
            "blocked": ",".join(blocked) or "none",
            "wrecks": dice.pick(["hidden", "hidden" if answers == "hit" else "shown"]),
            "salvo-size": dice.pick(
                ["afloat", "2", "3", "6"] if turns == "salvo" else ["afloat"]
            ),
        }
        is_plain = set(fleet) <= set(LINES) and list(house.values()) == [
            "none",
            "hidden",
            "afloat",
        ]
        sizes = [ship.count("X") + ship.count("H") for ship in fleet]
        touching, area = dice.pick(list(ROOM)), len(cells) - len(blocked)
        if is_roomy(sizes, touching, area) and not is_plain:
            rules = {
                "board": f"{rows}x{columns}",
                "fleet": ",".join(fleet),
                "flips": dice.pick(["false", "true"]),
                "touching": touching,
                "answers": answers,
                "turns": turns,
            }
            yield (
                rules | house,
                area - sum(ship.count("H") or ship.count("X") for ship in fleet),
            )


def differences(command: list[str], games: int, water: int) -> list[Difference] | None:
    """One for each rival, or none if the fleet cannot be placed. `water` is the open cells that are not vital."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--games", str(games), "--out", folder, "--format", "csv"]
        ran = subprocess.run(
            command + flags, capture_output=True, text=True, check=False
        )
    if "cannot be placed" in ran.stderr or "fits nowhere" in ran.stderr:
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
    parser.add_argument(
        "--house",
        action="store_true",
        help="shapes and house rules, against density and exact",
    )
    parser.add_argument("--gunnery", default="gunnery", help="the program")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    rivals = HOUSE_RIVALS if arguments.house else RIVALS
    tests = arguments.sets * len(rivals) * len(LOOKS)
    reach = statistics.NormalDist().inv_cdf(1 - 0.025 / tests)
    compare = [arguments.gunnery, "compare", arguments.strategy, *rivals]
    compare += ["--luck-adjusted", f"--seed={arguments.seed}"]
    compare += [f"--threads={arguments.threads}"] if arguments.threads else []

    table = csv.writer(sys.stdout, lineterminator="\n")
    sets = (house_rule_sets if arguments.house else rule_sets)(Dice(arguments.seed))
    played, behind = 0, 0
    while played < arguments.sets:
        rules, water = next(sets)
        command = compare + [f"--{key}={value}" for key, value in rules.items()]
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
