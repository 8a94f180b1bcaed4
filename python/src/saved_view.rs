//! One game's view as plain values, for pickles.

use gunnery::{Key, Kind, Layer, Place, Rules, Shot, ViewBatch, Volley};
use pyo3::prelude::*;

use crate::{cells::cell_at, errors::value_error, history::wrecks};

/// Each shot's cell, whether it hit and the kind of ship that it named; the kinds that sank; and their wrecks.
type SavedVolley = (Vec<(usize, bool, Option<usize>)>, Vec<Option<usize>>, Vec<String>);

/// The answers, the pending cells and the state of the stream.
#[derive(FromPyObject, IntoPyObject)]
pub(crate) struct SavedView(Vec<SavedVolley>, Vec<usize>, [u32; 4]);

impl SavedView {
    pub(crate) fn of(views: &mut ViewBatch, slot: usize) -> Self {
        let board = views.rules().board();
        let shot = |it: &Shot| (board.index(it.cell()), it.is_hit(), it.ship().map(Kind::index));
        let volley = |it: Volley<'_>| {
            (
                it.shots().iter().map(shot).collect(),
                it.sunk().iter().map(|kind| kind.map(Kind::index)).collect(),
                wrecks(it),
            )
        };
        let mut is_pending = vec![false; board.area()];
        views.write_layer_of(slot, Layer::Pending, &mut is_pending);
        let pending = (0..board.area()).filter(|&cell| is_pending[cell]).collect();
        Self(views.history(slot).volleys().map(volley).collect(), pending, views.stream(slot).words())
    }

    /// Adds it as a last slot.
    pub(crate) fn restore(self, views: &mut ViewBatch) -> PyResult<()> {
        let (Self(volleys, pending, stream), rules) = (self, views.rules().clone());
        let cell = |index: usize| cell_at(rules.board(), index as i64).map_err(value_error);
        let slot = views.push(Key::new(stream));
        for (shots, sunk, wrecks) in volleys {
            let shot = |(index, is_hit, ship)| match is_hit {
                true => Ok(Shot::hit(cell(index)?, kind(&rules, ship))),
                false => cell(index).map(Shot::miss),
            };
            let shots = shots.into_iter().map(shot).collect::<PyResult<Vec<_>>>()?;
            let sunk: Vec<_> = sunk.into_iter().map(|index| kind(&rules, index)).collect();
            let wrecks = wrecks.iter().map(|text| text.parse().map_err(value_error));
            let wrecks: Vec<Place> = wrecks.collect::<PyResult<_>>()?;
            views.hear(slot, Volley::new(&shots, &sunk).with_wrecks(&wrecks));
        }
        pending.into_iter().try_for_each(|index| views.call(slot, cell(index)?).map_err(value_error))
    }
}

fn kind(rules: &Rules, index: Option<usize>) -> Option<Kind> {
    rules.kinds().get(index?).copied()
}
