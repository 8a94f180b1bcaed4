//! The games that the reader can step through. A report's own never start a bot.

mod chosen;
mod duels;
mod solos;

pub(super) use chosen::chosen;
use gunnery_engine::{Fleet, Place, Rules, Turns, spell_volley};
use gunnery_experiments::{Record, Results, Step};
use gunnery_strategies::Registry;
use serde::Serialize;
use serde_json::json;

use crate::output::printable;

/// The games of one folder, and sentences on what is not shown.
#[derive(Default)]
pub(crate) struct Samples {
    games: Vec<Game>,
    pub(super) skipped: Vec<String>,
}

#[derive(Serialize)]
struct Game {
    name: String,
    source: String,
    /// What each player fires at.
    boards: Vec<Target>,
    volleys: Vec<Volley>,
}

/// Cells are positions in the board, row by row.
#[derive(Serialize)]
struct Target {
    title: String,
    ships: Vec<Vec<usize>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    heads: Vec<usize>,
}

#[derive(Serialize)]
struct Volley {
    board: usize,
    cells: Vec<usize>,
    /// The cells of the wrecks that it showed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wrecks: Vec<usize>,
    told: String,
    /// A digit for each cell: how the strategy scored it before this volley.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<String>,
}

/// The duels that each folder stored; for a folder that has none, a solo game of each strategy.
pub(super) fn play(folders: &[&Results], registry: &Registry) -> Vec<Samples> {
    let stored: Vec<_> = folders.iter().copied().map(duels::stored).collect();
    let others: Vec<_> = folders.iter().zip(&stored).filter(|(_, it)| it.is_none()).map(|it| *it.0).collect();
    let mut played = solos::play(&others, registry).into_iter();
    stored.into_iter().filter_map(|samples| samples.or_else(|| played.next())).collect()
}

impl Samples {
    pub(super) fn json(&self, rules: &Rules) -> Option<String> {
        let (rows, columns) = (rules.board().rows(), rules.board().columns());
        let unit = if rules.turns() == Turns::Salvo { "Volley" } else { "Shot" };
        let blocked: Vec<_> = rules.blocked().iter().map(|&cell| rules.board().index(cell)).collect();
        let json = json!({ "rows": rows, "columns": columns, "blocked": blocked, "unit": unit, "games": self.games });
        (!self.games.is_empty()).then(|| json.to_string())
    }
}

impl Game {
    /// `shooters` has a title for each board of a duel.
    fn new(name: &str, source: &str, shooters: &[&str], record: &Record, rules: &Rules) -> Self {
        let (board, text) = (rules.board(), |text: &str| printable(text).into_owned());
        let cells = |place: &Place| place.cells().map(|cell| board.index(cell)).collect();
        let target = |(player, fleet): (usize, &Fleet)| Target {
            title: shooters.get(player).map(|name| text(&format!("{name} fires at"))).unwrap_or_default(),
            ships: fleet.places().iter().map(cells).collect(),
            heads: fleet.places().iter().filter_map(|place| Some(board.index(place.head()?))).collect(),
        };
        let mut tried: Vec<_> = board.cells().map(|cell| rules.is_blocked(cell)).collect();
        let volley = |step: &Step| {
            let volley = record.histories[step.player].volleys_from(step.volley).next()?;
            let scores = step.scores.as_ref().map(|scores| digits(scores, &tried));
            let cells: Vec<_> = volley.shots().iter().map(|shot| board.index(shot.cell())).collect();
            cells.iter().for_each(|&cell| tried[cell] = true);
            let shooter = shooters.get(step.player).map(|name| format!("{name}, ")).unwrap_or_default();
            Some(Volley {
                board: step.player,
                cells,
                wrecks: volley
                    .wrecks()
                    .iter()
                    .flat_map(|wreck| wreck.cells())
                    .map(|cell| board.index(cell))
                    .collect(),
                told: text(&(shooter + &spell_volley(volley, rules))),
                scores,
            })
        };
        Self {
            name: text(name),
            source: text(source),
            boards: record.targets.iter().enumerate().map(target).collect(),
            volleys: record.steps.iter().filter_map(volley).collect(),
        }
    }
}

/// How a duel ended, or what cut any game short.
fn ending(record: &Record, players: &[&str]) -> String {
    match (&record.fault, record.winner()) {
        (Some(fault), _) => format!("It was forfeited: {fault}"),
        (None, Some(winner)) if players.len() == 2 => format!("{} won it.", players[winner]),
        _ if record.is_drawn() => "It was drawn: both fleets sank in one round.".to_owned(),
        _ => String::new(),
    }
}

/// Scores as digits: 0 for a tried cell or no score, and 9 for the best. Negative ones count up from the lowest.
fn digits(scores: &[f64], tried: &[bool]) -> String {
    let live =
        scores.iter().zip(tried).map(|(&score, &tried)| (!tried && score.is_finite()).then_some(score));
    let floor = live.clone().flatten().fold(0.0, f64::min);
    let heights = live.map(|score| score.map_or(0.0, |score| score - floor));
    let best = heights.clone().fold(f64::MIN_POSITIVE, f64::max);
    heights.map(|height| char::from(b'0' + (9.0 * (height / best)).ceil() as u8)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn negative_scores_keep_their_order_and_tried_cells_set_no_scale() {
        let tried = [false, false, false, true];
        assert_eq!(digits(&[0.0, 1.0, 3.0, 99.0], &tried), "0390");
        assert_eq!(digits(&[-4.0, -3.0, -1.0, -1e9], &tried), "0390");
    }
}
