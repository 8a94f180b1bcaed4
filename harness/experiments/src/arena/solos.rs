use std::ops::Range;

use gunnery_engine::{Debrief, Fleet, Key, Keys, PackedFleets, Purpose};
use gunnery_strategies::{Placement, Strategy};

use super::{
    Conditions, Handover, PlayerFault, Series, attacker::Attacker, defender::Defender, faster,
    fleet_batch::FleetBatch, guard, runner::Runner,
};

/// Solo games of several strategies against one placement.
pub struct Solos {
    conditions: Conditions,
    placement: Placement,
    defender: Defender,
    entrants: Vec<Entrant>,
    batch: FleetBatch,
}

struct Entrant {
    name: String,
    attacker: Attacker,
    faster: Option<Box<dyn Runner>>,
    series: Series,
    /// Used only where fleets are placed game by game.
    own_fleets: PackedFleets,
}

impl Solos {
    /// Starts the players for this thread; bots are running and have greeted when it returns.
    pub fn new(
        conditions: &Conditions,
        strategies: &[Strategy],
        placement: &Placement,
    ) -> Result<Self, PlayerFault> {
        let rules = &conditions.rules;
        let enter = |strategy: &Strategy| {
            Ok(Entrant {
                name: strategy.name().to_owned(),
                attacker: Attacker::new(rules, guard::gunner(strategy, rules)?),
                faster: faster::runner(conditions, strategy)?,
                series: Series::default(),
                own_fleets: PackedFleets::new(rules),
            })
        };
        Ok(Self {
            conditions: conditions.clone(),
            placement: placement.clone(),
            defender: Defender::start(rules, placement)?,
            entrants: strategies.iter().map(enter).collect::<Result<_, _>>()?,
            batch: FleetBatch::new(rules),
        })
    }

    /// Adds the games in which the second strategy takes over part of the first's play.
    pub(crate) fn add_handover(
        &mut self,
        handover: Handover,
        strategies: [&Strategy; 2],
        is_followed: bool,
    ) -> Result<(), PlayerFault> {
        let rules = &self.conditions.rules;
        let attacker = Attacker::new(rules, handover.gunner(rules, strategies, is_followed)?);
        let name = strategies[1].name().to_owned();
        self.entrants.push(Entrant {
            name,
            attacker,
            faster: None,
            series: Series::default(),
            own_fleets: PackedFleets::new(rules),
        });
        Ok(())
    }

    /// Plays these games with every strategy. The range starts a match, and memory grows with its length.
    pub fn play(&mut self, games: Range<u64>) -> Result<(), PlayerFault> {
        for entrant in &mut self.entrants {
            entrant.series.clear();
            entrant.own_fleets.clear();
        }
        let all = 0..self.entrants.len();
        if self.conditions.uses_memory(self.placement.remembers()) {
            // A placement that learns shows each strategy different fleets.
            all.into_iter()
                .try_for_each(|entrant| self.play_game_by_game(entrant..entrant + 1, games.clone()))
        } else if self.placement.is_external() {
            // A bot is told how each game ended before it is asked for the next fleet.
            self.play_game_by_game(all, games)
        } else {
            self.play_batch(games)
        }
    }

    fn play_batch(&mut self, games: Range<u64>) -> Result<(), PlayerFault> {
        let Self { conditions, placement, defender, entrants, batch } = self;
        let hiding =
            |(game, fault)| PlayerFault::in_game(placement.name(), game, &[&entrants[0].name], fault);
        batch.fill(conditions, defender, 0, games).map_err(hiding)?;
        entrants.iter_mut().try_for_each(|Entrant { name, attacker, faster, series, .. }| {
            let faster = faster.as_deref_mut().filter(|faster| batch.keys.len() >= faster.fewest_games());
            faster.unwrap_or(attacker).play(conditions, batch, series).map_err(|fault| match fault {
                (Some(game), fault) => PlayerFault::in_game(name, game, &[name], fault),
                (None, fault) => PlayerFault::outside_game(name, fault),
            })
        })
    }

    /// Has some strategies meet each fleet, and shows the placer the shots of the first.
    fn play_game_by_game(&mut self, entrants: Range<usize>, games: Range<u64>) -> Result<(), PlayerFault> {
        let Self { conditions, placement, defender, .. } = self;
        let entrants = &mut self.entrants[entrants];
        let first = entrants[0].name.clone();
        let keys = |purpose| Keys::new(conditions.seed, purpose, games.start);
        for ((game, fleet_key), key) in
            games.clone().zip(keys(Purpose::Fleet(0))).zip(keys(Purpose::Shots(0)))
        {
            let hiding = |fault| PlayerFault::in_game(placement.name(), game, &[&first], fault);
            let fleet = defender.place(conditions, conditions.starts_match(game), (0, game), fleet_key);
            let fleet = fleet.map_err(hiding)?;
            entrants.iter_mut().try_for_each(|entrant| entrant.play(conditions, game, &fleet, key))?;
            defender
                .end_game(&Debrief::default().with_defence(entrants[0].attacker.history()))
                .map_err(hiding)?;
        }
        Ok(())
    }

    /// Each strategy's games of the last range played, and the fleets that it met.
    pub(crate) fn series(&self) -> impl Iterator<Item = (&Series, &PackedFleets)> {
        self.entrants.iter().map(|Entrant { series, own_fleets, .. }| {
            (series, if own_fleets.is_empty() { &self.batch.fleets } else { own_fleets })
        })
    }
}

impl Entrant {
    fn play(
        &mut self,
        conditions: &Conditions,
        game: u64,
        fleet: &Fleet,
        key: Key,
    ) -> Result<(), PlayerFault> {
        self.own_fleets.push(fleet);
        let ending = self.attacker.solo(conditions.starts_match(game), fleet, key);
        self.attacker.count_corrections(&mut self.series.corrections);
        let added = self.series.push(conditions, ending, self.attacker.history());
        added.map_err(|fault| PlayerFault::in_game(&self.name, game, &[&self.name], fault))
    }
}
