"""The same fleets in each form of file."""

import json
import random
import sys
from pathlib import Path


def write(folder: Path, count: int) -> None:
    """Each ship lies along a row of its own."""
    source = random.Random(1)
    fleets = [
        [
            (row, source.randint(0, 10 - length), length)
            for row, length in zip(
                source.sample(range(10), 5), [5, 4, 3, 3, 2], strict=True
            )
        ]
        for _ in range(count)
    ]
    ends = [
        [
            f"{'ABCDEFGHIJ'[row]}{left + 1}-{'ABCDEFGHIJ'[row]}{left + length}"
            for row, left, length in fleet
        ]
        for fleet in fleets
    ]
    (folder / "lines.txt").write_text("\n".join(map(" ".join, ends)))
    (folder / "fleets.json").write_text(json.dumps(ends))
    (folder / "drawn.txt").write_text("\n\n".join(map(drawing, fleets)))


def drawing(fleet: list[tuple[int, int, int]]) -> str:
    ships = zip("CBRSD", fleet, strict=True)
    rows = {row: "." * left + mark * length for mark, (row, left, length) in ships}
    return "\n".join(rows.get(row, "").ljust(10, ".") for row in range(10))


if __name__ == "__main__":
    write(Path(), int(sys.argv[1]))
