#!/usr/bin/env python3
"""Trains MaskablePPO on a small board, and compares it with the built-in strategies.

pip install './python[gymnasium]' sb3-contrib
python examples/train_ppo.py --seconds 180
"""

# The learning libraries are large, so the type check does without them.
# mypy: disable-error-code="import-not-found,misc,no-any-return"

import argparse
import sys
import time
from typing import Any

import gunnery
import gymnasium
import numpy as np
import torch
from gunnery.envs import ID, observe
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

# Small enough for `optimal` to solve.
RULES = gunnery.Rules(board="4x4", fleet=[3, 2])


def train(seconds: float, seed: int) -> MaskablePPO:
    envs = DummyVecEnv([lambda: gymnasium.make(ID, rules=RULES).unwrapped] * 128)
    began = time.process_time()

    def share_left() -> float:
        return max(0.0, 1 - (time.process_time() - began) / seconds)

    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=32,
        batch_size=512,
        n_epochs=4,
        learning_rate=lambda _: 3e-3 * share_left(),
        gamma=1.0,
        gae_lambda=0.7,
        ent_coef=0.01,
        policy_kwargs={"net_arch": [128, 128], "activation_fn": torch.nn.ReLU},
        seed=seed,
    )
    return model.learn(10**12, callback=lambda *_: share_left() > 0)


def as_strategy(model: MaskablePPO) -> Any:
    @gunnery.batched
    def ppo(views: gunnery.Views) -> NDArray[np.int64]:
        masks = views.untried.reshape(len(views), -1)
        return model.predict(observe(views), action_masks=masks, deterministic=True)[0]

    return ppo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=180, help="CPU time to train")
    # With seed 1 it would train on the fleets that experiments use by default.
    parser.add_argument("--seed", type=int, default=42)
    args = parser.parse_args()
    torch.set_num_threads(1)

    model = train(args.seconds, args.seed)
    print(f"trained for {model.num_timesteps:,} steps")
    players = [
        as_strategy(model),
        "random",
        "hunt-target",
        "parity",
        "density",
        "optimal",
    ]
    # Another seed than in training gives other games.
    result = gunnery.compare(players, rules=RULES, games=20_000, seed=args.seed + 1000)
    print(
        result.summary[["strategy", "mean", "ci95_low", "ci95_high"]].to_string(
            index=False
        )
    )
    print(
        result.comparison[
            ["baseline", "strategy", "mean_difference", "verdict"]
        ].to_string(index=False)
    )
    if result.comparison.verdict[0] != "worse":
        sys.exit("the policy is no better than random: train for longer")


if __name__ == "__main__":
    main()
