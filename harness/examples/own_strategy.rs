//! The whole `gunnery` command line, with one more shooter and one more placement.
//!
//! `cargo run --release --example own_strategy -- compare density mine`

use gunnery::{Cell, CellScores, Fault, Fleet, Place, Placer, Registry, Rules, Shooter, Stream, View};

/// Fires at the cell that the most ships could cover, above all ships that would explain a hit.
#[derive(Clone)]
struct Mine;

impl<const W: usize> Shooter<W> for Mine {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        let mut scores = CellScores::new();
        // While a ship is wounded, only the places through a hit count.
        let hits = usize::from(!view.open_hits().is_empty());
        for (kind, ships) in view.afloat() {
            scores.add(view.cover(kind, hits), ships);
            scores.add(view.cover(kind, 2), 16 * ships);
        }
        stream.pick(scores.best(view.untried()))
    }
}

/// Draws three legal places for each ship, and takes the one nearest the top.
#[derive(Clone)]
struct Northern;

impl Placer for Northern {
    fn place(&mut self, rules: &Rules, _game: u64, stream: &mut Stream) -> Result<Fleet, Fault> {
        let mut fleet: Vec<Place> = Vec::new();
        for _ in 0..10_000 {
            let places = rules.places(rules.ships()[fleet.len()]).iter().copied();
            let legal: Vec<Place> =
                places.filter(|&place| Fleet::check_next(&fleet, place, rules).is_ok()).collect();
            if legal.is_empty() {
                fleet.clear();
            } else {
                fleet.extend((0..3).map(|_| legal[stream.below(legal.len())]).min());
            }
            if fleet.len() == rules.ships().len() {
                return Ok(Fleet::new(&fleet, rules)?);
            }
        }
        Err(Fault::Failed("found no room for the fleet".to_owned()))
    }
}

fn main() -> std::process::ExitCode {
    let registry = Registry::new().with_shooter("mine", "Where the most ships could lie", Mine).with_placer(
        "northern",
        "Towards the top",
        Northern,
    );
    gunnery::main(registry)
}
