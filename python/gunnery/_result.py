"""What an experiment found: its tables as DataFrames, and its report for a notebook."""

from __future__ import annotations

import functools
import tomllib
from typing import TYPE_CHECKING, Any, overload

from . import _best, _native, _tables
from ._drawings import Figure, Page, Plot, as_text
from ._paper import PaperTable
from ._players import Roster, Strategy
from ._signals import Relay
from ._values import Time

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

# The tables that stand for a result, in the order in which they are shown.
_HEADLINES = (
    *("tuned", "trained", "exploits", "sweep", "spending", "handover"),
    *("comparison", "summary", "standings", "pairings"),
)
_SHOWN: dict[str, Any] = {
    "index": False,
    "max_rows": 40,
    "float_format": "{:.5g}".format,
}
_ASKED_BY = {"games": "per_game=True", "shots": "per_shot=True"}
# The plots that a notebook shows under the tables of each command.
_SHOWN_PLOTS = {
    "analyse": ("fired", "fired-by-other", "blunder"),
    "tune": ("effect",),
    "train": ("training",),
}
_MOST_SHOWN_BLUNDERS = 2
_REPORT_HEIGHT, _SOLO_HEIGHT, _DUEL_HEIGHT = 800, 600, 760


class Result:
    """What an experiment found.

    Each CSV file of its folder is an attribute: `summary`, `histogram`, `comparison`,
    `standings`, `pairings`, `games`, `shots` and so on. `tables` names those that it has.
    """

    def __init__(
        self, findings: _native.Findings, roster: Roster, trusts_bots: bool
    ) -> None:
        self._roster, self._trusts_bots = roster, trusts_bots
        self._snapshot, self._best = findings["snapshot"], findings["best"]
        files: list[tuple[str, list[_tables.Column] | bytes]]
        files = [*findings["tables"], *findings["rows"]]
        self._files = {name.removesuffix(".csv"): file for name, file in files}
        self._toml = findings["settings"]
        #: A sentence for each limit of the figures.
        self.caveats = findings["caveats"]
        #: What a search or an analysis found, and what would settle an undecided comparison.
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

    @functools.cached_property
    def best(self) -> Strategy:
        """From `tune` or `train`: the strategy at its best, ready to play.

        That is text for a built-in strategy or a bot. One in Python gets those options
        as its defaults, if the result has it: see `load`.
        """
        if self._best is None:
            raise AttributeError("best")
        return _best.with_options(*self._best, self._roster)

    def __getattr__(self, name: str) -> DataFrame:
        if name == "best":
            raise AttributeError(
                "only a result of tune or train has a best, once it has played"
            )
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

    @property
    def plots(self) -> tuple[str, ...]:
        """The kinds of plot that its report has. An unfinished result has none."""
        figures = self._figures if self._is_whole() else []
        return tuple(dict.fromkeys(it.kind for it in figures))

    @overload
    def plot(self, kind: str) -> Plot: ...
    @overload
    def plot(self, kind: Axes | None = None, ax: Axes | None = None) -> Axes: ...

    def plot(
        self, kind: str | Axes | None = None, ax: Axes | None = None
    ) -> Plot | Axes:
        """One of the report's `plots`, to show in a notebook or save as SVG.

        With no kind, it draws the main table with matplotlib, and returns the axes.
        """
        if not isinstance(kind, str):
            from ._plots import plot

            table = functools.partial(getattr, self)
            return plot(self.tables, table, self._varied(), ax or kind)
        if ax is not None:
            raise ValueError("the report's plots are SVG: give a kind or ax=, not both")
        if figures := [it for it in self._figures if it.kind == kind]:
            return Plot(figures)
        advice = f"it has {', '.join(self.plots)}"
        raise ValueError(f"this result has no plot {kind!r}: {advice}")

    def report(self) -> Page:
        """The page that `gunnery report` writes, to show in a notebook or save."""
        with self._roster.playing(is_stored=self.folder is not None):
            page = _native.draw_report(self._played(), self._roster, Relay)
        return Page("Gunnery report", page, _REPORT_HEIGHT)

    def replay(
        self,
        game: int = 0,
        *players: str,
        allow_bots: bool | None = None,
        move_timeout: Time | None = None,
        greeting_timeout: Time | None = None,
    ) -> Page:
        """A game to step through in a notebook, by its number from 0.

        A menu has that game of each strategy or pairing, or of those with the named
        `players` in them. A game that was not stored is played again, for which the bots
        of a loaded folder need `allow_bots=True`.
        """
        if not all(isinstance(name, str) for name in players):
            raise TypeError("name the players as text, as the result's tables do")
        keywords = {
            "game": game,
            "allow_bots": self._trusts_bots if allow_bots is None else allow_bots,
            "move_timeout": move_timeout,
            "greeting_timeout": greeting_timeout,
        }
        with self._roster.playing(is_stored=self.folder is not None):
            try:
                page = _native.draw_replay(
                    self._played(), players, keywords, self._roster, Relay
                )
            except ValueError as error:
                if str(error).startswith(("unknown strategy", "unknown placement")):
                    advice = "give one in Python to gunnery.load as players="
                    raise ValueError(f"{error}; {advice}") from None
                raise
        height = _DUEL_HEIGHT if "standings" in self._files else _SOLO_HEIGHT
        return Page(f"Game {game}", page, height)

    def paper_table(self) -> PaperTable:
        """The main figures in one narrow table, with `to_latex` and `to_markdown`."""
        return PaperTable(*_native.paper_table(self._played()))

    @functools.cached_property
    def _figures(self) -> list[Figure]:
        return [Figure(*it) for it in _native.draw_plots(self._played())]

    def _played(self) -> str:
        if self._snapshot is None:
            raise ValueError("this result has nothing to show: no game was played")
        return self._snapshot

    def _is_whole(self) -> bool:
        return self.finished and self.settings.get("shard", "1/1") == "1/1"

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
        *notes, names = (f"<p>{as_text(note)}</p>" for note in self._remarks())
        return f"<div>{''.join([*notes, *tables, *self._shown_plots(), names])}</div>"

    def _shown_plots(self) -> list[str]:
        kinds = _SHOWN_PLOTS.get(self.settings.get("command", ""), ())
        if not kinds or not self._is_whole():
            return []
        figures = [it for it in self._figures if it.kind in kinds]
        spare = [it for it in figures if it.kind == "blunder"][_MOST_SHOWN_BLUNDERS:]
        return [Plot([it for it in figures if it not in spare])._repr_html_()]

    def __getstate__(self) -> dict[str, Any]:
        # A player in Python may be a lambda or a large model, and a pickle goes without.
        state = {key: it for key, it in vars(self).items() if key != "best"}
        return state | {"_roster": Roster(aliases=self._roster.aliases)}


def _abridged(table: DataFrame) -> DataFrame:
    """Without the columns that would not fit on a screen."""
    detail = ["seed", "std_err", "adjusted_std_err", "p25", "p75", "p90", "p99"]
    adjusted = table.filter(["adjusted_ci95_low"])
    if not adjusted.empty and adjusted.notna().all(axis=None):
        detail += ["ci95_low", "ci95_high", "p_value", "verdict", "mean_turns"]
    return table.drop(columns=detail, errors="ignore")
