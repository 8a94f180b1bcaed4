use std::sync::{Arc, Mutex};

use super::{
    arrays::{self, Flag, Layer},
    best::{Flags, best_cells, flagged_cells},
    log::Log,
};
use crate::{
    Bitboard, Cell, Fault, History, InstructionSet, Key, Kind, LARGE, MEDIUM, OddsCalculator, Place, Prior,
    Rules, SMALL, Stream, View, Volley, WhichShips, referee::check_shots,
};

/// A [`View`] and a [`Stream`] for each of many games, which it writes into the caller's arrays.
///
/// A [`GameBatch`](crate::GameBatch) keeps one up to date. Make your own to get the same arrays from answers
/// that come from elsewhere, as in a duel.
///
/// An array holds the slots in order, and a board row by row. Methods panic if an array has the wrong length,
/// or if there is no such slot.
#[derive(Clone, Debug)]
pub struct ViewBatch {
    rules: Rules,
    /// What its odds expect, if not uniform fleets.
    pub(super) prior: Option<Prior>,
    views: Views,
    pub(super) logs: Vec<Log>,
    streams: Vec<Stream>,
    /// Copies of the batch share it. It is made when odds are first asked for.
    pub(super) calculator: Arc<Mutex<Option<OddsCalculator>>>,
}

/// The views, at the narrowest width that holds the board. Their histories stay empty.
#[derive(Clone, Debug)]
enum Views {
    Small(Vec<View<SMALL>>),
    Medium(Vec<View<MEDIUM>>),
    Large(Vec<View<LARGE>>),
}

macro_rules! with_views {
    ($any:expr, $views:ident => $body:expr) => {
        match $any {
            Views::Small($views) => $body,
            Views::Medium($views) => $body,
            Views::Large($views) => $body,
        }
    };
}

impl ViewBatch {
    /// A batch with no slots.
    pub fn new(rules: &Rules) -> Self {
        let views = match crate::with_width!(rules.board(), W => W) {
            SMALL => Views::Small(Vec::new()),
            MEDIUM => Views::Medium(Vec::new()),
            _ => Views::Large(Vec::new()),
        };
        Self {
            rules: rules.clone(),
            prior: None,
            views,
            logs: Vec::new(),
            streams: Vec::new(),
            calculator: Arc::default(),
        }
    }

    /// The rules of every game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of slots.
    pub fn len(&self) -> usize {
        self.streams.len()
    }

    /// Whether there are no slots.
    pub fn is_empty(&self) -> bool {
        self.streams.is_empty()
    }

    /// Adds a last slot with no shots yet, and returns it.
    pub fn push(&mut self, key: Key) -> usize {
        with_views!(&mut self.views, views => views.push(View::new(&self.rules)));
        self.logs.push(Log::default());
        self.streams.push(Stream::new(key));
        self.len() - 1
    }

    /// Starts a slot again, reusing its memory.
    pub fn restart(&mut self, slot: usize, key: Key) {
        with_views!(&mut self.views, views => views[slot].restart());
        self.logs[slot].clear();
        self.streams[slot] = Stream::new(key);
    }

    /// Removes a slot, and moves the last one into its place.
    pub fn swap_remove(&mut self, slot: usize) {
        with_views!(&mut self.views, views => drop(views.swap_remove(slot)));
        self.logs.swap_remove(slot);
        self.streams.swap_remove(slot);
    }

    /// A batch with a copy of one slot.
    // This, `write_cover` and `pick_flagged` are inline so that only the programs that use them compile them.
    #[inline]
    pub fn only(&self, slot: usize) -> Self {
        let views = match &self.views {
            Views::Small(views) => Views::Small(vec![views[slot].clone()]),
            Views::Medium(views) => Views::Medium(vec![views[slot].clone()]),
            Views::Large(views) => Views::Large(vec![views[slot].clone()]),
        };
        let (logs, streams) = (vec![self.logs[slot].clone()], vec![self.streams[slot].clone()]);
        Self {
            rules: self.rules.clone(),
            prior: self.prior.clone(),
            views,
            logs,
            streams,
            calculator: Arc::clone(&self.calculator),
        }
    }

    /// Checks that a slot may fire at a cell.
    ///
    /// # Errors
    /// If the cell is off the board, blocked, tried or pending.
    #[inline(always)]
    pub fn check(&self, slot: usize, cell: Cell) -> Result<(), Fault> {
        with_views!(&self.views, views => {
            check_shots(&self.rules, &[cell], |cell| !views[slot].untried().contains(cell))
        })
    }

    /// Marks a cell as called in a slot's unfinished Salvo volley.
    ///
    /// # Errors
    /// If the cell is off the board, blocked, tried or already pending.
    pub fn call(&mut self, slot: usize, cell: Cell) -> Result<(), Fault> {
        self.check(slot, cell)?;
        with_views!(&mut self.views, views => {
            let view = &mut views[slot];
            view.set_pending(view.pending() | cell.into());
        });
        Ok(())
    }

    /// Takes in the answers to a slot's volley, after which no shot is pending.
    #[inline(always)]
    pub fn hear(&mut self, slot: usize, volley: Volley<'_>) {
        self.logs[slot].push(volley);
        with_views!(&mut self.views, views => {
            views[slot].set_pending(Bitboard::EMPTY);
            views[slot].deduce(volley);
        });
    }

    /// A copy of a slot's answers so far.
    pub fn history(&self, slot: usize) -> History {
        let mut history = History::default();
        self.logs[slot].write_history(&self.rules, &mut history);
        history
    }

    /// One set of a slot's cells, row by row.
    pub fn cells(&self, slot: usize, layer: Layer) -> Vec<Cell> {
        with_views!(&self.views, views => layer.of(&views[slot]).into_iter().collect())
    }

