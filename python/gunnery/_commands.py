"""Sees that a command which a message gives will run as it is printed."""

import itertools
import shlex
import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

from ._native import Rules

REPLAY = "\nto see that game: "


def gunnery_command() -> str:
    """What to type in a shell for the `gunnery` command of this package."""
    installed = shutil.which("gunnery", path=sysconfig.get_path("scripts"))
    if installed and installed == shutil.which("gunnery"):
        return "gunnery"
    return shlex.join([_python(), "-m", "gunnery"])


def script_command() -> str:
    """What to type in a shell to start this script."""
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    if spec is None:
        return shlex.join([_python(), sys.argv[0]])
    return shlex.join([_python(), "-m", spec.name.removesuffix(".__main__")])


def _python() -> str:
    name = Path(sys.executable).name
    return name if shutil.which(name) == sys.executable else sys.executable


def for_a_function(message: str, has_own_players: bool) -> str:
    """A fault's message, without its `replay` command where no shell could run that."""
    fault, _, command = message.rpartition(f"{REPLAY}gunnery ")
    if not fault:
        return message
    if has_own_players or not _has_its_files(shlex.split(command)):
        return fault
    return f"{fault}{REPLAY}{gunnery_command()} {command}"


def for_main(message: str, program: str, players: Mapping[str, object]) -> str:
    """The same with the command as Python, for a caller that no shell can start."""
    fault, _, command = message.rpartition(f"{REPLAY}{program} ")
    if not fault:
        return message
    names = {key: getattr(it, "__name__", key) for key, it in players.items()}
    given = [
        f"{key}={name if name.isidentifier() else key}" for key, name in names.items()
    ]
    return (
        f"{fault}{REPLAY}gunnery.main(argv={shlex.split(command)}, {', '.join(given)})"
    )


def _has_its_files(words: list[str]) -> bool:
    """A call without `out` leaves no folder, and no file of the rules that it was given."""
    values = dict(itertools.pairwise(words))
    try:
        Rules(values.get("--rules"))
    except ValueError:
        return False
    return "--from" not in values or Path(values["--from"], "run.toml").exists()
