"""A digest of a player's code and values, by which a result folder knows an edit.

It holds no address, path, line number or hash order, so a new process finds the same one.
"""

import copyreg
import functools
import gc
import hashlib
import importlib.machinery
import io
import logging
import os
import secrets
import sys
import threading
import types
import weakref
from collections import ChainMap
from collections.abc import Iterable, Iterator, MappingView
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

import numpy as np

from ._inputs import Inputs, contents
from ._libraries import library_of, library_of_function
from ._references import referred_to, without_dunders

# Where no folder will store a digest, a large player is not worth the wait for one.
_QUICK_BYTES = 200_000
# `Py_TPFLAGS_IMMUTABLETYPE`, which no class written in Python has.
_COMPILED = 1 << 8
_PLAIN = (types.NoneType, bool, float, complex, str, range, types.EllipsisType)
# These have no part in a player's choices.
_INERT = (
    *(logging.Logger, logging.Handler),
    *(type(threading.Lock()), type(threading.RLock())),
    *(types.MemberDescriptorType, types.GetSetDescriptorType),
)
# What Python notes in a class, some of it only once the class is used.
_BOOKKEEPING = {
    *("__module__", "__firstlineno__", "__slotnames__", "_abc_impl"),
    *("__annotations__", "__annotations_cache__", "__annotate_func__"),
    *("__dataclass_fields__", "__orig_bases__", "__parameters__"),
}

# For each digest seen in this process, the one that the player had before it ever played.
_unplayed: dict[int, int] = {}


@contextmanager
def playing(player: object, is_stored: bool = True) -> Iterator[int]:
    """A player's digest for one call. What it does to itself meanwhile, such as filling
    a cache or counting its calls, does not change its digest in the next."""
    most_bytes = float("inf") if is_stored else _QUICK_BYTES
    found = digest(player, most_bytes)
    if found is None:
        # In doubt a player differs, even from itself.
        yield secrets.randbits(64)
        return
    first = _unplayed.setdefault(found, found)
    try:
        yield first
    finally:
        if (after := digest(player, most_bytes)) is not None:
            _unplayed.setdefault(after, first)


def digest(player: object, most_bytes: float = float("inf")) -> int | None:
    """That of a player as it is now, unless it holds something that cannot be read."""
    walk = _Walk(ChainMap(), most_bytes, Inputs())
    # Reading a stranger's object runs its code, which can raise anything.
    with suppress(Exception):
        walk.add(player)
        walk.add_inputs()
        return int.from_bytes(walk.hasher.digest())
    return None


class _Walk:
    def __init__(
        self, seen: ChainMap[int, tuple[int, Any]], bytes_left: float, inputs: Inputs
    ) -> None:
        self.hasher = hashlib.blake2b(digest_size=8)
        # Each object is kept, so that no other takes its id.
        self._seen, self._count = seen, len(seen)
        self._bytes_left, self._inputs = bytes_left, inputs

    def add_inputs(self) -> None:
        """What the values so far name outside the program."""
        for value in list(self._inputs.arguments_and_variables()):
            self.add(value)
        for file in self._inputs.files():
            self._spend(os.path.getsize(file))
            self._write(contents(file))

    def add(self, value: Any) -> None:
        kind = type(value)
        if isinstance(value, str | PurePath):
            self._inputs.texts.add(str(value))
        if kind in _PLAIN:
            self._write(ascii(value).encode())
        elif kind is int:
            self._write(hex(value).encode())
        elif kind is bytes:
            self._write(b"bytes", value)
        elif kind is tuple:
            # Whether equal tuples are one object depends on how they were compiled.
            self._add_all(value)
        elif kind in (set, frozenset):
            self._write(b"set", *sorted(map(self._apart, value)))
        elif isinstance(value, set | frozenset):
            self._add_all([kind, frozenset(value), getattr(value, "__dict__", None)])
        elif kind is types.CodeType:
            self._add_all(_parts_of_code(value))
        elif id(value) in self._seen:
            self._write(b"seen %d" % self._seen[id(value)][0])
        else:
            self._count += 1
            self._seen[id(value)] = (self._count, value)
            self._write(ascii(kind.__name__).encode())
            if kind is types.FunctionType and not library_of_function(value):
                self._inputs.add_function(value.__code__, _values_named(value))
            self._add_all(_parts(value))

    def _add_all(self, parts: Iterable[Any]) -> None:
        self._write(b"(")
        for part in parts:
            self.add(part)
        self._write(b")")

    def _apart(self, value: Any) -> bytes:
        """A digest that does not depend on which of a set's members came before."""
        walk = _Walk(self._seen.new_child(), self._bytes_left, self._inputs)
        walk.add(value)
        self._bytes_left = walk._bytes_left
        return walk.hasher.digest()

    def _write(self, *pieces: bytes) -> None:
        for piece in pieces:
            self._spend(len(piece) + 8)
            self.hasher.update(len(piece).to_bytes(8))
            self.hasher.update(piece)

    def _spend(self, size: int) -> None:
        self._bytes_left -= size
        if self._bytes_left < 0:
            raise OverflowError


