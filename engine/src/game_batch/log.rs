use std::iter;

use arrayvec::ArrayVec;

use crate::{Cell, History, Kind, Place, Rules, Shot, Volley};

/// A game's answers, in a fifth of the memory that a [`History`] takes.
///
/// A batch's logs lie side by side, and their heaps do not. So the latest entries wait here, to be moved together.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    earlier: Vec<Entry>,
    latest: ArrayVec<Entry, 12>,
}

/// A kind of ship is kept as its index.
#[derive(Clone, Copy, Debug)]
enum Entry {
    /// A cell, and whether it hit.
    Shot(Cell, bool),
    /// The ship that the next hit found.
    Name(u8),
    Sinking(Option<u8>),
    /// A cell of the next wreck.
    WreckCell(Cell),
    /// The end of a wreck, and whether its first cell is its head.
    Wreck(bool),
    /// The next shot is not the last of its volley.
    More,
}

impl Log {
    /// A volley's sinkings come first, so that its last shot ends it.
    #[inline(always)]
    pub(super) fn push(&mut self, volley: Volley<'_>) {
        let index = |kind: Kind| kind.index() as u8;
        volley.sunk().iter().for_each(|kind| self.add(Entry::Sinking(kind.map(index))));
        volley.wrecks().iter().for_each(|&wreck| self.add_wreck(wreck));
        for (fired, shot) in (1..).zip(volley.shots()) {
            if let Some(kind) = shot.ship() {
                self.add(Entry::Name(index(kind)));
            }
            if fired < volley.shots().len() {
                self.add(Entry::More);
            }
            self.add(Entry::Shot(shot.cell(), shot.is_hit()));
        }
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry) {
        if self.latest.is_full() {
            self.move_latest();
        }
        self.latest.push(entry);
    }

    #[cold]
    fn add_wreck(&mut self, wreck: Place) {
        wreck.cells_from_head().for_each(|cell| self.add(Entry::WreckCell(cell)));
        self.add(Entry::Wreck(wreck.head().is_some()));
    }

    #[cold]
    fn move_latest(&mut self) {
        self.earlier.extend_from_slice(&self.latest);
        self.latest.clear();
    }

    pub(super) fn clear(&mut self) {
        self.earlier.clear();
        self.latest.clear();
    }

    /// Writes over a history, whose memory it reuses.
    pub(super) fn write_history(&self, rules: &Rules, history: &mut History) {
        history.truncate(0);
        // Room for one more, since a history is often wanted to go on from.
        history.reserve(self.earlier.len() + self.latest.len() + 1);
        let kind = |index: u8| rules.kinds()[usize::from(index)];
        let (mut sunk, mut name, mut goes_on) = (Vec::new(), None, false);
        let (mut wrecks, mut cells) = (Vec::new(), Vec::new());
        for &entry in self.earlier.iter().chain(&self.latest) {
            match entry {
                Entry::Shot(cell, is_hit) => {
                    history.add_shot(if is_hit { Shot::hit(cell, name) } else { Shot::miss(cell) });
                    name = None;
                }
                Entry::Name(index) => name = Some(kind(index)),
                Entry::Sinking(index) => sunk.push(index.map(kind)),
                Entry::WreckCell(cell) => cells.push(cell),
                Entry::Wreck(has_head) => {
                    wrecks.extend(Place::from_cells(&cells, has_head.then_some(cells[0])));
                    cells.clear();
                }
                Entry::More => goes_on = true,
            }
            if matches!(entry, Entry::Shot(..)) && !std::mem::take(&mut goes_on) {
                match sunk.is_empty() {
                    true => history.end_volley(iter::empty(), iter::empty()),
                    false => history.end_volley(sunk.drain(..), wrecks.drain(..)),
                }
            }
        }
    }
}