    /// The places that [`Self::write_cover`] counts for a slot.
    pub fn places(&self, slot: usize, ships: WhichShips) -> Vec<Place> {
        with_views!(&self.views, views => match self.rules.has_shapes() {
            true => views[slot].places_by_shape(ships).into_iter().flat_map(|places| places.iter()).collect(),
            false => views[slot].places_of_lines(ships).iter().collect(),
        })
    }

    /// A slot's own random numbers.
    pub fn stream(&mut self, slot: usize) -> &mut Stream {
        &mut self.streams[slot]
    }

    /// Every slot's random numbers.
    pub fn streams(&mut self) -> &mut [Stream] {
        &mut self.streams
    }

    /// How many ships of a kind [may be afloat](View::afloat) in a slot.
    pub fn afloat(&self, slot: usize, kind: Kind) -> usize {
        let ships = with_views!(&self.views, views => views[slot].afloat().find(|&(own, _)| own == kind));
        ships.map_or(0, |(_, ships)| ships)
    }

    /// Writes one set of cells of one slot, in the shape (rows, columns).
    pub fn write_layer_of<T: Flag>(&self, slot: usize, layer: Layer, out: &mut [T]) {
        let board = self.rules.board();
        assert_eq!(out.len(), board.area(), "the array has the board's shape");
        with_views!(&self.views, views => arrays::write_layers(&views[slot..=slot], &[layer], board, out));
    }

    /// Writes some sets of cells, in the shape (slots, layers, rows, columns).
    pub fn write_layers<T: Flag>(&self, layers: &[Layer], out: &mut [T]) {
        self.check_size(out.len(), layers.len());
        with_views!(&self.views, views => arrays::write_layers(views, layers, self.rules.board(), out));
    }

    /// Writes, for each slot, how many of some ships [may be afloat](View::afloat).
    pub fn write_afloat<T: From<u8>>(&self, ships: impl Into<WhichShips>, out: &mut [T]) {
        let which = ships.into();
        assert_eq!(out.len(), self.len(), "the array has one number for each slot");
        with_views!(&self.views, views => for (view, out) in views.iter().zip(out) {
            let ships = view.afloat().filter(|&(kind, _)| which.includes(kind)).map(|(_, ships)| ships);
            *out = T::from(ships.sum::<usize>() as u8);
        });
    }

    /// Writes, for each cell, the [places left to some ships](View::places_by_shape) that cover it and at least
    /// `hits` open hits, in the shape (slots, rows, columns). Each shape adds its own.
    #[inline]
    pub fn write_cover(&self, ships: impl Into<WhichShips>, hits: usize, out: &mut [f32]) {
        let ships = ships.into();
        self.check_size(out.len(), 1);
        with_views!(&self.views, views => match self.rules.has_shapes() {
            true => arrays::write_cover_of_shapes(views, ships, hits, self.rules.board(), out),
            false => InstructionSet::best().up_to_avx2(
                #[inline(always)]
                || arrays::write_cover(views, ships, hits, self.rules.board(), out),
            ),
        });
    }

    /// Writes a [fraction](Stream::fraction) from its slot's stream for each cell, in the shape (slots, rows, columns).
    pub fn write_random(&mut self, out: &mut [f64]) {
        self.check_size(out.len(), 1);
        for (stream, out) in self.streams.iter_mut().zip(out.chunks_exact_mut(self.rules.board().area())) {
            out.fill_with(|| stream.fraction());
        }
    }

    /// Adds each slot's untried cell with the highest score to `cells`. The scores have the shape
    /// (slots, rows, columns), and one [pick](Stream::pick) from the slot's stream breaks ties.
    ///
    /// # Errors
    /// The first slot that has no untried cell, or a NaN score on one.
    pub fn pick_best<T: Copy + PartialOrd>(
        &mut self,
        scores: &[T],
        cells: &mut Vec<Cell>,
    ) -> Result<(), (usize, Fault)> {
        self.check_size(scores.len(), 1);
        let (flags, contenders) = (&mut Flags::new(), &mut Vec::new());
        with_views!(&self.views, views => {
            pick_each(views, &mut self.streams, scores, cells, |view, scores| {
                best_cells(view, scores, flags, contenders)
            })
        })
    }

    /// Picks as [`Self::pick_best`] does where `true` beats `false`, only faster.
    ///
    /// # Errors
    /// The first slot that has no untried cell.
    #[inline]
    pub fn pick_flagged(&mut self, flags: &[bool], cells: &mut Vec<Cell>) -> Result<(), (usize, Fault)> {
        self.check_size(flags.len(), 1);
        with_views!(&self.views, views => pick_each(views, &mut self.streams, flags, cells, flagged_cells))
    }

    fn check_size(&self, size: usize, boards: usize) {
        assert_eq!(size, self.len() * boards * self.rules.board().area(), "the array has the batch's shape");
    }
}

/// Picks one of each slot's best cells. `best` is given the scores from that slot's on.
#[inline(always)]
fn pick_each<T, const W: usize>(
    views: &[View<W>],
    streams: &mut [Stream],
    mut scores: &[T],
    cells: &mut Vec<Cell>,
    mut best: impl FnMut(&View<W>, &[T]) -> Result<Bitboard<W>, Fault>,
) -> Result<(), (usize, Fault)> {
    for (slot, (view, stream)) in views.iter().zip(streams).enumerate() {
        cells.push(stream.pick(best(view, scores).map_err(|fault| (slot, fault))?));
        scores = &scores[view.rules().board().area()..];
    }
    Ok(())
}
