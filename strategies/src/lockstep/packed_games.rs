use gunnery_engine::{Board, Key, Kind, PackedFleets, Rules};

/// The bits of a key, which come first in each game's words.
pub(super) const KEY_BITS: usize = 128;

/// Games waiting for a lane: each is a shooter's key and a hidden fleet, packed once for all the strategies.
///
/// A ship is a bit for each row that it covers and then a bit for each column. It never straddles two words.
#[derive(Clone, Debug)]
pub struct PackedGames {
    ships: Vec<Packing>,
    words_per_game: usize,
    words: Vec<u64>,
}

/// How one ship is packed.
#[derive(Clone, Debug)]
struct Packing {
    word: usize,
    /// Its bits by axis: if it starts in each row, and if it starts in each column.
    lines: Box<[[[u64; LINES]; 2]; 2]>,
}

/// More than any board's rows or columns, and a power of two, so that an index needs no check.
const LINES: usize = Board::MAX_SIDE.next_power_of_two();

impl PackedGames {
    /// An empty batch.
    pub fn new(rules: &Rules) -> Self {
        let packing = |(ship, kind): (usize, &Kind)| {
            let offset = Self::ship_offset(rules.board(), ship);
            let (row, run) = (1 << (offset % 64), (1 << kind.length()) - 1);
            let column: u64 = row << rules.board().rows();
            // A ship that does not fit along an axis never lies along it.
            let first = [[row, column.wrapping_mul(run)], [u64::wrapping_mul(row, run), column]];
            let mut lines = Box::new([[[0; LINES]; 2]; 2]);
            for (lines, first) in lines.as_flattened_mut().iter_mut().zip(first.as_flattened()) {
                lines.iter_mut().enumerate().for_each(|(start, bits)| *bits = first << start);
            }
            Packing { word: offset / 64, lines }
        };
        let ships = rules.ships().iter().enumerate().map(packing).collect();
        Self { ships, words_per_game: Self::words_per_game(rules), words: Vec::new() }
    }

    /// Replaces the games by those with these keys and fleets.
    pub fn fill(&mut self, keys: &[Key], fleets: &PackedFleets) {
        self.words.clear();
        self.words.resize(keys.len() * self.words_per_game, 0);
        for (words, key) in self.words.chunks_exact_mut(self.words_per_game).zip(keys) {
            let [a, b, c, d] = key.words().map(u64::from);
            (words[0], words[1]) = (a | b << 32, c | d << 32);
        }
        for (ship, Packing { word, lines }) in self.ships.iter().enumerate() {
            for (words, places) in self.words.chunks_exact_mut(self.words_per_game).zip(fleets.places()) {
                let (start, [rows, columns]) = (places[ship].start(), &lines[places[ship].axis() as usize]);
                words[*word] |= rows[start.row() % LINES] | columns[start.column() % LINES];
            }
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
