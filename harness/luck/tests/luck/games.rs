//! Seeded games against uniform fleets, for the tests and for fitting.

use gunnery_engine::{Attack, Cell, Fleet, Gunner, Keys, Purpose, Rules, Sampler, Stream};

pub struct Game {
    pub fleet: Fleet,
    pub shots: Vec<Cell>,
}

pub fn built_in(name: &str, rules: &Rules) -> Option<Box<dyn Gunner>> {
    gunnery_strategies::Registry::new().strategy(name, rules).ok()?.gunner(rules).ok()
}

/// The games of a seed, in order.
pub fn play(rules: &Rules, gunner: Box<dyn Gunner>, seed: u64) -> impl Iterator<Item = Game> + use<> {
    let sampler = Sampler::new(rules).expect("the fleet fits");
    let mut attack = Attack::new(rules, gunner);
    let keys = Keys::new(seed, Purpose::Fleet(0), 0).zip(Keys::new(seed, Purpose::Shots(0), 0));
    keys.zip(0..).map(move |((fleet_key, shots_key), number)| {
        let fleet = sampler.sample(number, &mut Stream::new(fleet_key));
        attack.begin(&fleet, shots_key).and_then(|()| attack.finish()).expect("the shooter keeps the rules");
        Game { fleet, shots: attack.history().shots().iter().map(|shot| shot.cell()).collect() }
    })
}
