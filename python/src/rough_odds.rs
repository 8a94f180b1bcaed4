//! The odds of a position in which no fleet could be counted or drawn, by belief propagation.
//!
//! Each ship weighs its places by how much the cells want it: a hit wants one ship, and any other cell at most one.

use gunnery::{History, Key, Kind, Layer, Rules, ViewBatch};

const ROUNDS: usize = 40;
/// How likely a hit is to go unexplained, beside 1 for an empty cell. It keeps every weight finite.
const SLACK: f64 = 1e-6;
/// What each ship offers each cell at first.
const FIRST_OFFER: f64 = 0.01;

/// The chance of a ship on each cell.
pub(crate) fn rough_odds(rules: &Rules, history: &History) -> Vec<f64> {
    let area = rules.board().area();
    let mut view = ViewBatch::new(rules);
    view.push(Key::new([0; 4]));
    history.volleys().for_each(|volley| view.hear(0, volley));
    let [is_hit, is_unknown] = [Layer::Hits, Layer::Unknown].map(|layer| {
        let mut cells = vec![false; area];
        view.write_layer_of(0, layer, &mut cells);
        cells
    });
    let mut ships = Vec::new();
    for &kind in rules.kinds() {
        let places = (0..kind.count()).map(|nth| places(rules, history, (kind, nth), &is_hit, &is_unknown));
        ships.extend(places.map(|places| (places, vec![FIRST_OFFER; area])));
    }
    let slack: Vec<_> = is_hit.iter().map(|&is_hit| if is_hit { SLACK } else { 1.0 }).collect();
    let mut offered = vec![FIRST_OFFER * ships.len() as f64; area];
    for _ in 0..ROUNDS {
        for (places, offers) in &mut ships {
            let others = |cell: usize| (offered[cell] - offers[cell]).max(0.0);
            let wanted: Vec<_> = (0..area).map(|cell| 1.0 / (slack[cell] + others(cell))).collect();
            for (cell, share) in shares(places, &wanted).into_iter().enumerate() {
                let offer = (share / (1.0 - share).max(SLACK) / wanted[cell]).min(1.0 / SLACK);
                // Half steps keep two ships from swapping one hit back and forth.
                let step = (offer - offers[cell]) / 2.0;
                offers[cell] += step;
                offered[cell] += step;
            }
        }
    }
    let odds = |cell: usize| match is_unknown[cell] {
        true => 1.0 - 1.0 / (1.0 + offered[cell].max(0.0)),
        false => f64::from(is_hit[cell]),
    };
    (0..area).map(odds).collect()
}

/// The cells of each place left to the nth ship of a kind. The first ships of a kind are those that sank.
fn places(
    rules: &Rules,
    history: &History,
    (kind, nth): (Kind, usize),
    is_hit: &[bool],
    is_unknown: &[bool],
) -> Vec<Vec<usize>> {
    let board = rules.board();
    let sank = history.sunk().iter().filter(|&&sunk| sunk == Some(kind)).count();
    let is_sunk = rules.answers().names_sinkings().then_some(nth < sank);
    let all = board.places(kind.length()).map(|place| place.cells().map(|cell| board.index(cell)).collect());
    all.filter(|cells: &Vec<usize>| {
        cells.iter().all(|&cell| is_hit[cell] || is_unknown[cell])
            && is_sunk.is_none_or(|is_sunk| is_sunk == cells.iter().all(|&cell| is_hit[cell]))
    })
    .collect()
}

/// For each cell, the share of the places' weight that covers it.
fn shares(places: &[Vec<usize>], wanted: &[f64]) -> Vec<f64> {
    let (mut covering, mut total) = (vec![0.0; wanted.len()], f64::MIN_POSITIVE);
    for cells in places {
        let weight: f64 = cells.iter().map(|&cell| wanted[cell]).product();
        cells.iter().for_each(|&cell| covering[cell] += weight);
        total += weight;
    }
    covering.into_iter().map(|weight| weight / total).collect()
}
