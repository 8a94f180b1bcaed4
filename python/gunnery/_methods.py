"""Gives functions, classes and instances the one shape that the compiled half calls."""

import copy
import functools
import inspect
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np

from . import _generators, _repeats
from ._choices import plain_choice
from ._native import Stream

Method: TypeAlias = Callable[..., Any] | None
_Strategy = TypeVar("_Strategy", bound=Callable[..., Any])

_MARK = "_gunnery_batched"
# The attribute that names a tuned player.
OWN_NAME = "_gunnery_name"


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


def unwrapped(player: object) -> Any:
    """The class inside a `functools.partial` of one. Any other player is itself."""
    inner = player
    while isinstance(inner, functools.partial):
        inner = inner.func
    return inner if inspect.isclass(inner) else player


def is_class(player: object) -> bool:
    """Whether calling a player makes an instance."""
    return inspect.isclass(unwrapped(player))


def has_method(player: object, name: str) -> bool:
    """Whether a player, or each instance that it makes, has a method."""
    return hasattr(unwrapped(player), name)


def roles(player: object) -> list[str]:
    """Whether a player that was given with no role shoots, places or does both."""
    if own := [role for role in ("shoot", "place") if has_method(player, role)]:
        return own
    first = [it.name for it in parameters(player)[:1]] if callable(player) else []
    return ["place" if first == ["rules"] else "shoot"]


@dataclass
class Methods:
    """What a started player does. The names are those of Rust's Shooter and Placer."""

    shoot: Method = None
    volley: Method = None
    reseed: Method = None
    begin_game: Method = None
    scores: Method = None
    estimated: Method = None
    place: Method = None
    begin_match: Method = None
    end_game: Method = None
    # The compiled half calls this for what it cannot read of `shoot`'s answer.
    plain_choice: Method = plain_choice


class Starter:
    """Makes fresh players. Its role is `shoot` or `place`."""

    def __init__(self, player: Any, role: str, options: Mapping[str, Any]) -> None:
        self._player, self._role, self._options = player, role, options
        # A search for generators is not repeated once it has found none.
        self._may_hold_generators = True
        self._same_numbers, self._one_fleet = (
            _repeats.SameNumbers(),
            _repeats.OneFleet(),
        )
        # These have no state, and refuse to be copied.
        held = [] if is_class(player) else _generators.held_by(player)
        self._uncopied = [it for it in held if isinstance(it, random.SystemRandom)]

    def start(self, is_watched: bool = True) -> Methods:
        """A fresh player's methods. One that is watched is refused if it repeats itself."""
        player = self._fresh()
        own = self._own_generators(player)
        options = {} if is_class(self._player) else self._options
        methods = _methods(player, self._role, options)
        if player is not self._player:
            begin = self._begin_placer if self._role == "place" else self._begin_shooter
            begin(player, own, methods, is_watched)
        return methods

    def _begin_shooter(
        self, player: Any, own: list[Any], methods: Methods, is_watched: bool
    ) -> None:
        """Has a match's first game seed a copy's generators."""
        if self._same_numbers.is_settled or not is_watched:
            methods.reseed = functools.partial(_generators.reseed, own) if own else None
            return
        due: list[Callable[[], None]] = []

        def reseed(stream: Stream) -> None:
            _generators.reseed(own, stream)
            due.append(self._same_numbers.watch(player, own, stream))

        def watched(method: Callable[..., Any]) -> Callable[..., Any]:
            def choose(*arguments: Any) -> Any:
                choice = method(*arguments)
                if due:
                    due.pop()()
                return choice

            return choose

        methods.reseed = reseed
        methods.shoot = methods.shoot and watched(methods.shoot)
        methods.volley = methods.volley and watched(methods.volley)

    def _begin_placer(
        self, player: Any, own: list[Any], methods: Methods, is_watched: bool
    ) -> None:
        """Only a match's first fleet brings a stream, so `begin_match` waits for that too."""
        numbers, fleets = self._same_numbers, self._one_fleet
        is_watched = is_watched and not (numbers.is_settled and fleets.is_settled)
        if not own and not is_watched:
            return
        place: Any = methods.place
        begin_match, has_begun = methods.begin_match, False

        def begin_and_place(rules: object, game: int, stream: Stream) -> Any:
            nonlocal has_begun
            if has_begun:
                return place(rules, game, stream)
            has_begun, compare = True, None
            if is_watched and not numbers.is_settled:
                compare = numbers.watch(player, own, stream, game)
            _generators.reseed(own, stream)
            if begin_match:
                begin_match()
            fleet = place(rules, game, stream)
            if compare:
                compare()
            if is_watched and fleets.is_suspect(game, fleet):
                spare = functools.partial(self.start, is_watched=False)
                fleets.check(type(player).__name__, spare, rules, game)
            return fleet

        methods.place, methods.begin_match = begin_and_place, None

    def _fresh(self) -> Any:
        if is_class(self._player):
            return self._player(**self._options)
        if hasattr(self._player, self._role) and not is_batched(self._player):
            return copy.deepcopy(self._player, {id(it): it for it in self._uncopied})
        return self._player

    def _own_generators(self, player: Any) -> list[Any]:
        if player is self._player or not self._may_hold_generators:
            return []
        if found := _generators.held_by(player):
            # One that every instance shares goes on from match to match by itself.
            other = self._fresh() if is_class(self._player) else self._player
            shared = set(map(id, _generators.held_by(other)))
            found = [it for it in found if id(it) not in shared]
        self._may_hold_generators = bool(found)
        return found


def _methods(player: Any, role: str, options: Mapping[str, Any]) -> Methods:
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
