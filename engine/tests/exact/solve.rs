use std::collections::{BTreeMap, HashMap};

use gunnery_engine::{
    Answers, Cell, ExactError, Fleet, Limits, Referee, Rules, Solution, SolveError, Solver, Touching, Turns,
    Wrecks,
};
use proptest::prelude::*;

use crate::listing::{all_fleets, config, covers, rules, small_rules};

/// The fleets, the least total and the least worst case.
fn optima(rules: &Rules) -> (usize, u64, usize) {
    let solution = Solution::new(rules, &Limits::default()).unwrap();
    assert_eq!(shots_against_every_fleet(rules, &solution), solution.total_shots());
    (
        solution.fleets(),
        solution.total_shots(),
        Solution::least_worst_case(rules, &Limits::default()).unwrap(),
    )
}

fn shots_against_every_fleet(rules: &Rules, solution: &Solution) -> u64 {
    let shots = |fleet: &Fleet| {
        let mut referee = Referee::new(rules, fleet);
        while referee.afloat() > 0 {
            referee.fire(&[solution.shot(referee.history()).unwrap()]).unwrap();
        }
        referee.history().shots().len() as u64
    };
    all_fleets(rules).iter().map(shots).sum()
}

/// Tries every shot that can hit in every position, with no bound, symmetry or short cut.
struct Plain<'a> {
    rules: &'a Rules,
    fleets: Vec<Fleet>,
    known: HashMap<(Vec<usize>, Vec<Cell>), (u64, usize)>,
}

impl Plain<'_> {
    /// The least total and the least worst case of the shots still to fire.
    fn optima(&mut self, set: Vec<usize>, hits: Vec<Cell>) -> (u64, usize) {
        let position = (set, hits);
        if self.referee(position.0[0], &position.1).afloat() == 0 {
            return (0, 0);
        } else if let Some(&known) = self.known.get(&position) {
            return known;
        }
        let (set, hits) = &position;
        let mut best = (u64::MAX, usize::MAX);
        for cell in self.rules.board().cells().filter(|cell| !hits.contains(cell)) {
            if set.iter().any(|&fleet| covers(&self.fleets[fleet], cell)) {
                let (total, worst) = self.after_shot(set, hits, cell);
                best = (best.0.min(total + set.len() as u64), best.1.min(worst + 1));
            }
        }
        self.known.insert(position, best);
        best
    }

    fn referee(&self, fleet: usize, hits: &[Cell]) -> Referee {
        let mut referee = Referee::new(self.rules, &self.fleets[fleet]);
        referee.fire(hits).unwrap();
        referee
    }

    fn after_shot(&mut self, set: &[usize], hits: &[Cell], cell: Cell) -> (u64, usize) {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &fleet in set {
            let mut referee = self.referee(fleet, hits);
            let answer = referee.fire(&[cell]).unwrap();
            let shot = answer.shots()[0];
            let sunk = (answer.sunk().to_vec(), answer.wrecks().first().map(|wreck| wreck.headless()));
            parts.entry((shot.is_hit(), shot.ship(), sunk, referee.afloat() == 0)).or_default().push(fleet);
        }
        parts.into_iter().fold((0, 0), |(total, worst), ((is_hit, ..), part)| {
            let mut hits: Vec<_> = hits.iter().copied().chain(is_hit.then_some(cell)).collect();
            hits.sort();
            let rest = self.optima(part, hits);
            (total + rest.0, worst.max(rest.1))
        })
    }
}

fn assert_matches_a_plain_search(rules: &Rules) {
    let mut plain = Plain { rules, fleets: all_fleets(rules), known: HashMap::new() };
    let fleets = plain.fleets.len();
    if fleets == 0 {
        return assert_eq!(Solution::new(rules, &Limits::default()).err(), Some(ExactError::NoFleet.into()));
    }
    let (total, worst) = plain.optima((0..fleets).collect(), Vec::new());
    assert_eq!(optima(rules), (fleets, total, worst));
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn optima_match_a_plain_search(rules in small_rules(8, 3)) {
        assert_matches_a_plain_search(&rules);
    }

    #[test]
    #[ignore = "slow"]
    fn optima_match_a_plain_search_on_larger_boards(rules in small_rules(10, 4)) {
        prop_assume!(rules.board().area() >= 8 && all_fleets(&rules).len() <= 400);
        assert_matches_a_plain_search(&rules);
    }
}

