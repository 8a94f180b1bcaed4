//! What the plain, lockstep and GPU forms of the textbook strategies share.

use std::str::FromStr;

use gunnery_engine::{Cell, Place};

/// The most open hits that `density` asks of a place. Two show how a line lies, and a shape needs more.
pub(crate) const MOST_HITS_ON_A_LINE: usize = 2;
pub(crate) const MOST_HITS_ON_A_SHAPE: usize = 4;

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

/// The most diagonals in a row that a ship crosses, however it lies. For a line, that is its length.
pub(crate) fn lattice_spacing(forms: &[Place]) -> usize {
    let crosses = |form: &Place, spacing: usize| {
        (0..spacing).all(|offset| form.cells().any(|cell| (cell.row() + cell.column()) % spacing == offset))
    };
    (1..).take_while(|&spacing| forms.iter().all(|form| crosses(form, spacing))).count()
}
