//! An opening book that writes itself: games begin alike, and scoring a shortlist is half the cost of a shot.
//!
//! The odds carry over from shot to shot, so a position alone does not settle the choice. The key is all that the
//! extractor was told and asked, in order. What the book holds then changes only speed.

use std::sync::Arc;

use gunnery_engine::{Bitboard, Cell, Kind, PositionCache, Volley};

const BYTES: usize = 32_000_000;
/// The work that an entry saves.
const WORK: u64 = 15_000;

/// The words of a key besides cells, which are all below these.
const ANSWER: u16 = 0x8000;
const SINKING: u16 = 0x9000;
const VOLLEY: u16 = 0xa000;
const UPDATE: u16 = 0xb000;
const LISTING: u16 = 0xc000;

/// One game's way through the book.
#[derive(Clone)]
pub(super) struct Book<const W: usize> {
    choices: Arc<PositionCache<Bitboard<W>>>,
    key: Vec<u16>,
}

impl<const W: usize> Book<W> {
    pub(super) fn new() -> Self {
        Self { choices: Arc::new(PositionCache::new(BYTES, size_of::<Bitboard<W>>())), key: Vec::new() }
    }

    /// Notes some answers, after which the odds are updated.
    pub(super) fn hear<'a>(&mut self, volleys: impl Iterator<Item = Volley<'a>>) {
        let name = |kind: Option<Kind>| kind.map_or(0, |kind| 1 + kind.index() as u16);
        for volley in volleys {
            for shot in volley.shots() {
                self.key.push(word(shot.cell()));
                self.key.extend(shot.is_hit().then(|| ANSWER | name(shot.ship())));
            }
            for (index, &kind) in volley.sunk().iter().enumerate() {
                self.key.push(SINKING | name(kind));
                self.key.extend(volley.wrecks().get(index).into_iter().flat_map(|it| it.cells()).map(word));
            }
            self.key.push(VOLLEY);
        }
        self.key.push(UPDATE);
    }

    /// Notes that the cells were listed for a shot of a volley of `size`.
    pub(super) fn list(&mut self, pending: Bitboard<W>, size: usize) {
        self.key.extend(pending.into_iter().map(word).chain([LISTING | size as u16]));
    }

    /// The best of those cells. Once a game has left the book it adds that one entry, and closes it.
    pub(super) fn choose(book: &mut Option<Self>, score: impl FnOnce() -> Bitboard<W>) -> Bitboard<W> {
        book.as_ref().and_then(|book| book.choices.get(&book.key)).unwrap_or_else(|| {
            let best = score();
            if let Some(book) = book.take() {
                book.choices.offer(&book.key, &best, WORK);
            }
            best
        })
    }
}

fn word(cell: Cell) -> u16 {
    (cell.row() << 8 | cell.column()) as u16
}
