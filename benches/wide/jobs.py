"""What the wide benchmark times. `{n}` is a job's size, which is run at its value and at ten times that."""

import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
from random_rules import Dice, house_rule_sets, rule_sets

SHAPES = "--fleet X./X./XX,XXX/.X.,2x2,3,2"


@dataclass(frozen=True)
class Job:
    interface: str
    """`command`, `rust` or `python`: the text is the program's words, a job of `library.rs`, or one of `package.py`."""
    text: str
    size: int = 0
    """0 for a job that has no size."""
    before: str = ""
    """Commands that make its input, and are not timed. They are parted by semicolons."""


def games(size: int, *commands: str) -> list[Job]:
    return [Job("command", f"{it} --games {{n}}", size) for it in commands]


def once(*commands: str) -> list[Job]:
    return [Job("command", it) for it in commands]


def on_a_folder(command: str, size: int, *before: str) -> Job:
    return Job("command", command, size, ";".join(before))


def random_rules(seed: int, sets: int) -> list[Job]:
    """Half have straight ships, and half have house rules."""
    drawn = [
        " ".join(f"--{key}={value}" for key, value in rules.items())
        for source in [rule_sets, house_rule_sets]
        for rules, _ in islice(source(Dice(seed)), sets // 2)
    ]
    sizes = {"parity": 20_000, "density": 10_000, "exact": 3, "admiral2": 20}
    return [
        job
        for flags in drawn
        for strategy, size in sizes.items()
        for job in games(size, f"run {strategy} {flags}")
    ]


COMMANDS = [
    *games(100_000, "run", "run random --per-game", "tournament parity density"),
    *games(
        50_000,
        "run density",
        "run parity:smart=true",
        "run random --placement edges",
        "run random --placement clustered",
        "compare parity density",
        *(f"run density --rules {it}" for it in ["paper", "hasbro", "salvo"]),
        "run density --touching none",
        "run density --blocked A1,C3-C5,F7,H2",
        "run density --wrecks shown",
        "run density --board 12x12 --fleet 6,5,4,3,3,2",
    ),
    *games(100_000, "run density --rules russian", "run density --rules german"),
    *games(
        10_000,
        "run density --board 15x15",
        f"run density {SHAPES}",
        "run density --luck-adjusted",
        "run parity --luck-adjusted",
        "run density --per-shot",
        "tournament density density --rules salvo",
        "sweep density --vary board=8x8,10x10 --vary touching=any,none",
        "exploit density",
    ),
    *games(
        2_000,
        "run density --board 26x26",
        f"run density {SHAPES} --wrecks shown",
        "run optimal --board 4x4 --fleet 3,2",
        "exploit optimal --board 4x4 --fleet 3,2",
        "run admiral2 --rules planes",
    ),
    *games(400, "run exact", "run exact --touching none", "run exact --rules salvo"),
    *games(
        200,
        "run admiral",
        "run admiral2",
        "run robust",
        "run admiral2:prior=people",
        "run random --placement robust",
        "analyse density",
        "train --board 7x7 --fleet 3,2",
    ),
    *games(500, "tune admiral:effort=0,stage=cover,small=0 --vary small=0..3"),
    *games(30, "run admiral2:effort=2", f"run admiral2 {SHAPES}"),
    *games(20, "run example --bot 'example=python3 {root}/examples/example_bot.py'"),
    *games(6, "run exact --rules russian", "run exact:prior=people"),
    *once(
        "run --games 1",
        "run admiral2:effort=2 --board 26x26 --fleet 5 --games 2",
        "heatmap",
        "heatmap --prior people",
        "count --rules planes",
        "count --rules german",
        "count --board 16x16 --touching corners",
        "solve --board 4x4 --fleet 3,2",
        "equilibrium --board 4x4 --fleet 3",
        "replay admiral2 --scores",
        "review --shots A1=miss,E5=hit,J10=miss,E6=hit",
    ),
    Job("command", "hide --count {n}", 100),
    *(
        Job("command", f"run random --games 1 --placement file:path={it}", 10_000)
        for it in ["lines.txt", "drawn.txt", "fleets.json"]
    ),
    on_a_folder("verify saved", 50_000, "run density --games {n} --out saved"),
    on_a_folder("report saved", 50_000, "run density --games {n} --out saved"),
    on_a_folder(
        "merge 1 2 --out whole",
        50_000,
        *(f"run --games {{n}} --per-game --shard {k}/2 --out {k}" for k in "12"),
    ),
]

RUST = [
    Job("rust", "experiment {n}", 50_000),
    Job("rust", "tournament {n}", 50_000),
    Job("rust", "own_shooter {n}", 3_000),
    Job("rust", "stepped_game {n}", 10_000),
    Job("rust", "sampler {n}", 100_000),
    Job("rust", "posterior {n}", 10),
]

PYTHON = [
    Job("python", f"{name} {{n}}", size)
    for name, size in {
        "built_in": 50_000,
        "readme_strategy": 1_000,
        "readme_numpy_alone": 1_000,
        "batched_untried": 2_000,
        "one_position_untried": 200,
        "odds_as_strategy": 200,
        "teacher_as_strategy": 50,
        "vector_step": 200_000,
        "random_german_fleet": 100,
        "sample_1000": 100,
        "after": 5_000,
        "dataset": 200,
    }.items()
]
