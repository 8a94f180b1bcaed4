//! Replays games by the letter of the rules, with lists of cells and no bits.

use gunnery_engine::{
    Answers, Cell, Fault, Fleet, History, Keys, Purpose, Referee, Rules, Score, Shot, Turns, Volley, Wrecks,
    duel,
};
use proptest::{prelude::*, sample::select};

use crate::{
    attack,
    cases::{NAMES, rules_with, seeded},
    fleets,
};

const SHIPS: &[&str] = &["1", "2", "3", "4", "5", "XX./.XX", "X.X", "HXX", ".H/XX"];

struct SlowReferee<'a> {
    rules: &'a Rules,
    ships: Vec<Vec<Cell>>,
    heads: Vec<Option<Cell>>,
    fired: Vec<Cell>,
    volleys: Vec<Volley<'a>>,
    turns: u16,
}

impl<'a> SlowReferee<'a> {
    fn new(rules: &'a Rules, fleet: &Fleet, history: &'a History) -> Self {
        let ships = fleet.places().iter().map(|place| place.cells().collect()).collect();
        let heads = fleet.places().iter().map(|place| place.head()).collect();
        Self { rules, ships, heads, fired: Vec::new(), volleys: history.volleys().rev().collect(), turns: 0 }
    }

    fn afloat(&self) -> Vec<usize> {
        let is_afloat = |&ship: &usize| match self.heads[ship] {
            Some(head) => !self.fired.contains(&head),
            None => self.ships[ship].iter().any(|cell| !self.fired.contains(cell)),
        };
        (0..self.ships.len()).filter(is_afloat).collect()
    }

    /// Checks the next recorded volley, and says whether it hit.
    fn volley(&mut self, size: usize) -> bool {
        let volley = self.volleys.pop().expect("the game goes on");
        assert_eq!(
            volley.shots().len(),
            size.min(self.rules.board().area() - self.rules.blocked().len() - self.fired.len())
        );
        let (before, answers, kinds) = (self.afloat(), self.rules.answers(), self.rules.ships());
        for &shot in volley.shots() {
            let cell = shot.cell();
            assert!(self.rules.board().cells().any(|other| other == cell) && !self.fired.contains(&cell));
            assert!(!self.rules.blocked().contains(&cell));
            self.fired.push(cell);
            let expected = match self.ships.iter().position(|ship| ship.contains(&cell)) {
                Some(ship) if answers == Answers::HitName => Shot::hit(cell, Some(kinds[ship])),
                Some(_) => Shot::hit(cell, None),
                None => Shot::miss(cell),
            };
            assert_eq!(shot, expected);
        }
        let sunk = before.into_iter().filter(|ship| !self.afloat().contains(ship));
        let wrecks = sunk
            .clone()
            .filter(|_| self.rules.wrecks() == Wrecks::Shown)
            .map(|ship| self.ships[ship].clone());
        assert!(wrecks.eq(volley.wrecks().iter().map(|wreck| wreck.cells().collect::<Vec<_>>())));
        let expected: Vec<_> = match answers {
            Answers::Hit => Vec::new(),
            Answers::Sunk => sunk.map(|_| None).collect(),
            Answers::SunkName | Answers::HitName => sunk.map(|ship| Some(kinds[ship])).collect(),
        };
        assert_eq!(volley.sunk(), expected);
        volley.shots()[0].is_hit()
    }

    fn turn(&mut self, own_afloat: usize) {
        self.turns += 1;
        let size = if self.rules.turns() == Turns::Salvo {
            self.rules.salvo_size().unwrap_or(own_afloat)
        } else {
            1
        };
        while self.volley(size) && self.rules.turns() == Turns::AgainOnHit && !self.afloat().is_empty() {}
    }

    fn score(&self) -> Score {
        assert!(self.volleys.is_empty(), "shots were fired after the end");
        Score { shots: self.fired.len() as u16, turns: self.turns }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solo_games_follow_the_rules(rules in rules_with(SHIPS), name in select(&NAMES[..]), seed: u64) {
        let (mut attack, fleet) = (attack(name, &rules), fleets(&rules, seed, 0).next().unwrap());
        attack.begin(&fleet, Keys::new(seed, Purpose::Shots(0), 0).next_key()).unwrap();
        let score = attack.finish().unwrap();
        let mut slow = SlowReferee::new(&rules, &fleet, attack.history());
        while !slow.afloat().is_empty() {
            slow.turn(rules.ships().len());
        }
        prop_assert_eq!(score, slow.score());
        prop_assert!(!Score::follows_from_shots(&rules) || score == Score::solo(&rules, score.shots.into()));
    }

    #[test]
    fn duels_follow_the_rules(rules in rules_with(SHIPS), names in [select(&NAMES[..]), select(&NAMES[..])], first in 0..2usize, seed: u64) {
        let targets = [0, 1].map(|seat| fleets(&rules, seed, seat).next().unwrap());
        let mut attacks = names.map(|name| attack(name, &rules));
        for (seat, attack) in attacks.iter_mut().enumerate() {
            attack.begin(&targets[seat], Keys::new(seed, Purpose::Shots(seat as u8), 0).next_key()).unwrap();
        }
        let outcome = duel(attacks.each_mut(), first);
        let mut slow = [0, 1].map(|seat| SlowReferee::new(&rules, &targets[seat], attacks[seat].history()));
        let second = 1 - first;
        while slow.iter().all(|slow| !slow.afloat().is_empty()) {
            let at_start = slow.each_ref().map(|slow| slow.afloat().len());
            slow[first].turn(at_start[second]);
            let own_afloat = if rules.equal_turns() { at_start[first] } else { slow[first].afloat().len() };
            if own_afloat > 0 {
                slow[second].turn(own_afloat);
            }
        }
        let winners: Vec<_> = (0..2).filter(|&seat| slow[seat].afloat().is_empty()).collect();
        prop_assert_eq!((outcome.winner, outcome.fault), ((winners.len() == 1).then_some(winners[0]), None));
        prop_assert_eq!(slow.map(|slow| slow.score()), attacks.each_ref().map(|attack| attack.score()));
    }
}

#[test]
fn a_repeated_or_off_board_shot_is_an_error_and_never_a_hit() {
    let rules = Rules::classic();
    let mut referee = Referee::new(&rules, &Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules).unwrap());
    let [bow, stern, beyond] = ["E1", "E2", "A11"].map(|cell| cell.parse::<Cell>().unwrap());
    assert!(referee.fire(&[bow]).is_ok());
    assert_eq!(referee.fire(&[bow]), Err(Fault::Repeated(bow)));
    assert_eq!(referee.fire(&[stern, stern]), Err(Fault::Repeated(stern)));
    assert_eq!(referee.fire(&[stern, beyond]), Err(Fault::OffBoard(beyond)));
    assert_eq!((referee.afloat(), referee.history().shots().len()), (5, 1));
}
