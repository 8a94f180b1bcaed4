//! The fitted networks, and the rules that each is good for. `docs/admiral.md` says where they came from.

use std::sync::LazyLock;

use gunnery_engine::{Rules, Touching};

use super::{network::Network, regime::has_volleys};

pub(super) static CLASSIC: LazyLock<Network> = LazyLock::new(|| read(include_str!("classic.txt")));
static PAPER: LazyLock<Network> = LazyLock::new(|| read(include_str!("paper.txt")));

fn read(text: &str) -> Network {
    Network::parse(text).expect("the weights fit the network")
}

/// Under other rules the formula alone does better.
pub fn network_for(rules: &Rules) -> Option<&'static Network> {
    let sides = [rules.board().rows(), rules.board().columns()];
    let plays_alike = sides.iter().all(|side| (8..=12).contains(side))
        && rules.touching() == Touching::Any
        && !has_volleys(rules)
        && !rules.has_shapes()
        && rules.answers().announces_sinkings();
    let mut lengths: Vec<_> = rules.ships().iter().map(|kind| kind.length()).collect();
    lengths.sort();
    match lengths[..] {
        [2, 3, 3, 4, 5] if plays_alike => Some(&CLASSIC),
        [1, 1, 2, 2, 3, 4, 5] if plays_alike && sides == [8, 8] => Some(&PAPER),
        _ => None,
    }
}
