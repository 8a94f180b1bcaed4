//! Every fleet of some small rules, listed. A set of cells is one word, a bit for each in reading order.

use rustc_hash::FxHashMap;

use crate::{Board, Cell, ExactError, Fleet, Kind, Place, Rules, Shot, Volley, Wrecks, exact::Meter};

/// A tight fleet of many ships can have few layouts, and yet too many dead ends to list them.
const MOST_LISTING_WORK: u64 = 5_000_000_000;

/// How much a sinking tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    /// What the rules say.
    Real,
    /// Also the ship's cells. That relaxation is no harder, and much quicker to solve, since the order of hits is no matter.
    Relaxed,
}

/// All that a player hears after one shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Answer {
    pub(super) shot: Shot,
    sunk: Option<Option<Kind>>,
    /// The cells of the wreck, if one is shown.
    wreck: Option<u64>,
}

impl Answer {
    /// The answer of a volley of one shot.
    pub(super) fn of(volley: Volley<'_>, board: Board) -> Option<Self> {
        let &[shot] = volley.shots() else { return None };
        let wreck = volley.wrecks().first().map(|wreck| word(board, wreck.cells()));
        Some(Self { shot, sunk: volley.sunk().first().copied(), wreck })
    }
}

fn word(board: Board, cells: impl Iterator<Item = Cell>) -> u64 {
    cells.filter(|&cell| board.contains(cell)).fold(0, |word, cell| word | 1 << board.index(cell))
}

/// A fleet in a set, with a tag that sorts the set into parts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member(u32);

impl Member {
    pub(super) fn fleet(self) -> usize {
        (self.0 & 0xffff) as usize
    }

    fn tag(self) -> u32 {
        self.0 >> 16
    }

    fn tagged(self, tag: u16) -> Self {
        Self(u32::from(tag) << 16 | self.0 & 0xffff)
    }
}

/// A ship in one place. Where sinkings are not announced, a whole fleet counts as one ship.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Ship {
    pub(super) cells: u64,
    /// Those that must be hit to sink it.
    pub(super) vital: u64,
    /// Its kind, if the rules ever say it.
    pub(super) name: Option<Kind>,
}

pub(super) struct FleetList {
    rules: Rules,
    layouts: Vec<Fleet>,
    /// How many times each fleet counts.
    weights: Vec<u32>,
    pub(super) ships: Vec<Ship>,
    /// The ships in a fleet.
    pub(super) size: usize,
    /// For each fleet in turn, indices into `ships`.
    indices: Vec<u16>,
    cells: Vec<u64>,
    vital: Vec<u64>,
    /// For each ship, a number that those share whose sinkings sound alike.
    sinkings: Vec<u16>,
}

impl FleetList {
    pub(super) fn new(rules: &Rules, meter: &mut Meter<'_>) -> Result<Self, ExactError> {
        let mut order: Vec<_> = (0..rules.ships().len()).collect();
        order.sort_by_key(|&ship| (std::cmp::Reverse(rules.ships()[ship].length()), rules.ships()[ship]));
        let kinds: Vec<_> = order.iter().map(|&ship| rules.ships()[ship]).collect();
        let mut layouts = Vec::new();
        meter.report("listing fleets", 0.0);
        lay(rules, &kinds, &mut Vec::new(), &mut layouts, meter)?;

        let (board, answers) = (rules.board(), rules.answers());
        let size = if answers.announces_sinkings() { kinds.len() } else { 1 };
        let mut fleets = Self {
            rules: rules.clone(),
            layouts: Vec::new(),
            weights: vec![1; layouts.len()],
            ships: Vec::new(),
            size,
            indices: Vec::new(),
            cells: Vec::new(),
            vital: Vec::new(),
            sinkings: Vec::new(),
        };
        let mut known = FxHashMap::default();
        let cells = |places: &[Place]| word(board, places.iter().flat_map(|place| place.cells()));
        let vital = |places: &[Place]| {
            word(
                board,
                places.iter().flat_map(|&place| place.cells().filter(move |&cell| place.is_vital(cell))),
            )
        };
        for places in layouts {
            let mut layout = places.clone();
            order.iter().zip(&places).for_each(|(&ship, &place)| layout[ship] = place);
            fleets.layouts.push(Fleet::trusted(layout));
            fleets.cells.push(cells(&places));
            fleets.vital.push(vital(&places));
            for (places, &kind) in places.chunks(kinds.len() / size).zip(&kinds) {
                let name = answers.names_sinkings().then_some(kind);
                let ship = Ship { cells: cells(places), vital: vital(places), name };
                fleets.indices.push(*known.entry(ship).or_insert_with(|| {
                    fleets.ships.push(ship);
                    fleets.ships.len() as u16 - 1
                }));
            }
        }
        let mut heard = FxHashMap::default();
        for ship in &fleets.ships {
            let next = heard.len() as u16;
            let number = match fleets.wreck(*ship) {
                Some(wreck) => *heard.entry((ship.name, wreck)).or_insert(next),
                None => ship.name.map_or(0, |kind| kind.index() as u16),
            };
            fleets.sinkings.push(number);
        }
        Ok(fleets)
    }

