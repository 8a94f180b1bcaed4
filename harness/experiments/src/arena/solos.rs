use std::ops::Range;

use gunnery_engine::{Debrief, Fault, Fleet, Fleets, Key, Keys, Purpose, Score};
use gunnery_strategies::{Placement, Strategy};

use super::{
    Conditions, Foul,
    batch::Batch,
    side::{Gun, Hider},
};

/// Solo games of several strategies against one placement.
pub struct Solos {
    conditions: Conditions,
    placement: Placement,
    hider: Hider,
    entrants: Vec<Entrant>,
    batch: Batch,
}

/// One strategy's results over the last range played.
pub struct Series<'a> {
    pub scores: &'a [Score],
    pub fleets: &'a Fleets,
    /// The games forfeited, each scored as the whole board.
    pub faults: u64,
    /// The games in which the strategy fell back on an estimate.
    pub estimated: u64,
}

struct Entrant {
    strategy: Strategy,
    gun: Gun,
    scores: Vec<Score>,
    /// Used only where the placement learns, and so shows each strategy different fleets.
    own_fleets: Fleets,
    faults: u64,
    estimated: u64,
}

impl Solos {
    /// Starts the players for this thread; bots are running and have greeted when it returns.
    pub fn new(
        conditions: &Conditions,
        strategies: &[Strategy],
        placement: &Placement,
    ) -> Result<Self, Foul> {
        let rules = &conditions.rules;
        let enter = |strategy: &Strategy| {
            let gun = Gun::start(conditions, strategy)?;
            let (scores, own_fleets) = (Vec::new(), Fleets::new(rules));
            Ok(Entrant { strategy: strategy.clone(), gun, scores, own_fleets, faults: 0, estimated: 0 })
        };
        Ok(Self {
            conditions: conditions.clone(),
            placement: placement.clone(),
            hider: Hider::start(rules, placement)?,
            entrants: strategies.iter().map(enter).collect::<Result<_, _>>()?,
            batch: Batch::new(rules),
        })
    }

    /// Plays these games with every strategy. The range starts a match, and memory grows with its length.
    pub fn play(&mut self, games: Range<u64>) -> Result<(), Foul> {
        let Self { conditions, placement, hider, entrants, batch } = self;
        let hiding = |entrant: &Entrant, game, fault| {
            Foul::in_game(placement.name(), game, &[entrant.strategy.name()], fault)
        };
        entrants.iter_mut().for_each(Entrant::clear);
        if !conditions.uses_memory(placement.remembers()) {
            batch
                .fill(conditions, hider, 0, games)
                .map_err(|(game, fault)| hiding(&entrants[0], game, fault))?;
            return entrants.iter_mut().try_for_each(|entrant| entrant.play_batch(conditions, batch));
        }

        let keys = |purpose| Keys::new(conditions.seed, purpose, games.start);
        for entrant in entrants {
            for ((game, fleet_key), key) in
                games.clone().zip(keys(Purpose::Fleet(0))).zip(keys(Purpose::Shots(0)))
            {
                let fleet = hider.place(conditions.starts_match(game), &conditions.rules, game, fleet_key);
                let fleet = fleet.map_err(|fault| hiding(entrant, game, fault))?;
                entrant.play(conditions, game, &fleet, key)?;
                let debrief = Debrief::default().with_defence(entrant.gun.attack.history());
                hider.end_game(&debrief).map_err(|fault| hiding(entrant, game, fault))?;
                entrant.own_fleets.push(&fleet);
            }
        }
        Ok(())
    }

    /// The results of the last range played, for the strategy at this position.
    pub fn series(&self, strategy: usize) -> Series<'_> {
        let Entrant { scores, own_fleets, faults, estimated, .. } = &self.entrants[strategy];
        let fleets = if own_fleets.is_empty() { &self.batch.fleets } else { own_fleets };
        Series { scores, fleets, faults: *faults, estimated: *estimated }
    }
}

impl Entrant {
    fn clear(&mut self) {
        self.scores.clear();
        self.own_fleets.clear();
        (self.faults, self.estimated) = (0, 0);
    }

    fn play_batch(&mut self, conditions: &Conditions, batch: &Batch) -> Result<(), Foul> {
        if let Some(scores) = self.gun.in_lockstep(&conditions.rules, batch) {
            self.scores.extend(scores.map_err(|fault| Foul::outside_game(self.strategy.name(), fault))?);
            return Ok(());
        }
        batch.iter().try_for_each(|(game, fleet, key)| self.play(conditions, game, &fleet, key))
    }

    fn play(&mut self, conditions: &Conditions, game: u64, fleet: &Fleet, key: Key) -> Result<(), Foul> {
        let name = self.strategy.name();
        match self.gun.solo(conditions.starts_match(game), fleet, key) {
            Ok(score) => self.scores.push(score),
            Err(fault) if conditions.forfeit && fault != Fault::Interrupted => {
                self.faults += 1;
                self.scores.push(Score::solo(&conditions.rules, conditions.rules.board().area()));
            }
            Err(fault) => return Err(Foul::in_game(name, game, &[name], fault)),
        }
        self.estimated += u64::from(self.gun.estimated());
        Ok(())
    }
}
