use std::{fmt, str::FromStr};

use crate::{Axis, Cell, Place};

/// What a ship looks like: a length, a rectangle, or a drawing whose rows are joined by `/`.
///
/// In a drawing `X` is a cell, `H` is the head and `.` is a gap. The cells need not be connected.
///
/// ```
/// use gunnery_engine::Shape;
///
/// let corner: Shape = "X./X./XX".parse()?;
/// assert_eq!((corner.cells(), corner.forms(false).len(), corner.forms(true).len()), (4, 4, 8));
/// assert_eq!("3x2".parse::<Shape>()?.to_string(), "XX/XX/XX");
/// assert_eq!("XXX".parse(), Ok(Shape::line(3)));
/// # Ok::<(), gunnery_engine::ParseShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape(Outline);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Outline {
    /// The rules check the length, since they know the board.
    Line(usize),
    /// As it was drawn, in the top left corner.
    Drawn(Place),
}

/// Text that is not a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a ship: {cause}")]
pub struct ParseShapeError {
    text: String,
    cause: String,
}

const CORNER: Cell = Cell::new(0, 0);
/// No drawing within the limits is longer, even with a frame of gaps round it.
const LONGEST_TEXT: usize = 200;

impl Shape {
    /// A straight ship with no head.
    pub const fn line(length: usize) -> Self {
        Self(Outline::Line(length))
    }

    /// The shape of a place, as it lies.
    pub fn of(place: Place) -> Self {
        if place.is_line() { Self::line(place.length()) } else { Self(Outline::Drawn(place.at(CORNER))) }
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        match self.0 {
            Outline::Line(length) => length,
            Outline::Drawn(place) => place.length(),
        }
    }

    /// Whether it is straight and has no head.
    pub fn is_line(self) -> bool {
        matches!(self.0, Outline::Line(_))
    }

    /// Whether it has a head.
    pub fn has_head(self) -> bool {
        matches!(self.0, Outline::Drawn(place) if place.head().is_some())
    }

    /// The distinct ways that it can be turned, and mirrored if it `flips`, each in the top left corner.
    pub fn forms(self, flips: bool) -> Vec<Place> {
        let drawn = match self.0 {
            Outline::Line(length) => {
                return Axis::for_length(length)
                    .iter()
                    .map(|&axis| Place::new(CORNER, axis, length))
                    .collect();
            }
            Outline::Drawn(place) => place,
        };
        let turn = |form: &Place| {
            Some(form.moved(|cell| Cell::new(cell.column(), Place::MAX_SHAPE_SIDE - cell.row())).at(CORNER))
        };
        let sides = [drawn, drawn.moved(Cell::transposed)].into_iter().take(1 + usize::from(flips));
        let mut forms: Vec<_> =
            sides.flat_map(|side| std::iter::successors(Some(side), turn).take(4)).collect();
        // In one order, so that a seed's games do not depend on which way up the ship was drawn.
        forms.sort_unstable();
        forms.dedup();
        forms
    }

    /// Its mirror image, with rows and columns swapped.
    pub(crate) fn transposed(self) -> Self {
        match self.0 {
            Outline::Line(_) => self,
            Outline::Drawn(place) => Self::of(place.moved(Cell::transposed)),
        }
    }

    fn rectangle(rows: usize, columns: usize) -> Result<Self, String> {
        match (rows.min(columns), rows.max(columns)) {
            (0, _) => Err("it has no cell".to_owned()),
            (1, length) => Ok(Self::line(length)),
            (_, longest) if longest > Place::MAX_SHAPE_SIDE => Err(too_large()),
            _ => Self::drawing(&vec!["X".repeat(columns); rows].join("/")),
        }
    }

