"""Sees that a command which a message gives will run as it is printed."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path


def shell_line(words: list[str]) -> str:
    """Words as the system's own shells read them."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def gunnery_command() -> str:
    """What to type in a shell for the `gunnery` command of this package."""
    installed = shutil.which("gunnery", path=sysconfig.get_path("scripts"))
    if installed and installed == shutil.which("gunnery"):
        return "gunnery"
    return shell_line([_python(), "-m", "gunnery"])


def script_command() -> str:
    """What to type in a shell to start this script."""
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    if spec is None:
        return shell_line([_python(), sys.argv[0]])
    return shell_line([_python(), "-m", spec.name.removesuffix(".__main__")])


def _python() -> str:
    name = Path(sys.executable).name
    return name if shutil.which(name) == sys.executable else sys.executable


def caller(
    players: Mapping[str, object], has_argv: bool
) -> str | list[tuple[str, str]]:
    """How `main` is started again: by words in a shell, or in Python with its players."""
    if not players:
        return gunnery_command()
    if not has_argv:
        return script_command()
    names = {key: getattr(it, "__name__", key) for key, it in players.items()}
    return [(key, name if name.isidentifier() else key) for key, name in names.items()]
