//! The second pass, from the last cell back: the ways to complete each profile and stock.
//! Counts, heatmaps and uniform fleets are all read from it.

use ruint::Uint;

use super::{
    graph::{Choices, Edge, Graph, Layer},
    record::Record,
    ships_left::{Cost, members},
};
use crate::{
    InstructionSet, Stream,
    exact::{ExactError, Meter, count::Wide, explain::Laid},
};

/// The work of following one edge, and of adding one word of a count along it.
pub(super) const EDGE_WORK: u64 = 40;
const WORD_WORK: u64 = 3;

/// The offset of a profile that cannot be completed.
const DEAD: u32 = u32::MAX;

/// A table, whatever the width of its numbers.
pub(super) trait Completions: Send + Sync {
    fn fleets(&self) -> Wide;

    /// Calls `add` with ships, and the fleets that have each.
    fn weigh_places(&self, meter: &mut Meter<'_>, add: &mut dyn FnMut(Laid, Wide)) -> Result<(), ExactError>;

    /// Calls `add` with each ship of a uniformly random fleet.
    fn draw(&self, stream: &mut Stream, add: &mut dyn FnMut(Laid));
}

pub(super) struct Table<const BITS: usize, const LIMBS: usize> {
    choices: Choices,
    layers: Vec<Vec<u64>>,
    first: usize,
    instructions: InstructionSet,
}

impl<const BITS: usize, const LIMBS: usize> Table<BITS, LIMBS> {
    /// The table, or `None` if a count is too wide for it.
    // Inlined, it would be optimised a second time with its caller.
    #[inline(never)]
    pub(super) fn new(graph: Graph, meter: &mut Meter<'_>) -> Result<Option<Self>, ExactError> {
        let Graph { choices, layers: mut graph, first } = graph;
        let end = graph.len() - 1;
        let mut table =
            Self { choices, layers: vec![Vec::new(); end + 1], first, instructions: meter.instructions() };
        Record::begin(&mut table.layers[end], &table.choices.stocks.set(|stock| stock == 0), &[]);
        table.layers[end].extend(Uint::<BITS, LIMBS>::ONE.as_limbs());
        let mut offsets = vec![Vec::new(); end + 1];
        offsets[end].push(0);

        for index in (first..end).rev() {
            meter.report("counting fleets", (end - index) as f64 / end as f64);
            graph.truncate(index + 1);
            let layer = &graph[index];
            let stocks: usize = layer.stocks.iter().map(|word| word.count_ones() as usize).sum();
            let most_words = layer.degrees.len() + layer.stocks.len() + layer.edges.len() + stocks * LIMBS;
            let graph_bytes =
                graph.iter().map(Layer::bytes).chain(offsets.iter().map(|offsets| 4 * offsets.len()));
            meter.hold(graph_bytes.sum::<usize>() + table.bytes() + 8 * most_words)?;
            if most_words >= DEAD as usize {
                return Err(ExactError::Work);
            }
            let mut records = Vec::with_capacity(most_words);
            let Some(starts) = table.instructions.up_to_avx2(
                #[inline(always)]
                || table.fill(index, layer, &offsets, &mut records, meter),
            )?
            else {
                return Ok(None);
            };
            records.shrink_to_fit();
            (table.layers[index], offsets[index]) = (records, starts);
        }
        let full = table.choices.stocks.full();
        if offsets[first][0] == DEAD || table.record(first, 0).rank(full).is_none() {
            return Err(ExactError::NoFleet);
        }
        Ok(Some(table))
    }

