//! What some answers show of a board.

use gunnery_engine::{
    Board, Cell, History, LARGE, PositionError, RelayedGame, Rules, View, Volley, spell_shots, spell_volley,
};
use gunnery_experiments::Reviewer;
use serde_json::{Value, json};

use crate::{Result, rules::command};

pub(crate) fn indices(board: Board, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(|cell| board.index(cell)).collect()
}

pub(crate) fn cell_at(board: Board, index: usize) -> Result<Cell> {
    Ok(board.cells().nth(index).ok_or_else(|| format!("the {board} board has no cell number {index}"))?)
}

/// It refuses answers that no fleet gives.
pub(crate) fn position(rules: &Rules, history: &History) -> Result<Value> {
    let (due, shots) = (shots_due(rules, history)?, spell_shots(history, rules));
    let flag = (!shots.is_empty()).then(|| ["--shots".to_owned(), shots.clone()]);
    Ok(json!({
        "shots": shots,
        "volleys": history.volleys().map(|volley| describe_volley(rules, volley)).collect::<Vec<_>>(),
        "marks": marks(rules, history),
        "due": due,
        "command": command("heatmap", rules, flag.into_iter().flatten()),
    }))
}

pub(crate) fn describe_volley(rules: &Rules, volley: Volley<'_>) -> Value {
    let cells = indices(rules.board(), volley.shots().iter().map(|shot| shot.cell()));
    json!({ "text": spell_volley(volley, rules), "cells": cells })
}

/// The size of the next volley, or 0 at the end, of answers that can have been given.
pub(crate) fn shots_due(rules: &Rules, history: &History) -> Result<usize> {
    let is_over = match rules.hides_the_end() {
        // Such a game goes on while any fleet that fits would hear another volley.
        true => {
            PositionError::check(rules, history)?;
            let mut going_on = history.clone();
            going_on.push(Volley::new(&[], &[]));
            PositionError::check(rules, &going_on).is_err()
        }
        false => Reviewer::check(rules, history)?,
    };
    // A short volley means ships lost, and they stay lost.
    let mut game = RelayedGame::new(rules);
    history.volleys().next_back().into_iter().for_each(|last| game.set_own_afloat(last.shots().len()));
    Ok(if is_over { 0 } else { game.shots_due().min(rules.open_cells() - history.shots().len()) })
}

pub(crate) fn marks(rules: &Rules, history: &History) -> Vec<&'static str> {
    let view = View::<LARGE>::after(rules, history);
    let sets = [
        (view.blocked(), "island"),
        (view.misses(), "miss"),
        (view.open_hits(), "hit"),
        (view.hits(), "sunk"),
        (view.wrecks(), "wreck"),
    ];
    let mark = |cell| sets.iter().find(|(cells, _)| cells.contains(cell)).map_or("open", |&(_, mark)| mark);
    rules.board().cells().map(mark).collect()
}
