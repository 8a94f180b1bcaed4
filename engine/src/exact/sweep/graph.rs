//! The first pass: every profile that the sweep can reach, and the stocks with which it can.
//!
//! A profile is the set of cells still free, from the sweep's cell on. It belongs to the layer of its first cell,
//! where the choice is water or a ship whose first cell that is.

use rustc_hash::FxHashMap;

use super::{
    route::Route,
    ships_left::{Cost, Stocks},
    table,
};
use crate::{
    Axis, Bitboard, Touching,
    exact::{ExactError, Meter, evidence::Evidence, explain::Laid},
};

/// The work of following one edge, besides its stocks.
const EDGE_WORK: u64 = 60;

/// A choice at one cell.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// The ship that starts there, or `None` for water.
    pub(super) ship: Option<Laid>,
    /// An index into [`Choices::costs`].
    pub(super) cost: usize,
    /// How many times a fleet counts for making it.
    pub(super) weight: u32,
}

pub(super) struct Choices {
    pub(super) by_cell: Vec<Vec<Choice>>,
    pub(super) costs: Vec<Cost>,
    pub(super) stocks: Stocks,
    /// The ships in a fleet.
    pub(super) ships: usize,
}

/// A choice, and the profile that it leads to.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) choice: u16,
    pub(super) layer: u16,
    pub(super) node: u32,
}

/// The profiles that begin at one cell.
#[derive(Default)]
pub(super) struct Layer {
    /// A set of stocks for each.
    pub(super) stocks: Vec<u64>,
    /// How many edges each has.
    pub(super) degrees: Vec<u16>,
    pub(super) edges: Vec<Edge>,
}

impl Layer {
    pub(super) fn bytes(&self) -> usize {
        8 * (self.stocks.capacity() + self.edges.capacity()) + 2 * self.degrees.capacity()
    }
}

/// A layer for each cell, and a last one for the empty profile.
pub(super) struct Graph {
    pub(super) choices: Choices,
    pub(super) layers: Vec<Layer>,
    /// The layer whose only node is the whole board.
    pub(super) first: usize,
}

/// The profiles of a layer that the sweep has yet to reach.
#[derive(Default)]
struct Pending<const W: usize> {
    nodes: FxHashMap<Bitboard<W>, u32>,
    profiles: Vec<Bitboard<W>>,
}

impl<const W: usize> Pending<W> {
    fn bytes(&self) -> usize {
        // A map that grows holds its old and its new table at once.
        2 * self.nodes.capacity() * size_of::<(Bitboard<W>, u32)>() + self.profiles.capacity() * 8 * W
    }
}

struct Builder<'a, const W: usize> {
    evidence: &'a Evidence<W>,
    route: Route<W>,
    graph: Graph,
    pending: Vec<Pending<W>>,
    /// For each choice, the cells that it needs free and the cells that it closes.
    shapes: Vec<Vec<(Bitboard<W>, Bitboard<W>)>>,
    fitting: Vec<Vec<u64>>,
    /// Each cell of each ship lies in a straight run of so many of its cells.
    shortest: usize,
    /// The least work that a table of the graph so far will take.
    table_work: u64,
}

