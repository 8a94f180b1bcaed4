"""Finds the files, environment variables and arguments that a player's code names."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from types import CodeType

_READS = re.compile(r"_?(load|read|from_?file|genfromtxt).*")
_WRITES = re.compile(
    r"(write|save|dump).*|to_(csv|json|parquet|pickle)|tofile|basicConfig|.*FileHandler"
)
_WRITING_MODE = re.compile(r"[awx][bt+]*")
# Code counts without its comments, and a log is no input.
_IGNORED = (".py", ".log")


class Inputs:
    """Gathers a player's texts, and what its code does, while it is digested."""

    def __init__(self) -> None:
        self.texts: set[str] = set()
        self._names: set[str] = set()
        self._written: set[str] = set()
        self._reads = self._writes = False

    def add_function(self, code: CodeType, values: Iterable[object]) -> None:
        """Takes one of the user's own functions, and the values that it refers to."""
        names = set(code.co_names)
        given = (*code.co_consts, *values)
        texts = {str(it) for it in given if isinstance(it, str | PurePath)}
        opens_to_write = "open" in names and any(map(_WRITING_MODE.fullmatch, texts))
        writes = opens_to_write or any(map(_WRITES.fullmatch, names))
        reads = any(map(_READS.fullmatch, names)) or ("open" in names and not writes)
        self._names |= names
        self._reads |= reads
        self._writes |= writes
        if writes and not reads:
            self._written |= texts
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                self.add_function(inner, ())

    def arguments_and_variables(self) -> Iterator[object]:
        """Those of the process, as far as the player asks for them."""
        if self._names & {"argv", "parse_args", "parse_known_args"}:
            yield tuple(sys.argv[1:])
        yield from self._variables().items()

    def _variables(self) -> dict[str, str]:
        if not self._names & {"environ", "getenv"}:
            return {}
        return {it: os.environ[it] for it in sorted(self.texts & set(os.environ))}

    def files(self) -> list[str]:
        """Those that its texts name, alone or in a folder that another names.

        What a player only writes would make it differ from itself at each resume.
        """
        if self._writes and not self._reads:
            return []
        texts = {*self.texts, *self._variables().values()} - self._written
        paths = {it for it in map(_expanded, texts) if os.path.exists(it)}
        folders = {it for it in paths if os.path.isdir(it)}
        # As in `Path(__file__).parent / "weights.npy"`.
        folders |= {os.path.dirname(it) for it in paths if it.endswith(".py")}
        names = [it.lstrip("/") for it in texts if "." in it]
        paths |= {os.path.join(folder, it) for folder in folders for it in names}
        files = (it for it in paths if not it.endswith(_IGNORED))
        return sorted(filter(os.path.isfile, files))


def _expanded(text: str) -> str:
    return os.path.expanduser(text) if text.startswith("~/") else text


def contents(file: str) -> bytes:
    """A digest of a file, which may be too large to hold."""
    with open(file, "rb") as opened:
        return hashlib.file_digest(opened, "blake2b").digest()
