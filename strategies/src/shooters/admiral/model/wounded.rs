//! Weighs every way that the ships can explain the hits.
//!
//! Explanations that have covered the same hits with the same ships go on alike, so they are summed as paths
//! through a graph. That overlooks two wounded ships that cross on an untried cell, and keeps Salvo cheap.

use gunnery_engine::Bitboard;
use rustc_hash::FxHashMap;

use super::knowledge::Knowledge;

/// Past this many nodes, which only rules with few answers and many ships reach, it gives up.
const MOST_NODES: usize = 3_000;

/// In a guess, what is left of a place that crosses a likely wreck.
const DOUBT: f64 = 0.1;
/// A guess always leaves this share of the ships hidden.
const LEAST_HIDDEN: f64 = 0.1;

/// The places for one class that cover the same hits.
#[derive(Clone, Copy)]
pub(super) struct Group<const W: usize> {
    pub(super) class: usize,
    pub(super) hits: Bitboard<W>,
    pub(super) weight: f64,
    /// The chance that a ship lies in one of them.
    pub(super) chance: f64,
}

/// What is left to explain, and with what.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest<const W: usize> {
    hits: Bitboard<W>,
    sinkings: usize,
    /// For each class a field of bits, one for each ship.
    stock: u64,
}

#[derive(Clone, Copy)]
struct Node {
    /// The weight of all the ways to finish from here, and to arrive here.
    onward: f64,
    arriving: f64,
    /// The ships that stay hidden, if nothing is left to explain.
    hidden: Option<u64>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: usize,
    to: usize,
    weight: f64,
    group: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Explainer<const W: usize> {
    pub(super) groups: Vec<Group<W>>,
    /// For each class, the total weight of its hiding places.
    pub(super) hiding_weights: Vec<f64>,
    fields: Vec<u64>,
    seen: FxHashMap<Rest<W>, usize>,
    nodes: Vec<Node>,
    /// Each comes after every edge that leaves its target.
    edges: Vec<Edge>,
    /// The hits at which it last gave up. As many again would only waste the same work.
    too_many_hits: Option<usize>,
}

impl<const W: usize> Explainer<W> {
    /// Adds a place to its group, and returns that.
    pub(super) fn add(&mut self, class: usize, hits: Bitboard<W>, weight: f64) -> usize {
        let of_class = self.groups.iter().enumerate().rev().take_while(|(_, group)| group.class == class);
        let found = of_class.filter(|(_, group)| group.hits == hits).map(|(index, _)| index).next();
        let index = found.unwrap_or_else(|| {
            self.groups.push(Group { class, hits, weight: 0.0, chance: 0.0 });
            self.groups.len() - 1
        });
        self.groups[index].weight += weight;
        index
    }

    /// Sets each group's chance, and tells `hidden` how many ships of each class no shot has struck, on average.
    pub(super) fn weigh(&mut self, knowledge: &Knowledge<W>, mut hidden: impl FnMut(usize, f64)) {
        let mut ships = 0;
        self.fields.clear();
        self.fields.extend(knowledge.classes.iter().map(|class| {
            ships += class.count;
            ((1 << class.count) - 1) << (ships - class.count)
        }));
        self.seen.clear();
        self.nodes.clear();
        self.edges.clear();
        if self.too_many_hits.is_some_and(|hits| knowledge.hits.count() >= hits) {
            return self.guess(knowledge, hidden);
        }
        self.visit(
            knowledge,
            Rest { hits: knowledge.hits, sinkings: knowledge.sinkings.len(), stock: (1 << ships) - 1 },
        );
        if self.nodes.len() > MOST_NODES || self.nodes[0].onward == 0.0 {
            self.too_many_hits = Some(knowledge.hits.count());
            return self.guess(knowledge, hidden);
        }
        self.nodes[0].arriving = 1.0 / self.nodes[0].onward;
        for &Edge { from, to, weight, group } in self.edges.iter().rev() {
            let arriving = self.nodes[from].arriving * weight;
            self.nodes[to].arriving += arriving;
            if let Some(group) = group {
                self.groups[group].chance += arriving * self.nodes[to].onward;
            }
        }
        for (class, field) in self.fields.iter().enumerate() {
            let left = |node: &Node| {
                Some(f64::from((node.hidden? & field).count_ones()) * node.arriving * node.onward)
            };
            hidden(class, self.nodes.iter().filter_map(left).sum());
        }
    }

