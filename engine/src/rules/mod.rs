mod builder;
mod error;
mod place_table;
mod presets;
mod settings;
mod shape;
mod which_ships;

use std::sync::Arc;

pub use builder::RulesBuilder;
pub use error::RulesError;
use place_table::PlaceTable;
pub use settings::{Answers, ParseSettingError, Touching, Turns, Wrecks};
pub use shape::{ParseShapeError, Shape};
pub use which_ships::WhichShips;

use crate::{Board, Cell, Place, Symmetry};

/// The ships that share a name. They have one shape and are interchangeable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind {
    index: u8,
    length: u8,
    count: u8,
    is_line: bool,
}

impl Kind {
    /// The position in [`Rules::kinds`].
    #[inline]
    pub fn index(self) -> usize {
        self.index.into()
    }

    /// The cells in one such ship.
    #[inline]
    pub fn length(self) -> usize {
        self.length.into()
    }

    /// How many such ships a fleet has.
    #[inline]
    pub fn count(self) -> usize {
        self.count.into()
    }

    /// Whether such a ship is straight and has no head.
    #[inline]
    pub fn is_line(self) -> bool {
        self.is_line
    }
}

/// A valid set of rules. It is cheap to clone.
///
/// Valid rules can still be too crowded to play: [`Sampler::new`](crate::Sampler::new) finds that out.
///
/// ```
/// use gunnery_engine::{Rules, Touching};
///
/// let rules = Rules::classic().to_builder().board("12x12".parse()?).touching(Touching::None).build()?;
/// assert_eq!(rules.ship_cells(), 17);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    board: Board,
    touching: Touching,
    answers: Answers,
    turns: Turns,
    wrecks: Wrecks,
    salvo_size: Option<u8>,
    equal_turns: bool,
    flips: bool,
    has_shapes: bool,
    has_heads: bool,
    ship_cells: u16,
    open_cells: u16,
    ships: Arc<[Kind]>,
    kinds: Arc<[Kind]>,
    details: Arc<Details>,
}

/// What is seldom read during a game.
#[derive(Debug, PartialEq, Eq)]
struct Details {
    name: String,
    /// In order.
    blocked: Vec<Cell>,
    /// By kind.
    designs: Vec<Design>,
    tables: Vec<PlaceTable>,
}

#[derive(Debug, PartialEq, Eq)]
struct Design {
    name: String,
    shape: Shape,
    table: usize,
}

impl Rules {
    /// The most ships in a fleet.
    pub const MAX_SHIPS: usize = 32;
    /// The most shots in a volley.
    pub const MAX_SALVO_SIZE: usize = Self::MAX_SHIPS;

    /// The label in tables and files.
    pub fn name(&self) -> &str {
        &self.details.name
    }

    /// The size of the board.
    #[inline]
    pub fn board(&self) -> Board {
        self.board
    }

    /// The kind of each ship, in order.
    #[inline]
    pub fn ships(&self) -> &[Kind] {
        &self.ships
    }

    /// Each kind once, in the order of its first ship.
    #[inline]
    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// The name of a kind of these rules.
    pub fn ship_name(&self, kind: Kind) -> &str {
        &self.details.designs[kind.index()].name
    }

    /// The shape of a kind, as it was given.
    pub fn shape(&self, kind: Kind) -> Shape {
        self.details.designs[kind.index()].shape
    }

    /// A number below [`Rules::MAX_SHIPS`] that kinds share if they look alike, and so have the same places.
    #[inline]
    pub fn shape_index(&self, kind: Kind) -> usize {
        self.details.designs[kind.index()].table
    }

    /// The first kind of each shape, in the order of [`Rules::shape_index`].
    pub fn shapes(&self) -> impl Iterator<Item = Kind> + Clone {
        let first = |shape| self.kinds.iter().copied().find(|&kind| self.shape_index(kind) == shape);
        (0..self.details.tables.len()).filter_map(first)
    }

    /// The ways that a ship of this kind may be turned or mirrored, each in the top left corner.
    #[inline]
    pub fn forms(&self, kind: Kind) -> &[Place] {
        &self.details.tables[self.shape_index(kind)].forms
    }

    /// Which of those forms a place has.
    ///
    /// # Panics
    /// If it has none of them.
    #[inline]
    pub fn form_index(&self, kind: Kind, place: Place) -> usize {
        let form = self.forms(kind).iter().position(|form| form.at(place.start()) == place);
        form.expect("a place has a form of its kind")
    }

