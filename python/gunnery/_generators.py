"""Seeds the random generators that a player holds.

Each match starts with a new player, whose generators would otherwise give every match the
same numbers. So would each worker's copy of a function.
"""

import copy
import gc
import random
import sys
from collections import deque
from collections.abc import Iterable
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ._libraries import library_of_function
from ._native import Stream
from ._references import referred_to

# A longer collection is a table, which would take longer to search than a game to play.
_LONGEST = 1000
_SeededAsMade = np.random.BitGenerator | np.random.SeedSequence


def held_by(player: object) -> list[Any]:
    """The generators among an object's attributes, or a function's values, and theirs."""
    found, seen, waiting = [], set(), deque([player])
    while waiting:
        value = waiting.popleft()
        if id(value) in seen or isinstance(value, type | ModuleType):
            continue
        seen.add(id(value))
        if _is_generator(value):
            found.append(value)
        elif isinstance(value, FunctionType):
            waiting.extend([*(value.__closure__ or ()), value.__defaults__])
            if not library_of_function(value):
                waiting.extend(referred_to(value))
        elif isinstance(value, BuiltinFunctionType):
            waiting.append(value.__self__)
        elif not isinstance(value, list | tuple | dict | set) or len(value) <= _LONGEST:
            waiting.extend(gc.get_referents(value))
    return found


def global_ones() -> list[Any]:
    """Those behind functions such as `np.random.random`."""
    found = held_by([np.random.seed, random.seed])
    torch = sys.modules.get("torch")
    return [*found, torch.default_generator] if torch else found


def _is_generator(value: object) -> bool:
    of_numpy = np.random.Generator | np.random.RandomState | _SeededAsMade
    is_torchs = hasattr(type(value), "manual_seed")
    return is_torchs or isinstance(value, of_numpy | random.Random | Stream)


def reseed(generators: Iterable[Any], stream: Stream) -> None:
    """Seeds each from a game's stream, whose own numbers stay as they were.

    A `Stream` cannot be seeded again.
    """
    seeds = copy.copy(stream)
    for generator in (it for it in generators if not isinstance(it, Stream)):
        seed = seeds.next_u64()
        if isinstance(generator, np.random.Generator):
            generator = generator.bit_generator
        if isinstance(generator, _SeededAsMade):
            # Setting its state would leave the seed that `spawn` goes by.
            generator.__init__(seed)  # type: ignore[misc]
        elif isinstance(generator, np.random.RandomState):
            generator.seed(divmod(seed, 1 << 32))
        elif isinstance(generator, random.Random):
            generator.seed(seed)
        else:
            generator.manual_seed(seed)