    fn visit(&mut self, knowledge: &Knowledge<W>, rest: Rest<W>) -> usize {
        let node = self.nodes.len();
        let known = *self.seen.entry(rest).or_insert(node);
        if known != node {
            return known;
        }
        self.nodes.push(Node { onward: 0.0, arriving: 0.0, hidden: None });
        if node > MOST_NODES {
            return node;
        }
        if let Some(sinkings) = rest.sinkings.checked_sub(1) {
            for wreck in &knowledge.sinkings[sinkings] {
                let group = Group { class: wreck.class, hits: wreck.cells, weight: 1.0, chance: 0.0 };
                self.follow(knowledge, node, Rest { sinkings, ..rest }, group, None);
            }
        } else if let Some(hit) = rest.hits.first().map(Bitboard::from) {
            for index in 0..self.groups.len() {
                if self.groups[index].hits.intersects(hit) {
                    self.follow(knowledge, node, rest, self.groups[index], Some(index));
                }
            }
        } else {
            let ships = self.fields.iter().map(|field| (rest.stock & field).count_ones());
            let ways =
                ships.zip(&self.hiding_weights).flat_map(|(ships, &ways)| (0..ships).map(move |_| ways));
            self.nodes[node] = Node { onward: ways.product(), arriving: 0.0, hidden: Some(rest.stock) };
        }
        node
    }

    /// Lays one more ship, if there is one and its hits are still to explain.
    fn follow(
        &mut self,
        knowledge: &Knowledge<W>,
        from: usize,
        rest: Rest<W>,
        laid: Group<W>,
        group: Option<usize>,
    ) {
        let ships = rest.stock & self.fields[laid.class];
        if ships != 0 && (laid.hits - rest.hits).is_empty() {
            let stock = rest.stock ^ (ships & ships.wrapping_neg());
            let to = self.visit(knowledge, Rest { hits: rest.hits - laid.hits, stock, ..rest });
            let weight = laid.weight * f64::from(ships.count_ones());
            self.nodes[from].onward += weight * self.nodes[to].onward;
            self.edges.push(Edge { from, to, weight, group });
        }
    }

    /// Lets the groups over each hit share it, and favours those that explain the most hits.
    fn guess(&mut self, knowledge: &Knowledge<W>, mut hidden: impl FnMut(usize, f64)) {
        // The hits that a sunk ship probably took are not worth following.
        let wrecks = knowledge
            .sinkings
            .iter()
            .filter_map(|wrecks| wrecks.iter().max_by_key(|wreck| wreck.cells.count()));
        let sunk = wrecks.fold(Bitboard::EMPTY, |sunk, wreck| sunk | wreck.cells);
        let odds =
            |group: &Group<W>| (0..(group.hits - sunk).count()).fold(group.weight, |odds, _| 10.0 * odds);
        let board = knowledge.rules.board();
        let mut rivals = vec![0.0; board.area()];
        for group in &self.groups {
            group.hits.into_iter().for_each(|hit| rivals[board.index(hit)] += odds(group));
        }
        for group in &mut self.groups {
            let strongest =
                (group.hits - sunk).into_iter().map(|hit| rivals[board.index(hit)]).fold(0.0, f64::max);
            let doubt = if group.hits.intersects(sunk) { DOUBT } else { 1.0 };
            group.chance = if strongest > 0.0 { doubt * odds(group) / strongest } else { 0.0 };
        }
        for (index, class) in knowledge.classes.iter().enumerate() {
            let struck: f64 =
                self.groups.iter().filter(|group| group.class == index).map(|group| group.chance).sum();
            hidden(index, (class.count as f64 - struck).max(LEAST_HIDDEN * class.count as f64));
        }
    }
}
