"""The whole command line, and a bot, with strategies in Python."""

import os
import shlex
import signal
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import NoReturn

from . import _native
from ._methods import parameters
from ._players import Placement, Roster, Strategy


def main(
    *, argv: Sequence[str] | None = None, **players: Strategy | Placement
) -> NoReturn:
    """Runs the `gunnery` command with these strategies and placements, and exits.

    With `gunnery.main(mine=mine)` in `mine.py`, `python mine.py compare density mine`
    works, as does every other command. A placement is a class with `place`, or a function
    whose first parameter is named `rules`. `argv` stands in for the process's arguments.
    """
    roster = Roster()
    for name, player in players.items():
        for role in _roles(player):
            roster.add(player, role, name)
    # The command catches Ctrl-C itself wherever it has something to save.
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.flush()
    arguments = sys.argv[1:] if argv is None else list(map(os.fspath, argv))
    script = shlex.join([Path(sys.executable).name, sys.argv[0]])
    sys.exit(_native.command_line(script if players else "gunnery", arguments, roster))


def serve(strategy: Strategy | None = None, placement: Placement | None = None) -> None:
    """Speaks the bot protocol on standard input and output, until the input ends.

    A class that has both `shoot` and `place` does both. Whatever the strategy prints goes
    to standard error.
    """
    roster, names = Roster(), {}
    if strategy is not None:
        names = {role: roster.add(strategy, role) for role in _roles(strategy)}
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
        _native.serve(lines, reply, (names.get("shoot"), names.get("place")), roster)


def _roles(player: object) -> list[str]:
    if roles := [role for role in ("shoot", "place") if hasattr(player, role)]:
        return roles
    first = [it.name for it in parameters(player)[:1]] if callable(player) else []
    return ["place" if first == ["rules"] else "shoot"]
