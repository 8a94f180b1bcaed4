"""Battleship strategy research: seeded experiments, and your own strategies in numpy.

>>> import gunnery
>>> def mine(view):
...     return view.cover(3) + 50 * view.cover(3, hits=1)
>>> gunnery.compare(["random", mine], games=200).comparison.verdict[0]
'better'
"""

import importlib.util

from ._command_line import main, serve
from ._drawings import Page, Plot
from ._exact import count, heatmap
from ._experiments import analyse, compare, exploit, run, sweep, tournament, train, tune
from ._hiding import Equilibrium, equilibrium, hide
from ._load import load
from ._methods import batched
from ._native import (
    Debrief,
    ExperimentError,
    Game,
    InexactWarning,
    Rules,
    Score,
    Shot,
    StrategyError,
    Stream,
    Teacher,
    View,
    Views,
    __version__,
)
from ._paper import PaperTable
from ._position import position
from ._prompted import prompted
from ._result import Result
from ._review import Review, review
from ._teachers import dataset, strategy

__all__ = [
    "Debrief",
    "Equilibrium",
    "ExperimentError",
    "Game",
    "InexactWarning",
    "Page",
    "PaperTable",
    "Plot",
    "Result",
    "Review",
    "Rules",
    "Score",
    "Shot",
    "StrategyError",
    "Stream",
    "Teacher",
    "View",
    "Views",
    "__version__",
    "analyse",
    "batched",
    "compare",
    "count",
    "dataset",
    "equilibrium",
    "exploit",
    "heatmap",
    "hide",
    "load",
    "main",
    "position",
    "prompted",
    "review",
    "run",
    "serve",
    "strategy",
    "sweep",
    "tournament",
    "train",
    "tune",
]

from . import envs

if importlib.util.find_spec("gymnasium"):
    envs.register()
