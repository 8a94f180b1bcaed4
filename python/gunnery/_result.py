"""The tables of an experiment, as DataFrames."""

from __future__ import annotations

import functools
import html
import os
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _tables

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

# The tables that stand for a result, in the order in which they are shown.
_HEADLINES = (
    *("tuned", "exploits", "sweep", "spending", "handover"),
    *("comparison", "summary", "standings", "pairings"),
)
_SHOWN: dict[str, Any] = {
    "index": False,
    "max_rows": 40,
    "float_format": "{:.5g}".format,
}
_ASKED_BY = {"games": "per_game=True", "shots": "per_shot=True"}


class Result:
    """What an experiment found.

    Each CSV file of its folder is an attribute: `summary`, `histogram`, `comparison`,
    `standings`, `pairings`, `games`, `shots` and so on. `tables` names those that it has.
    """

    def __init__(self, findings: _native.Findings) -> None:
        files: list[tuple[str, list[_tables.Column] | bytes]]
        files = [*findings["tables"], *findings["rows"]]
        self._files = {name.removesuffix(".csv"): file for name, file in files}
        self._toml = findings["settings"]
        #: A sentence for each limit of the figures.
        self.caveats = findings["caveats"]
        #: What a search found, and what would settle an undecided comparison.
        self.notes = findings["notes"]
        #: Where it is saved, if anywhere.
        self.folder = findings["folder"]
        #: False if `max_time` or Ctrl-C stopped it, and the figures are those so far.
        self.finished = findings["is_finished"]

    @functools.cached_property
    def settings(self) -> dict[str, Any]:
        """Every setting, as `run.toml` has it."""
        return tomllib.loads(self._toml)

    @property
    def tables(self) -> tuple[str, ...]:
        """The names of its tables."""
        return tuple(sorted(self._files))

    def __getattr__(self, name: str) -> DataFrame:
        files = self.__dict__.get("_files", {})
        if name not in files:
            advice = f"it has {', '.join(sorted(files)) or 'none'}"
            if name in _ASKED_BY:
                advice = f"pass {_ASKED_BY[name]}, and let it finish"
            raise AttributeError(f"this result has no table {name!r}: {advice}")
        table = self.__dict__[name] = self._table(name)
        return table

    def _table(self, name: str) -> DataFrame:
        file = self._files[name]
        if isinstance(file, bytes):
            return _tables.of_rows(file)
        return _tables.of_columns(file, self._option_columns(name))

    def _varied(self) -> list[str]:
        return [it.partition("=")[0] for it in self.settings.get("vary", [])]

    def _option_columns(self, table: str) -> set[str]:
        if table == "sweep":
            return set(self._varied()) - {"rules", "placement"}
        if table == "search":
            return {"option.round" if key == "round" else key for key in self._varied()}
        return {"value"} if table == "effects" else set()

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._files})

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the main table with matplotlib, and returns the axes."""
        from ._plots import plot

        return plot(self.tables, lambda name: getattr(self, name), self._varied(), ax)

    def how_to_resume(self) -> str:
        """What became of the games of an unfinished result."""
        if not self._files:
            return "no game was played"
        if self.folder is None:
            return "the figures are those so far; with out=, a call can be resumed"
        return f"the games so far are saved in {self.folder}; the same call goes on"

    def _headlines(self) -> list[tuple[str, DataFrame]]:
        names = [name for name in _HEADLINES if name in self._files]
        return [(name, getattr(self, name)) for name in names]

    def _remarks(self) -> list[str]:
        unfinished = (
            [] if self.finished else ["Unfinished: these are not final figures."]
        )
        return [
            *unfinished,
            *self.notes,
            *self.caveats,
            f"Tables: {', '.join(self.tables) or 'none'}",
        ]

    def __repr__(self) -> str:
        tables = [
            f"{name}\n{_abridged(table).to_string(**_SHOWN)}"
            for name, table in self._headlines()
        ]
        return "\n\n".join([*tables, "\n".join(self._remarks())])

    def _repr_html_(self) -> str:
        tables = [
            f"<h4>{name}</h4>{_abridged(it).to_html(border=0, **_SHOWN)}"
            for name, it in self._headlines()
        ]
        notes = [f"<p>{html.escape(note)}</p>" for note in self._remarks()]
        return f"<div>{''.join(tables + notes)}</div>"


def load(folder: str | os.PathLike[str]) -> Result:
    """Opens the folder of a finished experiment. It plays nothing and starts no bot.

    Raises ValueError if the folder is not a result, or is damaged, unfinished or a shard.
    """
    folder = Path(folder)
    before = _stamps(folder)
    findings = _native.open_folder(folder)
    if _stamps(folder) != before:
        cause = f"{str(folder)!r} was written to while it was read"
        raise ValueError(f"{cause}: load it once that experiment has finished")
    return Result(findings)


def _stamps(folder: Path) -> list[int]:
    """When the files that every experiment rewrites were last written."""
    files = (folder / name for name in ("run.toml", "checkpoint.jsonl"))
    return [file.stat().st_mtime_ns for file in files if file.is_file()]


def _abridged(table: DataFrame) -> DataFrame:
    """Without the columns that would not fit on a screen."""
    detail = ["seed", "std_err", "adjusted_std_err", "p25", "p75", "p90", "p99"]
    adjusted = table.filter(["adjusted_ci95_low"])
    if not adjusted.empty and adjusted.notna().all(axis=None):
        detail += ["ci95_low", "ci95_high", "p_value", "verdict", "mean_turns"]
    return table.drop(columns=detail, errors="ignore")
