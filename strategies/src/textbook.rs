//! What the plain, lockstep and GPU forms of the textbook strategies share.

use std::str::FromStr;

use gunnery_engine::Cell;

/// The strategies that also have a lockstep form and a GPU form. It is not part of the supported interface.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Textbook {
    Random,
    HuntTarget { smart: bool },
    Parity { smart: bool },
    Density { volley: VolleyPlan },
}

/// How the shots of `density`'s Salvo volley take account of each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VolleyPlan {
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

/// Whether a cell is on the diagonals, `length` apart, that every ship of that length must cross.
#[inline(always)]
pub fn on_lattice(cell: Cell, length: usize) -> bool {
    (cell.row() + cell.column()).is_multiple_of(length)
}
