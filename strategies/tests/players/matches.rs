//! Plays seeded solo matches, as the harness does.

use gunnery_engine::{Attack, Debrief, Fleet, History, Keys, Purpose, Rules, Stream};
use gunnery_strategies::Registry;

pub struct Matches<'a> {
    pub rules: &'a Rules,
    pub placement: &'a str,
    pub games: u64,
    pub length: u64,
}

impl<'a> Matches<'a> {
    /// Single games against uniform fleets.
    pub fn single(rules: &'a Rules, games: u64) -> Self {
        Self { rules, placement: "uniform", games, length: 1 }
    }

    pub fn play(&self, strategy: &str) -> Vec<(Fleet, History)> {
        self.play_in(&Registry::new(), strategy)
    }

    fn play_in(&self, registry: &Registry, strategy: &str) -> Vec<(Fleet, History)> {
        let rules = self.rules;
        let mut placer = registry.placement(self.placement, rules).unwrap().placer(rules).unwrap();
        let mut attack =
            Attack::new(rules, registry.strategy(strategy, rules).unwrap().gunner(rules).unwrap());
        let keys = Keys::new(1, Purpose::Fleet(0), 0).zip(Keys::new(1, Purpose::Shots(0), 0));
        let play = |(game, (fleet_key, shots_key)): (u64, _)| {
            if game.is_multiple_of(self.length) {
                placer.begin_match().unwrap();
                attack.parts().0.begin_match().unwrap();
            }
            let fleet = placer.place(rules, game, &mut Stream::new(fleet_key)).unwrap();
            attack.begin(&fleet, shots_key).unwrap();
            attack.finish().unwrap();
            let (gunner, history) = attack.parts();
            gunner.end_game(&Debrief::default().with_attack(&fleet, history)).unwrap();
            placer.end_game(&Debrief::default().with_defence(history)).unwrap();
            (fleet, history.clone())
        };
        (0..self.games).zip(keys).map(play).collect()
    }

    pub fn total(&self, strategy: &str) -> usize {
        self.play(strategy).iter().map(|(_, history)| history.shots().len()).sum()
    }

    pub fn mean(&self, strategy: &str) -> f64 {
        self.mean_in(&Registry::new(), strategy)
    }

    pub fn mean_in(&self, registry: &Registry, strategy: &str) -> f64 {
        let games = self.play_in(registry, strategy);
        games.iter().map(|(_, history)| history.shots().len() as f64).sum::<f64>() / self.games as f64
    }
}

/// Rules with unnamed ships, and otherwise classic.
pub fn custom(board: &str, lengths: &[usize]) -> gunnery_engine::RulesBuilder {
    Rules::builder().board(board.parse().unwrap()).lengths(lengths.iter().copied())
}
