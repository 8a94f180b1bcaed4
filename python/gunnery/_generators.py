"""Seeds the random generators that a player holds.

Each match starts with a new player, whose generators would otherwise give every match the
same numbers. So would each worker's copy of a function.
"""

import copy
import gc
import random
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


def _is_generator(value: object) -> bool:
    of_numpy = np.random.Generator | np.random.BitGenerator | np.random.RandomState
    is_torchs = hasattr(type(value), "manual_seed")
    return is_torchs or isinstance(value, of_numpy | random.Random)


def reseed(generators: Iterable[Any], stream: Stream) -> None:
    """Seeds each from a game's stream, whose own numbers stay as they were."""
    seeds = copy.copy(stream)
    for generator in generators:
        seed = seeds.next_u64()
        if isinstance(generator, np.random.Generator):
            generator = generator.bit_generator
        if isinstance(generator, np.random.BitGenerator):
            generator.state = type(generator)(seed).state
        elif isinstance(generator, np.random.RandomState):
            generator.seed(divmod(seed, 1 << 32))
        elif isinstance(generator, random.Random):
            generator.seed(seed)
        else:
            generator.manual_seed(seed)
