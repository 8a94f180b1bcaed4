"""Refuses a player that starting afresh makes repeat itself, where it means to vary.

Its figures would be those of one fleet, or of one run of random numbers.
"""

import copy
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import _generators
from ._digest import digest
from ._native import Stream

# So many copies do not give the same varied fleets by chance.
_COPIES, _FLEETS = 16, 4


class SameNumbers:
    """Compares the generators that two matches have used by the end of their first call.

    That finds those which cannot be seeded: a `Stream`, a global one, or one made late.
    """

    def __init__(self) -> None:
        self.is_settled = False
        self._first: tuple[int, int | None, set[int]] | None = None

    def watch(
        self, player: object, own: list[Any], stream: Stream, game: int | None = None
    ) -> Callable[[], None]:
        """Call this as a match begins, and what it returns after the first choice."""
        seed = copy.copy(stream).next_u64()
        # A stream of its own counts even if the first choice does not draw from it.
        before = _states(player) - {digest(it) for it in own if isinstance(it, Stream)}

        def compare() -> None:
            used = _states(player) - before
            self._first = self._first or (seed, game, used)
            first_seed, first_game, first_used = self._first
            # The game's number is a fair seed too.
            if seed == first_seed or (game is not None and game == first_game):
                return
            if used & first_used:
                raise ValueError(
                    f"{type(player).__name__} draws the same random numbers in every "
                    "match, since each starts with a new copy of it: draw from the "
                    "`stream` argument, or make a generator of numpy or `random` in "
                    "__init__ and keep it as an attribute"
                )
            self.is_settled = True

        return compare


def _states(player: object) -> set[int]:
    generators = _generators.held_by(player) + _generators.global_ones()
    return {it for it in map(digest, generators) if it is not None}


class OneFleet:
    """Finds a placement that goes through a series, in matches of one game.

    Longer matches do get the series, and a placement may mean to have only one fleet.
    """

    def __init__(self) -> None:
        self.is_settled = False
        self._fleet: str | None = None
        self._games: set[int] = set()

    def is_suspect(self, game: int, fleet: object) -> bool:
        """Takes a match's first fleet, and says whether to call `check`."""
        self._fleet = self._fleet or repr(fleet)
        self._games.add(game)
        if repr(fleet) != self._fleet:
            self.is_settled = True
        return not self.is_settled and game - 1 in self._games

    def check(
        self, name: str, start: Callable[[], Any], rules: object, game: int
    ) -> None:
        """Asks spare copies for several fleets. With no debrief, none has cause to adapt."""

        def series(seed: int) -> list[str]:
            fleets, stream = [], Stream(seed)
            # A list of fleets may run out.
            with suppress(Exception):
                methods = start()
                if methods.begin_match:
                    methods.begin_match()
                for _ in range(_FLEETS):
                    fleet = methods.place(rules, game, Stream(stream.next_u64()))
                    fleets.append(repr(fleet))
            return fleets

        first = series(0)
        if len(set(first)) > 1 and all(series(it) == first for it in range(1, _COPIES)):
            raise ValueError(
                f"{name} would hide the same fleet in every game, since each starts "
                "with a new copy of it: choose by the `game` or `stream` argument of "
                "place, or give a match_length"
            )
        self.is_settled = True