    fn wreck(&self, ship: Ship) -> Option<u64> {
        (self.rules.wrecks() == Wrecks::Shown).then_some(ship.cells)
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn layouts(&self) -> &[Fleet] {
        &self.layouts
    }

    pub(super) fn reweigh(&mut self, weights: &[u32]) {
        self.weights.copy_from_slice(weights);
    }

    #[inline]
    pub(super) fn weight(&self, member: Member) -> u32 {
        self.weights[member.fleet()]
    }

    #[inline]
    pub(super) fn total_weight(&self, set: &[Member]) -> u32 {
        set.iter().map(|&member| self.weight(member)).sum()
    }

    pub(super) fn has_heads(&self) -> bool {
        self.rules.has_heads()
    }

    /// How many answers a shot that hits no vital cell can get.
    pub(super) fn harmless_answers(&self) -> usize {
        1 + if self.rules.answers().names_hits() { self.rules.kinds().len() } else { 1 }
    }

    pub(super) fn board(&self) -> Board {
        self.rules.board()
    }

    pub(super) fn cell(&self, bit: usize) -> Cell {
        Cell::new(bit / self.board().columns(), bit % self.board().columns())
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn all(&self) -> Vec<Member> {
        (0..self.len() as u32).map(Member).collect()
    }

    #[inline]
    pub(super) fn cells(&self, member: Member) -> u64 {
        self.cells[member.fleet()]
    }

    #[inline]
    pub(super) fn vital(&self, member: Member) -> u64 {
        self.vital[member.fleet()]
    }

    #[inline]
    pub(super) fn ship_indices(&self, member: Member) -> &[u16] {
        &self.indices[member.fleet() * self.size..][..self.size]
    }

    #[inline]
    fn ship_on(&self, member: Member, cell: usize) -> Option<(u16, Ship)> {
        let mut ships =
            self.ship_indices(member).iter().map(|&index| (index, self.ships[usize::from(index)]));
        ships.find(|(_, ship)| ship.cells >> cell & 1 == 1)
    }

    /// What the referee says to a shot at this fleet.
    pub(super) fn answer(&self, member: Member, hits: u64, cell: usize) -> Answer {
        let Some((_, ship)) = self.ship_on(member, cell) else {
            return Answer { shot: Shot::miss(self.cell(cell)), sunk: None, wreck: None };
        };
        let answers = self.rules.answers();
        let sinks = answers.announces_sinkings() && ship.vital & !hits == 1 << cell;
        let shot = Shot::hit(self.cell(cell), ship.name.filter(|_| answers.names_hits()));
        Answer { shot, sunk: sinks.then_some(ship.name), wreck: self.wreck(ship).filter(|_| sinks) }
    }

    /// Sorts a set by the answer to a shot.
    #[inline]
    pub(super) fn split(&self, set: &[Member], hits: u64, cell: usize, variant: Variant) -> Split {
        const MISS: u16 = u16::MAX;
        const HIT: u16 = 0xf000;
        let mut members = Vec::with_capacity(set.len());
        let is_hit = |member: &&Member| self.cells(**member) >> cell & 1 == 1;
        members.extend(set.iter().filter(is_hit).map(|&member| {
            let (index, ship) = self.ship_on(member, cell).expect("the fleet covers the cell");
            let name = ship.name.map_or(0, |kind| kind.index() as u16);
            member.tagged(match variant {
                _ if ship.vital & !hits != 1 << cell => {
                    HIT + if self.rules.answers().names_hits() { name } else { 0 }
                }
                Variant::Real => self.sinkings[usize::from(index)],
                Variant::Relaxed => index,
            })
        }));
        members.sort_unstable();
        let struck = members.len();
        members.extend(set.iter().filter(|member| !is_hit(member)).map(|member| member.tagged(MISS)));
        Split { members, struck, hits, cell }
    }
}

/// A set in parts, one for each answer to a shot.
pub(super) struct Split {
    members: Vec<Member>,
    struck: usize,
    hits: u64,
    cell: usize,
}

impl Split {
    /// Each part with its hits after the shot: sinkings first, and the miss last.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&[Member], u64)> {
        let (struck, missed) = self.members.split_at(self.struck);
        let struck =
            struck.chunk_by(|a, b| a.tag() == b.tag()).map(|part| (part, self.hits | 1 << self.cell));
        struck.chain((!missed.is_empty()).then_some((missed, self.hits)))
    }
}

/// Lists each fleet once: ships of one kind are laid in the order of their places.
fn lay(
    rules: &Rules,
    kinds: &[Kind],
    laid: &mut Vec<Place>,
    layouts: &mut Vec<Vec<Place>>,
    meter: &mut Meter<'_>,
) -> Result<(), ExactError> {
    let Some(&kind) = kinds.get(laid.len()) else {
        layouts.push(laid.clone());
        return Ok(());
    };
    let after = laid.last().copied().filter(|_| kinds[laid.len() - 1] == kind);
    meter.spend(1_000)?;
    if meter.spent() > MOST_LISTING_WORK {
        return Err(ExactError::Work);
    }
    for &place in rules.places(kind).iter().filter(|&&place| Some(place) > after) {
        if laid.iter().all(|&other| rules.touching().allows(place, other)) {
            laid.push(place);
            lay(rules, kinds, laid, layouts, meter)?;
            laid.pop();
        }
    }
    Ok(())
}
