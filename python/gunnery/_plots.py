"""One picture for each kind of result."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING

try:
    from matplotlib import pyplot
except ImportError as error:
    raise ImportError("plots need matplotlib: pip install 'gunnery[plot]'") from error

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


def plot(
    tables: Collection[str],
    read: Callable[[str], DataFrame],
    varied: list[str],
    ax: Axes | None,
) -> Axes:
    """Draws the first of a result's tables that has a picture."""
    name = next((name for name in ("sweep", *_PICTURES) if name in tables), None)
    if name is None:
        raise ValueError("this result has no figures to draw")
    if ax is None:
        _, ax = pyplot.subplots(figsize=(7, 4), layout="constrained")
    if name == "sweep":
        _sweep(read(name), ax, varied)
    else:
        _PICTURES[name](read(name), ax)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _literal(names: Iterable[object]) -> list[str]:
    """Users' text, which matplotlib must not take for a formula or hide from a legend."""
    return [
        "\u200b" * str(it).startswith("_") + str(it).replace("$", r"\$") for it in names
    ]


def _intervals(
    table: DataFrame, ax: Axes, names: str, columns: str, title: str
) -> None:
    """A dot and a line for each row, from the columns of a figure and its interval."""
    middle, low, high = (table[column] for column in columns.split())
    rows = range(len(table))
    ax.hlines(rows, low, high)
    ax.plot(middle, rows, "o")
    ax.set_yticks(
        rows, _literal(table[names]), fontsize=min(10, 260 / max(len(rows), 1))
    )
    ax.set(ylim=(len(table) - 0.5, -0.5), xlabel=f"{title}, with its 95% interval")


def _histogram(table: DataFrame, ax: Axes) -> None:
    for name, rows in table.groupby("strategy", sort=False):
        sunk = rows.games.cumsum() / rows.games.sum()
        ax.step(rows.shots, sunk, where="post", label=_literal([name])[0])
    ax.set(xlabel="Shots", ylabel="Share of fleets sunk")
    ax.legend(frameon=False)


def _comparison(table: DataFrame, ax: Axes) -> None:
    columns = "mean_difference ci95_low ci95_high"
    if "adjusted_difference" in table and table.adjusted_difference.notna().all():
        columns = "adjusted_difference adjusted_ci95_low adjusted_ci95_high"
    baseline = "".join(_literal(table.baseline[:1]))
    _intervals(table, ax, "strategy", columns, f"Mean shots minus those of {baseline}")
    ax.axvline(0, color="grey", linewidth=1)


def _standings(table: DataFrame, ax: Axes) -> None:
    _intervals(table, ax, "player", "elo elo_low elo_high", "Elo")


def _exploits(table: DataFrame, ax: Axes) -> None:
    _intervals(table, ax, "fleet", "mean ci95_low ci95_high", "Mean shots")


def _sweep(table: DataFrame, ax: Axes, keys: list[str]) -> None:
    """The mean against the first key, with a line for each strategy and other value."""
    kind = "adjusted_" if "adjusted_mean" in table else ""
    kind = kind if table[f"{kind}mean"].notna().all() else ""
    # Varied options are also in a strategy's name, which must not split its line.
    names = table.strategy.map(lambda name: _without_options(name, keys))
    for key in keys[1:]:
        names = names + f", {key}=" + table[key].astype(str)
    for name, rows in table.groupby(names, sort=False):
        at = rows[keys[0]].tolist()
        at = _literal(at) if isinstance(at[0], str | bool) else at
        ax.plot(at, rows[f"{kind}mean"], "o-", label=_literal([name])[0])
        ax.fill_between(
            at, rows[f"{kind}ci95_low"], rows[f"{kind}ci95_high"], alpha=0.2
        )
    ax.set(xlabel=keys[0], ylabel="Mean shots, with the 95% interval")
    ax.legend(frameon=False)


def _without_options(strategy: str, keys: list[str]) -> str:
    name, _, options = strategy.partition(":")
    varied = {key.removeprefix("option.") for key in keys}
    kept = [
        it for it in options.split(",") if it and it.partition("=")[0] not in varied
    ]
    return f"{name}:{','.join(kept)}" if kept else name


def _spending(table: DataFrame, ax: Axes) -> None:
    strategies = list(table.groupby("strategy", sort=False))
    height = 0.8 / len(strategies)
    for index, (name, rows) in enumerate(strategies):
        places = [kind - 0.4 + (index + 0.5) * height for kind in range(len(rows))]
        ax.barh(places, rows.shots_per_game, height, label=_literal([name])[0])
    ax.set_yticks(range(table.kind.nunique()), list(table.kind.unique()))
    ax.set(xlabel="Shots a game")
    ax.invert_yaxis()
    ax.legend(frameon=False)


_PICTURES: dict[str, Callable[[DataFrame, Axes], None]] = {
    "tuned": _comparison,
    "trained": _comparison,
    "exploits": _exploits,
    "spending": _spending,
    "standings": _standings,
    "comparison": _comparison,
    "histogram": _histogram,
}
