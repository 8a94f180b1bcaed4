//! Draws what a shooter knows: as text, as HTML and as pixels.

use gunnery::{Layer, ViewBatch};
use maud::{Markup, html};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::{
    errors::lock,
    view::{View, new_array},
};

/// The side of a cell in an image.
const CELL_PIXELS: usize = 24;
const CELL_STYLE: &str = "width:1.7em;height:1.7em;padding:0;text-align:center";

/// How a cell is drawn.
#[derive(Clone, Copy)]
struct Look {
    mark: &'static str,
    colour: [u8; 3],
    name: &'static str,
}

impl Look {
    fn style(&self) -> String {
        let [red, green, blue] = self.colour;
        format!("{CELL_STYLE};border:1px solid white;color:black;background:rgb({red}, {green}, {blue})")
    }
}

const UNTRIED: Look = Look { mark: ".", colour: [226, 236, 246], name: "untried" };
/// Each is drawn over those before it.
const LOOKS: [(Layer, Look); 6] = [
    (Layer::Blocked, Look { mark: "^", colour: [150, 170, 110], name: "blocked" }),
    (Layer::Wrecks, Look { mark: "+", colour: [180, 180, 188], name: "wreck" }),
    (Layer::Pending, Look { mark: "?", colour: [244, 200, 80], name: "pending" }),
    (Layer::Hits, Look { mark: "#", colour: [120, 120, 128], name: "sunk" }),
    (Layer::OpenHits, Look { mark: "X", colour: [232, 96, 60], name: "hit" }),
    (Layer::Misses, Look { mark: "o", colour: [110, 150, 196], name: "miss" }),
];

/// The look of each cell, row by row.
pub(crate) struct Picture {
    cells: Vec<Look>,
    columns: usize,
}

impl Picture {
    /// That of a batch's first game.
    pub(crate) fn of(views: &ViewBatch) -> Self {
        let board = views.rules().board();
        let mut cells = vec![UNTRIED; board.area()];
        for (layer, look) in LOOKS {
            let mut is_in = vec![false; board.area()];
            views.write_layer_of(0, layer, &mut is_in);
            cells.iter_mut().zip(is_in).filter(|&(_, is_in)| is_in).for_each(|(cell, _)| *cell = look);
        }
        Self { cells, columns: board.columns() }
    }

    pub(crate) fn of_view(view: &Bound<'_, View>) -> Self {
        Self::of(&lock(&view.as_super().get().views))
    }

    fn rows(&self) -> impl Iterator<Item = (char, &[Look])> {
        ('A'..='Z').zip(self.cells.chunks(self.columns))
    }

    /// A grid of marks.
    pub(crate) fn text(&self) -> String {
        let mut text = " ".to_owned();
        text.extend((1..=self.columns).map(|column| format!("{column:3}")));
        for (letter, row) in self.rows() {
            text.extend(['\n', letter]);
            text.extend(row.iter().map(|look| format!("{:>3}", look.mark)));
        }
        text
    }

    /// A table of coloured cells.
    pub(crate) fn html(&self) -> Markup {
        html! {
            table style="border-collapse:collapse" {
                tr {
                    th style=(CELL_STYLE) {}
                    @for column in 1..=self.columns { th style=(CELL_STYLE) { (column) } }
                }
                @for (letter, row) in self.rows() {
                    tr {
                        th style=(CELL_STYLE) { (letter) }
                        @for look in row { td title=(look.name) style=(look.style()) { (look.mark.trim_matches('.')) } }
                    }
                }
            }
        }
    }
}

/// An RGB image of a view, with a square for each cell and white lines between them.
#[pyfunction]
pub(crate) fn pixels<'py>(view: &Bound<'py, View>) -> PyResult<Bound<'py, PyArrayDyn<u8>>> {
    let Picture { cells, columns } = Picture::of_view(view);
    let (height, width) = (cells.len() / columns * CELL_PIXELS, columns * CELL_PIXELS);
    new_array(view.py(), &[height, width, 3], |image| {
        for (at, pixel) in image.chunks_mut(3).enumerate() {
            let (down, across) = (at / width, at % width);
            let is_line = down % CELL_PIXELS == 0 || across % CELL_PIXELS == 0;
            let cell = cells[down / CELL_PIXELS * columns + across / CELL_PIXELS];
            pixel.copy_from_slice(&if is_line { [255; 3] } else { cell.colour });
        }
    })
}
