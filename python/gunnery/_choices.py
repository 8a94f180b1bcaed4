"""Converts the less usual things that a strategy may return, or says what is wrong."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def plain_choice(
    value: Any, games: int | None, rows: int, columns: int
) -> NDArray[Any] | int | tuple[int, ...]:
    """Scores or cells in a type that the compiled half reads. `games` is None for one."""
    lead = () if games is None else (games,)
    board = (*lead, rows, columns)
    cells = 'one cell such as "B3" or (1, 2)'
    if games is not None:
        cells = f"whole numbers of shape {lead}, a flat cell index for each game"
    due = f"scores of shape {board} or {cells}"

    array = _numbers(value)
    if array is None or (isinstance(value, bool | np.bool_)):
        raise ValueError(f"returned {value!r:.60}: give {due}")
    is_whole = array.dtype.kind in "iu"
    if array.shape == board:
        return _scores(array)
    if is_whole and array.shape == lead:
        indices = np.array(array, np.int64, order="C")
        return int(indices) if games is None else indices
    if array.shape == (*lead, rows * columns):
        return _scores(array.reshape(board))
    if is_whole and games is None and array.shape == (2,):
        return tuple(array.tolist())
    raise ValueError(f"returned {array.dtype} of shape {array.shape}: give {due}")


def _numbers(value: Any) -> NDArray[Any] | None:
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in "biuf":
        return np.ma.filled(value.astype(np.float64), -np.inf)
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array if array.dtype.kind in "biuf" else None


def _scores(array: NDArray[Any]) -> NDArray[Any]:
    """A fresh array, which is aligned, in row order and in the same order of merit."""
    if array.dtype.kind == "u" and array.dtype.itemsize == 8:
        return np.array(array ^ np.uint64(1 << 63), np.uint64, order="C").view(np.int64)
    wide = np.int64 if array.dtype.kind in "biu" else np.float64
    return np.array(array, wide, order="C")
