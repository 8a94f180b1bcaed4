"""Shows how far an experiment has come, on one line of standard error."""

import sys
import time
from collections.abc import Callable
from typing import TypeAlias

ProgressLike: TypeAlias = bool | Callable[[int, int], object] | None

# The seconds before the first line, and between two.
_QUIET = 1.0
_GAP = 0.2


class Progress:
    """By default the line is drawn only in a terminal or a notebook."""

    def __init__(self, wanted: ProgressLike, unit: str = "games") -> None:
        self._unit = unit
        self._callback = wanted if callable(wanted) else None
        self._is_drawn = _is_watched() if wanted is None else wanted is True
        self._start: tuple[float, int] | None = None
        self._due = time.monotonic() + (0 if wanted is True else _QUIET)
        self._width = 0

    def update(self, games: int, total: int, best: str | None) -> None:
        """Takes in the games played, the most that will be, and a search's best."""
        if self._callback:
            self._callback(games, total)
        now = time.monotonic()
        if self._start is None or games < self._start[1]:
            self._start = (now, games)
        if not self._is_drawn or now < self._due:
            return
        self._due = now + _GAP
        line = f"{games:,} of {total:,} {self._unit}"
        if games > self._start[1] and now > self._start[0]:
            rate = (games - self._start[1]) / (now - self._start[0])
            line += f", {rate:,.0f}/s, {(total - games) / rate:,.0f} s left"
        if best is not None:
            line = f"{line}; best so far {best}" if total else best
        self._draw(line)

    def note(self, text: str) -> None:
        """Prints a sentence for the user."""
        self.clear()
        print(text, file=sys.stderr)

    def clear(self) -> None:
        """Removes the line."""
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        end = "" if line else "\r"
        print(f"\r{line:{self._width}}", end=end, file=sys.stderr, flush=True)
        self._width = len(line)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
