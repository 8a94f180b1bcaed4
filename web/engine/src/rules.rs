//! Rules as the page needs them: to draw, to save, and to type after `gunnery`.

use gunnery_engine::{PositionError, Rules};
use gunnery_experiments::{RulesSource, rules_flags, rules_from_bytes, shell_line};
use serde_json::{Value, json};

use crate::{Result, board::indices, editor::Draft};

/// What the page calls a rules file when it saves one.
const FILE: &str = "rules.toml";

pub(crate) fn read(source: &str) -> Result<Rules> {
    match Rules::preset(source) {
        Some(preset) => Ok(preset),
        None if source.contains('=') => Ok(rules_from_bytes("the rules", source.as_bytes())?),
        None => {
            Err(format!("unknown rules {source:?}: the presets are {}", Rules::PRESETS.join(", ")).into())
        }
    }
}

/// It refuses rules whose fleet is proven not to fit.
pub(crate) fn describe(rules: &Rules) -> Result<Value> {
    PositionError::check(rules, &Default::default())?;
    let (board, toml) = (rules.board(), toml::to_string(&RulesSource::Given(rules.clone()))?);
    let is_preset = Rules::preset(rules.name()).as_ref() == Some(rules);
    let ship = |&kind| {
        let forms = rules.forms(kind).iter().map(|form| {
            let cells = form.cells().map(|cell| json!({ "row": cell.row(), "column": cell.column(), "isHead": form.head() == Some(cell) }));
            json!({ "rows": form.extent().0, "columns": form.extent().1, "cells": cells.collect::<Vec<_>>() })
        });
        json!({ "name": rules.ship_name(kind), "kind": kind.index(), "forms": forms.collect::<Vec<_>>() })
    };
    Ok(json!({
        "name": rules.name(),
        "source": if is_preset { rules.name() } else { &toml },
        "file": { "name": FILE, "text": toml, "isNeeded": rules_flags(rules).is_none() },
        "command": command("run", rules, []),
        "rows": board.rows(),
        "columns": board.columns(),
        "blocked": indices(board, rules.blocked().iter().copied()),
        "ships": rules.ships().iter().map(ship).collect::<Vec<_>>(),
        "kinds": rules.kinds().iter().map(|&kind| rules.ship_name(kind)).collect::<Vec<_>>(),
        "announcesSinkings": rules.answers().announces_sinkings(),
        "hasHeads": rules.has_heads(),
        "about": format!("{}; {}", rules.touching().meaning(), rules.answers().meaning()),
        "draft": Draft::of(rules),
    }))
}

/// A line for a shell.
pub(crate) fn command(name: &str, rules: &Rules, more: impl IntoIterator<Item = String>) -> String {
    let flags = rules_flags(rules).unwrap_or_else(|| vec!["--rules".to_owned(), FILE.to_owned()]);
    shell_line(["gunnery", name].map(String::from).into_iter().chain(flags).chain(more))
}
