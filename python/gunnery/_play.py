"""Names a call's players, has the compiled half play it, and makes its result."""

import os
from collections.abc import Mapping
from typing import Any

from . import _commands, _native, _vary
from ._players import Players, Roster
from ._progress import Progress
from ._remote import Remote
from ._result import Result
from ._signals import Relay


def play(command: str, keywords: Mapping[str, Any]) -> Result:
    """Plays a command with all the arguments of its function."""
    settings = dict(keywords)
    roster = Roster(settings.pop("batch_size"))
    executor, display = settings.pop("executor"), Progress(settings.pop("progress"))
    _name_players(command, settings, roster)
    if isinstance(settings["bot"], Mapping):
        settings["bot"] = {name: _command(it) for name, it in settings["bot"].items()}
    if not roster.has_own_players:
        roster.program = _commands.gunnery_command()

    with roster.playing(is_stored=settings["out"] is not None or command == "train"):
        remote = None if executor is None else Remote(executor, roster, display.note)
        try:
            played = _native.play(command, settings, roster, remote, display, Relay)
        finally:
            display.clear()
    return _conclude(*played, roster, display)


def _name_players(command: str, settings: dict[str, Any], roster: Roster) -> None:
    """Moves each player to the roster, and leaves its name in the settings."""
    keys = settings.keys() & {"strategy", "strategies", "players"}
    players: Players | None = settings.pop(keys.pop()) if keys else None
    in_duels = command == "tournament"
    if players is not None:
        settings["strategies"] = roster.add_players(players, in_duels)
    if settings.get("placement") is not None:
        settings["placement"] = roster.add(settings["placement"], "place")
    elif in_duels:
        roster.keep_default_placement()
    if settings.get("against") is not None:
        settings["against"] = roster.add(settings["against"], "shoot")
    if isinstance(settings.get("vary"), Mapping):
        settings["vary"] = _vary.fitted(settings["vary"], roster, command == "tune")


def _command(bot: object) -> object:
    """A path names one program, whatever spaces it has, and is not looked for in `PATH`."""
    if isinstance(bot, os.PathLike):
        return _commands.shell_line([os.path.join(os.curdir, os.fsdecode(bot))])
    return bot


def _conclude(
    findings: "_native.Findings",
    stop: BaseException | None,
    roster: Roster,
    display: Progress,
) -> Result:
    result = Result(findings, roster, trusts_bots=True)
    if stop is None:
        for caveat in result.caveats:
            display.note(caveat)
        if findings["is_out_of_time"]:
            display.note(f"out of time: {result.how_to_resume()}")
        return result
    if isinstance(stop, KeyboardInterrupt):
        setattr(stop, "result", result)  # noqa: B010
        stop.add_note(result.how_to_resume())
    raise stop
