"""Names the players of one call, and declares their keyword parameters as options."""

import functools
import inspect
import numbers
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeAlias

from . import _digest, _methods
from ._methods import has_method, is_class, unwrapped
from ._native import Teacher, built_in_names
from ._prompted import Prompted
from ._values import is_list, literal, unquoted, word


class Shooter(Protocol):
    """An object that shoots. It may have the other methods of Rust's `Shooter`."""

    @property
    def shoot(self) -> Callable[..., Any]: ...


class Placer(Protocol):
    """An object that hides fleets. It may have the other methods of Rust's `Placer`."""

    @property
    def place(self) -> Callable[..., Any]: ...


Strategy: TypeAlias = str | Teacher | Callable[..., Any] | Shooter
Placement: TypeAlias = str | os.PathLike[str] | Callable[..., Any] | Placer
Player: TypeAlias = Strategy | tuple[Strategy, Placement]
Players: TypeAlias = Player | Iterable[Player] | Mapping[str, Player]

MAX_BATCH_SIZE = 1 << 20
_NAME = re.compile(r"\w[\w.-]{0,63}")


@dataclass
class Entry:
    """A strategy or a placement in Python, as the compiled half registers it."""

    name: str
    player: Any
    role: str
    about: str = field(init=False)
    declared: list[tuple[str, Any]] = field(init=False)
    is_batched: bool = field(init=False)
    remembers: bool = field(init=False)
    digest: int = 0
    _starters: dict[object, _methods.Starter] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.about = (inspect.getdoc(unwrapped(self.player)) or "").partition("\n")[0]
        self.declared = list(_options(self.player, self.role).items())
        self.is_batched = _methods.is_batched(self.player)
        has_state = is_class(self.player) or hasattr(self.player, self.role)
        self.remembers = has_state and not self.is_batched
        if self.is_batched and self.role == "place":
            raise ValueError(f"{self.name} is @batched: a placement hides one fleet")
        for method in ("begin_game", "end_game", "volley"):
            if self.is_batched and has_method(self.player, method):
                cause = f"{self.name} is @batched, so its {method} would not be called"
                raise ValueError(f"{cause}: take one position, or drop that method")

    @property
    def prompting(self) -> Prompted | None:
        """The player, if the compiled half is to ask it in words."""
        return self.player if isinstance(self.player, Prompted) else None

    def start(self, given: list[tuple[str, str]]) -> _methods.Methods:
        """A fresh player, with these options as they were typed."""
        if (starter := self._starters.get(tuple(given))) is None:
            starter = _methods.Starter(self.player, self.role, self.read(given))
            self._starters[tuple(given)] = starter
        return starter.start()

    def read(self, given: list[tuple[str, str]]) -> dict[str, Any]:
        """The keyword arguments for some options as they were typed."""
        declared = {name.lower(): (name, it) for name, it in self.declared}
        return {declared[key][0]: _read(text, declared[key][1]) for key, text in given}

    def make_real(self, option: str) -> None:
        """Lets an option whose default is a whole number take any number."""
        self.declared = [
            (name, float(it) if name == option and type(it) is int else it)
            for name, it in self.declared
        ]


def _options(player: Any, role: str) -> dict[str, Any]:
    """The keyword parameters whose values can be typed, and their defaults."""
    function = player if is_class(player) else getattr(player, role, player)
    options: dict[str, Any] = {}
    for it in _methods.parameters(function):
        if (
            it.kind == it.POSITIONAL_ONLY
            or it.name == "stream"
            or not it.name.isascii()
        ):
            continue
        if it.default is None or isinstance(it.default, bool | str):
            options[it.name] = it.default
        elif isinstance(it.default, numbers.Real):
            is_whole = isinstance(it.default, numbers.Integral)
            is_whole = is_whole and it.annotation not in (float, "float")
            options[it.name] = int(str(it.default)) if is_whole else float(it.default)
    return options


def _read(text: str, default: Any) -> Any:
    if isinstance(default, bool):
        return text.lower() == "true"
    if isinstance(default, str):
        return type(default)(unquoted(text))
    return literal(text) if default is None else type(default)(text)


