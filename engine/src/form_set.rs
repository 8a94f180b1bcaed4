use crate::{Bitboard, Cell, Cover, Place};

/// The most forms of one shape: four turns, and their mirror images.
const MOST_FORMS: usize = 8;
/// Up to this many marks are counted for all places at once.
const FEW_MARKS: usize = 4;

/// A set of places for a ship of any shape, held as the cells where each of its [forms](crate::Rules::forms) starts.
///
/// [`PlaceSet`](crate::PlaceSet) is the same for lines, and quicker.
///
/// ```
/// use gunnery_engine::{Bitboard, FormSet, SMALL, Shape};
///
/// let room = Bitboard::<SMALL>::drawn("
///     x x x
///     x x .
/// ");
/// let forms = "XX/X.".parse::<Shape>()?.forms(false);
/// let places = FormSet::within(room, &forms);
/// assert_eq!(places.count(), 5);
/// assert_eq!(places.through(Bitboard::drawn(". . x"), 1).nth(0), Some("A2/A3/B2".parse()?));
/// assert_eq!(places.cover().at("A2".parse()?), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FormSet<'a, const W: usize> {
    forms: &'a [Place],
    starts: [Bitboard<W>; MOST_FORMS],
}

impl<'a, const W: usize> FormSet<'a, W> {
    /// The places of these forms that lie wholly inside `room`.
    #[inline]
    pub fn within(room: Bitboard<W>, forms: &'a [Place]) -> Self {
        Self { forms, starts: [Bitboard::EMPTY; _] }.changed(|form, _| starts_within(room, form))
    }

    /// Those that cover at least this many of the `marked` cells.
    #[inline]
    pub fn through(self, marked: Bitboard<W>, at_least: usize) -> Self {
        match at_least {
            0 => self,
            1 => self.changed(|form, starts| starts & starts_reaching(marked, form)),
            2 => self.changed(|form, starts| starts & marked_at_least::<2, W>(marked, form, 2)),
            3..=FEW_MARKS => {
                self.changed(|form, starts| starts & marked_at_least::<FEW_MARKS, W>(marked, form, at_least))
            }
            _ => self.changed(|form, starts| {
                let has_enough = |&start: &Cell| (marked & form.at(start).into()).count() >= at_least;
                (starts & starts_reaching(marked, form)).into_iter().filter(has_enough).collect()
            }),
        }
    }

    /// Those where a ship is afloat after these hits.
    #[inline]
    pub fn afloat(self, hits: Bitboard<W>) -> Self {
        self.changed(|form, starts| starts - starts_sunk(hits, form))
    }

    /// Those where a ship has just been sunk by some `fresh` hits, which are among `hits`.
    #[inline]
    pub fn wrecks(self, hits: Bitboard<W>, fresh: Bitboard<W>) -> Self {
        self.changed(|form, starts| starts & starts_sunk(hits, form)).afloat(hits - fresh)
    }

    /// The places in either of two sets of one shape.
    pub(crate) fn union(self, other: Self) -> Self {
        Self { starts: std::array::from_fn(|form| self.starts[form] | other.starts[form]), ..self }
    }

    #[inline(always)]
    fn changed(mut self, change: impl Fn(Place, Bitboard<W>) -> Bitboard<W>) -> Self {
        for (starts, &form) in self.starts.iter_mut().zip(self.forms) {
            *starts = change(form, *starts);
        }
        self
    }

    /// Each form, with the cells where its places start.
    #[inline]
    pub fn by_form(self) -> impl Iterator<Item = (Place, Bitboard<W>)> + Clone + use<'a, W> {
        self.forms.iter().copied().zip(self.starts)
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.by_form().all(|(_, starts)| starts.is_empty())
    }

    /// The number of places.
    #[inline]
    pub fn count(self) -> usize {
        self.by_form().map(|(_, starts)| starts.count()).sum()
    }

    /// The place with `index` places before it in [`FormSet::iter`].
    #[inline]
    pub fn nth(self, mut index: usize) -> Option<Place> {
        self.by_form().find_map(|(form, starts)| match index.checked_sub(starts.count()) {
            Some(later) => {
                index = later;
                None
            }
            None => Some(form.at(starts.nth(index)?)),
        })
    }

    /// Every place: form by form, and each form row by row.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Place> + Clone + use<'a, W> {
        self.by_form().flat_map(|(form, starts)| starts.into_iter().map(move |start| form.at(start)))
    }

    /// For each cell, how many of the places cover it.
    #[inline]
    pub fn cover(self) -> Cover<W> {
        let mut cover = Cover::default();
        // Few shapes can have so many places over a cell that their count needs watching.
        let is_low = self.forms.iter().map(|form| form.length()).sum::<usize>() <= Cover::<W>::MOST_LOW;
        for (form, &starts) in self.forms.iter().zip(&self.starts).filter(|(_, starts)| !starts.is_empty()) {
            match is_low {
                true => {
                    form.for_each_offset(Bitboard::<W>::STRIDE, |by| cover.add_low(starts.slid_forward(by)))
                }
                false => {
                    form.for_each_offset(Bitboard::<W>::STRIDE, |by| cover.add_one(starts.slid_forward(by)))
                }
            }
        }
        cover
    }

    /// For each cell, how many of the places have a [vital](Place::is_vital) cell there.
    #[inline]
    pub fn vital_cover(self) -> Cover<W> {
        if self.forms.first().is_none_or(|form| form.head().is_none()) {
            return self.cover();
        }
        let mut cover = Cover::default();
        for (form, starts) in self.by_form() {
            form.head()
                .into_iter()
                .for_each(|head| cover.add_low(starts.slid_forward(Bitboard::<W>::offset(head))));
        }
        cover
    }
}

/// The cells where a form can start and lie wholly inside the room.
#[inline(always)]
pub(crate) fn starts_within<const W: usize>(room: Bitboard<W>, form: Place) -> Bitboard<W> {
    if form.is_line() {
        return room.starts(form.length(), form.axis());
    }
    let mut starts = Bitboard::clear_of_edge(form.extent().1);
    form.for_each_offset(Bitboard::<W>::STRIDE, |by| starts &= room.slid_back(by));
    starts
}

/// The cells where a form can start and cover a marked cell, and perhaps some where it would leave the board.
#[inline(always)]
pub(crate) fn starts_reaching<const W: usize>(marked: Bitboard<W>, form: Place) -> Bitboard<W> {
    if form.is_line() {
        return marked.reaching(form.length(), form.axis());
    }
    marked_at_least::<1, W>(marked, form, 1)
}

/// The same for the starts where these hits would have sunk it.
#[inline(always)]
pub(crate) fn starts_sunk<const W: usize>(hits: Bitboard<W>, form: Place) -> Bitboard<W> {
    form.head().map_or_else(|| starts_within(hits, form), |head| hits.slid_back(Bitboard::<W>::offset(head)))
}

/// The same for the starts where it covers at least this many marks. They slide back along it, and are counted in unary.
#[inline(always)]
fn marked_at_least<const MOST: usize, const W: usize>(
    marked: Bitboard<W>,
    form: Place,
    at_least: usize,
) -> Bitboard<W> {
    let mut more_than = [Bitboard::EMPTY; MOST];
    form.for_each_offset(Bitboard::<W>::STRIDE, |by| {
        let marks = marked.slid_back(by);
        for count in (1..MOST).rev() {
            more_than[count] |= more_than[count - 1] & marks;
        }
        more_than[0] |= marks;
    });
    more_than[at_least - 1]
}
