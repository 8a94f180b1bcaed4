//! Small cases never reach the sweep through the public API, so it is held to the enumeration here.
//! The crate's integration tests hold the enumeration to a plain listing.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{
    ExactError, Limits, Meter, Posterior, Sweep, Tracker, count::Heatmap, enumerate::Plan,
    evidence::Evidence, footing::heatmap_size, posterior::sweep,
};
use crate::{
    Answers, Board, Cell, Fleet, History, InstructionSet, Keys, Purpose, Referee, Rules, SMALL, Stream,
    Touching, Wrecks,
};

const SHIPS: &[&str] =
    &["1", "2", "3", "4", "XX/X.", "2x2", "XX./.XX", ".X/XX/.X", "X.X", ".X/X.", "HX", "XH/X.", ".X/HX"];

fn assert_methods_agree(rules: &Rules, history: &History) {
    let meter = &mut Meter::new(&Limits::default());
    let enumerated = [false, true].map(|any_method| {
        let evidence = Evidence::<SMALL>::new(rules, history)?;
        Plan::by(any_method, &evidence, u64::MAX / 2, meter)?.count(&evidence, &mut None, meter)
    });
    let swept =
        Evidence::<SMALL>::new(rules, history).and_then(|evidence| sweep(rules, history, &evidence, meter));
    let some = |heat: Heatmap| if heat.fleets.is_zero() { Err(ExactError::NoFleet) } else { Ok(heat) };
    let counts = |heat: Heatmap| {
        (
            heat.fleets,
            (0..heatmap_size(rules.board(), rules.has_heads()))
                .map(|cell| heat.cells.at(cell))
                .collect::<Vec<_>>(),
        )
    };
    let swept = swept.and_then(some).map(counts);
    for enumerated in enumerated {
        assert_eq!(swept, enumerated.and_then(some).map(counts), "{history:?}");
    }
}

fn assert_tracker_agrees(tracker: &mut Tracker, rules: &Rules, history: &History) {
    let counts = |posterior: Posterior| {
        let cells: Vec<_> = rules.board().cells().map(|cell| posterior.covering(cell)).collect();
        (posterior.fleets(), posterior.likeliest(), cells)
    };
    let afresh = Posterior::new(rules, history).map(counts);
    assert_eq!(tracker.posterior(rules, history).map(counts), afresh, "{history:?}");
}

#[test]
fn taking_away_what_a_miss_rules_out_gives_a_fresh_count() {
    for (fleet, touching) in [
        (["4", "3", "3", "2", "2"], Touching::None),
        (["4", "3", "2", "2", "1"], Touching::Corners),
        (["XX/X.", "3", "3", "2", "2"], Touching::Any),
    ] {
        let ships =
            fleet.iter().enumerate().map(|(name, shape)| (format!("ship {name}"), shape.parse().unwrap()));
        let rules =
            Rules::builder().board("7x7".parse().unwrap()).shapes(ships).touching(touching).build().unwrap();
        let (mut tracker, mut stream) = (Tracker::new(InstructionSet::best()), super::fixed_stream());
        let mut referee = Referee::new(&rules, &crate::Sampler::new(&rules).unwrap().sample(0, &mut stream));
        let mut untried: Vec<_> = rules.board().cells().collect();
        for _ in 0..12 {
            referee.fire(&[untried.swap_remove(stream.below(untried.len()))]).unwrap();
            assert_tracker_agrees(&mut tracker, &rules, referee.history());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, max_global_rejects: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_sweep_the_enumeration_and_the_tracker_agree(
        (rows, columns, widest) in (1..=6usize, 1..=6usize, 1..=4usize),
        ships in select(vec![4, SHIPS.len()])
            .prop_flat_map(|choices| prop::collection::vec((select(&SHIPS[..choices]), 0..2), 1..=6)),
        (blocked, flips, wrecks) in (prop::collection::vec((0..6usize, 0..6usize), 0..3), any::<bool>(), select(Wrecks::ALL)),
        (touching, answers, seed) in (select(Touching::ALL), select(Answers::ALL), any::<u64>()),
    ) {
        let ships = ships.into_iter().map(|(shape, name)| (format!("{shape} {name}"), shape.parse().unwrap()));
        let board = Board::new(rows, columns).unwrap();
        let blocked = blocked.into_iter().map(|(row, column)| Cell::new(row, column)).filter(|&cell| board.contains(cell));
        let builder = Rules::builder().board(board).shapes(ships).blocked(blocked).flips(flips).wrecks(wrecks);
        let rules = builder.touching(touching).answers(answers).build();
        prop_assume!(rules.is_ok());
        let (rules, mut history) = (rules.unwrap(), History::default());
        assert_methods_agree(&rules, &history);
        let Ok(sweep) = Sweep::new(&rules, &history, &mut Meter::new(&Limits::default())) else { return Ok(()) };

        // Now and then a second fleet answers, which often leaves no explanation.
        let mut stream = Stream::new(Keys::new(seed, Purpose::Shots(0), 0).next_key());
        let mut referees = [(); 2].map(|()| Referee::new(&rules, &Fleet::new(&sweep.draw(&mut stream), &rules).unwrap()));
        let mut untried: Vec<_> = board.cells().filter(|&cell| !rules.is_blocked(cell)).collect();
        let mut tracker = Tracker::new(InstructionSet::best());
        while !untried.is_empty() {
            let size = 1 + stream.below(widest.min(untried.len()));
            let cells: Vec<_> = (0..size).map(|_| untried.swap_remove(stream.below(untried.len()))).collect();
            let answers = referees.each_mut().map(|referee| referee.fire(&cells).unwrap());
            history.push(answers[usize::from(stream.below(20) == 0)]);
            assert_methods_agree(&rules, &history);
            // A tracker is not asked about the positions that a cache has.
            if stream.below(4) > 0 {
                assert_tracker_agrees(&mut tracker, &rules, &history);
            }
        }
        tracker.begin_game();
        history.truncate(1);
        assert_tracker_agrees(&mut tracker, &rules, &history);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn they_agree_on_five_ships_and_an_empty_board(
        (rows, columns) in (1..=7usize, 1..=10usize),
        ships in prop::collection::vec((2..=6usize, 0..2), 5),
        touching in select(Touching::ALL),
    ) {
        let ships = ships.into_iter().map(|(length, name)| (format!("{length}/{name}"), length));
        let rules = Rules::builder().board(Board::new(rows, columns).unwrap()).ships(ships).touching(touching).build();
        prop_assume!(rules.is_ok());
        assert_methods_agree(&rules.unwrap(), &History::default());
    }
}
