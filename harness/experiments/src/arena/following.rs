//! Whether a strategy can go on from shots that it did not choose, as a hand-over asks of it.
//!
//! One that works from the view alone can. Then a *newcomer*, a fresh copy that is shown a position of its game,
//! chooses as it did there but for chance. So each trait of the two choices is as likely to favour one as the other,
//! which McNemar's test (1947) checks. The games depend on the rules alone, so the answer is always the same.

use std::cmp::Ordering;

use gunnery_engine::{Cell, Fault, Fleet, Gunner, History, Keys, Purpose, Rules, Sampler, Stream};
use gunnery_strategies::Strategy;

use super::{Handover, PlayerFault, attacker::Attacker, guard};

const SEED: u64 = 0x666f_6c6c_6f77;
/// The positions from each kind of game after which the evidence is weighed. A real habit grows plainer by the
/// second look, and a run of chance fades.
const LOOKS: [usize; 2] = [1000, 3000];
/// A chi-squared that chance exceeds one time in a thousand.
const CRITICAL: u64 = 11;
/// A choice that this many newcomers all make is not a tie that chance broke.
const UNANIMOUS: usize = 64;

/// Tries the strategy's own games, and those in which two copies of it hand the chasing back and forth.
pub(crate) fn follows(strategy: &Strategy, rules: &Rules) -> Result<bool, PlayerFault> {
    // These keep no record of their shots.
    if strategy.is_built_in() {
        return Ok(true);
    }
    let Ok(sampler) = Sampler::new(rules) else { return Ok(false) };
    let mut newcomer =
        Newcomer { gunner: guard::gunner(strategy, rules)?, keys: Keys::new(SEED, Purpose::Shots(1), 0) };
    let alone = guard::gunner(strategy, rules)?;
    let in_turns = Handover::Chasing.gunner(rules, [strategy; 2], true)?;
    for (gunner, marks_faults) in [(alone, false), (in_turns, true)] {
        match plays_like(&mut newcomer, Attacker::new(rules, gunner), marks_faults, &sampler) {
            Ok(true) => {}
            Err(Fault::Interrupted) => {
                return Err(PlayerFault::outside_game(strategy.name(), Fault::Interrupted));
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn plays_like(
    newcomer: &mut Newcomer,
    mut player: Attacker,
    marks_faults: bool,
    sampler: &Sampler,
) -> Result<bool, Fault> {
    let (mut evidence, mut looks) = (Evidence::default(), LOOKS.into_iter().peekable());
    let keys = Keys::new(SEED, Purpose::Fleet(0), 0).zip(Keys::new(SEED, Purpose::Shots(0), 0));
    for (game, (fleet_key, key)) in (0..).zip(keys) {
        let fleet = sampler.sample(game, &mut Stream::new(fleet_key));
        let (_, is_marked) = player.solo(true, &fleet, key)?;
        if is_marked && marks_faults {
            return Ok(false);
        }
        let mut before = History::default();
        for volley in player.history().volleys() {
            let own: Vec<_> = volley.shots().iter().map(|shot| shot.cell()).collect();
            let [first, second] = [newcomer.aim(&before, own.len())?, newcomer.aim(&before, own.len())?];
            if before.shots().iter().any(|shot| first.contains(&shot.cell())) {
                return Ok(false);
            }
            evidence.add(&fleet, &before, [&own, &first], &second);
            if evidence.could_stand_alone() && first == second && own.iter().any(|cell| !first.contains(cell))
            {
                evidence.stands_alone = newcomer.always_aims(&before, &first)?;
            }
            before.push(volley);
        }
        let is_look = looks.next_if(|&due| evidence.positions >= due).is_some();
        if is_look && (evidence.is_even() || looks.peek().is_none()) {
            break;
        }
    }
    Ok(evidence.is_even())
}

struct Newcomer {
    gunner: Box<dyn Gunner>,
    keys: Keys,
}

impl Newcomer {
    fn aim(&mut self, history: &History, size: usize) -> Result<Vec<Cell>, Fault> {
        let mut cells = Vec::new();
        self.gunner.begin_match()?;
        self.gunner.begin_game(self.keys.next_key())?;
        self.gunner.aim(history, size, &mut cells)?;
        Ok(cells)
    }

    fn always_aims(&mut self, history: &History, cells: &[Cell]) -> Result<bool, Fault> {
        for _ in 0..UNANIMOUS {
            if self.aim(history, cells.len())? != cells {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// For each trait, the positions in which the player's choice had more of it, and those in which a newcomer's had.
#[derive(Default)]
struct Evidence {
    positions: usize,
    hits: [u64; 2],
    beside_hits: [u64; 2],
    /// Cells in common with a second newcomer's choice.
    agreements: [u64; 2],
    /// Whether the player once chose otherwise where newcomers are unanimous.
    stands_alone: bool,
}

impl Evidence {
    fn add(&mut self, fleet: &Fleet, before: &History, choices: [&[Cell]; 2], second: &[Cell]) {
        let count = |leads: &mut [u64; 2], has_trait: &dyn Fn(Cell) -> bool| {
            let [own, newcomers] = choices.map(|cells| cells.iter().filter(|&&cell| has_trait(cell)).count());
            match own.cmp(&newcomers) {
                Ordering::Greater => leads[0] += 1,
                Ordering::Less => leads[1] += 1,
                Ordering::Equal => {}
            }
        };
        let hits = || before.shots().iter().filter(|shot| shot.is_hit()).map(|shot| shot.cell());
        let steps =
            |one: Cell, other: Cell| one.row().abs_diff(other.row()) + one.column().abs_diff(other.column());
        self.positions += 1;
        count(&mut self.hits, &|cell| fleet.places().iter().any(|place| place.contains(cell)));
        count(&mut self.beside_hits, &|cell| hits().any(|hit| steps(hit, cell) == 1));
        count(&mut self.agreements, &|cell| second.contains(&cell));
    }

    fn could_stand_alone(&self) -> bool {
        !self.stands_alone && self.agreements[0] == 0
    }

    fn is_even(&self) -> bool {
        let is_even =
            |[own, newcomers]: [u64; 2]| own.abs_diff(newcomers).pow(2) <= CRITICAL * (own + newcomers);
        // Where chance never sets a newcomer apart, even one position that sets the player apart is telling.
        let is_apart = self.stands_alone && self.agreements[0] == 0;
        [self.hits, self.beside_hits, self.agreements].into_iter().all(is_even) && !is_apart
    }
}
