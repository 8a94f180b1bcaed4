use crate::{
    Axis, Bitboard, Cell, Cover, FormSet, History, Kind, Place, PlaceSet, Rules, SMALL, Touching, Volley,
};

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

    /// Every place within the [room](Self::room) of this kind, but for those where its head would have been hit.
    pub fn places(&self, kind: Kind) -> impl Iterator<Item = Place> + Clone + use<W> {
        let lines = kind.is_line().then(|| PlaceSet::within(self.room(kind), kind.length()).iter());
        let shapes: Vec<_> = if kind.is_line() { Vec::new() } else { self.form_set(kind).iter().collect() };
        lines.into_iter().flatten().chain(shapes)
    }

    /// The same places as a set.
    #[inline]
    pub fn form_set(&self, kind: Kind) -> FormSet<'_, W> {
        self.form_set_within(kind, self.room(kind))
    }

    /// Those of them that lie within a part of the room.
    #[inline]
    pub fn form_set_within(&self, kind: Kind, room: Bitboard<W>) -> FormSet<'_, W> {
        let places = FormSet::within(room, self.rules.forms(kind));
        if self.rules.has_heads() && self.rules.shape(kind).has_head() {
            places.afloat(self.hits)
        } else {
            places
        }
    }

    /// For each cell, how many of this kind's [places](Self::places) cover it and at least `hits` open hits.
    ///
    /// Sum covers in [`CellScores`](crate::CellScores) to choose a shot.
    #[inline(always)]
    pub fn cover(&self, kind: Kind, hits: usize) -> Cover<W> {
        if self.open_hits().into_iter().take(hits).count() < hits {
            return Cover::default();
        }
        let (room, open_hits) = (self.room(kind), self.open_hits());
        // On the usual boards each usual length has a copy, in which the loops are unrolled and spare digits dropped.
        match kind.length() {
            _ if !kind.is_line() => self.cover_of_shape(kind, hits),
            2 if W == SMALL => PlaceSet::within(room, 2).through(open_hits, hits).cover(),
            3 if W == SMALL => PlaceSet::within(room, 3).through(open_hits, hits).cover(),
            4 if W == SMALL => PlaceSet::within(room, 4).through(open_hits, hits).cover(),
            5 if W == SMALL => PlaceSet::within(room, 5).through(open_hits, hits).cover(),
            length => PlaceSet::within(room, length).through(open_hits, hits).cover(),
        }
    }

    #[inline(never)]
    fn cover_of_shape(&self, kind: Kind, hits: usize) -> Cover<W> {
        self.form_set(kind).through(self.open_hits(), hits).cover()
    }

    /// The places left to the ships afloat of each shape with so many cells. If there is none, those that such
    /// ships could have.
    pub fn shapes_of_length(&self, length: usize) -> Vec<FormSet<'_, W>> {
        let of_length = || self.rules.kinds().iter().copied().filter(|kind| kind.length() == length);
        let any_afloat = of_length().any(|kind| self.afloat[kind.index()] > 0);
        let mut shapes: Vec<(usize, FormSet<'_, W>)> = Vec::new();
        for kind in of_length().filter(|kind| !any_afloat || self.afloat[kind.index()] > 0) {
            let room = if any_afloat { self.room(kind) } else { self.board - self.closed };
            let (shape, places) = (self.rules.shape_index(kind), self.form_set_within(kind, room));
            match shapes.iter_mut().find(|(other, _)| *other == shape) {
                Some((_, known)) => *known = known.union(places),
                None => shapes.push((shape, places)),
            }
        }
        shapes.into_iter().map(|(_, places)| places).collect()
    }

    /// The places left to any line afloat of this length. If there is none, those that such a ship could have.
    #[inline]
    pub fn places_for_length(&self, length: usize) -> PlaceSet<W> {
        // Only names on hits give two kinds different room.
        let kinds = self.afloat().take_while(|_| self.rules.answers().names_hits());
        let of_length = kinds.filter(|(kind, _)| kind.is_line() && kind.length() == length);
        let places = of_length.map(|(kind, _)| PlaceSet::within(self.room(kind), length));
        places
            .reduce(|all, places| all | places)
            .unwrap_or_else(|| PlaceSet::within(self.board - self.closed, length))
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

    /// The same without adding to the history, for a batch, which keeps the answers itself.
    #[inline(always)]
    pub(crate) fn deduce(&mut self, volley: Volley<'_>) {
        let mut fresh = Bitboard::EMPTY;
        for shot in volley.shots() {
            let cell = Bitboard::from(shot.cell());
            self.untried -= cell;
            if shot.is_hit() {
                fresh |= cell;
            } else {
                self.closed |= cell;
            }
            if let Some(kind) = shot.ship() {
                self.note_name(shot.cell(), kind);
            }
        }
        if !fresh.is_empty() {
            self.hits |= fresh;
            self.closed |= self.water_beside_hits();
            if !volley.sunk().is_empty() {
                self.close_wrecks(volley.sunk(), volley.wrecks(), fresh);
            }
        }
    }

    /// A named hit is closed to other kinds, and a ship that is the only one of its kind must pass through it.
    #[inline(never)]
    fn note_name(&mut self, cell: Cell, kind: Kind) {
        let cell = Bitboard::from(cell);
        self.allowed.resize(self.rules.kinds().len(), self.board);
        for other in self.rules.kinds().iter().filter(|&&other| other != kind) {
            self.allowed[other.index()] -= cell;
        }
        if kind.count() == 1 {
            let arm = |axis| cell.reaching(kind.length(), axis) | cell.covered(kind.length(), axis);
            self.allowed[kind.index()] &= match kind.is_line() {
                true => arm(Axis::Horizontal) | arm(Axis::Vertical),
                false => FormSet::within(self.open, self.rules.forms(kind)).through(cell, 1).cover().cells(),
            };
        }
    }

    /// The water that the touching rule implies, whether or not the ships hit have sunk, if they are all lines.
    fn water_beside_hits(&self) -> Bitboard<W> {
        let in_line = |axis| self.hits & self.hits.beside(axis);
        match self.rules.touching() {
            Touching::Any => Bitboard::EMPTY,
            _ if self.rules.has_shapes() => Bitboard::EMPTY,
            Touching::Corners => {
                in_line(Axis::Horizontal).beside(Axis::Vertical)
                    | in_line(Axis::Vertical).beside(Axis::Horizontal)
            }
            Touching::None => self.hits.diagonals(),
        }
    }

    /// Closes the cells on which every explanation of a sinking agrees. `fresh` holds the volley's hits.
    #[inline(never)]
    fn close_wrecks(&mut self, sunk: &[Option<Kind>], shown: &[Place], fresh: Bitboard<W>) {
        let mut wrecks = Bitboard::EMPTY;
        let mut known = [None; Rules::MAX_SHIPS];
        for (index, (&name, known)) in sunk.iter().zip(&mut known).enumerate() {
            let shown = shown.get(index).map(|&wreck| Bitboard::from(wreck));
            self.wrecks |= shown.unwrap_or_default();
            let suspects =
                self.afloat().map(|(kind, _)| kind).filter(|&kind| name.is_none_or(|name| name == kind));
            let (mut agreed, mut shapes) = (shown, 0u32);
            for kind in suspects {
                self.for_each_wreck(kind, fresh, |wreck| {
                    if shown.is_none_or(|shown| shown == wreck) {
                        agreed = Some(agreed.unwrap_or(wreck) & wreck);
                        shapes |= 1 << self.rules.shape_index(kind);
                    }
                });
            }
            wrecks |= agreed.unwrap_or_default();
            *known = shapes.is_power_of_two().then(|| shapes.ilog2() as u8);
        }
        for (&name, shape) in sunk.iter().zip(known) {
            // Where sinkings have no names, nothing tells ships of one shape apart, so any of them will do.
            let has_shape = |kind: &Kind| Some(self.rules.shape_index(*kind) as u8) == shape;
            if let Some(kind) = name.or_else(|| self.afloat().map(|(kind, _)| kind).find(has_shape)) {
                self.afloat[kind.index()] = self.afloat[kind.index()].saturating_sub(1);
                self.sunk_cells += kind.length();
            }
        }
        if self.sunk_cells == self.hits.count() && !self.rules.has_heads() {
            wrecks = self.hits;
        }
        self.closed |= wrecks.berth(self.rules.touching());
    }

    /// Visits the places where a ship of this kind can just have been sunk by the fresh hits.
    #[inline]
    fn for_each_wreck(&self, kind: Kind, fresh: Bitboard<W>, mut visit: impl FnMut(Bitboard<W>)) {
        let visit_if_whole = |place: Place| {
            let wreck = Bitboard::from(place);
            // Where ships cannot share an edge, hits that do are one ship.
            if self.rules.touching() == Touching::Any || !(wreck.neighbours() - wreck).intersects(self.hits) {
                visit(wreck);
            }
        };
        if kind.is_line() {
            PlaceSet::wrecks(self.room(kind) & self.hits, fresh, kind.length())
                .iter()
                .for_each(visit_if_whole);
        } else {
            let places = FormSet::within(self.room(kind), self.rules.forms(kind));
            places.wrecks(self.hits, fresh).iter().for_each(visit_if_whole);
        }
    }
}
