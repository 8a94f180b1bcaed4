use std::{cmp::Reverse, fmt};

use crate::{Board, Cell};

/// Wide enough for any count: a ship has under 2¹¹ places, and a fleet at most 32 ships.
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
    pub fn to_f64(self) -> f64 {
        let limb_base = (1u128 << 64) as f64;
        self.0.as_limbs().iter().rev().fold(0.0, |high, &limb| high * limb_base + limb as f64)
    }
}

impl From<u128> for Count {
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
#[derive(Clone, Debug)]
pub(crate) struct Heatmap {
    pub(crate) fleets: Wide,
    pub(crate) cells: CellCounts,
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

    /// The first of these cells with the highest count.
    pub(crate) fn highest(&self, board: Board, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        match self {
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
