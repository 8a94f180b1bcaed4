use gunnery_engine::{Cell, Kind, Shot, Symmetry, View};

const CELL_BITS: usize = 10;
const WRECK: u16 = 61 << CELL_BITS;
const END_OF_VOLLEY: u16 = 62 << CELL_BITS;
const SINKING: u16 = 63 << CELL_BITS;

/// All that a choice depends on, as a key for the cache: each shot with its answer, the sinkings and wrecks, and the pending cells.
#[derive(Clone, Default)]
pub(super) struct Position {
    words: Vec<u16>,
    /// The volleys of this game that are written out, and the words that they take.
    volleys: usize,
    answered: usize,
}

impl Position {
    pub(super) fn clear(&mut self) {
        (self.volleys, self.answered) = (0, 0);
    }

    /// Catches up with a game, as seen in its frame.
    pub(super) fn spell<const W: usize>(&mut self, view: &View<W>, frame: Symmetry) -> &[u16] {
        let index = |cell: Cell| view.rules().board().index(frame.apply(cell)) as u16;
        let name = |kind: Option<Kind>| kind.map_or(1, |kind| 2 + kind.index() as u16);
        let answer = |shot: &Shot| if shot.is_hit() { name(shot.ship()) } else { 0 };
        let words = &mut self.words;
        words.truncate(self.answered);
        for volley in view.history().volleys_from(self.volleys) {
            words.extend(volley.shots().iter().map(|shot| answer(shot) << CELL_BITS | index(shot.cell())));
            words.extend(volley.sunk().iter().map(|&kind| SINKING | name(kind)));
            for wreck in volley.wrecks() {
                words.extend(wreck.cells().map(|cell| WRECK | index(cell)).chain([SINKING]));
            }
            if volley.shots().len() > 1 {
                words.push(END_OF_VOLLEY | volley.shots().len() as u16);
            }
        }
        (self.volleys, self.answered) = (view.history().volleys().len(), words.len());
        if !view.pending().is_empty() {
            words.push(END_OF_VOLLEY);
            words.extend(view.pending().into_iter().map(index));
            words[self.answered + 1..].sort();
        }
        words
    }
}
