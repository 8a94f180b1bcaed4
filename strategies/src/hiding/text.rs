//! An equilibrium as the text of a file.

use std::sync::Arc;

use gunnery_engine::{Fleet, Limits, Rules, Solution, Solver};

use super::{
    Equilibrium, Mixtures, Sides, Suspicion,
    features::{Features, LARGEST_WEIGHT},
};
use crate::{
    priors,
    sheet::{END, Sheet, damaged, line},
};

const KIND: &str = "equilibrium";
/// A play has thousands of shots, so each is one character: that of its cell, row by row.
const MARKS: &[u8; Solution::MAX_CELLS] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

impl Equilibrium {
    /// The text that `robust:from=DIR` reads. `command` is the one that made it.
    pub fn to_text(&self, command: &str) -> String {
        let sides = match &self.sides {
            Sides::Solved(mixtures) => {
                let fleets =
                    mixtures.fleets.iter().map(|(chance, fleet)| format!("fleet: {chance} {fleet}\n"));
                let plays = mixtures.plays.iter().map(|(chance, play)| {
                    let mark = |cell| char::from(MARKS[self.rules.board().index(cell)]);
                    format!("play: {chance} {}\n", play.listed().into_iter().map(mark).collect::<String>())
                });
                fleets.chain(plays).collect()
            }
            Sides::Fitted { hider, shooter } => priors::lines(hider) + &line("suspicion", shooter.weights()),
        };
        [Sheet::header(KIND, &self.rules), line("command", [command]), sides, END.to_owned()].concat()
    }

    /// Reads that text. An error goes on from the name of what held it.
    pub(super) fn from_text(text: &str, rules: &Rules) -> Result<Self, String> {
        let sheet = Sheet::read(text, KIND, rules)?;
        if sheet.get("play").is_err() {
            let features = Arc::new(Features::new(rules));
            let weights = sheet.numbers("suspicion", features.count(), (-LARGEST_WEIGHT, LARGEST_WEIGHT))?;
            let shooter = Arc::new(Suspicion::new(features, weights));
            return Ok(Self::new(
                rules,
                Sides::Fitted { hider: priors::from_lines(&sheet, rules)?, shooter },
            ));
        }
        let solver = Solver::new(rules, &Limits::default()).map_err(|_| damaged("play"))?;
        let fleets = mixture(&sheet, "fleet", |text| Fleet::parse(text, rules).ok())?;
        let cell = |mark| rules.board().cells().nth(MARKS.iter().position(|&it| it == mark)?);
        let play = |text: &str| solver.read_play(&text.bytes().map(cell).collect::<Option<Vec<_>>>()?);
        let plays = mixture(&sheet, "play", play)?;
        Ok(Self::new(rules, Sides::Solved(Arc::new(Mixtures { fleets, plays }))))
    }
}

/// The lines with a key, each of a chance and then an entry.
fn mixture<T>(
    sheet: &Sheet<'_>,
    key: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Vec<(f64, T)>, String> {
    let entry = |text: &str| {
        let (chance, entry) = text.split_once(' ')?;
        chance.parse().ok().filter(|&chance: &f64| chance >= 0.0).zip(read(entry))
    };
    let is_whole =
        |all: &Vec<(f64, T)>| (all.iter().map(|(chance, _)| chance).sum::<f64>() - 1.0).abs() < 1e-9;
    sheet.all(key).map(entry).collect::<Option<_>>().filter(is_whole).ok_or_else(|| damaged(key))
}
