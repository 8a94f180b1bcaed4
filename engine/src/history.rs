use crate::{Cell, Kind, Place};

/// One shot and its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shot {
    cell: Cell,
    hit: bool,
    ship: Option<Kind>,
}

impl Shot {
    /// A shot that found water.
    #[inline]
    pub fn miss(cell: Cell) -> Self {
        Self { cell, hit: false, ship: None }
    }

    /// A shot that found a ship, with its kind where the rules name hits.
    #[inline]
    pub fn hit(cell: Cell, ship: Option<Kind>) -> Self {
        Self { cell, hit: true, ship }
    }

    /// Where it fell.
    #[inline]
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Whether it found a ship.
    #[inline]
    pub fn is_hit(self) -> bool {
        self.hit
    }

    /// The ship that it found, where the rules name hits.
    #[inline]
    pub fn ship(self) -> Option<Kind> {
        self.ship
    }
}

/// Shots that are answered together: one shot, except in Salvo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volley<'a> {
    shots: &'a [Shot],
    sunk: &'a [Option<Kind>],
    wrecks: &'a [Place],
}

impl<'a> Volley<'a> {
    /// A volley from its shots and the sinkings announced for it.
    #[inline]
    pub fn new(shots: &'a [Shot], sunk: &'a [Option<Kind>]) -> Self {
        Self { shots, sunk, wrecks: &[] }
    }

    /// Adds where each sunk ship lay, for rules that show wrecks.
    ///
    /// # Panics
    /// If there are some, but not one for each sinking.
    #[inline]
    pub fn with_wrecks(self, wrecks: &'a [Place]) -> Self {
        assert!(wrecks.is_empty() || wrecks.len() == self.sunk.len(), "each sinking has a wreck");
        Self { wrecks, ..self }
    }

    /// The shots, in the order called.
    #[inline]
    pub fn shots(self) -> &'a [Shot] {
        self.shots
    }

    /// The sinkings announced, in the rules' order; `None` is a ship that the rules do not name.
    #[inline]
    pub fn sunk(self) -> &'a [Option<Kind>] {
        self.sunk
    }

    /// Where each of those ships lay, or nothing if wrecks are hidden. Only a wreck's cells count, and not its head.
    #[inline]
    pub fn wrecks(self) -> &'a [Place] {
        self.wrecks
    }
}

/// Everything that a shooter has been told in one game, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct History {
    shots: Vec<Shot>,
    sunk: Vec<Option<Kind>>,
    wrecks: Vec<Place>,
    /// Where each volley ends in those three. Narrow numbers keep a batch of games in the cache.
    ends: Vec<[u32; 3]>,
}

impl History {
    /// Adds a volley.
    #[inline(always)]
    pub fn push(&mut self, volley: Volley<'_>) {
        volley.shots.iter().for_each(|&shot| self.add_shot(shot));
        self.end_volley(volley.sunk.iter().copied(), volley.wrecks.iter().copied());
    }

    /// Adds a shot of a volley, which [`Self::end_volley`] must finish.
    #[inline(always)]
    pub(crate) fn add_shot(&mut self, shot: Shot) {
        self.shots.push(shot);
    }

    #[inline(always)]
    pub(crate) fn end_volley(
        &mut self,
        sunk: impl Iterator<Item = Option<Kind>>,
        wrecks: impl Iterator<Item = Place>,
    ) {
        sunk.for_each(|kind| self.sunk.push(kind));
        wrecks.for_each(|wreck| self.wrecks.push(wreck));
        self.ends.push([self.shots.len() as u32, self.sunk.len() as u32, self.wrecks.len() as u32]);
    }

    /// Makes room for so many more shots.
    pub(crate) fn reserve(&mut self, shots: usize) {
        self.shots.reserve(shots);
        self.ends.reserve(shots);
    }

    /// The same answers, with each shot on another cell.
    pub(crate) fn moved(&self, to: impl Fn(Cell) -> Cell) -> Self {
        let mut moved = Self::default();
        moved.follow(self, to);
        moved
    }

    /// Whether these are the first volleys of a history, with each shot on another cell.
    pub(crate) fn leads_to(&self, longer: &Self, to: impl Fn(Cell) -> Cell) -> bool {
        let is_same = |(own, shot): (&Shot, &Shot)| *own == Shot { cell: to(shot.cell), ..*shot };
        longer.ends.starts_with(&self.ends)
            && longer.sunk.starts_with(&self.sunk)
            && self.shots.iter().zip(&longer.shots).all(is_same)
            && self.wrecks.iter().zip(&longer.wrecks).all(|(own, wreck)| *own == wreck.moved(&to))
    }

    /// Adds the volleys that a longer history has beyond these, with each shot on another cell.
    pub(crate) fn follow(&mut self, longer: &Self, to: impl Fn(Cell) -> Cell) {
        self.shots.extend(
            longer.shots[self.shots.len()..].iter().map(|&shot| Shot { cell: to(shot.cell), ..shot }),
        );
        self.sunk.extend(&longer.sunk[self.sunk.len()..]);
        self.wrecks.extend(longer.wrecks[self.wrecks.len()..].iter().map(|wreck| wreck.moved(&to)));
        self.ends.extend(&longer.ends[self.ends.len()..]);
    }

    /// Keeps only the first `volleys` volleys.
    #[inline]
    pub fn truncate(&mut self, volleys: usize) {
        self.ends.truncate(volleys);
        let [shots, sunk, wrecks] = self.ends.last().copied().unwrap_or_default();
        self.shots.truncate(shots as usize);
        self.sunk.truncate(sunk as usize);
        self.wrecks.truncate(wrecks as usize);
    }

    /// Every shot so far.
    #[inline]
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Every sinking announced so far.
    #[inline]
    pub fn sunk(&self) -> &[Option<Kind>] {
        &self.sunk
    }

    /// Where each of those ships lay, or nothing if wrecks are hidden.
    #[inline]
    pub fn wrecks(&self) -> &[Place] {
        &self.wrecks
    }

    /// Every volley so far.
    #[inline]
    pub fn volleys(&self) -> impl DoubleEndedIterator<Item = Volley<'_>> + ExactSizeIterator + Clone {
        self.volleys_from(0)
    }

    /// The volleys after the first `seen`.
    #[inline]
    pub fn volleys_from(
        &self,
        seen: usize,
    ) -> impl DoubleEndedIterator<Item = Volley<'_>> + ExactSizeIterator + Clone {
        (seen..self.ends.len()).map(
            #[inline(always)]
            |index| {
                let starts = index.checked_sub(1).map_or([0; 3], |before| self.ends[before]);
                let part = |list: usize| starts[list] as usize..self.ends[index][list] as usize;
                Volley {
                    shots: &self.shots[part(0)],
                    sunk: &self.sunk[part(1)],
                    wrecks: &self.wrecks[part(2)],
                }
            },
        )
    }
}
