use gunnery_engine::{Board, Fleets, Key, Place, Rules};

/// The bits of a key, which come first in each game's words.
pub(super) const KEY_BITS: usize = 128;

/// Games waiting for a lane: each is a shooter's key and a hidden fleet, packed once for all the strategies.
///
/// A ship is a bit for each row that it covers and then a bit for each column. It never straddles two words.
#[derive(Clone, Debug)]
pub struct Deck {
    board: Board,
    words_per_game: usize,
    words: Vec<u64>,
}

impl Deck {
    /// An empty deck.
    pub fn new(rules: &Rules) -> Self {
        Self { board: rules.board(), words_per_game: Self::words_per_game(rules), words: Vec::new() }
    }

    /// Replaces the games by those with these keys and fleets.
    pub fn fill(&mut self, keys: &[Key], fleets: &Fleets) {
        let (rows, bits) = (self.board.rows(), Self::ship_bits(self.board));
        let run = |first: usize, last: usize| (2u64 << last) - (1 << first);
        let pack = |place: Place| {
            let (start, end) = (place.start(), place.end());
            run(start.row(), end.row()) | run(start.column(), end.column()) << rows
        };
        self.words.resize(keys.len() * self.words_per_game, 0);
        let games = self.words.chunks_exact_mut(self.words_per_game);
        for ((words, key), places) in games.zip(keys).zip(fleets.places()) {
            let [a, b, c, d] = key.words().map(u64::from);
            (words[0], words[1]) = (a | b << 32, c | d << 32);
            let (mut index, mut word, mut used) = (2, 0, 0);
            for &place in places {
                if used + bits > 64 {
                    words[index] = word;
                    (index, word, used) = (index + 1, 0, 0);
                }
                word |= pack(place) << used;
                used += bits;
            }
            words[index] = word;
        }
    }

    pub(super) fn games(&self) -> usize {
        self.words.len() / self.words_per_game
    }

    #[inline(always)]
    pub(super) fn game(&self, game: usize) -> &[u64] {
        &self.words[game * self.words_per_game..][..self.words_per_game]
    }

    pub(super) fn words_per_game(rules: &Rules) -> usize {
        Self::ship_offset(rules.board(), rules.ships().len() - 1) / 64 + 1
    }

    /// The first bit of a ship among its game's words.
    pub(super) fn ship_offset(board: Board, ship: usize) -> usize {
        let per_word = 64 / Self::ship_bits(board);
        KEY_BITS + ship / per_word * 64 + ship % per_word * Self::ship_bits(board)
    }

    fn ship_bits(board: Board) -> usize {
        board.rows() + board.columns()
    }
}
