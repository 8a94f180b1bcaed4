use crate::{Board, Cell, History, Kind, Shot, Symmetry};

const CELL_BITS: usize = 10;
const PENDING: u16 = 60 << CELL_BITS;
const WRECK: u16 = 62 << CELL_BITS;
const VOLLEY: u16 = 61 << CELL_BITS;
const SINKING: u16 = 63 << CELL_BITS;

/// A position as a key for the cache: each shot with its answer, the sinkings and wrecks, and the pending cells.
#[derive(Clone, Default)]
pub struct PositionKey {
    words: Vec<u16>,
    /// The volleys of this game that are written out, and the words that they take.
    volleys: usize,
    answered: usize,
}

impl PositionKey {
    /// Makes way for another game.
    pub fn clear(&mut self) {
        (self.volleys, self.answered) = (0, 0);
    }

    /// Whether the volleys of one key, with no pending cells, are the first of another's.
    pub(crate) fn leads_to(earlier: &[u16], later: &[u16]) -> bool {
        later.strip_prefix(earlier).is_some_and(|rest| rest.first().is_none_or(|&word| word < WRECK))
    }

    /// Catches up with a game, as seen in its frame.
    #[inline]
    pub fn spell(
        &mut self,
        (board, frame): (Board, Symmetry),
        history: &History,
        pending: impl IntoIterator<Item = Cell>,
    ) -> &[u16] {
        let index = |cell: Cell| board.index(frame.apply(cell)) as u16;
        let name = |kind: Option<Kind>| kind.map_or(1, |kind| 2 + kind.index() as u16);
        let answer = |shot: &Shot| if shot.is_hit() { name(shot.ship()) } else { 0 };
        let words = &mut self.words;
        words.truncate(self.answered);
        for volley in history.volleys_from(self.volleys) {
            if volley.shots().len() != 1 {
                words.push(VOLLEY | volley.shots().len() as u16);
            }
            words.extend(volley.shots().iter().map(|shot| answer(shot) << CELL_BITS | index(shot.cell())));
            words.extend(volley.sunk().iter().map(|&kind| SINKING | name(kind)));
            for wreck in volley.wrecks() {
                words.extend(wreck.cells().map(|cell| WRECK | index(cell)).chain([SINKING]));
            }
        }
        (self.volleys, self.answered) = (history.volleys().len(), words.len());
        words.extend(pending.into_iter().map(|cell| PENDING | index(cell)));
        words[self.answered..].sort();
        words
    }
}