def _values_named(function: types.FunctionType) -> list[Any]:
    captured = (it for cell in function.__closure__ or () for it in _parts(cell))
    return [*captured, *(function.__defaults__ or ()), *referred_to(function)]


def _parts(value: Any) -> Iterable[Any]:
    """The values that make up an object."""
    kind = type(value)
    if kind is list or isinstance(value, MappingView):
        return (it for it in value)
    if kind in (dict, types.MappingProxyType):
        return (it for it in value.items())
    if kind in (np.ndarray, np.memmap):
        items = value.tolist() if value.dtype.hasobject else value.tobytes()
        return str(value.dtype), value.shape, items
    if kind is np.lib.npyio.NpzFile:
        # Its archive also holds the time at which it was saved.
        return (it for it in value.items())
    if kind is np.ufunc and value.__name__.endswith("(vectorized)"):
        # Only the collector is told which function `np.frompyfunc` was given.
        return value.nin, value.nout, *filter(callable, gc.get_referents(value))
    if isinstance(value, threading.local):
        return kind, vars(value)
    if isinstance(value, _INERT):
        return ()
    if isinstance(value, io.IOBase) and not isinstance(value, io.BytesIO | io.StringIO):
        return ()
    if isinstance(value, types.ModuleType):
        return _parts_of_module(value)
    if isinstance(value, type):
        return _parts_of_class(value)
    if isinstance(value, types.FunctionType):
        return _parts_of_function(value)
    if isinstance(value, types.MethodType):
        return value.__func__, value.__self__
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, types.CellType):
        with suppress(ValueError):
            return [value.cell_contents]
        return ()
    if isinstance(value, weakref.ref):
        return [value()]
    if hasattr(kind, "detach") and hasattr(kind, "numpy"):
        return _parts_of_tensor(value)
    return _parts_of_instance(value)


def _parts_of_code(code: types.CodeType) -> Iterable[Any]:
    return (
        *(code.co_code, code.co_exceptiontable, code.co_consts),
        *(code.co_names, code.co_varnames, code.co_freevars),
        *(code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount),
    )


def _parts_of_function(function: types.FunctionType) -> Iterable[Any]:
    code, closure = function.__code__, function.__closure__
    if library := library_of_function(function):
        return library, code.co_qualname, closure, vars(function).get("__wrapped__")
    defaults = (function.__defaults__, function.__kwdefaults__)
    return code, defaults, closure, vars(function), *referred_to(function)


def _parts_of_class(kind: type) -> Iterable[Any]:
    module = sys.modules.get(kind.__module__)
    # A class that was made by a call, or by `exec`, may name a module that lacks it.
    is_listed = (
        module
        and library_of(module.__name__)
        and vars(module).get(kind.__name__) is kind
    )
    if is_listed or kind.__flags__ & _COMPILED:
        return module, kind.__qualname__
    members = [it for it in vars(kind).items() if it[0] not in _BOOKKEEPING]
    return kind.__name__, kind.__bases__, *members


def _parts_of_module(module: types.ModuleType) -> Iterable[Any]:
    if library := library_of(module.__name__):
        return library, module.__name__
    if isinstance(module.__loader__, importlib.machinery.ExtensionFileLoader):
        return [Path(module.__loader__.path).read_bytes()]
    return iter(without_dunders(vars(module)).items())


def _parts_of_tensor(tensor: Any) -> Iterable[Any]:
    """PyTorch's pickles hold addresses."""
    tensor = tensor.detach().cpu()
    try:
        return [tensor.numpy()]
    except TypeError:
        return str(tensor.dtype), tensor.tolist()


def _parts_of_instance(value: Any) -> Iterable[Any]:
    """Those that a pickle would hold."""
    kind, wrapped = type(value), getattr(value, "__dict__", {}).get("__wrapped__")
    is_wrapper = wrapped is not None and not isinstance(value, functools.partial)
    if is_wrapper and library_of(kind.__module__):
        # Such as a cache or a compiler round a function.
        return kind, wrapped
    reduce = copyreg.dispatch_table.get(kind)
    reduced = reduce(value) if reduce else value.__reduce_ex__(4)
    if isinstance(reduced, str):
        # A compiled function, which a pickle only names.
        module = getattr(value, "__module__", None) or kind.__module__
        return kind, reduced, importlib.import_module(module)
    return kind, *(list(it) if isinstance(it, Iterator) else it for it in reduced)
