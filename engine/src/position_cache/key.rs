use crate::{Board, Cell, History, Kind, Shot, Symmetry};

const CELL_BITS: usize = 10;
/// The words of a key that hold no hit.
const LAST_MISSED: u16 = 59 << CELL_BITS;
const PENDING: u16 = 60 << CELL_BITS;
const VOLLEY: u16 = 61 << CELL_BITS;
const WRECK: u16 = 62 << CELL_BITS;
const SINKING: u16 = 63 << CELL_BITS;
const WORD_BITS: usize = u16::BITS as usize;

/// A position as a key for the cache: the misses, the hits in order with their sinkings and wrecks, and the pending cells.
///
/// When a miss came tells nothing, unless it was last and so shows that the game went on. Leaving that out
/// halves the counting for a strategy that breaks its ties at random.
#[derive(Clone, Default)]
pub struct PositionKey {
    /// The number of shots, a bit for each cell that missed, and then the rest.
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

    /// Catches up with a game, as seen in its frame. Its shots must be on the board.
    #[inline]
    pub fn spell(
        &mut self,
        (board, frame): (Board, Symmetry),
        history: &History,
        pending: impl IntoIterator<Item = Cell>,
    ) -> &[u16] {
        let index = |cell: Cell| board.index(frame.apply(cell));
        let name = |kind: Option<Kind>| kind.map_or(1, |kind| 2 + kind.index() as u16);
        let words = &mut self.words;
        words.truncate(self.answered);
        words.resize(self.answered.max(1 + board.area().div_ceil(WORD_BITS)), 0);
        words[0] = history.shots().len() as u16;
        for volley in history.volleys_from(self.volleys) {
            let start = words.len();
            for shot in volley.shots() {
                let index = index(shot.cell());
                match shot.is_hit() {
                    true => words.push(name(shot.ship()) << CELL_BITS | index as u16),
                    false => words[1 + index / WORD_BITS] |= 1 << (index % WORD_BITS),
                }
            }
            let hits = words.len() - start;
            // Most volleys need no word for their size, since they have one hit or nothing to tell.
            if hits > 1 || hits == 0 && !volley.sunk().is_empty() {
                words.push(VOLLEY | hits as u16);
            }
            words.extend(volley.sunk().iter().map(|&kind| SINKING | name(kind)));
            for wreck in volley.wrecks() {
                words.extend(wreck.cells().map(|cell| WRECK | index(cell) as u16).chain([SINKING]));
            }
        }
        (self.volleys, self.answered) = (history.volleys().len(), words.len());
        words.extend(pending.into_iter().map(|cell| PENDING | index(cell) as u16));
        words[self.answered..].sort();
        if history.volleys().next_back().is_some_and(|last| !last.shots().iter().copied().any(Shot::is_hit)) {
            words.push(LAST_MISSED);
        }
        words
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, Turns, parse_shots};

    #[test]
    fn only_the_order_of_the_misses_is_left_out() {
        let rules = Rules::classic().to_builder().turns(Turns::Salvo).build().unwrap();
        let key = |shots: &str| {
            let (board, history) = (rules.board(), parse_shots(shots, &rules).unwrap());
            PositionKey::default().spell((board, Symmetry::all(board).next().unwrap()), &history, []).to_vec()
        };
        assert_eq!(key("A1=miss,B2=hit,C3=miss"), key("B2=hit,C3=miss,A1=miss"));
        assert_ne!(key("A1=miss,B2=hit"), key("B2=hit,A1=miss"));
        assert_ne!(key("B1=hit,B2=hit"), key("B2=hit,B1=hit"));
        assert_ne!(key("A1=miss"), key("A2=miss"));
    }
}