impl Graph {
    /// With more than one strip, a ship closes only the cells of the strip where it starts.
    // Inlined, it would be compiled again for each caller.
    #[inline(never)]
    pub(super) fn new<const W: usize>(
        evidence: &Evidence<W>,
        strips: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, ExactError> {
        let mut builder = Builder::new(evidence, Route::new(evidence.board, strips))?;
        let board = evidence.board;
        let ships =
            builder.shapes.iter().zip(&builder.graph.choices.by_cell).flat_map(|(shapes, choices)| {
                shapes
                    .iter()
                    .zip(choices)
                    .filter(|(_, choice)| choice.ship.is_some())
                    .map(|(&(ship, _), _)| ship)
            });
        let usable = ships.fold(evidence.hits, |usable, ship| usable | ship);
        let first = builder.route.first_layer(usable);
        let full = builder.graph.choices.stocks.full();
        builder.graph.first = first;
        builder.graph.layers[first].stocks = builder.graph.choices.stocks.set(|stock| stock == full);
        builder.pending[first].profiles.push(usable);

        // Layers shrink in the last rows, where long ships no longer fit.
        let longest =
            (0..evidence.classes.len()).map(|class| longest_side(evidence, class)).max().unwrap_or(1);
        let far_from_the_end = |row: usize| row + longest < board.rows();
        for layer in 0..board.area() {
            meter.report("sweeping the board", layer as f64 / board.area() as f64);
            meter.instructions().up_to_avx2(
                #[inline(always)]
                || builder.expand(layer, meter),
            )?;
            // Layers grow for some rows and then hold their size, so a hopeless sweep shows early.
            let ahead = builder.route.cells[layer + 1..]
                .iter()
                .filter(|&&cell| usable.contains(cell) && far_from_the_end(cell.row()))
                .count();
            meter.foresee(builder.bytes() + ahead / 2 * builder.graph.layers[layer].bytes())?;
        }
        Ok(builder.graph)
    }
}

impl<'a, const W: usize> Builder<'a, W> {
    fn new(evidence: &'a Evidence<W>, route: Route<W>) -> Result<Self, ExactError> {
        let (board, stocks) = (evidence.board, Stocks::new(evidence)?);
        let (mut by_cell, mut shapes) = (vec![Vec::new(); board.area()], vec![Vec::new(); board.area()]);
        let mut costs = vec![Cost { amount: 0, payable: stocks.set(|_| true) }];
        for cell in evidence.untried {
            by_cell[route.layer(cell)].push(Choice { ship: None, cost: 0, weight: 1 });
            shapes[route.layer(cell)].push((cell.into(), cell.into()));
        }
        for role in &evidence.roles {
            for start in role.starts {
                let (place, ship) = (role.form.at(start), role.cells(start));
                if let Some(berth) = evidence.clear_berth(ship) {
                    let layer = route.first_layer(ship);
                    by_cell[layer].push(Choice {
                        ship: Some(Laid { class: role.class, place }),
                        cost: costs.len(),
                        weight: 1,
                    });
                    shapes[layer].push((ship, berth & route.strip(route.cells[layer])));
                }
            }
            costs.push(stocks.cost(role));
        }
        let fitting = stocks.fitting(evidence, (board.rows() + 1) * (board.columns() + 1));
        let ships = evidence.classes.iter().map(|class| class.count).sum();
        let layers = (0..=board.area()).map(|_| Layer::default()).collect();
        Ok(Self {
            evidence,
            route,
            graph: Graph { choices: Choices { by_cell, costs, stocks, ships }, layers, first: 0 },
            pending: (0..=board.area()).map(|_| Pending::default()).collect(),
            shapes,
            fitting,
            shortest: (0..evidence.classes.len())
                .map(|class| shortest_run(evidence, class))
                .min()
                .unwrap_or(1),
            table_work: 0,
        })
    }

    /// Follows every choice from every profile of a layer.
    #[inline(always)]
    fn expand(&mut self, index: usize, meter: &mut Meter<'_>) -> Result<(), ExactError> {
        let profiles = std::mem::take(&mut self.pending[index]).profiles;
        let words = self.graph.choices.stocks.words();
        let (mut stocks, mut left) = (vec![0; words], vec![0; words]);
        for (node, &profile) in profiles.iter().enumerate() {
            stocks.copy_from_slice(&self.graph.layers[index].stocks[node * words..][..words]);
            let edges_before = self.graph.layers[index].edges.len();
            for choice in 0..self.shapes[index].len() {
                if let Some(next) = self.follow(profile, &stocks, (index, choice), &mut left) {
                    let edge = self.reach(next, &left, choice);
                    self.graph.layers[index].edges.push(edge);
                }
            }
            let layer = &mut self.graph.layers[index];
            let degree = layer.edges.len() - edges_before;
            layer.degrees.push(degree as u16);
            meter.spend((1 + degree as u64) * (EDGE_WORK * W as u64 / 2 + 8 * words as u64))?;
            self.table_work += degree as u64 * (table::EDGE_WORK + words as u64);
            meter.foresee_work(self.table_work)?;
            if node % 1024 == 1023 {
                meter.hold(self.bytes())?;
            }
        }
        let layer = &mut self.graph.layers[index];
        layer.stocks.shrink_to_fit();
        layer.edges.shrink_to_fit();
        Ok(())
    }

