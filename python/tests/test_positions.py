import pickle

import gunnery
import numpy as np
import pytest

SHOTS = "E5=miss,C4=hit"
SMALL = gunnery.Rules(board="5x5", fleet=[3, 2])


def test_a_position_is_the_view_that_a_strategy_is_given():
    seen = []

    def spy(view):
        seen.append(view)
        return view.random()

    for rules in ["russian", "salvo", "planes"]:
        gunnery.run(spy, rules=rules, wrecks="shown", games=1)
    for view in (it for it in seen[::7] if not it.pending.any()):
        again = gunnery.position(view.shots, view.rules)
        assert again.history == view.history
        assert again.text() == view.text()
        assert np.array_equal(again.unknown, view.unknown)


def test_outcomes_are_the_shares_of_the_exact_counts():
    outcomes = gunnery.position(SHOTS).outcomes("C5")
    total = gunnery.count(shots=SHOTS)
    assert list(outcomes) == ["miss", "hit", "sunk:Destroyer"]
    for answer, chance in outcomes.items():
        assert chance == gunnery.count(shots=f"{SHOTS},C5={answer}") / total


def test_after_leaves_its_view_alone_and_takes_any_spelling_of_a_cell():
    view = gunnery.position(SHOTS)
    for cell in ["c5", (2, 4), 24, np.int64(24)]:
        assert view.after(cell, "sunk:destroyer").shots == f"{SHOTS},C5=sunk:Destroyer"
    assert view.shots == SHOTS
    assert view.after("C5", "sunk:Destroyer").afloat("Destroyer") == 0


def test_a_sample_follows_the_odds_of_each_ship_and_repeats_with_its_seed():
    view = gunnery.position(SHOTS)
    fleets = view.sample(40_000)
    assert (fleets.dtype, fleets.shape) == (np.int8, (40_000, 10, 10))
    for number, name in enumerate(["Carrier", "Battleship", "Cruiser"], 1):
        assert np.abs((fleets == number).mean(0) - view.odds(name)).max() < 0.01
    assert np.allclose(sum(view.odds(n) for n in view.lengths), view.odds())
    assert np.array_equal(gunnery.position(SHOTS).sample(5), fleets[:5])
    assert not np.array_equal(view.sample(5), fleets[:5])
    assert not np.array_equal(gunnery.position(SHOTS, seed=2).sample(5), fleets[:5])


def test_a_sample_says_when_it_is_not_exact():
    with pytest.warns(gunnery.InexactWarning):
        fleets = gunnery.position("E5=miss", "german").sample(3)
    assert (fleets > 0).sum((1, 2)).tolist() == [30] * 3


def test_games_that_sample_and_look_ahead_repeat_in_any_batch():
    def one(view):
        cell = int(np.where(view.untried, view.odds(), -1).argmax())
        answer = next(iter(view.outcomes(cell)))
        return (view.sample(9) > 0).sum(0) + (
            view.after(cell, answer).sample(2) > 0
        ).sum(0)

    @gunnery.batched
    def many(views):
        cells = (
            np.where(views.untried, views.odds(), -1).reshape(len(views), -1).argmax(1)
        )
        answers = [next(iter(it)) for it in views.outcomes(cells)]
        return (views.sample(9) > 0).sum(1) + (
            views.after(cells, answers).sample(2) > 0
        ).sum(1)

    alone, batched = (
        gunnery.run(it, rules=SMALL, games=40, per_game=True, batch_size=7).games.shots
        for it in [one, many]
    )
    assert alone.equals(batched)
    assert alone.mean() < 14


@pytest.mark.parametrize("rules", ["classic", "planes", "hasbro"])
def test_places_add_up_to_the_cover(rules):
    views = gunnery.position(["", "E5=miss,B2=miss"], rules)
    for ship in [*views.lengths, views.rules.ships[0][0]]:
        covers = [places.sum(0) for places in views.places(ship)]
        assert np.array_equal(covers, views.cover(ship))
        assert views[1].places(ship).dtype == bool


