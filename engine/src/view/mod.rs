mod deduce;
mod places;

use crate::{Bitboard, History, Kind, Rules, Volley};

/// What a shooter knows: the answers so far, and what plainly follows from them.
///
/// Every deduction is sound, but not every possible one is made.
///
/// ```
/// use gunnery_engine::{Rules, SMALL, Shot, View, Volley};
///
/// let mut view = View::<SMALL>::new(&Rules::classic());
/// view.hear(Volley::new(&[Shot::hit("A1".parse()?, None)], &[]));
/// assert_eq!((view.open_hits().neighbours() & view.untried()).count(), 2);
/// # Ok::<(), gunnery_engine::ParseCellError>(())
/// ```
#[derive(Clone, Debug)]
pub struct View<const W: usize> {
    rules: Rules,
    history: History,
    board: Bitboard<W>,
    /// The cells that are not blocked.
    open: Bitboard<W>,
    untried: Bitboard<W>,
    pending: Bitboard<W>,
    hits: Bitboard<W>,
    wrecks: Bitboard<W>,
    /// Cells that no ship afloat can cover.
    closed: Bitboard<W>,
    /// For each kind, the cells that names on hits leave to it. It is empty until a hit is named.
    allowed: Vec<Bitboard<W>>,
    afloat: [u8; Rules::MAX_SHIPS],
    /// The total length of the ships known to be sunk.
    sunk_cells: usize,
}

impl<const W: usize> View<W> {
    /// The view before the first shot.
    pub fn new(rules: &Rules) -> Self {
        let board = Bitboard::full(rules.board());
        let mut view = Self {
            rules: rules.clone(),
            history: History::default(),
            board,
            open: Bitboard::open(rules),
            untried: board,
            pending: Bitboard::EMPTY,
            hits: Bitboard::EMPTY,
            wrecks: Bitboard::EMPTY,
            closed: Bitboard::EMPTY,
            allowed: Vec::new(),
            afloat: [0; Rules::MAX_SHIPS],
            sunk_cells: 0,
        };
        view.restart();
        view
    }

    /// The view after these answers.
    pub fn after(rules: &Rules, history: &History) -> Self {
        let mut view = Self::new(rules);
        view.catch_up(history);
        view
    }

    pub(crate) fn restart(&mut self) {
        self.history.truncate(0);
        (self.untried, self.closed) = (self.open, self.board - self.open);
        (self.pending, self.hits, self.wrecks, self.sunk_cells) = Default::default();
        self.allowed.clear();
        self.rules.kinds().iter().for_each(|kind| self.afloat[kind.index()] = kind.count() as u8);
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The answers so far, in order.
    #[inline]
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Every cell of the board, blocked or not.
    #[inline]
    pub fn board(&self) -> Bitboard<W> {
        self.board
    }

    /// The cells that hold no ship and cannot be fired at.
    #[inline]
    pub fn blocked(&self) -> Bitboard<W> {
        self.board - self.open
    }

    /// The legal shots: cells that are not blocked, fired at or [pending](Self::pending).
    #[inline]
    pub fn untried(&self) -> Bitboard<W> {
        self.untried - self.pending
    }

    /// The cells already called in this Salvo volley, and not yet answered.
    #[inline]
    pub fn pending(&self) -> Bitboard<W> {
        self.pending
    }

    /// Every hit.
    #[inline]
    pub fn hits(&self) -> Bitboard<W> {
        self.hits
    }

    /// Every miss.
    #[inline]
    pub fn misses(&self) -> Bitboard<W> {
        self.open - self.untried - self.hits
    }

    /// The cells of the wrecks that were shown.
    #[inline]
    pub fn wrecks(&self) -> Bitboard<W> {
        self.wrecks
    }

    /// The hits not known to belong to a sunk ship.
    #[inline]
    pub fn open_hits(&self) -> Bitboard<W> {
        self.hits - self.closed
    }

    /// The untried cells that may hold a ship afloat: not known to be water, or part of a wreck.
    #[inline]
    pub fn unknown(&self) -> Bitboard<W> {
        self.untried() - self.closed
    }

    /// The kinds that may be afloat, and how many of each.
    ///
    /// A ship stays listed until the answers show that it, and not another, sank.
    #[inline]
    pub fn afloat(&self) -> impl Iterator<Item = (Kind, usize)> + Clone {
        let counts = self.rules.kinds().iter().map(|&kind| (kind, usize::from(self.afloat[kind.index()])));
        counts.filter(|&(_, count)| count > 0)
    }

    /// The cells that a ship of this kind may cover if it is afloat.
    #[inline]
    pub fn room(&self, kind: Kind) -> Bitboard<W> {
        self.allowed.get(kind.index()).copied().unwrap_or(self.board) - self.closed
    }

    pub(crate) fn set_pending(&mut self, pending: Bitboard<W>) {
        self.pending = pending;
    }

    /// Hears the volleys of a longer history that it has not heard yet. One copy of this serves every shooter.
    #[inline(never)]
    pub(crate) fn catch_up(&mut self, history: &History) {
        let heard = self.history.volleys().len();
        history.volleys_from(heard).for_each(|volley| self.hear(volley));
    }

    /// Takes in the answers to a volley.
    #[inline]
    pub fn hear(&mut self, volley: Volley<'_>) {
        self.history.push(volley);
        self.deduce(volley);
    }
}
