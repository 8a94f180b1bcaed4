use std::ops::Range;

use gunnery_engine::{Debrief, Fault, Fleet, Key, Keys, Purpose, Score};
use gunnery_strategies::{Placement, Strategy};

use super::{
    Conditions, Foul, guard,
    side::{Gun, Hider},
};

/// Solo games of several strategies against one placement.
pub(crate) struct Solos {
    conditions: Conditions,
    placement: Placement,
    hider: Hider,
    entrants: Vec<Entrant>,
    fleets: Vec<Fleet>,
    keys: Vec<Key>,
}

/// One strategy's results over the last range played.
pub(crate) struct Series<'a> {
    pub(crate) scores: &'a [Score],
    pub(crate) fleets: &'a [Fleet],
    /// The games forfeited, each scored as the whole board.
    pub(crate) faults: u64,
    /// The games in which the strategy fell back on an estimate.
    pub(crate) estimated: u64,
}

struct Entrant {
    strategy: Strategy,
    gun: Gun,
    scores: Vec<Score>,
    /// Used only where the placement learns, and so shows each strategy different fleets.
    own_fleets: Vec<Fleet>,
    faults: u64,
    estimated: u64,
}

impl Solos {
    /// Starts the players for this thread; bots are running and have greeted when it returns.
    pub(crate) fn new(
        conditions: &Conditions,
        strategies: &[Strategy],
        placement: &Placement,
    ) -> Result<Self, Foul> {
        let rules = &conditions.rules;
        let enter = |strategy: &Strategy| {
            let gun = Gun::new(rules, guard::gunner(strategy, rules)?);
            let (scores, own_fleets) = Default::default();
            Ok(Entrant { strategy: strategy.clone(), gun, scores, own_fleets, faults: 0, estimated: 0 })
        };
        Ok(Self {
            conditions: conditions.clone(),
            placement: placement.clone(),
            hider: Hider::new(guard::placer(placement, rules)?),
            entrants: strategies.iter().map(enter).collect::<Result<_, _>>()?,
            fleets: Vec::new(),
            keys: Vec::new(),
        })
    }

    /// Plays these games with every strategy. The range starts a match, or follows on from the last one played
    /// if there is only one strategy. Memory grows with its length.
    pub(crate) fn play(&mut self, games: Range<u64>) -> Result<(), Foul> {
        let Self { conditions, placement, hider, entrants, fleets, keys } = self;
        let count = (games.end - games.start) as usize;
        let fleet_keys = || Keys::new(conditions.seed, Purpose::Fleet(0), games.start);
        let hiding = |entrant: &Entrant, game, fault| {
            Foul::in_game(placement.name(), game, &[entrant.strategy.name()], fault)
        };
        keys.clear();
        keys.extend(Keys::new(conditions.seed, Purpose::Shots(0), games.start).take(count));
        entrants.iter_mut().for_each(Entrant::clear);

        if conditions.uses_memory(placement.remembers()) {
            for entrant in entrants {
                for ((game, fleet_key), &key) in games.clone().zip(fleet_keys()).zip(&*keys) {
                    let fleet =
                        hider.place(conditions.starts_match(game), &conditions.rules, game, fleet_key);
                    let fleet = fleet.map_err(|fault| hiding(entrant, game, fault))?;
                    entrant.play(conditions, game, &fleet, key)?;
                    let debrief = Debrief::default().with_defence(entrant.gun.attack.history());
                    hider.end_game(&debrief).map_err(|fault| hiding(entrant, game, fault))?;
                    entrant.own_fleets.push(fleet);
                }
            }
            return Ok(());
        }

        fleets.clear();
        for (game, key) in games.clone().zip(fleet_keys()) {
            let fleet = hider.place(conditions.starts_match(game), &conditions.rules, game, key);
            fleets.push(fleet.map_err(|fault| hiding(&entrants[0], game, fault))?);
        }
        for entrant in entrants {
            for ((game, fleet), &key) in games.clone().zip(&*fleets).zip(&*keys) {
                entrant.play(conditions, game, fleet, key)?;
            }
        }
        Ok(())
    }

    /// The results of the last range played, for the strategy at this position.
    pub(crate) fn series(&self, strategy: usize) -> Series<'_> {
        let Entrant { scores, own_fleets, faults, estimated, .. } = &self.entrants[strategy];
        let fleets = if own_fleets.is_empty() { &self.fleets } else { own_fleets };
        Series { scores, fleets, faults: *faults, estimated: *estimated }
    }
}

impl Entrant {
    fn clear(&mut self) {
        self.scores.clear();
        self.own_fleets.clear();
        (self.faults, self.estimated) = (0, 0);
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
