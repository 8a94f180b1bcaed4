//! What a learner is shown: one flat `int8` vector for each game, which holds all that the answers gave.

use gunnery::{Answers, Kind, Layer, Rules, Turns, ViewBatch, Volley, Wrecks};
use numpy::PyArrayDyn;
use pyo3::prelude::*;

use crate::{
    errors::lock,
    rules::PyRules,
    view::{Positions, new_array},
};

/// The boards that every observation starts with, in order.
const MISSES: usize = 0;
const HITS: usize = 1;
const OPEN_HITS: usize = 2;
const SINKINGS: usize = 3;

/// Where each part of an observation lies.
pub(crate) struct Layout {
    rules: Rules,
    area: usize,
    /// The positions among the boards of those that only some rules need.
    pending: Option<usize>,
    names: Option<usize>,
    blocked: Option<usize>,
    wrecks: Option<usize>,
    /// Where the counts of ships start.
    afloat: usize,
}

impl Layout {
    pub(crate) fn new(rules: &Rules) -> Self {
        let mut boards = SINKINGS + 1..;
        let pending = (rules.turns() == Turns::Salvo).then(|| boards.next()).flatten();
        let names = rules.answers().names_hits().then(|| boards.next()).flatten();
        let blocked = (!rules.blocked().is_empty()).then(|| boards.next()).flatten();
        let wrecks = (rules.wrecks() == Wrecks::Shown).then(|| boards.next()).flatten();
        let area = rules.board().area();
        Self { rules: rules.clone(), area, pending, names, blocked, wrecks, afloat: boards.start * area }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.afloat + self.rules.kinds().len() + 1
    }

    fn board<'a>(&self, out: &'a mut [i8], board: usize) -> &'a mut [i8] {
        &mut out[board * self.area..][..self.area]
    }

    /// Writes the observation of a game with no shots.
    pub(crate) fn clear(&self, out: &mut [i8]) {
        out.fill(0);
        if let Some(board) = self.blocked.map(|board| self.board(out, board)) {
            self.rules.blocked().iter().for_each(|&cell| board[self.rules.board().index(cell)] = 1);
        }
        let counts = self.rules.kinds().iter().map(|kind| kind.count()).chain([self.rules.ships().len()]);
        out[self.afloat..].iter_mut().zip(counts).for_each(|(out, count)| *out = count as i8);
    }

    /// Marks a cell as called in an unfinished volley.
    #[inline]
    pub(crate) fn call(&self, out: &mut [i8], cell: usize) {
        self.pending.into_iter().for_each(|board| out[board * self.area + cell] = 1);
    }

    /// Marks the answers to a volley. [`Self::deduce`] must follow, if it [is needed](Self::needs_deduction).
    #[inline(always)]
    pub(crate) fn hear(&self, out: &mut [i8], volley: Volley<'_>) {
        let number = |kind: Kind| kind.index() as i8 + 1;
        // A volley's hits share its sinkings: the ship's number if it sank alone and was named, or else minus their count.
        let sinking = match *volley.sunk() {
            [Some(kind)] => number(kind),
            ref sunk => -(sunk.len() as i8),
        };
        for shot in volley.shots() {
            let cell = self.rules.board().index(shot.cell());
            let mut mark = |board: usize, value| out[board * self.area + cell] = value;
            self.pending.into_iter().for_each(|board| mark(board, 0));
            if shot.is_hit() {
                [(HITS, 1), (OPEN_HITS, 1), (SINKINGS, sinking)]
                    .into_iter()
                    .for_each(|(at, value)| mark(at, value));
                self.names.zip(shot.ship()).into_iter().for_each(|(board, kind)| mark(board, number(kind)));
            } else {
                mark(MISSES, 1);
            }
        }
        if !volley.sunk().is_empty() {
            out[self.len() - 1] -= volley.sunk().len() as i8;
        }
    }

    /// Whether a volley sank a ship, or may have hit one that has lost its head.
    #[inline(always)]
    pub(crate) fn needs_deduction(&self, volley: Volley<'_>) -> bool {
        !volley.sunk().is_empty() || self.rules.has_heads() && volley.shots().iter().any(|shot| shot.is_hit())
    }

    /// Writes what a view has worked out from the sinkings.
    pub(crate) fn deduce(&self, out: &mut [i8], views: &ViewBatch, slot: usize) {
        views.write_layer_of(slot, Layer::OpenHits, self.board(out, OPEN_HITS));
        if let Some(board) = self.wrecks {
            views.write_layer_of(slot, Layer::Wrecks, self.board(out, board));
        }
        for &kind in self.rules.kinds() {
            out[self.afloat + kind.index()] = views.afloat(slot, kind) as i8;
        }
    }

    /// Writes the whole observation of a slot.
    pub(crate) fn write(&self, out: &mut [i8], views: &ViewBatch, slot: usize) {
        self.clear(out);
        views.history(slot).volleys().for_each(|volley| self.hear(out, volley));
        self.deduce(out, views, slot);
        self.pending
            .into_iter()
            .for_each(|board| views.write_layer_of(slot, Layer::Pending, self.board(out, board)));
    }
}

/// The name, shape, least value and greatest value of each part of an observation, in order.
#[pyfunction]
pub(crate) fn observation_parts(rules: &PyRules) -> Vec<(&'static str, Vec<usize>, i8, i8)> {
    let (layout, rules) = (Layout::new(&rules.rules), &rules.rules);
    let board = |name, low, high| (name, vec![rules.board().rows(), rules.board().columns()], low, high);
    let (kinds, ships) = (rules.kinds().len(), rules.ships().len() as i8);
    let at_once = if layout.pending.is_some() { ships } else { i8::from(rules.answers() == Answers::Sunk) };
    let mut parts = ["misses", "hits", "open_hits"].map(|name| board(name, 0, 1)).to_vec();
    parts.push(board("sinkings", -at_once, kinds as i8));
    parts.extend(layout.pending.map(|_| board("pending", 0, 1)));
    parts.extend(layout.names.map(|_| board("names", 0, kinds as i8)));
    parts.extend(layout.blocked.map(|_| board("blocked", 0, 1)));
    parts.extend(layout.wrecks.map(|_| board("wrecks", 0, 1)));
    parts.extend([("afloat", vec![kinds], 0, ships), ("unsunk", vec![1], 0, ships)]);
    parts
}

/// What the environments would show of a `View`, or of each game of a `Views`.
#[pyfunction]
pub(crate) fn observe<'py>(py: Python<'py>, view: &Positions) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
    let layout = Layout::new(&view.engine_rules());
    let shape: Vec<_> = view.games.into_iter().chain([layout.len()]).collect();
    new_array(py, &shape, |out| {
        let views = lock(&view.views);
        out.chunks_mut(layout.len()).enumerate().for_each(|(slot, out)| layout.write(out, &views, slot));
    })
}
