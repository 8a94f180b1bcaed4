use gunnery_engine::{Board, Bounds, Key, PackedFleets, Rules};

use super::{
    bits::{Bits, kernel, unrolled},
    vector::with_bits,
};
use crate::Simd;

/// Games waiting for a lane: each is a shooter's key and a hidden fleet, packed once for all the strategies.
///
/// A ship is a bit for each row that it covers and then a bit for each column. It never straddles two words.
/// If the rules have shapes, the row and column are those of its start, and a bit for each form follows.
#[derive(Clone, Debug)]
pub struct PackedGames {
    rules: Rules,
    words_per_game: usize,
    keys: Vec<Key>,
    words: Vec<u64>,
    /// For the ships of [`GAMES_AT_ONCE`] games: where each one's bits begin in its word, and those bits.
    shifts: Vec<u8>,
    bits: Vec<u64>,
}

/// The games whose ships are turned into bits by one loop of vector code.
const GAMES_AT_ONCE: usize = 64;

impl PackedGames {
    /// An empty batch.
    pub fn new(rules: &Rules) -> Self {
        let ships = rules.ships().len();
        let shifts: Vec<_> = (0..ships).map(|ship| (Self::ship_offset(rules, ship) % 64) as u8).collect();
        Self {
            rules: rules.clone(),
            words_per_game: Self::words_per_game(rules),
            keys: Vec::new(),
            words: Vec::new(),
            shifts: shifts.repeat(GAMES_AT_ONCE),
            bits: vec![0; ships * GAMES_AT_ONCE],
        }
    }

    /// Replaces the games by those with these keys and fleets.
    pub fn fill(&mut self, keys: &[Key], fleets: &PackedFleets, simd: Simd) {
        let (board, ships, words_per_game) =
            (self.rules.board(), self.rules.ships().len(), self.words_per_game);
        self.words.resize(keys.len() * words_per_game, 0);
        keys.clone_into(&mut self.keys);
        if self.rules.has_shapes() {
            return self.fill_with_shapes(fleets);
        }
        let groups = self.words.chunks_mut(GAMES_AT_ONCE * words_per_game);
        for (words, places) in groups.zip(fleets.bounds().chunks(GAMES_AT_ONCE * ships)) {
            with_bits!(simd, level => kernel!(level, {
                for ((bits, &place), &shift) in self.bits.iter_mut().zip(places).zip(&self.shifts) {
                    *bits = lines(board, place) << shift;
                }
            }));
            let per_word = 64 / Self::ship_bits(&self.rules);
            for (word, first) in (0..ships).step_by(per_word).enumerate() {
                let games = words.chunks_exact_mut(words_per_game).zip(self.bits.chunks_exact(ships));
                unrolled!(together = per_word.min(ships - first), usually 1 | 2 | 3, {
                    for (words, bits) in games {
                        words[word] = bits[first..][..together].iter().fold(0, |word, ship| word | ship);
                    }
                });
            }
        }
    }

    fn fill_with_shapes(&mut self, fleets: &PackedFleets) {
        let (rules, board) = (&self.rules, self.rules.board());
        let offsets: Vec<_> = (0..rules.ships().len()).map(|ship| Self::ship_offset(rules, ship)).collect();
        self.words.fill(0);
        for (game, words) in self.words.chunks_exact_mut(self.words_per_game).enumerate() {
            for ((place, &kind), offset) in fleets.get(game).zip(rules.ships()).zip(&offsets) {
                let start = place.start();
                let form = rules.forms(kind).iter().position(|form| form.at(start) == place);
                let form = 1 << form.expect("a legal place has a form of its ship");
                let bits = lines(board, Bounds { start, rows: 1, columns: 1 })
                    | form << (board.rows() + board.columns());
                words[offset / 64] |= bits << (offset % 64);
            }
        }
    }

    pub(super) fn games(&self) -> usize {
        self.keys.len()
    }

    /// The key of a game and of all that follow it.
    pub(super) fn keys_from(&self, game: usize) -> &[Key] {
        &self.keys[game..]
    }

    /// The words of a game and of all that follow it.
    #[inline(always)]
    pub(super) fn words_from(&self, game: usize) -> &[u64] {
        &self.words[game * self.words_per_game..]
    }

    pub(super) fn words_per_game(rules: &Rules) -> usize {
        Self::ship_offset(rules, rules.ships().len() - 1) / 64 + 1
    }

    /// The first bit of a ship among its game's words.
    pub(super) fn ship_offset(rules: &Rules, ship: usize) -> usize {
        let per_word = 64 / Self::ship_bits(rules);
        ship / per_word * 64 + ship % per_word * Self::ship_bits(rules)
    }

    fn ship_bits(rules: &Rules) -> usize {
        let forms = rules.kinds().iter().filter(|_| rules.has_shapes()).map(|&kind| rules.forms(kind).len());
        rules.board().rows() + rules.board().columns() + forms.max().unwrap_or(0)
    }
}

/// A bit for each row that a ship covers, and then for each column.
#[inline(always)]
fn lines(board: Board, Bounds { start, rows, columns }: Bounds) -> u64 {
    let run = |first, length: u8| (!u32::MAX.wrapping_shl(length.into())).wrapping_shl(first as u32);
    u64::from(run(start.row(), rows)) | u64::from(run(start.column(), columns)) << board.rows()
}
