"""Gives functions, classes and instances the one shape that the compiled half calls."""

import copy
import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np

Method: TypeAlias = Callable[..., Any] | None
_Strategy = TypeVar("_Strategy", bound=Callable[..., Any])

_MARK = "_gunnery_batched"


def batched(strategy: _Strategy) -> _Strategy:
    """Marks a function, a class or its `shoot` as taking many positions at once.

    It is given a `Views`, and returns scores of shape (games, rows, columns), or a flat
    cell index for each game. A game's choice must not depend on the others in its batch.
    """
    if not callable(strategy):
        raise TypeError(f"@batched goes on a function or a class, not {strategy!r:.60}")
    if inspect.ismethod(strategy) or inspect.isbuiltin(strategy):
        # These take no attribute.
        wrapper: Any = functools.update_wrapper(functools.partial(strategy), strategy)
        strategy = wrapper
    setattr(strategy, _MARK, True)
    return strategy


def is_batched(player: object) -> bool:
    """Whether `batched` has marked a player, or the part of it that shoots."""
    inner = player.func if isinstance(player, functools.partial) else None
    methods = (getattr(player, name, None) for name in ("shoot", "__call__"))
    is_marked = any(getattr(it, _MARK, False) is True for it in (player, *methods))
    return is_marked or (inner is not None and is_batched(inner))


@dataclass
class Methods:
    """What a started player does. The names are those of Rust's Shooter and Placer."""

    shoot: Method = None
    volley: Method = None
    begin_game: Method = None
    scores: Method = None
    estimated: Method = None
    place: Method = None
    begin_match: Method = None
    end_game: Method = None


def start(player: Any, role: str, options: Mapping[str, Any]) -> Methods:
    """A fresh player's methods. Its role is `shoot` or `place`."""
    if inspect.isclass(player):
        player, options = player(**options), {}
    elif hasattr(player, role) and not is_batched(player):
        player = copy.deepcopy(player)
    main = getattr(player, role, player)
    main = functools.partial(main, **options) if options else main
    methods = Methods(end_game=getattr(player, "end_game", None))
    if role == "place":
        methods.place = _placing(main)
        methods.begin_match = getattr(player, "begin_match", None)
        return methods
    methods.shoot = main if is_batched(player) else _with_stream(main, 1)
    if hasattr(player, "shoot"):
        methods.volley = _with_stream(_method(player, "volley"), 2)
        methods.begin_game = _method(player, "begin_game")
        methods.scores = _flattened(_method(player, "scores"))
        methods.estimated = _method(player, "estimated")
    return methods


def _method(player: object, name: str) -> Method:
    method = getattr(player, name, None)
    return method if callable(method) else None


def parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    """A function's parameters, or none if it does not tell, as compiled ones may not."""
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def _required(function: Callable[..., Any]) -> list[str]:
    return [
        it.name
        for it in parameters(function)
        if it.kind <= it.POSITIONAL_OR_KEYWORD
        and (it.default is it.empty or it.name == "stream")
    ]


def _with_stream(method: Method, arguments: int) -> Method:
    """Passes the game's stream after the other arguments, to a method that takes it."""
    if method is None or len(_required(method)) <= arguments:
        return method
    return lambda view, *others: method(view, *others, view.stream)


def _placing(place: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a placer leave out the game's number, the stream, or both."""
    match _required(place):
        case [_]:
            return lambda rules, game, stream: place(rules)
        case [_, "game"]:
            return lambda rules, game, stream: place(rules, game)
        case [_, _]:
            return lambda rules, game, stream: place(rules, stream)
    return place


def _flattened(scores: Method) -> Method:
    if scores is None:
        return None
    return lambda view: np.ravel(scores(view)).tolist()