def test_a_named_hit_narrows_only_its_own_ship():
    view = gunnery.position("A1=hit:Cruiser", answers="hit-name")
    assert (len(view.places("Cruiser")), len(view.places("Submarine"))) == (2, 158)
    assert view.odds("Cruiser")[0, 0] == 1
    assert view.odds("Submarine")[0, 0] == 0


def test_a_volley_has_outcomes_that_after_reads():
    view = gunnery.position(rules="salvo")
    outcomes = view.outcomes(["A1", "A2"])
    assert outcomes == view.outcomes("A1+A2") == view.outcomes(("A1", "A2"))
    assert sum(outcomes.values()) == pytest.approx(1)
    assert "hit:Destroyer+hit:Destroyer+sunk:Destroyer" in outcomes
    assert [len(view.after(["A1", "A2"], it).history) for it in outcomes] == [2] * len(
        outcomes
    )


def test_pending_cells_stay_so_until_they_are_answered():
    kept = []
    gunnery.run(lambda view: kept.append(view) or view.random(), rules="salvo", games=1)
    view = next(it for it in kept if it.pending.sum() == 2 and not it.history)
    first, second = np.flatnonzero(view.pending)
    assert np.flatnonzero(view.after(first, "miss").pending).tolist() == [second]
    assert "not yet answered" in view.text()


def test_the_text_has_the_rules_the_board_and_the_answers():
    text = gunnery.position(SHOTS).text()
    for part in ["Carrier (a line of 5 cells)", "side by side", "C  .  .  .  X", SHOTS]:
        assert part in text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gunnery.position("A1=hit,A2=miss,B1=miss"), "shot 3, B1=miss"),
        (lambda: gunnery.position(["", "A1=sunk:Carrier"]), "position 1: .* shot 1"),
        (lambda: gunnery.position(SHOTS).after("J1", "sunk:Cruiser"), "shot 3, J1"),
        (lambda: gunnery.position(SHOTS).after("E5", "miss"), "E5 twice"),
        (lambda: gunnery.position(SHOTS).after("A1", "hot"), "not an answer"),
        (lambda: gunnery.position(SHOTS).outcomes("K1"), "off the board"),
        (lambda: gunnery.position(SHOTS).outcomes(["A1", "A2"]), "one cell at a time"),
        (lambda: gunnery.position(["", ""]).outcomes([1, 2, 3]), "has 2 games"),
        (lambda: gunnery.position().odds("Destoyer"), 'mean "Destroyer"'),
        (lambda: gunnery.position().sample(-1), "from 0 to"),
        (lambda: gunnery.position().sample(10**12), "from 0 to"),
        (
            lambda: gunnery.position(board="3x3", fleet=[3, 3, 2], touching="none"),
            "fit",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_pickled_position_goes_on_with_its_stream():
    view = gunnery.position(SHOTS).after("A1", "miss")
    assert np.array_equal(pickle.loads(pickle.dumps(view)).sample(3), view.sample(3))


def test_a_review_reads_text_views_and_folders(tmp_path):
    gunnery.run("parity", rules=SMALL, games=2, per_shot=True, out=tmp_path)
    review = gunnery.review(tmp_path, out=tmp_path)
    table, games = review.review, review.reviewed
    assert np.allclose(games.shots, games.adjusted_shots + games.luck)
    assert (tmp_path / "reviewed.csv").exists()
    assert "mean_adjusted_shots" in repr(review)

    first = table[table.game == 0]
    shots = ",".join(first.cell + "=" + first.answer)
    for again in [
        gunnery.review(shots, SMALL),
        gunnery.review(shots=[shots], rules=SMALL, threads=1),
        gunnery.review(gunnery.position(shots, SMALL)),
    ]:
        assert again.review.shots_lost.tolist() == first.shots_lost.tolist()
    with pytest.raises(ValueError, match="std_err= must be"):
        gunnery.review(shots, SMALL, std_err=0)


def test_a_stopped_review_keeps_the_games_that_were_done():
    def stop(done, due):
        if done > 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stopped:
        gunnery.review(["A2=miss,A3=miss"] * 5000, SMALL, threads=1, progress=stop)
    assert not stopped.value.result.finished
    assert 2 <= len(stopped.value.result.reviewed) < 5000
