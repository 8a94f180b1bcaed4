//! The rules as constants of WGSL, so that each kernel is compiled for its own board and fleet.

use std::{collections::BTreeMap, fmt::Display};

use gunnery_engine::{Cell, Kind, SEQUENTIAL_TRIES, ShipGroup, Touching};
use gunnery_strategies::on_lattice;

use super::{records::Layout, unroll::unroll};

/// The threads of a workgroup. Every adapter allows this many.
pub(super) const WORKGROUP: u64 = 64;
/// The games that one workgroup tallies.
pub(super) const TALLIED_AT_ONCE: u64 = 64 * WORKGROUP;

#[derive(Clone, Default)]
pub(super) struct Constants {
    declarations: String,
    numbers: BTreeMap<&'static str, usize>,
}

impl Constants {
    /// Those that every kernel has.
    pub(super) fn new(layout: &Layout) -> Self {
        let (rules, board) = (&layout.rules, layout.rules.board());
        let answers = rules.answers();
        // Only names on hits let a textbook strategy tell ships of one length apart.
        let is_like = |one: &Kind, other: &Kind| {
            if answers.names_hits() { one == other } else { one.length() == other.length() }
        };
        let mut kinds: Vec<Kind> = Vec::new();
        for ship in rules.ships() {
            kinds.extend((!kinds.iter().any(|kind| is_like(kind, ship))).then_some(ship));
        }
        let kind = |ship| kinds.iter().take_while(|kind| !is_like(kind, ship)).count();
        let count = |kind| rules.ships().iter().filter(|ship| is_like(kind, ship)).count();
        let digits = |most: usize| most.ilog2() as usize + 1;
        let lattice = |length| bitboard(layout, board.cells().filter(|&cell| on_lattice(cell, length)));
        Self::default()
            .number("WORKGROUP", WORKGROUP as usize)
            .number("TALLIED_AT_ONCE", TALLIED_AT_ONCE as usize)
            .number("STRATEGIES", layout.strategies)
            .number("STRIDE", Layout::stride(board))
            .number("AREA", board.area())
            .number("SHIPS", rules.ships().len())
            .number("KINDS", kinds.len())
            .number("SHIP_CELLS", rules.ship_cells())
            .number("LONGEST", kinds.iter().map(|kind| kind.length()).fold(1, usize::max))
            // A ship has at most twice its length in places through one cell.
            .number("DIGITS", digits(2 * rules.ship_cells()))
            .number("WEIGHT_DIGITS", digits(kinds.iter().map(count).fold(1, usize::max)))
            .with("MAY_SHARE_EDGES", rules.touching() == Touching::Any)
            .with("MAY_SHARE_CORNERS", rules.touching() != Touching::None)
            .with("ANNOUNCES_SINKINGS", answers.announces_sinkings())
            .with("NAMES_SINKINGS", answers.names_sinkings())
            .with("NAMES_HITS", answers.names_hits())
            .with("BOARD", bitboard(layout, board.cells()))
            .with("CHECKERBOARD", lattice(2))
            // One for each ship, and then one for each kind.
            .list("KIND", rules.ships().iter().map(kind).map(unsigned))
            .list("LENGTH", kinds.iter().map(|kind| unsigned(kind.length())))
            .list("COUNT", kinds.iter().map(count).map(unsigned))
            .list("LATTICE", kinds.iter().map(|kind| lattice(kind.length())))
    }

    /// Adds those that draw fleets. The lists have a value for each ship.
    pub(super) fn hiding(self, layout: &Layout, groups: &[ShipGroup], in_sequence: bool) -> Self {
        let places = || layout.rules.ships().iter().map(|kind| layout.places(kind.length()));
        let ships = || groups.iter().flat_map(|group| group.ships.clone().map(move |ship| (ship, group)));
        let halves = |number: u64| format!("U64({}u, {}u)", number as u32, number >> 32);
        self.with("IN_SEQUENCE", in_sequence)
            .number("SEQUENTIAL_TRIES", SEQUENTIAL_TRIES)
            .list("FIRST_PLACE", places().map(|places| unsigned(places.start)))
            .list("PLACES", places().map(|places| unsigned(places.len())))
            .list("STARTS_GROUP", ships().map(|(ship, group)| (ship == group.ships.start).to_string()))
            .list("ENDS_GROUP", ships().map(|(ship, group)| (ship + 1 == group.ships.end).to_string()))
            .list("THRESHOLD", ships().map(|(_, group)| halves(group.threshold)))
    }

    pub(super) fn with(mut self, name: &str, value: impl Display) -> Self {
        self.declarations += &format!("const {name} = {value};\n");
        self
    }

    pub(super) fn number(mut self, name: &'static str, value: usize) -> Self {
        self.numbers.insert(name, value);
        self.with(name, unsigned(value))
    }

    fn list(self, name: &str, values: impl Iterator<Item = String>) -> Self {
        self.with(name, format!("array({})", values.collect::<Vec<_>>().join(", ")))
    }

    /// The source of a kernel: the constants, and then these files.
    pub(super) fn before(&self, files: &[&str]) -> String {
        self.declarations.clone() + &unroll(&files.concat(), &|name| self.numbers[name])
    }
}

fn unsigned(number: usize) -> String {
    format!("{number}u")
}

fn bitboard(layout: &Layout, cells: impl Iterator<Item = Cell>) -> String {
    let suffix = if layout.word_bits() == 64 { "lu" } else { "u" };
    format!("Bitboard({})", layout.bitboard(cells).map(|word| format!("{word:#x}{suffix}")).join(", "))
}
