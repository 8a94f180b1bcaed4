#!/usr/bin/env python3
"""Holds a GPU's result files against the CPU's on random rules, and times it beside 1, 2, 4... threads.

It needs only Python 3 and a program that was built with the feature `gpu`, and takes under five minutes.
The exit status is 1 if a byte differs.
"""

import argparse
import csv
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from random_rules import Dice, rule_sets

TEXTBOOK = ["random", "hunt-target", "parity", "density"]
STRATEGIES = [*TEXTBOOK, "hunt-target:smart=true", "parity:smart=true"]
# What is said of rules that the GPU does not play, or that nothing can.
REFUSALS = ["error: --device gpu plays", "use a larger board"]


def run(command: list[str], env: dict[str, str] | None = None) -> str:
    ran = subprocess.run(command, capture_output=True, text=True, check=False, env=env)
    if ran.returncode:
        raise RuntimeError(f"{' '.join(command)}\n{ran.stderr}")
    return ran.stdout


def files_of(command: list[str]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        run([*command, "--out", folder])
        return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def check_bytes(program: str, device: str, seconds: float, games: int) -> int:
    """Compares folders until the time is up, and at least two. Returns how many."""
    end, compared = time.monotonic() + seconds, 0
    for rules, _ in rule_sets(Dice(seed=1)):
        if compared >= 2 and time.monotonic() > end:
            break
        flags = [f"--{key}={value}" for key, value in rules.items()]
        # Without rows the device counts the games, and with them the CPU does.
        flags += [f"--per-game={str(compared % 2 == 1).lower()}"]
        flags += [f"--placement={'sequential' if compared % 3 == 2 else 'uniform'}"]
        command = [program, "compare", *STRATEGIES, *flags, f"--games={games}"]
        try:
            on_gpu = files_of([*command, "--device", device])
        except RuntimeError as error:
            if any(refusal in str(error) for refusal in REFUSALS):
                continue
            raise
        if on_gpu != files_of(command):
            raise RuntimeError(f"the files differ: {' '.join(command)}")
        compared += 1
    return compared


def start_up(program: str, device: str, cached: bool) -> float:
    """The seconds for a run of ten games, with or without the driver's store of compiled kernels."""
    switches = {"__GL_SHADER_DISK_CACHE": "0", "MESA_SHADER_CACHE_DISABLE": "true"}
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "run", "density", "--games=10", "--out", folder]
        began = time.monotonic()
        run([*command, "--device", device], os.environ | ({} if cached else switches))
        return time.monotonic() - began


def bench(program: str, device: str, seconds: float) -> list[dict[str, str]]:
    command = [program, "bench", *TEXTBOOK, f"--time={seconds}", "--format=csv"]
    return list(csv.DictReader(run([*command, "--device", device]).splitlines()))


def print_speeds(on_cpu: list[dict[str, str]], on_gpu: list[dict[str, str]]) -> None:
    print(f"\nCPU: {on_cpu[0]['cpu']}, {on_cpu[0]['simd']}\nGPU: {on_gpu[0]['device']}")
    print("\n| Million games a second | " + " | ".join(TEXTBOOK) + " |")
    print("|---" * (1 + len(TEXTBOOK)) + "|")
    for name, rows in [("CPU", on_cpu), ("GPU", on_gpu)]:
        by_threads = sorted(rows, key=lambda row: int(row["threads"]))
        for threads, same in itertools.groupby(by_threads, lambda row: row["threads"]):
            speeds = [f"{float(row['games_per_second']) / 1e6:.4g}" for row in same]
            print(f"| {name}, --threads {threads} | " + " | ".join(speeds) + " |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of a built gunnery")
    parser.add_argument("--device", default="gpu", help="such as gpu:1")
    parser.add_argument("--check", type=float, default=90, help="seconds of checking")
    parser.add_argument("--games", type=int, default=50_000, help="for each check")
    parser.add_argument("--time", type=float, default=1, help="seconds for each speed")
    args = parser.parse_args()
    program, device = args.program, args.device

    cold, _, warm = (start_up(program, device, it) for it in [False, True, True])
    print(f"Start-up: {cold:.2f} s, or {warm:.2f} s with kernels that the driver kept.")
    compared = check_bytes(program, device, args.check, args.games)
    print(f"The same bytes as the CPU's on {compared} random rule sets.", flush=True)
    print_speeds(bench(program, "cpu", args.time), bench(program, device, args.time))


if __name__ == "__main__":
    try:
        main()
    except RuntimeError as failure:
        sys.exit(str(failure))