    fn drawing(text: &str) -> Result<Self, String> {
        let (mut cells, mut heads, mut widths) = (Vec::new(), Vec::new(), Vec::new());
        for (row, marks) in text.split('/').map(str::trim).enumerate() {
            widths.push(marks.len());
            for (column, mark) in marks.chars().enumerate() {
                let cell = Cell::new(row, column);
                match mark.to_ascii_uppercase() {
                    'X' => cells.push(cell),
                    'H' => heads.push(cell),
                    '.' => {}
                    _ => return Err(format!("{mark:?} is none of X, H and . in a drawing; {EXAMPLES}")),
                }
            }
        }
        if let Some(row) = widths.iter().position(|&width| width != widths[0]) {
            let (number, width, first) = (row + 1, widths[row], widths[0]);
            return Err(format!(
                "row {number} has {width} marks and row 1 has {first}; fill the gaps with ."
            ));
        }
        cells.extend(&heads);
        match heads.len() {
            _ if cells.is_empty() => Err(format!("it has no cell; {EXAMPLES}")),
            0 | 1 => Place::from_cells(&cells, heads.first().copied()).map(Self::of).ok_or_else(too_large),
            heads => Err(format!("it has {heads} heads, and a ship has at most one")),
        }
    }
}

const EXAMPLES: &str = "write a length such as 4, a rectangle such as 3x2, or a drawing such as X./XX";

fn too_large() -> String {
    let side = Place::MAX_SHAPE_SIDE;
    format!("a shape has at most {side} rows and {side} columns, unless it is a plain length")
}

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (text, number) = (text.trim(), |text: &str| text.trim().parse::<usize>().ok());
        let sides =
            text.split_once(['x', 'X', '×']).and_then(|(rows, columns)| number(rows).zip(number(columns)));
        let shape = match (number(text), sides) {
            _ if text.len() > LONGEST_TEXT => Err(too_large()),
            (Some(length), _) => Ok(Self::line(length)),
            (_, Some((rows, columns))) => Self::rectangle(rows, columns),
            _ if !text.starts_with(['X', 'x', 'H', 'h', '.', '/']) => Err(EXAMPLES.to_owned()),
            _ => Self::drawing(text),
        };
        shape.map_err(|cause| ParseShapeError { text: text.chars().take(LONGEST_TEXT / 2).collect(), cause })
    }
}

/// A line's length, or else the drawing.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match self.0 {
            Outline::Line(length) => return fmt::Display::fmt(&length, f),
            Outline::Drawn(place) => place,
        };
        let mark = |cell| match place.contains(cell) {
            _ if place.head() == Some(cell) => 'H',
            true => 'X',
            false => '.',
        };
        let (rows, columns) = place.extent();
        let row = |row| (0..columns).map(|column| mark(Cell::new(row, column))).collect::<String>();
        f.pad(&(0..rows).map(row).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_that_coincide_are_one() {
        for (text, turned, flipped) in [
            ("1", 1, 1),
            ("4", 2, 2),
            ("2x2", 1, 1),
            ("3x2", 2, 2),
            ("XX./.XX", 2, 4),
            ("HX/XX", 4, 4),
            ("X.X", 2, 2),
        ] {
            let shape: Shape = text.parse().unwrap();
            assert_eq!((shape.forms(false).len(), shape.forms(true).len()), (turned, flipped), "{text}");
        }
    }

    #[test]
    fn a_drawing_is_read_as_people_write_it() {
        for (text, drawn) in
            [(" x. / hx ", "X./HX"), ("..../.XX./.X..", "XX/X."), ("1X12", "12"), ("X/X", "2")]
        {
            assert_eq!(text.parse::<Shape>().unwrap().to_string(), drawn);
        }
    }

    #[test]
    fn a_malformed_shape_names_its_cause() {
        for (text, cause) in [
            ("X/XX", "row 2 has 2 marks and row 1 has 1"),
            ("XX/", "row 2 has 0 marks"),
            ("HX/XH", "2 heads"),
            ("../..", "no cell"),
            ("0x3", "no cell"),
            ("XO/XX", "'O' is none of"),
            ("9x2", "at most 8 rows"),
            ("HXXXXXXXX", "at most 8 rows"),
            ("-3", "write a length"),
            ("", "write a length"),
        ] {
            assert!(text.parse::<Shape>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
