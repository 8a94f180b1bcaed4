//! Counting for many ships on a narrow board, by broken-profile dynamic programming: sweep it cell by cell,
//! and merge the partial fleets that leave the same cells free (the *profile*) and the same ships to lay (the *stock*).
//!
//! ```text
//!   # # # # #    # decided
//!   # # . x .    x closed by a ship laid earlier
//!   . . . x .    . free: the profile
//! ```

mod graph;
mod record;
mod route;
mod ships_left;
mod table;

use arrayvec::ArrayVec;
use graph::Graph;
pub(crate) use ships_left::bits;
use table::{Completions, Table};

use super::{
    ExactError, Meter,
    count::{CellCounts, Heatmap, Wide},
    evidence::Evidence,
    explain::Laid,
    footing::{Footing, heatmap_size},
};
use crate::{Cell, History, Kind, LARGE, Place, Prior, Rules, Stream, with_width};

/// Every fleet that explains a history, in a form that can be counted and drawn from.
pub(crate) struct Sweep {
    rules: Rules,
    /// The cost grows steeply with the length of a row, so a wide board is swept on its side.
    is_transposed: bool,
    table: Box<dyn Completions>,
}

impl Sweep {
    pub(crate) fn new(rules: &Rules, history: &History, meter: &mut Meter<'_>) -> Result<Self, ExactError> {
        Self::weighted(rules, history, None, meter)
    }

    /// Each fleet counts as often as the product of its places' weights, if there is a prior.
    pub(super) fn weighted(
        rules: &Rules,
        history: &History,
        prior: Option<&Prior>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        Self::build(rules, history, (1, prior), meter)
    }

    /// The fleets of an empty board, and also those whose only clashes are between ships that start in different strips.
    pub(crate) fn in_strips(rules: &Rules, strips: usize, meter: &mut Meter<'_>) -> Result<Self, ExactError> {
        Self::build(rules, &History::default(), (strips, None), meter)
    }

    fn build(
        rules: &Rules,
        history: &History,
        (strips, prior): (usize, Option<&Prior>),
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let (rows, columns) = (rules.board().rows(), rules.board().columns());
        let is_transposed = columns > rows;
        let weight = |kind, place| prior.map_or(1, |prior| prior.weight(kind, upright(place, is_transposed)));
        let table = if is_transposed {
            narrowest_table(&rules.transposed(), &history.moved(Cell::transposed), strips, &weight, meter)
        } else {
            narrowest_table(rules, history, strips, &weight, meter)
        };
        Ok(Self { rules: rules.clone(), is_transposed, table: table? })
    }

    pub(super) fn heat(&self, meter: &mut Meter<'_>) -> Result<Heatmap, ExactError> {
        let board = self.rules.board();
        let mut cells = vec![Wide::ZERO; heatmap_size(board, self.rules.has_heads())];
        self.weigh_ships(meter, |Laid { place, .. }, fleets| {
            Footing::<LARGE>::default()
                .with(place, place.into())
                .for_each_index(board, |index| cells[index] += fleets);
        })?;
        Ok(Heatmap { fleets: self.fleets(), cells: CellCounts::Wide(cells) })
    }

    pub(super) fn fleets(&self) -> Wide {
        self.table.fleets()
    }

    /// Calls `add` with ships, and the fleets that have each.
    pub(super) fn weigh_ships(
        &self,
        meter: &mut Meter<'_>,
        mut add: impl FnMut(Laid, Wide),
    ) -> Result<(), ExactError> {
        self.table.weigh_places(meter, &mut |ship, fleets| add(self.upright(ship), fleets))
    }

    /// Calls `lay` with each ship of a uniformly random fleet.
    pub(super) fn draw_ships(&self, stream: &mut Stream, mut lay: impl FnMut(Laid)) {
        self.table.draw(stream, &mut |ship| lay(self.upright(ship)));
    }

    /// The places of a uniformly random fleet. The history must be empty.
    pub(crate) fn draw(&self, stream: &mut Stream) -> ArrayVec<Place, { Rules::MAX_SHIPS }> {
        let mut places = ArrayVec::<Place, { Rules::MAX_SHIPS }>::new();
        self.draw_ships(stream, |ship| places.push(ship.place));
        // The sweep tells ships apart by shape alone, and meets them in reading order.
        let take = |&kind: &Kind| {
            let (mut fitting, mut count) = ([0; Rules::MAX_SHIPS], 0);
            for (index, &place) in (0_u8..).zip(&places) {
                fitting[count] = index;
                count += usize::from(self.rules.has_shape_of(kind, place));
            }
            places.swap_remove(fitting[stream.below(count)].into())
        };
        self.rules.ships().iter().map(take).collect()
    }

    fn upright(&self, ship: Laid) -> Laid {
        Laid { place: upright(ship.place, self.is_transposed), ..ship }
    }
}

fn upright(place: Place, is_transposed: bool) -> Place {
    if is_transposed { place.moved(Cell::transposed) } else { place }
}

fn narrowest_table(
    rules: &Rules,
    history: &History,
    strips: usize,
    weight: &dyn Fn(Kind, Place) -> u32,
    meter: &mut Meter<'_>,
) -> Result<Box<dyn Completions>, ExactError> {
    // A table frees the graph as it grows, so each width starts afresh.
    let graph = |meter: &mut Meter<'_>| {
        with_width!(rules.board(), W => {
            let evidence = Evidence::<W>::new(rules, history)?;
            let mut graph = Graph::new(&evidence, strips, meter)?;
            for choice in graph.choices.by_cell.iter_mut().flatten() {
                choice.weight = choice.ship.map_or(1, |it| weight(evidence.classes[it.class].kind, it.place));
            }
            Ok(graph)
        })
    };
    let before = meter.spent();
    let first = graph(meter)?;
    let graph_work = meter.spent() - before;
    let graph_again = |meter: &mut Meter<'_>| {
        // It would take the same work again, so a limit that it must meet is met without the wait.
        if graph_work > meter.work_left() {
            meter.spend(graph_work)?;
        }
        graph(meter)
    };
    if let Some(table) = Table::<64, 1>::new(first, meter)? {
        return Ok(Box::new(table));
    }
    if let Some(table) = Table::<128, 2>::new(graph_again(meter)?, meter)? {
        return Ok(Box::new(table));
    }
    // Every plain count fits the widest numbers, but not every weighted one.
    Ok(Box::new(Table::<384, 6>::new(graph_again(meter)?, meter)?.ok_or(ExactError::Work)?))
}