    /// Writes the records of one layer, and returns their offsets unless a count overflows.
    #[inline(always)]
    fn fill(
        &self,
        index: usize,
        layer: &Layer,
        offsets: &[Vec<u32>],
        records: &mut Vec<u64>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u32>>, ExactError> {
        let words = self.choices.stocks.words();
        let mut sums = vec![Uint::<BITS, LIMBS>::ZERO; 64 * words];
        let (mut live, mut kept, mut starts) =
            (vec![0; words], Vec::new(), Vec::with_capacity(layer.degrees.len()));
        let (mut edges, mut overflowed) = (layer.edges.iter(), false);
        for (stocks, &degree) in layer.stocks.chunks(words).zip(&layer.degrees) {
            let mut added = 0;
            for edge in edges.by_ref().take(degree.into()) {
                let edge = Edge { node: offsets[usize::from(edge.layer)][edge.node as usize], ..*edge };
                if edge.node == DEAD {
                    continue;
                }
                let (next, numbers) = self.target(edge);
                let (added_before, weight) = (added, self.weight(index, edge));
                next.for_each_reached(stocks, self.cost(index, edge), |stock, rank| {
                    let (ways, spilled) = times(next.number(numbers, rank), weight);
                    let (sum, carried) = sums[stock].overflowing_add(ways);
                    (sums[stock], overflowed, added) = (sum, overflowed | spilled | carried, added + 1);
                });
                if added > added_before {
                    kept.push(edge);
                }
            }
            meter.spend((EDGE_WORK + words as u64) * u64::from(degree) + WORD_WORK * LIMBS as u64 * added)?;
            starts.push(if kept.is_empty() { DEAD } else { records.len() as u32 });
            if !kept.is_empty() {
                live.fill(0);
                for stock in members(stocks) {
                    live[stock / 64] |= u64::from(!sums[stock].is_zero()) << (stock % 64);
                }
                Record::begin(records, &live, &kept);
                for stock in members(&live) {
                    records.extend(std::mem::take(&mut sums[stock]).into_limbs());
                }
                kept.clear();
            }
        }
        Ok((!overflowed).then_some(starts))
    }

    /// Passes on the ways to reach each record of one layer, and returns the fleets that make each choice.
    ///
    /// Nothing overflows: each way to reach a record is part of a different fleet.
    #[inline(always)]
    fn flow(
        &self,
        index: usize,
        arrivals: &mut [Vec<u64>],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Uint<BITS, LIMBS>>, ExactError> {
        let (here, words) = (std::mem::take(&mut arrivals[index]), self.choices.stocks.words());
        let mut ways = vec![Uint::<BITS, LIMBS>::ZERO; 64 * words];
        let mut fleets = vec![Uint::ZERO; self.choices.by_cell[index].len()];
        let mut offset = 0;
        while offset < self.layers[index].len() {
            let record = self.record(index, offset);
            offset = record.counts;
            for (rank, stock) in members(record.stocks).enumerate() {
                ways[stock] = record.number(&here, rank);
                offset += LIMBS;
            }
            for edge in record.edges() {
                let (next, numbers) = self.target(edge);
                if arrivals[usize::from(edge.layer)].is_empty() {
                    let held = arrivals.iter().map(Vec::len).sum::<usize>() + here.len() + numbers.len();
                    meter.hold(self.bytes() + 8 * held)?;
                    arrivals[usize::from(edge.layer)] = vec![0; numbers.len()];
                }
                let (there, mut through, mut added) = (&mut arrivals[usize::from(edge.layer)], Uint::ZERO, 0);
                next.for_each_reached(record.stocks, self.cost(index, edge), |stock, rank| {
                    let (arriving, _) = times(ways[stock], self.weight(index, edge));
                    through += arriving * next.number(numbers, rank);
                    let sum = next.number(there, rank) + arriving;
                    there[next.counts + rank * LIMBS..][..LIMBS].copy_from_slice(sum.as_limbs());
                    added += LIMBS as u64;
                });
                fleets[usize::from(edge.choice)] += through;
                meter.spend(EDGE_WORK + WORD_WORK * added)?;
            }
        }
        Ok(fleets)
    }

    /// Follows the choices that make the fleet with this number.
    #[inline(always)]
    fn walk(&self, mut number: Uint<BITS, LIMBS>, add: &mut dyn FnMut(Laid)) {
        let (mut index, mut stock) = (self.first, self.choices.stocks.full());
        let (mut record, mut ships_left) = (self.record(index, 0), self.choices.ships);
        'walk: while ships_left > 0 {
            for edge in record.edges() {
                let (cost, (next, numbers)) = (self.cost(index, edge), self.target(edge));
                let Some(rank) = cost.left_of(stock).and_then(|left| next.rank(left)) else { continue };
                let weight = self.weight(index, edge);
                if let Some(rest) = number.checked_sub(times(next.number(numbers, rank), weight).0) {
                    number = rest;
                    continue;
                }
                if weight > 1 {
                    number /= Uint::from(weight);
                }
                if let Some(ship) = self.choices.by_cell[index][usize::from(edge.choice)].ship {
                    add(ship);
                    ships_left -= 1;
                }
                (index, stock, record) = (edge.layer.into(), stock - cost.amount, next);
                continue 'walk;
            }
            unreachable!("a record's count is the sum over its edges");
        }
    }

    fn total(&self) -> Uint<BITS, LIMBS> {
        self.record(self.first, 0).number(&self.layers[self.first], 0)
    }

    #[inline(always)]
    fn record(&self, layer: usize, offset: usize) -> Record<'_> {
        Record::at(&self.layers[layer], offset, self.choices.stocks.words())
    }

