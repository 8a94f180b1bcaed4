import pickle

import gunnery
import numpy as np
import pytest

SMALL = {"board": "6x6", "fleet": [3, 3, 2]}


@pytest.fixture
def boards(tmp_path):
    path = tmp_path / "hers.csv"
    gunnery.hide("edges", count=60, seed=1, **SMALL).to_csv(path, index=False)
    return path


def test_a_view_and_a_heatmap_expect_the_same_prior(boards, capsys):
    view = gunnery.position("C3=miss", prior=boards, **SMALL)
    assert "likes edges" in capsys.readouterr().err
    table = gunnery.heatmap(shots="C3=miss", prior=boards, **SMALL)
    assert table.fleets.isna().all()
    assert np.allclose(view.odds().ravel(), table.probability)
    assert view.odds()[0, 0] > gunnery.position("C3=miss", **SMALL).odds()[0, 0] + 0.03
    assert np.allclose((view.sample(20_000) > 0).mean(0), view.odds(), atol=0.015)
    assert view.outcomes("A1")["miss"] == pytest.approx(1 - view.odds()[0, 0])


def test_a_prior_survives_a_look_ahead_and_a_pickle(boards):
    after = gunnery.position("", prior=boards, **SMALL).after("C3", "miss")
    wanted = gunnery.position("C3=miss", prior=boards, **SMALL).odds()
    assert np.allclose(pickle.loads(pickle.dumps(after)).odds(), wanted, atol=1e-12)


def test_teachers_and_reviews_take_a_prior(boards):
    view = gunnery.position("C3=miss", prior=boards, **SMALL)
    teacher = gunnery.strategy(f"exact:prior={boards}", **SMALL)
    assert np.allclose(teacher.scores(view), view.odds(), atol=1e-6)
    review = gunnery.review("A1=miss", prior=boards, **SMALL).review
    first = gunnery.position(prior=boards, **SMALL).odds()[0, 0]
    assert review.probability[0] == pytest.approx(first, abs=1e-5)
    with pytest.raises(ValueError, match="hers.csv"):
        gunnery.position(prior=boards)


def test_an_equilibrium_has_typed_tables_and_can_be_played(tmp_path):
    found = gunnery.equilibrium(board="3x3", fleet=[2], out=tmp_path)
    assert found.equilibrium.value[0] == 4.5
    assert found.equilibrium.proven.tolist() == [True]
    assert found.mixture.probability.sum() == pytest.approx(1)
    robust = f"robust:from={tmp_path}"
    run = gunnery.run(robust, placement=robust, board="3x3", fleet=[2], games=20_000)
    assert run.summary["mean"][0] == pytest.approx(4.5, abs=0.05)
