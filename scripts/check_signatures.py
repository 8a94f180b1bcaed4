#!/usr/bin/env python3
"""Has a built program play the pinned games: `check_signatures.py PROGRAM [WORD...]`.

The words start the program, as in `python -m gunnery`. The exit status is 1 if any total differs.
"""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

PINNED = Path(__file__).resolve().parents[1] / "strategies/tests/signatures.tsv"
GAMES = 100


def totals(program: list[str], strategies: list[str], preset: str) -> list[int]:
    with tempfile.TemporaryDirectory() as out:
        flags = [
            f"--rules={preset}",
            f"--games={GAMES}",
            f"--out={out}",
            "--format=csv",
        ]
        table = subprocess.check_output(
            [*program, "run", *strategies, *flags], text=True
        )
    return [
        round(GAMES * float(it["mean"])) for it in csv.DictReader(table.splitlines())
    ]


def main(program: list[str]) -> None:
    rows = list(csv.DictReader(PINNED.read_text().splitlines(), delimiter="\t"))
    strategies = [row.pop("strategy") for row in rows]
    wrong = [
        f"{strategy} on {preset} took {total} shots, and not {row[preset]}"
        for preset in rows[0]
        for strategy, row, total in zip(
            strategies, rows, totals(program, strategies, preset), strict=True
        )
        if total != int(row[preset])
    ]
    if wrong:
        sys.exit("\n".join(wrong))
    print(f"all {len(rows) * len(rows[0])} signatures hold")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(sys.argv[1:])
