"""The tables of an experiment, as DataFrames."""

from __future__ import annotations

import html
import io
import os
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

# A strategy may be named "None" or "007", so these are never read as anything but text.
_NAMES = ("strategy", "baseline", "player", "opponent", "rules", "placement")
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

    def __init__(
        self,
        files: Mapping[str, bytes | Path],
        settings: str,
        caveats: Iterable[str],
        folder: Path | None,
        finished: bool,
    ) -> None:
        self._files = {name.removesuffix(".csv"): file for name, file in files.items()}
        #: Every setting, as `run.toml` has it.
        self.settings: dict[str, Any] = tomllib.loads(settings)
        #: A sentence for each limit of the figures.
        self.caveats = list(caveats)
        #: Where it is saved, if anywhere.
        self.folder = folder
        #: False if `max_time` or Ctrl-C stopped it, and the figures are those so far.
        self.finished = finished

    @classmethod
    def of_played(cls, played: _native.Played) -> Result:
        """The result of a call. It does not depend on its folder from then on."""
        files, folder = dict(played["tables"]), played["folder"]
        if folder is not None and played["is_finished"]:
            files |= {file.name: file.read_bytes() for file in _csv_files(folder)}
        rest = (played["settings"], played["caveats"], folder, played["is_finished"])
        return cls(files, *rest)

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
        table = self.__dict__[name] = _read_csv(files[name])
        return table

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._files})

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draws the main table with matplotlib, and returns the axes."""
        from ._plots import plot

        return plot(self, ax)

    def how_to_resume(self) -> str:
        """What became of the games of an unfinished result."""
        if self.folder is None:
            return "the figures are those so far; with out=, a call can be resumed"
        return f"the games so far are saved in {self.folder}; the same call goes on"

    def _headlines(self) -> list[tuple[str, DataFrame]]:
        names = [name for name in _HEADLINES if name in self._files]
        return [(name, getattr(self, name)) for name in names]

    def _notes(self) -> list[str]:
        unfinished = (
            [] if self.finished else ["Unfinished: these are not final figures."]
        )
        return [
            *unfinished,
            *self.caveats,
            f"Tables: {', '.join(self.tables) or 'none'}",
        ]

    def __repr__(self) -> str:
        tables = [
            f"{name}\n{_abridged(table).to_string(**_SHOWN)}"
            for name, table in self._headlines()
        ]
        return "\n\n".join([*tables, "\n".join(self._notes())])

    def _repr_html_(self) -> str:
        tables = [
            f"<h4>{name}</h4>{_abridged(it).to_html(border=0, **_SHOWN)}"
            for name, it in self._headlines()
        ]
        notes = [f"<p>{html.escape(note)}</p>" for note in self._notes()]
        return f"<div>{''.join(tables + notes)}</div>"


def load(folder: str | os.PathLike[str]) -> Result:
    """Opens the folder of a finished experiment. It plays nothing and starts no bot.

    Raises ValueError if the folder is not a result, or is damaged, unfinished or a shard.
    """
    folder = Path(folder)
    caveats = _native.check_folder(folder)
    settings = (folder / "run.toml").read_text(encoding="utf-8-sig")
    # Files of rows can be large, so they are read when they are first asked for.
    files = {
        file.name: file.absolute() if file.stem in _ASKED_BY else file.read_bytes()
        for file in _csv_files(folder)
    }
    return Result(files, settings, caveats, folder, finished=True)


def _csv_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob("*.csv") if file.is_file())


def _read_csv(file: bytes | Path) -> DataFrame:
    # It takes longer to import than the `gunnery` command takes to start.
    import pandas as pd

    return pd.read_csv(
        io.BytesIO(file) if isinstance(file, bytes) else file,
        dtype=dict.fromkeys(_NAMES, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
    )


def _abridged(table: DataFrame) -> DataFrame:
    """Without the columns that would not fit on a screen."""
    detail = ["seed", "std_err", "adjusted_std_err", "p25", "p75", "p90", "p99"]
    adjusted = table.filter(["adjusted_ci95_low"])
    if not adjusted.empty and adjusted.notna().all(axis=None):
        detail += ["ci95_low", "ci95_high", "p_value", "verdict", "mean_turns"]
    return table.drop(columns=detail, errors="ignore")
