"""Finds the values outside a function that its code refers to."""

import dis
import functools
import itertools
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ._libraries import library_of

_LOOKUPS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS"}
_ATTRIBUTES = {"LOAD_ATTR", "LOAD_METHOD"}
# Code that names one of these can reach any global.
_DYNAMIC = {"globals", "eval", "exec"}


class _Import(NamedTuple):
    level: int
    names: tuple[str, ...] | None
    module: str


def referred_to(function: FunctionType) -> Iterator[Any]:
    """Its globals and the modules that it imports, in the order of its code."""
    scope = function.__globals__
    for reference in _references(function.__code__):
        if isinstance(reference, _Import):
            yield from _imported(reference, scope)
        elif _is_module_table(scope.get(reference[0]), reference[1:]):
            yield without_dunders(scope)
        elif reference[0] in scope:
            yield _follow(scope[reference[0]], reference[1:])
        elif reference[0] in _DYNAMIC:
            yield without_dunders(scope)


def _is_module_table(value: object, attributes: tuple[str, ...]) -> bool:
    """`sys.modules[__name__]` reaches any global too."""
    return value is sys.modules or (value is sys and attributes[:1] == ("modules",))


def without_dunders(scope: dict[str, Any]) -> dict[str, Any]:
    """A module's values, without those that say where it was loaded from."""
    return {name: it for name, it in scope.items() if not name.startswith("__")}


def _follow(value: Any, attributes: tuple[str, ...]) -> Any:
    """`helpers.cover` refers to one function, and not to the rest of that module."""
    for name in attributes:
        is_own = isinstance(value, ModuleType) and not library_of(value.__name__)
        if not is_own or name not in vars(value):
            break
        value = vars(value)[name]
    return value


def _imported(statement: _Import, scope: dict[str, Any]) -> list[Any]:
    level, names, name = statement
    if not level and (library := library_of(name)):
        return [library]
    try:
        module = __import__(name, scope, None, names or (), level)
    except ImportError:
        return []
    return [_follow(module, (it,)) for it in names] if names else [module]


def _through_module(steps: list[dis.Instruction]) -> str | None:
    """The one global in `sys.modules[__name__].x` or `getattr(sys.modules[__name__], "x")`."""
    names = [it.argval for it in steps[:3]]
    if len(steps) < 6 or names != ["sys", "modules", "__name__"]:
        return None
    taken, after = steps[4:]
    is_argument = taken.opname == "LOAD_CONST" and after.opname in ("CALL", "PRECALL")
    return str(taken.argval) if is_argument or taken.opname in _ATTRIBUTES else None


@functools.lru_cache(maxsize=4096)
def _references(code: CodeType) -> tuple[tuple[str, ...] | _Import, ...]:
    """Each import, and each global's name with those of the attributes taken from it."""
    steps = [it for it in dis.get_instructions(code) if it.opname != "EXTENDED_ARG"]
    found: list[tuple[str, ...] | _Import] = []
    for at, step in enumerate(steps):
        if step.opname in _LOOKUPS and (name := _through_module(steps[at : at + 6])):
            found.append((name,))
        elif step.opname in _LOOKUPS:
            later = itertools.islice(steps, at + 1, None)
            taken = itertools.takewhile(lambda it: it.opname in _ATTRIBUTES, later)
            found.append((step.argval, *(it.argval for it in taken)))
        elif step.opname == "IMPORT_NAME":
            found.append(_Import(*(it.argval for it in steps[at - 2 : at + 1])))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            found += _references(inner)
    return tuple(dict.fromkeys(found))
