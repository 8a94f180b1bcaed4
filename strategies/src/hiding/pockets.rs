//! Raises the weight of the smallest ships' places as the water round them is tried.
//!
//! A pocket holds few places, so a shooter that goes by the odds leaves it for last, and a hider counts on that.

use gunnery_engine::{Board, Cell, Kind, Place, Rules};

use crate::shooters::admiral::model::{PlaceOdds, Plane};

/// A place gains the geometric mean, over its cells, of the open neighbours that each had over those left, to this power.
const STRENGTH: f32 = 0.9;

#[derive(Clone, Debug)]
pub(super) struct Pockets {
    rules: Rules,
    /// A kind of each shape that has the fewest cells, but more than one.
    smallest: Vec<Kind>,
    /// By the neighbours of a cell, from none to four: that number to the power that one cell has.
    powers: [f32; 5],
    /// For each cell, its open neighbours at first, and those that are untried.
    neighbours: Vec<(u8, u8)>,
    /// For each cell, its factor, which is 0 once it is tried.
    factors: Vec<f32>,
}

impl Pockets {
    pub(super) fn new(rules: &Rules) -> Self {
        let length = rules.shapes().map(Kind::length).filter(|&length| length > 1).min().unwrap_or(2);
        let open = |cell| beside(cell, rules.board()).filter(|&it| !rules.is_blocked(it)).count() as u8;
        Self {
            rules: rules.clone(),
            smallest: rules.shapes().filter(|kind| kind.length() == length).collect(),
            powers: [1.0, 1.0, 2.0, 3.0, 4.0].map(|cells| libm::powf(cells, STRENGTH / length as f32)),
            neighbours: rules.board().cells().map(|cell| (open(cell), open(cell))).collect(),
            factors: vec![1.0; rules.board().area()],
        }
    }

    pub(super) fn hear_shot(&mut self, cell: Cell) {
        let board = self.rules.board();
        self.factors[board.index(cell)] = 0.0;
        for index in beside(cell, board).map(|it| board.index(it)) {
            let (first, left) = &mut self.neighbours[index];
            *left = left.saturating_sub(1);
            if self.factors[index] > 0.0 {
                self.factors[index] = self.powers[usize::from(*first)] / self.powers[usize::from(*left)];
            }
        }
    }

    /// Makes the smallest ships' `odds` their `weights`, with the untried places tilted by factors that average 1.
    pub(super) fn tilt(&self, weights: &PlaceOdds, odds: &mut [Vec<Plane>]) {
        let (rules, board) = (&self.rules, self.rules.board());
        for &kind in &self.smallest {
            let factor = |place: &Place| place.cells().map(|cell| self.factors[board.index(cell)]).product();
            let factors: Vec<f32> = rules.places(kind).iter().map(factor).collect();
            let untried = factors.iter().filter(|&&factor| factor > 0.0).count() as f32;
            let (scale, shape) = (untried / factors.iter().sum::<f32>(), rules.shape_index(kind));
            for (&place, factor) in rules.places(kind).iter().zip(factors) {
                let (form, start) = (rules.form_index(kind, place), place.start());
                odds[shape][form][start] =
                    weights[shape][form][start] * if factor > 0.0 { scale * factor } else { 1.0 };
            }
        }
    }
}

fn beside(cell: Cell, board: Board) -> impl Iterator<Item = Cell> {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
    steps.filter_map(move |(down, right)| {
        let (row, column) = (cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?);
        (row < board.rows() && column < board.columns()).then(|| Cell::new(row, column))
    })
}
