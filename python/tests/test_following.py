"""Strategies that work from the view alone get every hand-over of `analyse`."""

import gunnery
import numpy as np
import pytest


@pytest.mark.parametrize("seed", range(14, 18))
def test_a_strategy_with_rare_ties_follows(seed):
    noise = np.random.default_rng(seed).random((6, 6)).round(2)

    def mine(view):
        return view.cover(2) + 50 * view.cover(2, hits=1) + noise

    result = gunnery.analyse(mine, board="6x6", fleet=[3, 2], games=4)
    assert not any("follow" in it for it in result.caveats)


def test_a_run_of_chance_does_not_make_a_strategy_deaf():
    @gunnery.batched
    def mine(views):
        covers = {
            n: views.cover(n) + 50.0 * views.cover(n, hits=1) for n in views.lengths
        }
        return sum(views.afloat(n)[:, None, None] * covers[n] for n in covers)

    assert len(gunnery.analyse(mine, board="6x6", games=4).handover) == 8
