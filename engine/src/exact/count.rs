use std::{cmp::Reverse, fmt};

use super::footing::Plane;
use crate::{Board, Cell, Symmetry};

/// Wide enough for any count that can be finished: 32 ships with 2¹² places each.
pub(crate) type Wide = ruint::aliases::U384;

/// An exact number of fleets. It is wide enough for any rules, and prints in decimal.
///
/// ```
/// use gunnery_engine::Count;
///
/// assert_eq!(Count::from(264).to_string(), "264");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) Wide);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(self) -> Option<u128> {
        self.0.try_into().ok()
    }

    /// The number, rounded.
    #[inline]
    pub fn to_f64(self) -> f64 {
        // One instruction converts the usual count.
        if let [low @ ..=0x7fff_ffff_ffff_ffff, 0, 0, 0, 0, 0] = *self.0.as_limbs() {
            return low as i64 as f64;
        }
        let limb_base = (1u128 << 64) as f64;
        self.0.as_limbs().iter().rev().fold(0.0, |high, &limb| high * limb_base + limb as f64)
    }
}

impl From<u128> for Count {
    #[inline]
    fn from(number: u128) -> Self {
        Self(Wide::from(number))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// A number of fleets, and how many of them cover each cell, in the order of `Board::cells`.
/// If ships have heads, the other [planes](Plane) follow.
#[derive(Clone, Debug)]
pub(crate) struct Heatmap {
    pub(crate) fleets: Wide,
    pub(crate) cells: CellCounts,
}

impl Heatmap {
    /// This without some of its fleets. Both were enumerated.
    pub(crate) fn less(mut self, part: &Self) -> Self {
        let (CellCounts::Narrow(all), CellCounts::Narrow(some)) = (&mut self.cells, &part.cells) else {
            unreachable!("an enumeration's counts are narrow");
        };
        all.iter_mut().zip(some).for_each(|(all, some)| *all -= some);
        Self { fleets: self.fleets - part.fleets, ..self }
    }
}

/// A count for each cell. Widening them all would take as long as counting an easy position.
#[derive(Clone, Debug)]
pub(crate) enum CellCounts {
    /// Each is below 2¹¹².
    Narrow(Vec<u128>),
    Wide(Vec<Wide>),
}

impl CellCounts {
    pub(crate) fn at(&self, index: usize) -> Wide {
        match self {
            Self::Narrow(counts) => Wide::from(counts[index]),
            Self::Wide(counts) => counts[index],
        }
    }

    /// Each count, rounded as by [`Count::to_f64`].
    pub(crate) fn to_f64(&self) -> Vec<f64> {
        match self {
            Self::Narrow(counts) => counts.iter().map(|&count| Count::from(count).to_f64()).collect(),
            Self::Wide(counts) => counts.iter().map(|&count| Count(count).to_f64()).collect(),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Narrow(counts) => counts.len(),
            Self::Wide(counts) => counts.len(),
        }
    }

    /// The count of one plane for a cell, which is 0 if there is no such plane or cell.
    pub(crate) fn in_plane(&self, plane: Plane, board: Board, cell: Cell) -> Wide {
        let index = plane as usize * board.area() + board.index(cell);
        if board.contains(cell) && index < self.len() { self.at(index) } else { Wide::ZERO }
    }

    /// The fleets that have a vital cell there.
    pub(crate) fn vital(&self, board: Board, cell: Cell) -> Wide {
        let cells = self.in_plane(Plane::Cells, board, cell);
        match self.len() > board.area() {
            true => cells.saturating_sub(self.in_plane(Plane::Bodies, board, cell)),
            false => cells,
        }
    }

    /// The counts of a board that was counted in a frame, turned back.
    pub(crate) fn upright(&self, board: Board, frame: Symmetry) -> Self {
        fn turned<T: Copy>(counts: &[T], area: usize, frame: Symmetry) -> Vec<T> {
            let mut turned = counts.to_vec();
            counts.chunks(area).zip(turned.chunks_mut(area)).for_each(|(from, to)| frame.read_grid(from, to));
            turned
        }
        match self {
            Self::Narrow(counts) => Self::Narrow(turned(counts, board.area(), frame)),
            Self::Wide(counts) => Self::Wide(turned(counts, board.area(), frame)),
        }
    }

    /// The first of these cells that is vital in the most fleets.
    pub(crate) fn highest(&self, board: Board, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        match self {
            _ if self.len() > board.area() => cells.min_by_key(|&cell| Reverse(self.vital(board, cell))),
            Self::Narrow(counts) => {
                // One number holds the count and then the cell, so that the search has no branch to mispredict.
                let key = |cell: Cell| {
                    counts[board.index(cell)] << 16 | u128::from(!((cell.row() << 8 | cell.column()) as u16))
                };
                let best = !cells.map(key).fold(0, u128::max) as u16;
                (best != u16::MAX).then(|| Cell::new((best >> 8).into(), (best & 0xff).into()))
            }
            Self::Wide(counts) => cells.min_by_key(|&cell| Reverse(&counts[board.index(cell)])),
        }
    }
}

/// The ways to choose `some` things among `all`, if that fits.
pub(crate) fn choose(all: usize, some: usize) -> Option<u128> {
    (0..some).try_fold(1u128, |ways, taken| {
        Some(ways.checked_mul(all.saturating_sub(taken) as u128)? / (taken as u128 + 1))
    })
}