#[test]
fn the_published_optima_are_found() {
    for (board, lengths, expected) in [
        ("3x3", &[2][..], (12, 54, 7)),
        ("4x4", &[2], (24, 146, 10)),
        ("4x4", &[3], (16, 90, 8)),
        ("4x4", &[2, 2], (224, 1_942, 12)),
        ("4x4", &[3, 2], (264, 2_311, 12)),
    ] {
        assert_eq!(optima(&rules(board, lengths, Touching::Any)), expected, "{board} {lengths:?}");
    }
}

#[test]
fn hearing_of_sinkings_saves_shots() {
    let total = |answers| {
        let rules = rules("3x4", &[3, 2], Touching::Any).to_builder().answers(answers).build().unwrap();
        let (fleets, total, _) = optima(&rules);
        (fleets, total)
    };
    assert_eq!([Answers::SunkName, Answers::Hit].map(total), [(102, 771), (102, 824)]);
}

#[test]
fn shown_wrecks_and_shapes_have_their_known_optima() {
    let small = || rules("3x4", &[3, 2], Touching::Any).to_builder();
    let changed = [small().wrecks(Wrecks::Shown), small().shapes([("corner", "XX/X.".parse().unwrap())])];
    let totals =
        changed.map(|rules| optima(&rules.build().unwrap())).map(|(fleets, total, _)| (fleets, total));
    assert_eq!(totals, [(102, 769), (24, 134)]);
}

#[test]
fn what_cannot_be_solved_is_refused() {
    let refusal = |rules: &Rules, limits| Solution::new(rules, &limits).err().unwrap();
    let small = rules("5x5", &[3, 2], Touching::Any);
    let salvo = small.to_builder().turns(Turns::Salvo).build().unwrap();
    assert_eq!(refusal(&salvo, Limits::default()), SolveError::Salvo);
    assert_eq!(refusal(&Rules::classic(), Limits::default()), SolveError::TooLarge);
    assert_eq!(refusal(&rules("6x6", &[4, 3, 2], Touching::Any), Limits::default()), SolveError::TooLarge);
    assert_eq!(refusal(&small, Limits::default().memory(1_000_000)), ExactError::Memory.into());
    assert_eq!(refusal(&small, Limits::default().watch(&|_| false)), ExactError::Stopped.into());
}

#[test]
fn a_fleet_of_some_weight_counts_as_so_many_copies_in_a_plain_search() {
    let heads = rules("2x4", &[2], Touching::Any)
        .to_builder()
        .shapes([("a", "HX".parse().unwrap()), ("b", "2".parse().unwrap())]);
    let stream = &mut crate::listing::stream(1);
    for rules in
        [rules("3x3", &[2], Touching::Any), rules("2x4", &[3, 2], Touching::Any), heads.build().unwrap()]
    {
        let mut solver = Solver::new(&rules, &Limits::default()).unwrap();
        for _ in 0..4 {
            let weights: Vec<_> = solver.fleets().iter().map(|_| 1 << stream.below(5)).collect();
            let copies = solver
                .fleets()
                .iter()
                .zip(&weights)
                .flat_map(|(fleet, &weight)| vec![fleet.clone(); weight as usize]);
            let mut plain = Plain { rules: &rules, fleets: copies.collect(), known: HashMap::new() };
            let (wanted, _) = plain.optima((0..plain.fleets.len()).collect(), Vec::new());
            let play = solver.best_reply(&weights, &Limits::default()).unwrap();
            let found: u32 = play
                .shots_by_fleet()
                .iter()
                .zip(&weights)
                .map(|(&shots, weight)| u32::from(shots) * weight)
                .sum();
            assert_eq!(u64::from(found), wanted);
            assert_eq!(solver.read_play(&play.listed()).unwrap().shots_by_fleet(), play.shots_by_fleet());
        }
    }
}
