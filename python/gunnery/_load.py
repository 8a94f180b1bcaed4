"""Opens a result folder."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._methods import roles
from ._players import Placement, Players, Roster
from ._result import Result
from ._values import is_list


def load(
    folder: str | os.PathLike[str], *, players: Players | Placement | None = None
) -> Result:
    """Opens the folder of a finished experiment. It plays nothing and starts no bot.

    `players` are its strategies and placements in Python: one, a list, or a dict by name.
    `replay`, `report` and `best` need them, and the tables and plots do not.

    Raises ValueError if the folder is not a result, or is damaged, unfinished or a shard.
    """
    folder = Path(folder)
    before = _stamps(folder)
    findings = _native.open_folder(folder)
    if _stamps(folder) != before:
        cause = f"{str(folder)!r} was written to while it was read"
        raise ValueError(f"{cause}: load it once that experiment has finished")
    return Result(findings, _roster_of(players), trusts_bots=False)


def _roster_of(players: Any) -> Roster:
    roster = Roster()
    if players is None:
        return roster
    if isinstance(players, Mapping):
        named = list(players.items())
    else:
        named = [(None, it) for it in (players if is_list(players) else [players])]
    for name, player in named:
        for role in roles(player):
            roster.add(player, role, name)
    return roster


def _stamps(folder: Path) -> list[int]:
    """When the files that every experiment rewrites were last written."""
    files = (folder / name for name in ("run.toml", "checkpoint.jsonl"))
    return [file.stat().st_mtime_ns for file in files if file.is_file()]
