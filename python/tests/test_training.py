import gunnery

RULES = {"board": "7x7", "fleet": "X./XX,2"}


def test_a_training_gives_a_strategy_that_plays_as_it_tested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = gunnery.train(games=1000, placement="edges", **RULES)
    assert result.best == f"admiral2:weights={result.folder}"
    assert list(result.training.columns) == ["step", "games", "mean"]
    assert list(result.trained.verdict) == ["better"] * 2
    assert "training" in result.plots
    assert gunnery.load(result.folder).best == result.best

    again = gunnery.compare(
        ["admiral2", result.best], placement="edges", games=1000, **RULES
    )
    assert list(again.comparison.verdict) == ["better"]
    view = gunnery.position("", **RULES)
    row, column = divmod(gunnery.strategy(result.best, **RULES).choose(view), 7)
    assert {row, column} & {0, 6}
