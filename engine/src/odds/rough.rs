//! The odds of a position in which no fleet could be counted or drawn, by belief propagation.
//!
//! Each ship weighs its places by how much the cells want it: a hit wants one ship, and any other cell at most one.

use crate::{Bitboard, Board, History, Kind, LARGE, Place, Rules, View, Wrecks};

const ROUNDS: usize = 40;
/// How likely a hit is to go unexplained, beside 1 for an empty cell. It keeps every weight finite.
const SLACK: f64 = 1e-6;
/// What each ship offers each cell at first.
const FIRST_OFFER: f64 = 0.01;
/// A large shape on many hits would weigh more than a float holds.
const HEAVIEST: f64 = 1e300;

/// For each cell, row by row, the chance of a ship, of a head, and of a ship of each kind.
pub(super) struct Rough {
    pub(super) ships: Vec<f64>,
    pub(super) heads: Vec<f64>,
    pub(super) by_kind: Vec<Vec<f64>>,
}

/// What the answers say of each cell.
struct Known {
    is_hit: Vec<bool>,
    is_wreck: Vec<bool>,
    /// Whether it is either of those, and whether it is neither and may yet hold a ship.
    is_ship: Vec<bool>,
    is_in_doubt: Vec<bool>,
}

impl Known {
    fn new(rules: &Rules, history: &History) -> Self {
        let view = View::<LARGE>::after(rules, history);
        // The body of a ship that has lost its head is not among the unknown cells.
        let has_hidden_bodies = rules.has_heads() && rules.wrecks() == Wrecks::Hidden;
        let in_doubt = if has_hidden_bodies { view.untried() } else { view.unknown() };
        let flags = |cells: Bitboard<LARGE>| rules.board().cells().map(|cell| cells.contains(cell)).collect();
        Self {
            is_hit: flags(view.hits()),
            is_wreck: flags(view.wrecks()),
            is_ship: flags(view.hits() | view.wrecks()),
            is_in_doubt: flags(in_doubt),
        }
    }
}

/// A place, by the indices of its cells and of its head.
struct Candidate {
    cells: Vec<usize>,
    head: Option<usize>,
}

impl Candidate {
    fn new(place: Place, board: Board) -> Self {
        let index = |cell| board.index(cell);
        Self { cells: place.cells().map(index).collect(), head: place.head().map(index) }
    }
}

pub(super) fn odds(rules: &Rules, history: &History) -> Rough {
    let (area, known) = (rules.board().area(), Known::new(rules, history));
    let mut ships = Vec::new();
    for &kind in rules.kinds() {
        let places = (0..kind.count()).map(|nth| places(rules, history, (kind, nth), &known));
        ships.extend(places.map(|places| (kind, places, vec![FIRST_OFFER; area])));
    }
    let slack: Vec<_> = known.is_ship.iter().map(|&is_ship| if is_ship { SLACK } else { 1.0 }).collect();
    let (mut offered, mut on_heads) = (vec![FIRST_OFFER * ships.len() as f64; area], vec![0.0; area]);
    let mut by_kind = vec![vec![0.0; area]; rules.kinds().len()];
    for _ in 0..ROUNDS {
        on_heads.fill(0.0);
        by_kind.iter_mut().for_each(|odds| odds.fill(0.0));
        for (kind, places, offers) in &mut ships {
            let others = |cell: usize| (offered[cell] - offers[cell]).max(0.0);
            let wanted: Vec<_> = (0..area).map(|cell| 1.0 / (slack[cell] + others(cell))).collect();
            let (shares, heads) = shares(places, &wanted);
            for (cell, share) in shares.into_iter().enumerate() {
                let offer = (share / (1.0 - share).max(SLACK) / wanted[cell]).min(1.0 / SLACK);
                // Half steps keep two ships from swapping one hit back and forth.
                let step = (offer - offers[cell]) / 2.0;
                offers[cell] += step;
                offered[cell] += step;
                on_heads[cell] += heads[cell];
                by_kind[kind.index()][cell] += share;
            }
        }
    }
    let odds = |cell: usize| match known.is_in_doubt[cell] {
        true => 1.0 - 1.0 / (1.0 + offered[cell].max(0.0)),
        false => f64::from(known.is_ship[cell]),
    };
    let heads = (0..area).map(|cell| on_heads[cell].min(odds(cell))).collect();
    for cell in 0..area {
        let total = by_kind.iter().fold(f64::MIN_POSITIVE, |total, own| total + own[cell]);
        by_kind.iter_mut().for_each(|own| own[cell] = own[cell] / total * odds(cell));
    }
    Rough { ships: (0..area).map(odds).collect(), heads, by_kind }
}

/// The places left to the nth ship of a kind. The first ships of a kind are those that sank.
fn places(rules: &Rules, history: &History, (kind, nth): (Kind, usize), known: &Known) -> Vec<Candidate> {
    let board = rules.board();
    let sank = history.sunk().iter().filter(|&&sunk| sunk == Some(kind)).count();
    let must_be_sunk = rules.answers().names_sinkings().then_some(nth < sank);
    let fits = |place: &&Place| {
        let is_sunk = place.cells().all(|cell| !place.is_vital(cell) || known.is_hit[board.index(cell)]);
        let is_shown = is_sunk && rules.wrecks() == Wrecks::Shown;
        let is_open = |cell: usize| known.is_ship[cell] || known.is_in_doubt[cell];
        must_be_sunk.is_none_or(|must_be_sunk| must_be_sunk == is_sunk)
            && place.cells().map(|it| board.index(it)).all(|it| is_open(it) && known.is_wreck[it] == is_shown)
    };
    rules.places(kind).iter().filter(fits).map(|&place| Candidate::new(place, board)).collect()
}

/// The odds of one ship: for each cell, the share of the places' weight that lies there, and that has its head there.
fn shares(places: &[Candidate], wanted: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut ships, mut heads, mut total) =
        (vec![0.0; wanted.len()], vec![0.0; wanted.len()], f64::MIN_POSITIVE);
    for Candidate { cells, head } in places {
        let weight = cells.iter().map(|&cell| wanted[cell]).product::<f64>().min(HEAVIEST);
        cells.iter().for_each(|&cell| ships[cell] += weight);
        head.iter().for_each(|&cell| heads[cell] += weight);
        total += weight;
    }
    ships.iter_mut().chain(&mut heads).for_each(|weight| *weight /= total);
    (ships, heads)
}
