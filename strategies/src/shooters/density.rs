use std::str::FromStr;

use gunnery_engine::{Axis, Bitboard, Cell, Kind, Rules, Shooter, Stream, View, gunner, with_width};

use super::{Textbook, parity::on_lattice};
use crate::{BuildError, Options, Strategy};

pub(super) const ABOUT: &str =
    "The cell under the most places left to the ships afloat. volley=top takes the top cells in Salvo";

pub(super) fn build(options: &mut Options, _: &Rules) -> Result<Strategy, BuildError> {
    let volley = options.get("volley")?.unwrap_or(VolleyPlan::Spread);
    Ok(Textbook::Density { volley }.with_plain_form(move |rules| {
        let checkerboard = rules.board().cells().filter(|&cell| on_lattice(cell, 2));
        with_width!(rules.board(), W => gunner(rules, Density::<W> { volley, checkerboard: checkerboard.collect() }))
    }))
}

/// How the shots of a Salvo volley take account of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VolleyPlan {
    /// A guess that a pending shot already tests is left out.
    Spread,
    /// They do not: the volley is the top cells.
    Top,
}

impl FromStr for VolleyPlan {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "spread" => Ok(Self::Spread),
            "top" => Ok(Self::Top),
            _ => Err("choose from spread, top"),
        }
    }
}

#[derive(Clone)]
struct Density<const W: usize> {
    volley: VolleyPlan,
    checkerboard: Bitboard<W>,
}

impl<const W: usize> Shooter<W> for Density<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let best = self.counts(view).highest(view.untried());
        // Breaking ties on one colour keeps the hunt on a lattice, which saves a third of a shot.
        stream.pick((best & self.checkerboard).or(best))
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        let counts = self.counts(view);
        Some(view.board().into_iter().map(|cell| counts.at(cell).into()).collect())
    }
}

impl<const W: usize> Density<W> {
    /// Counts the places through two open hits or more; if there are none, through one; or else all of them.
    fn counts(&self, view: &View<W>) -> Counts<W> {
        let mut counts = Counts::default();
        for hits in [2, 1, 0].into_iter().filter(|&hits| hits <= view.open_hits().count()) {
            for (kind, afloat) in view.afloat() {
                for &axis in Axis::for_length(kind.length()) {
                    let mut cells = self.starts(view, kind, axis, hits);
                    for _ in 0..kind.length() {
                        (0..afloat).for_each(|_| counts.add(cells & view.untried()));
                        cells = cells.forward(axis);
                    }
                }
            }
            if !counts.is_empty() {
                break;
            }
        }
        counts
    }

    /// The starts of the places for a kind that cover at least this many open hits.
    fn starts(&self, view: &View<W>, kind: Kind, axis: Axis, hits: usize) -> Bitboard<W> {
        // Two hits in line are a ship to finish, not a guess to test once.
        let tested =
            if self.volley == VolleyPlan::Spread && hits < 2 { view.pending() } else { Bitboard::EMPTY };
        let mut at_least =
            [(view.room(kind) - tested).starts(kind.length(), axis), Bitboard::EMPTY, Bitboard::EMPTY];
        let mut open = view.open_hits();
        for _ in 0..kind.length() {
            at_least[2] |= at_least[1] & open;
            at_least[1] |= at_least[0] & open;
            open = open.back(axis);
        }
        at_least[hits]
    }
}

/// A count for every cell, as one bitboard for each binary digit.
///
/// A cell lies under at most twice as many places as the fleet has cells, so 11 digits never overflow.
#[derive(Default)]
struct Counts<const W: usize>([Bitboard<W>; 11]);

impl<const W: usize> Counts<W> {
    fn add(&mut self, mut carry: Bitboard<W>) {
        for digit in &mut self.0 {
            if carry.is_empty() {
                break;
            }
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(|digit| digit.is_empty())
    }

    fn at(&self, cell: Cell) -> u32 {
        self.0.iter().rev().fold(0, |count, digit| 2 * count + u32::from(digit.contains(cell)))
    }

    fn highest(&self, among: Bitboard<W>) -> Bitboard<W> {
        self.0.iter().rev().fold(among, |best, &digit| (best & digit).or(best))
    }
}