    /// Everywhere that a ship of this kind may lie on the empty board: form by form, and each form row by row.
    ///
    /// ```
    /// use gunnery_engine::Rules;
    ///
    /// let planes = Rules::preset("planes").unwrap();
    /// assert_eq!(planes.places(planes.ships()[0]).len(), 168);
    /// ```
    #[inline]
    pub fn places(&self, kind: Kind) -> &[Place] {
        &self.details.tables[self.shape_index(kind)].places
    }

    /// Whether a place has the shape of a kind, and its head where that has one.
    #[inline]
    pub fn has_shape_of(&self, kind: Kind, place: Place) -> bool {
        if kind.is_line() {
            return place.is_line() & (place.length() == kind.length());
        }
        self.forms(kind).iter().any(|form| form.at(place.start()) == place)
    }

    /// The kind with this name, in any letter case.
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        let name = name.trim();
        let is_named = |own: &str| match own.is_ascii() && name.is_ascii() {
            true => own.eq_ignore_ascii_case(name),
            false => own.to_lowercase() == name.to_lowercase(),
        };
        self.kinds.iter().copied().find(|&kind| is_named(self.ship_name(kind)))
    }

    /// The cells that a fleet covers. Unless ships have heads, so many hits end a game.
    #[inline]
    pub fn ship_cells(&self) -> usize {
        self.ship_cells.into()
    }

    /// The cells that must be hit to sink a fleet, and so the fewest shots that a game can take.
    pub fn vital_cells(&self) -> usize {
        self.ships.iter().map(|&kind| if self.shape(kind).has_head() { 1 } else { kind.length() }).sum()
    }

    /// The cells that are not blocked, and so the most shots that a game can take.
    #[inline]
    pub fn open_cells(&self) -> usize {
        self.open_cells.into()
    }

    /// Whether some ship is not a plain length.
    #[inline]
    pub fn has_shapes(&self) -> bool {
        self.has_shapes
    }

    /// Whether some ship has a head.
    #[inline]
    pub fn has_heads(&self) -> bool {
        self.has_heads
    }

    /// Whether the answers do not show when a game is over, as when a hit on a head is not announced.
    #[inline]
    pub fn hides_the_end(&self) -> bool {
        self.has_heads && !self.answers.announces_sinkings()
    }

    /// Whether ships may be mirrored.
    pub fn flips(&self) -> bool {
        self.flips
    }

    /// The cells that hold no ship and cannot be fired at, row by row.
    #[inline]
    pub fn blocked(&self) -> &[Cell] {
        &self.details.blocked
    }

    /// Whether a cell is one of those.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        self.blocked().binary_search(&cell).is_ok()
    }

    /// Whether the ships are all lines and no cell is blocked, which is when the fastest methods apply.
    #[inline]
    pub fn has_plain_places(&self) -> bool {
        !self.has_shapes && self.open_cells() == self.board.area()
    }

    /// The symmetries of the board that turn each legal fleet into another. The first changes nothing.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let has_mirror_image = |&kind: &Kind| {
            kind.is_line() || self.has_shape_of(kind, self.forms(kind)[0].moved(Cell::transposed))
        };
        let may_mirror = self.kinds.iter().all(has_mirror_image);
        let keeps = |symmetry: &Symmetry| {
            (may_mirror || !symmetry.mirrors())
                && self.blocked().iter().all(|&cell| self.is_blocked(symmetry.apply(cell)))
        };
        Symmetry::all(self.board).filter(keeps).collect()
    }

    /// How close ships may lie.
    #[inline]
    pub fn touching(&self) -> Touching {
        self.touching
    }

    /// What a shooter is told.
    #[inline]
    pub fn answers(&self) -> Answers {
        self.answers
    }

    /// How players take turns.
    #[inline]
    pub fn turns(&self) -> Turns {
        self.turns
    }

    /// Whether a sunk ship's cells are told.
    #[inline]
    pub fn wrecks(&self) -> Wrecks {
        self.wrecks
    }

    /// The shots in every Salvo volley, if that does not depend on the ships afloat.
    #[inline]
    pub fn salvo_size(&self) -> Option<usize> {
        self.salvo_size.map(usize::from)
    }

    /// The shots in a volley of a player with so many ships afloat, while enough cells are left.
    #[inline]
    pub fn volley_size(&self, own_afloat: usize) -> usize {
        if self.turns == Turns::Salvo { self.salvo_size().unwrap_or(own_afloat) } else { 1 }
    }

    /// The same for a player who has lost no ship, as in a solo game.
    #[inline]
    pub fn full_volley(&self) -> usize {
        self.volley_size(self.ships.len())
    }

    /// Whether the second mover of a duel finishes each round, so that it can be drawn.
    #[inline]
    pub fn equal_turns(&self) -> bool {
        self.equal_turns
    }
}
