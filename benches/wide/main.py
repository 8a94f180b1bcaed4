"""Times every feature through every interface, beside the yardstick and beside another build.

`scripts/speed.sh wide` and `scripts/speed.sh against COMMIT` build what it needs and run it.
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from jobs import COMMANDS, PYTHON, RUST, Job, random_rules

HERE = Path(__file__).resolve().parent
YARDSTICK_GAMES = 500
THREADED = (
    "run compare tournament sweep exploit analyse tune train review verify equilibrium"
)


@dataclass
class Usage:
    seconds: float
    megabytes: float


def usage(words: list[str], folder: Path, **variables: str) -> tuple[Usage, str] | None:
    """What a process used and the last line that it printed, or nothing if it failed."""
    with (folder / "printed").open("w+") as printed:
        try:
            child = subprocess.Popen(
                words,
                cwd=folder,
                env=os.environ | variables,
                stdout=printed,
                stderr=subprocess.DEVNULL,
            )
        except FileNotFoundError:
            return None
        _, status, used = os.wait4(child.pid, 0)
        child.returncode = status
        printed.seek(0)
        last = printed.read().strip().rpartition("\n")[2]
    seconds = used.ru_utime + used.ru_stime
    return None if status else (Usage(seconds, used.ru_maxrss / 1000), last)


def measure(job: Job, size: int, build: Path) -> Usage | None:
    """A build's folder has the program `gunnery`, the program `library` and the folder `python`."""

    def words(text: str) -> list[str]:
        return shlex.split(text.format(n=size, root=HERE.parents[1]))

    with tempfile.TemporaryDirectory() as scratch:
        folder, program, own = Path(scratch), str(build / "gunnery"), words(job.text)
        if "file:path" in job.text:
            usage([sys.executable, str(HERE / "fleets_files.py"), str(size)], folder)
        for command in filter(None, job.before.split(";")):
            usage([program, *words(command)], folder)
        if job.interface == "python":
            command_line = [sys.executable, str(HERE / "package.py"), *own]
            ran = usage(command_line, folder, PYTHONPATH=str(build / "python"))
            return ran and Usage(float(ran[1]), ran[0].megabytes)
        if job.interface == "rust":
            ran = usage([str(build / "library"), *own], folder)
        else:
            threads = ["--threads=1"] if own[0] in THREADED.split() else []
            ran = usage([program, *own, *threads], folder)
        return ran and ran[0]


def yardstick_game(program: str) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        ran = usage([program, "density", str(YARDSTICK_GAMES)], Path(scratch))
    if ran is None:
        sys.exit(f"{program} failed")
    return ran[0].seconds / YARDSTICK_GAMES


def figures(job: Job, yardstick: str, builds: list[Path]) -> list[float | None] | None:
    """One round's figures for a row, from its cost on."""
    sizes = [job.size, 10 * job.size] if job.size else [0]
    game = yardstick_game(yardstick)
    usages = [[measure(job, size, build) for build in builds] for size in sizes]
    small, large = usages[0][0], usages[-1][0]
    if small is None or large is None:
        return None
    row: list[float | None] = [small.seconds / game, None, None]
    if job.size:
        row[1:] = [large.seconds / game / sizes[-1], large.seconds / small.seconds]
    row += [small.megabytes, large.megabytes if job.size else None]
    for own, (_, *others) in [(small, usages[0]), (large, usages[-1])]:
        row += [other.seconds / own.seconds if other else None for other in others]
    return row


def median(values: tuple[float | None, ...]) -> str:
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return ""
    return f"{float(f'{statistics.median(known):.3g}'):,g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick")
    parser.add_argument("builds", type=Path, nargs="+", help="ours, then another")
    parser.add_argument("--only", default="", help="a pattern that a row must match")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1, help="of the random rules")
    parser.add_argument("--sets", type=int, default=6, help="of random rules")
    arguments = parser.parse_args()
    builds = [build.resolve() for build in arguments.builds]
    headings = ["Work", "Size", "Cost", "Each at x10", "Time x10", "MB", "MB x10"]
    headings += ["Times as fast", "At x10"] if builds[1:] else []
    print("|", " | ".join(headings), "|\n" + "|---" * len(headings) + "|")
    failed = []
    for job in COMMANDS + random_rules(arguments.seed, arguments.sets) + RUST + PYTHON:
        text = re.sub(r"( --games| --count)? \{n\}", "", job.text)
        name = f"{job.interface}: `{text}`"
        if not re.search(arguments.only, name):
            continue
        rounds = [
            figures(job, arguments.yardstick, builds) for _ in range(arguments.rounds)
        ]
        if None in rounds:
            failed.append(name)
            continue
        medians = map(median, zip(*filter(None, rounds), strict=True))
        print("|", " | ".join([name, f"{job.size or 1:,}", *medians]), "|", flush=True)
    sys.exit("\n".join(f"failed: {name}" for name in failed) or 0)


if __name__ == "__main__":
    main()
