"""Learning environments. Gymnasium and PettingZoo are imported only when one is made."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._native import observe
from ._observations import unpack

if TYPE_CHECKING:
    from ._duel import DuelEnv

__all__ = ["ID", "duel_env", "observe", "register", "unpack"]

ID = "gunnery/Battleship-v0"


def register() -> None:
    """Tells Gymnasium of `gunnery/Battleship-v0`. Importing `gunnery` does so."""
    import gymnasium

    if ID not in gymnasium.registry:
        gymnasium.register(
            ID,
            entry_point="gunnery.envs._solo:BattleshipEnv",
            vector_entry_point="gunnery.envs._solo:BattleshipVectorEnv",
        )


def duel_env(*arguments: Any, **settings: Any) -> DuelEnv:
    """A duel as a PettingZoo AEC environment.

    It takes the keywords of `Rules`, `placement`, `render_mode` and `mask_in_observation`.
    """
    try:
        from ._duel import DuelEnv
    except ModuleNotFoundError as error:
        advice = "pip install 'gunnery[pettingzoo]'"
        raise ImportError(f"duel_env needs {error.name}: {advice}") from error
    return DuelEnv(*arguments, **settings)
