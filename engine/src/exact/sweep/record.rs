//! How a finished profile is stored: in one run of words, so that a step of a walk touches little memory.
//!
//! The run holds the number of edges, the set of stocks that can be completed, the edges,
//! and the completions of each of those stocks in order.

use ruint::Uint;

use super::{
    graph::Edge,
    ships_left::{Cost, bits, contains},
};

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) stocks: &'a [u64],
    edges: &'a [u64],
    /// Where the completions begin in the layer.
    pub(super) counts: usize,
}

impl<'a> Record<'a> {
    #[inline(always)]
    pub(super) fn at(layer: &'a [u64], offset: usize, words: usize) -> Self {
        let edges = offset + 1 + words;
        let counts = edges + layer[offset] as usize;
        Self { stocks: &layer[offset + 1..edges], edges: &layer[edges..counts], counts }
    }

    /// Writes all but the completions, which must follow. An edge's node is its record's offset.
    #[inline(always)]
    pub(super) fn begin(layer: &mut Vec<u64>, stocks: &[u64], edges: &[Edge]) {
        let pack =
            |edge: &Edge| u64::from(edge.choice) << 48 | u64::from(edge.layer) << 32 | u64::from(edge.node);
        layer.push(edges.len() as u64);
        layer.extend_from_slice(stocks);
        layer.extend(edges.iter().map(pack));
    }

    #[inline(always)]
    pub(super) fn edges(self) -> impl Iterator<Item = Edge> {
        self.edges.iter().map(|&word| Edge {
            choice: (word >> 48) as u16,
            layer: (word >> 32) as u16,
            node: word as u32,
        })
    }

    /// The position of a stock among the record's stocks, if it is one.
    #[inline(always)]
    pub(super) fn rank(self, stock: usize) -> Option<usize> {
        let before = self.stocks[..stock / 64].iter().map(|word| word.count_ones() as usize).sum::<usize>();
        contains(self.stocks, stock).then(|| before + below(self.stocks[stock / 64], stock % 64))
    }

    /// Visits each of `stocks` that becomes one of the record's on paying the cost, with that one's rank.
    #[inline(always)]
    pub(super) fn for_each_reached(self, stocks: &[u64], cost: &Cost, mut visit: impl FnMut(usize, usize)) {
        let mut before = 0;
        for (index, &word) in self.stocks.iter().enumerate() {
            for bit in bits(cost.paid_from(stocks, index) & word) {
                visit(64 * index + bit + cost.amount, before + below(word, bit));
            }
            before += word.count_ones() as usize;
        }
    }

    /// The number with this rank, from the layer or from words laid out as it is.
    #[inline(always)]
    pub(super) fn number<const BITS: usize, const LIMBS: usize>(
        self,
        layer: &[u64],
        rank: usize,
    ) -> Uint<BITS, LIMBS> {
        Uint::from_limbs(
            *layer[self.counts + rank * LIMBS..].first_chunk().expect("the rank is in the record"),
        )
    }
}

#[inline(always)]
fn below(word: u64, bit: usize) -> usize {
    (word & ((1 << bit) - 1)).count_ones() as usize
}
