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
    /// The bits of that word which earlier ships hold.
    keeps: u64,
    /// By axis, its rows and its columns if it starts in the first cell.
    lines: [(u64, u64); 2],
}

impl PackedGames {
    /// An empty batch.
    pub fn new(rules: &Rules) -> Self {
        let packing = |(ship, kind): (usize, &Kind)| {
            let offset = Self::ship_offset(rules.board(), ship);
            let (row, run) = (1 << (offset % 64), (1 << kind.length()) - 1);
            let column: u64 = row << rules.board().rows();
            // A ship that does not fit along an axis never lies along it.
            let lines = [(row, column.wrapping_mul(run)), (u64::wrapping_mul(row, run), column)];
            Packing { word: offset / 64, keeps: row - 1, lines }
        };
        let ships = rules.ships().iter().enumerate().map(packing).collect();
        Self { ships, words_per_game: Self::words_per_game(rules), words: Vec::new() }
    }

    /// Replaces the games by those with these keys and fleets.
    pub fn fill(&mut self, keys: &[Key], fleets: &PackedFleets) {
        self.words.resize(keys.len() * self.words_per_game, 0);
        let games = self.words.chunks_exact_mut(self.words_per_game);
        for ((words, key), places) in games.zip(keys).zip(fleets.places()) {
            let [a, b, c, d] = key.words().map(u64::from);
            (words[0], words[1]) = (a | b << 32, c | d << 32);
            let mut word = 0;
            for (place, ship) in places.iter().zip(&self.ships) {
                let start = place.start();
                let lines = ship.lines[place.axis() as usize];
                word = word & ship.keeps | lines.0 << start.row() | lines.1 << start.column();
                words[ship.word] = word;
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