@dataclass
class Roster:
    """All that one call adds to the built-in players."""

    batch_size: int | None = None
    strategies: list[Entry] = field(default_factory=list)
    placements: list[Entry] = field(default_factory=list)
    aliases: list[tuple[str, str]] = field(default_factory=list)
    # What starts a `gunnery` command that knows all the players, if a shell has one.
    program: str | None = None
    # The role and name of each player that was given as text.
    _typed: set[tuple[str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        size = self.batch_size
        if size is not None and size not in range(1, MAX_BATCH_SIZE + 1):
            advice = f"give a whole number from 1 to {MAX_BATCH_SIZE}"
            raise ValueError(f"batch_size is {size!r}: {advice}")
        self.batch_size = size and int(size)

    def add_players(self, players: Players, in_duels: bool) -> list[str]:
        """The word for each player: one, a list, or a dict by name."""
        named: Iterable[tuple[Any, Any]]
        if isinstance(players, Mapping):
            named = players.items()
        else:
            is_one = not is_list(players) or _can(players, "shoot")
            named = [(None, it) for it in ([players] if is_one else players)]  # type: ignore[union-attr]
        if not named:
            raise ValueError("the list of players is empty: give at least one")
        return [self._add_player(name, it, in_duels) for name, it in named]

    def _add_player(self, name: str | None, player: Any, in_duels: bool) -> str:
        if isinstance(player, str) and "@" in player:
            player = tuple(player.split("@", 1))
        if isinstance(player, tuple) and len(player) == 2:
            return (
                f"{self.add(player[0], 'shoot', name)}@{self.add(player[1], 'place')}"
            )
        text = self.add(player, "shoot", name)
        if in_duels and has_method(player, "place"):
            return f"{text}@{self.add(player, 'place', name)}"
        return text

    def add(self, player: Any, role: str, name: str | None = None) -> str:
        """The word for a strategy, whose role is `shoot`, or a placement."""
        if role == "place" and isinstance(player, os.PathLike):
            player = f"file:path={os.fsdecode(player)}"
        if role == "shoot" and isinstance(player, Teacher):
            player = player.name
        if isinstance(player, str):
            self._typed.add((role, player.partition(":")[0].strip().lower()))
            text = player
            if name is not None and name != player:
                text = self._claim(name, player, role)
                self.aliases.append((text, player))
        elif _can(player, role):
            player, options = _unbound(player, role) if name is None else (player, "")
            name = self._claim(_name_of(player) if name is None else name, player, role)
            if all(it.name != name for it in self._entries(role)):
                self._entries(role).append(Entry(name, player, role))
            text = name + options
        else:
            noun = "strategy" if role == "shoot" else "placement"
            advice = f"give a name, a function, or a class with a {role} method"
            raise ValueError(f"{player!r:.60} is not a {noun}: {advice}")
        self._refuse_shadows()
        return text

    def takes_text(self, option: str) -> bool:
        """Whether the strategies in Python have an option, and it can be any text."""
        defaults = [
            default
            for entry in self.strategies
            for name, default in entry.declared
            if name.lower() == option.lower()
        ]
        return bool(defaults) and all(isinstance(it, str | None) for it in defaults)

    def keep_default_placement(self) -> None:
        """Refuses a placement that players without one of their own would be given."""
        self.add("uniform", "place")

    @property
    def has_own_players(self) -> bool:
        """Whether it names any player that the `gunnery` command does not know."""
        return bool(self.strategies or self.placements or self.aliases)

    @contextmanager
    def playing(self, is_stored: bool) -> Iterator[None]:
        """Gives each player its digest, for one call."""
        with ExitStack() as stack:
            for it in self.strategies + self.placements:
                it.digest = stack.enter_context(_digest.playing(it.player, is_stored))
            yield

    def _entries(self, role: str) -> list[Entry]:
        return self.strategies if role == "shoot" else self.placements

    def _claim(self, name: object, player: Any, role: str) -> str:
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            advice = "use up to 64 letters, digits, '_', '-' and '.'"
            raise ValueError(f"{name!r} cannot name a player: {advice}")
        taken = [(it.name, it.player) for it in self._entries(role)]
        for other, owner in taken + (self.aliases if role == "shoot" else []):
            if other.lower() == name.lower() and (other, owner) != (name, player):
                advice = "give them as a dict, with a name for each"
                raise ValueError(f"two different players are named {name!r}: {advice}")
        return name

    def _refuse_shadows(self) -> None:
        """A name must not mean a built-in player and one's own in the same call."""
        own = {(it.role, it.name.lower()) for it in self.strategies + self.placements}
        own |= {("shoot", name.lower()) for name, _ in self.aliases}
        # Every experiment adds `file` last, over any placement of that name.
        for role, name in own & {*self._typed, ("place", "file")}:
            if name in built_in_names()[role == "place"]:
                advice = "rename yours"
                advice += ", or give the players as a dict" if role == "shoot" else ""
                raise ValueError(f"{name!r} is also the name of a built-in: {advice}")


def _can(player: object, role: str) -> bool:
    if is_class(player):
        return has_method(player, role) or "__call__" in dir(unwrapped(player))
    return hasattr(player, role) or callable(player)


def _unbound(player: Any, role: str) -> tuple[Any, str]:
    """`partial(mine, weight=3)` is `mine` with the options `:weight=3`."""
    if not isinstance(player, functools.partial) or player.args or not player.keywords:
        return player, ""
    declared = _options(player.func, role)

    def survives_typing(key: str, value: object) -> bool:
        with suppress(TypeError, ValueError, KeyError):
            is_plain = re.fullmatch(r"[\w.+-]+", word(value))
            return bool(is_plain and _read(word(value), declared[key]) == value)
        return False

    is_alike = _methods.is_batched(player) == _methods.is_batched(player.func)
    if not is_alike or not all(survives_typing(*it) for it in player.keywords.items()):
        return player, ""
    options = (f"{key}={word(value)}" for key, value in player.keywords.items())
    return player.func, ":" + ",".join(options)


def _name_of(player: Any) -> str:
    if isinstance(name := getattr(player, _methods.OWN_NAME, None), str):
        return name
    if isinstance(player, functools.partial):
        return _name_of(player.func)
    if isinstance(player, Prompted):
        return _name_of(player.ask)
    return str(getattr(player, "__name__", type(player).__name__)).strip("<>")