    /// The profile after a choice, with its stocks written to `left`, unless the choice leads nowhere.
    #[inline(always)]
    fn follow(
        &self,
        profile: Bitboard<W>,
        stocks: &[u64],
        (layer, choice): (usize, usize),
        left: &mut [u64],
    ) -> Option<Bitboard<W>> {
        let (needed, closed) = self.shapes[layer][choice];
        if !(needed - profile).is_empty() {
            return None;
        }
        // Dropping the gaps that no ship fits makes more profiles equal.
        let free = profile - closed;
        let next = in_runs(free, self.shortest);
        if (free - next).intersects(self.evidence.hits) {
            return None;
        }
        let cost = &self.graph.choices.costs[self.graph.choices.by_cell[layer][choice].cost];
        let mut any = 0;
        for (word, (left, fitting)) in left.iter_mut().zip(&self.fitting[self.area(next)]).enumerate() {
            *left = cost.paid_from(stocks, word) & fitting;
            any |= *left;
        }
        (any != 0).then_some(next)
    }

    /// At least the area that a profile has for ships, as [`Stocks::fitting`] reckons it.
    #[inline(always)]
    fn area(&self, profile: Bitboard<W>) -> usize {
        let (Touching::None, Some(first)) = (self.evidence.touching, profile.first()) else {
            return profile.count();
        };
        let board = self.evidence.board;
        let off_board = board.rows() - first.row() + 1 + if first.row() == 0 { board.columns() } else { 0 };
        let wide = profile | profile.back(Axis::Horizontal);
        (wide | wide.back(Axis::Vertical)).count() + off_board
    }

    #[inline(always)]
    fn reach(&mut self, profile: Bitboard<W>, stocks: &[u64], choice: usize) -> Edge {
        let layer = self.route.first_layer(profile);
        let (Pending { nodes, profiles }, sets) =
            (&mut self.pending[layer], &mut self.graph.layers[layer].stocks);
        let node = *nodes.entry(profile).or_insert_with(|| {
            profiles.push(profile);
            sets.resize(sets.len() + stocks.len(), 0);
            profiles.len() as u32 - 1
        });
        sets[node as usize * stocks.len()..].iter_mut().zip(stocks).for_each(|(known, new)| *known |= new);
        Edge { choice: choice as u16, layer: layer as u16, node }
    }

    fn bytes(&self) -> usize {
        self.graph.layers.iter().map(Layer::bytes).chain(self.pending.iter().map(Pending::bytes)).sum()
    }
}

/// The most cells for which each cell of a class's ships lies in a straight run of so many.
fn shortest_run<const W: usize>(evidence: &Evidence<W>, class: usize) -> usize {
    let kind = evidence.classes[class].kind;
    if kind.is_line() {
        return kind.length();
    }
    let ship = Bitboard::<W>::from(evidence.forms(class)[0]);
    (1..).take_while(|&length| in_runs(ship, length) == ship).count()
}

/// The cells that lie in a straight run of at least this length.
#[inline(always)]
fn in_runs<const W: usize>(cells: Bitboard<W>, length: usize) -> Bitboard<W> {
    let along = |axis| cells.starts(length, axis).covered(length, axis);
    along(Axis::Horizontal) | along(Axis::Vertical)
}

fn longest_side<const W: usize>(evidence: &Evidence<W>, class: usize) -> usize {
    let kind = evidence.classes[class].kind;
    let (rows, columns) = if kind.is_line() { (1, kind.length()) } else { evidence.forms(class)[0].extent() };
    rows.max(columns)
}
