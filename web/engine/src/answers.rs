//! From "this cell was a hit" to the text of `--shots`, with whatever names and wrecks the rules tell.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
};

use gunnery_engine::{Cell, History, Kind, Place, Rules, Wrecks, parse_shots, spell_shots, spell_volley};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Result,
    board::{cell_at, shots_due},
};

/// The most ways to read one volley that are checked.
const MOST_READINGS: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
enum Word {
    Miss,
    Hit,
    Sunk,
}

#[derive(Clone, Deserialize, Serialize)]
struct Marked {
    cell: usize,
    word: Word,
    /// The kind that was named, once the person has said.
    kind: Option<usize>,
}

/// The shots of a volley so far.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Marking {
    volley: Vec<Marked>,
    /// Whether it ends here, although more shots are due.
    is_cut_short: bool,
}

impl Marking {
    /// What the person may have meant. Each choice has the game's `shots` with the whole volley, or else the `volley` so far.
    pub(crate) fn choices(&self, rules: &Rules, history: &History) -> Result<Value> {
        let due = shots_due(rules, history)?;
        let (last, earlier) = self.volley.split_last().ok_or("mark a cell first")?;
        if due == 0 {
            return Err("the fleet is sunk: undo a shot, or start again".into());
        }
        let named = names(last, rules)?.into_iter().map(|kind| {
            let last = Marked { kind: kind.map(Kind::index), ..*last };
            (kind.map_or("", |kind| rules.ship_name(kind)), [earlier, &[last]].concat())
        });
        if self.volley.len() < due && !self.is_cut_short {
            return Ok(named.map(|(label, volley)| json!({ "label": label, "volley": volley })).collect());
        }
        let (mut choices, mut refusals) = (Vec::new(), Vec::new());
        for (_, volley) in named {
            for text in spellings(&volley, rules, history)? {
                match after(&text, rules, history) {
                    Ok(choice) if choices.contains(&choice) => {}
                    Ok(choice) => choices.push(choice),
                    Err(error) => refusals.push(error),
                }
            }
        }
        match refusals.len() {
            _ if !choices.is_empty() => Ok(choices.into()),
            1 => Err(refusals.remove(0)),
            _ => {
                let (cell, what) = (
                    cell_at(rules.board(), last.cell)?,
                    if last.word == Word::Sunk { "sunk" } else { "hit" },
                );
                Err(match self.volley.len() {
                    1 => format!("no ship can have been {what} at {cell}, given the answers before it"),
                    _ => "no fleet explains this volley, given the answers before it".to_owned(),
                }
                .into())
            }
        }
    }
}

/// The kinds that an answer may have named, or just `None` if it names none.
fn names(marked: &Marked, rules: &Rules) -> Result<Vec<Option<Kind>>> {
    let is_named = match marked.word {
        Word::Miss => false,
        Word::Hit => rules.answers().names_hits(),
        Word::Sunk => rules.answers().names_sinkings(),
    };
    Ok(match marked.kind {
        Some(index) => vec![Some(*rules.kinds().get(index).ok_or("there is no such ship")?)],
        None if is_named => rules.kinds().iter().copied().map(Some).collect(),
        None => vec![None],
    })
}

/// The volley's text, once for each choice of wrecks.
fn spellings(volley: &[Marked], rules: &Rules, history: &History) -> Result<Vec<String>> {
    let cell = |marked: &Marked| cell_at(rules.board(), marked.cell);
    let fresh = volley.iter().filter(|it| it.word != Word::Miss).map(cell).collect::<Result<Vec<_>>>()?;
    // Wrecks belong to the whole volley, so readings that differ only in their order are one.
    let mut readings = BTreeMap::from([(BTreeSet::new(), String::new())]);
    for marked in volley {
        let kind = names(marked, rules)?[0];
        let word = ["miss", "hit", "sunk"][marked.word as usize];
        let name = kind.map(|kind| format!(":{}", rules.ship_name(kind))).unwrap_or_default();
        let shot = format!("{}={word}{name}", cell(marked)?);
        if (marked.word, rules.wrecks()) != (Word::Sunk, Wrecks::Shown) {
            readings.values_mut().for_each(|text| *text += &format!("+{shot}"));
            continue;
        }
        for (shown, text) in mem::take(&mut readings) {
            for wreck in wrecks(kind, &fresh, rules, history) {
                let mut shown = shown.clone();
                if shown.insert(format!("{name}@{wreck}")) {
                    readings.entry(shown).or_insert_with(|| format!("{text}+{shot}@{wreck}"));
                }
            }
            if readings.len() > MOST_READINGS {
                return Err("too many wrecks would fit this volley: write it in the text of the shots".into());
            }
        }
    }
    Ok(readings.into_values().collect())
}

/// The places that these hits sink.
fn wrecks(
    kind: Option<Kind>,
    fresh: &[Cell],
    rules: &Rules,
    history: &History,
) -> impl Iterator<Item = Place> {
    let is_hit =
        |cell| fresh.contains(&cell) || history.shots().iter().any(|it| it.is_hit() && it.cell() == cell);
    let kinds = rules.kinds().iter().filter(move |&&other| kind.is_none_or(|kind| kind == other));
    kinds.flat_map(|&kind| rules.places(kind)).copied().filter(move |place| {
        fresh.iter().any(|&cell| place.is_vital(cell))
            && place.cells().all(|cell| !place.is_vital(cell) || is_hit(cell))
    })
}

fn after(volley: &str, rules: &Rules, history: &History) -> Result<Value> {
    let text = format!("{},{}", spell_shots(history, rules), volley.trim_start_matches('+'));
    let longer = parse_shots(&text, rules)?;
    shots_due(rules, &longer)?;
    let label = longer.volleys().next_back().map(|volley| spell_volley(volley, rules));
    Ok(json!({ "label": label, "shots": spell_shots(&longer, rules) }))
}
