//! The grades that `gunnery review` gives.

use gunnery_engine::{Prior, spell_shots, spell_volley};
use gunnery_experiments::{Figure, GamesSource, Review};
use serde_json::{Value, json};

use crate::{Result, Watch, board::indices, rules::command};

pub(crate) fn review(prior: &Prior, shots: String, watch: Watch<'_>) -> Result<Value> {
    let reviewed = Review::of(GamesSource::Shots(vec![shots]))
        .run_here(prior, |it| watch("playing out each shot", it.volleys as f64 / it.total as f64))?;
    let (rules, (game, review), mistakes) = (prior.rules(), &reviewed.games[0], reviewed.mistakes());
    let figure = |Figure { mean, std_err }| json!({ "mean": mean, "error": std_err });
    let steps = reviewed.volleys().map(|it| {
        json!({
            "shot": it.shot,
            "text": spell_volley(it.volley, rules),
            "cells": indices(rules.board(), it.volley.shots().iter().map(|shot| shot.cell())),
            "best": indices(rules.board(), it.grade.best.iter().copied()),
            "chance": it.grade.probability,
            "lost": figure(it.grade.shots_lost),
            "isMistake": mistakes.iter().any(|mistake| mistake.index == it.index),
        })
    });
    Ok(json!({
        "steps": steps.collect::<Vec<_>>(),
        "shots": review.shots,
        "par": figure(review.par),
        "adjusted": figure(review.adjusted_shots()),
        "luck": review.luck(),
        "shotsLeft": review.shots_left.map(figure),
        "caveats": reviewed.caveats(),
        "command": command("review", rules, ["--shots".to_owned(), spell_shots(&game.history, rules)]),
    }))
}
