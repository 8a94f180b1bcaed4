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
    mark: char,
    colour: [u8; 3],
    name: &'static str,
}

impl Look {
    fn style(&self) -> String {
        let [red, green, blue] = self.colour;
        format!("{CELL_STYLE};border:1px solid white;color:black;background:rgb({red}, {green}, {blue})")
    }
}

/// The colour of each of [`Layer::MARKS`].
const COLOURS: [[u8; 3]; Layer::MARKS.len()] = [
    [226, 236, 246],
    [150, 170, 110],
    [180, 180, 188],
    [244, 200, 80],
    [120, 120, 128],
    [232, 96, 60],
    [110, 150, 196],
];

/// The look of each cell, row by row.
pub(crate) struct Picture {
    cells: Vec<Look>,
    columns: usize,
}

impl Picture {
    /// That of a batch's first game.
    pub(crate) fn of(views: &ViewBatch) -> Self {
        let look = |index: usize| Look {
            mark: Layer::MARKS[index].1,
            colour: COLOURS[index],
            name: Layer::MARKS[index].2,
        };
        Self {
            cells: views.marks(0).into_iter().map(look).collect(),
            columns: views.rules().board().columns(),
        }
    }

    pub(crate) fn of_view(view: &Bound<'_, View>) -> Self {
        Self::of(&lock(&view.as_super().get().views))
    }

    fn rows(&self) -> impl Iterator<Item = (char, &[Look])> {
        ('A'..='Z').zip(self.cells.chunks(self.columns))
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
                        @for look in row { td title=(look.name) style=(look.style()) { @if look.mark != '.' { (look.mark) } } }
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
