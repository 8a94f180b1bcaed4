"""The whole command line, and a bot, with strategies in Python."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from typing import NoReturn

from . import _commands, _native
from ._methods import roles
from ._players import Placement, Roster, Strategy
from ._signals import Relay, stopping_like_a_command


def main(
    *, argv: Sequence[str] | None = None, **players: Strategy | Placement
) -> NoReturn:
    """Runs the `gunnery` command with these strategies and placements.

    With `gunnery.main(mine=mine)` in `mine.py`, `python mine.py compare density mine`
    works, as does every other command. A placement is a class with `place`, or a function
    whose first parameter is named `rules`. `argv` stands in for the process's arguments.

    It always raises SystemExit, with the command's status.
    """
    roster = Roster()
    for name, player in players.items():
        for role in roles(player):
            roster.add(player, role, name)
    roster.keep_default_placement()
    sys.stdout.flush()
    arguments = sys.argv[1:] if argv is None else list(map(os.fspath, argv))
    caller = _commands.caller(players, has_argv=argv is not None)
    try:
        with stopping_like_a_command(), roster.playing(is_stored=True):
            status, error = _native.command_line(caller, arguments, roster, Relay)
    except KeyboardInterrupt:
        status, error = 130, None
    if error is not None:
        print(f"error: {error}", file=sys.stderr)
    raise SystemExit(status)


def serve(strategy: Strategy | None = None, placement: Placement | None = None) -> None:
    """Speaks the bot protocol on standard input and output, until the input ends.

    A class that has both `shoot` and `place` does both. Whatever the strategy prints goes
    to standard error.
    """
    roster, names = Roster(), {}
    if strategy is not None:
        names = {role: roster.add(strategy, role) for role in roles(strategy)}
    if placement is not None:
        names["place"] = roster.add(placement, "place")
    if not names:
        raise ValueError("give a strategy or a placement to serve")
    out = sys.stdout

    def reply(line: str) -> None:
        out.write(line + "\n")
        out.flush()

    lines = (line.decode() for line in sys.stdin.buffer)
    with redirect_stdout(sys.stderr):
        _native.serve(lines, reply, names.get("shoot"), names.get("place"), roster)
