"""The parts of an observation, which is one flat vector."""

import math

import numpy as np
from numpy.typing import NDArray

from .._native import Rules, observation_parts
from .._values import RulesLike


def bounds(rules: Rules) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The least and the greatest value of each element."""
    parts = observation_parts(rules)
    sizes = [math.prod(shape) for _, shape, _, _ in parts]
    low, high = np.array([part[2:] for part in parts], np.int8).repeat(sizes, 0).T
    return low, high


def unpack(
    observation: NDArray[np.int8], rules: RulesLike
) -> dict[str, NDArray[np.int8]]:
    """The parts of an observation, or of a batch of them, by name."""
    parts = observation_parts(Rules(rules))
    ends = np.cumsum([math.prod(shape) for _, shape, _, _ in parts])
    if observation.shape[-1:] != (ends[-1],):
        due = f"these rules give {ends[-1]} numbers for each player"
        raise ValueError(
            f"the observation has the shape {observation.shape}, but {due}"
        )
    pieces = np.split(observation, ends[:-1], axis=-1)
    return {
        name: piece.reshape(*piece.shape[:-1], *shape)
        for (name, shape, _, _), piece in zip(parts, pieces, strict=True)
    }