    /// The record that an edge leads to, and its layer.
    #[inline(always)]
    fn target(&self, edge: Edge) -> (Record<'_>, &[u64]) {
        (self.record(edge.layer.into(), edge.node as usize), &self.layers[usize::from(edge.layer)])
    }

    #[inline(always)]
    fn cost(&self, layer: usize, edge: Edge) -> &Cost {
        &self.choices.costs[self.choices.by_cell[layer][usize::from(edge.choice)].cost]
    }

    #[inline(always)]
    fn weight(&self, layer: usize, edge: Edge) -> u32 {
        self.choices.by_cell[layer][usize::from(edge.choice)].weight
    }

    fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| 8 * layer.len()).sum()
    }
}

/// A product, and whether it overflowed.
#[inline(always)]
fn times<const BITS: usize, const LIMBS: usize>(
    number: Uint<BITS, LIMBS>,
    weight: u32,
) -> (Uint<BITS, LIMBS>, bool) {
    if weight == 1 {
        return (number, false);
    }
    let mut limbs = number.into_limbs();
    let carry = ruint::algorithms::mul_nx1(&mut limbs, weight.into());
    (Uint::from_limbs(limbs), carry > 0)
}

impl<const BITS: usize, const LIMBS: usize> Completions for Table<BITS, LIMBS> {
    fn fleets(&self) -> Wide {
        Wide::from(self.total())
    }

    fn weigh_places(&self, meter: &mut Meter<'_>, add: &mut dyn FnMut(Laid, Wide)) -> Result<(), ExactError> {
        let mut arrivals = vec![Vec::new(); self.layers.len()];
        arrivals[self.first] = vec![0; self.layers[self.first].len()];
        arrivals[self.first][self.record(self.first, 0).counts] = 1;
        for (index, choices) in self.choices.by_cell.iter().enumerate() {
            meter.report("counting each cell", index as f64 / self.layers.len() as f64);
            let fleets = self.instructions.up_to_avx2(
                #[inline(always)]
                || self.flow(index, &mut arrivals, meter),
            )?;
            for (choice, fleets) in choices.iter().zip(fleets) {
                choice.ship.into_iter().for_each(|ship| add(ship, Wide::from(fleets)));
            }
        }
        Ok(())
    }

    fn draw(&self, stream: &mut Stream, add: &mut dyn FnMut(Laid)) {
        let total = self.total();
        let mut draws = std::iter::repeat_with(|| {
            Uint::from_limbs(std::array::from_fn(|_| stream.next_u64())) >> total.leading_zeros()
        });
        let number = draws.find(|&number| number < total).expect("the draws never end");
        self.instructions.up_to_avx2(
            #[inline(always)]
            || self.walk(number, add),
        );
    }
}
