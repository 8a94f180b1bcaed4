use gunnery_engine::{
    Answers, Bitboard, Cell, Count, ExactError, Fleet, History, Limits, Place, Posterior, Referee, Rules,
    SMALL, Sampler, Shot, Touching, View, Volley,
};
use proptest::prelude::*;

use crate::listing::{
    all_fleets, config, covers, random_history, rules, small_rules, stream, volleys_explained,
};

fn assert_matches_listing(rules: &Rules, fleets: &[Fleet], history: &History) {
    let volleys = history.volleys().len();
    let left: Vec<_> =
        fleets.iter().filter(|fleet| volleys_explained(rules, fleet, history) == volleys).collect();
    let posterior = Posterior::exact(rules, history, &Limits::default());
    if left.is_empty() {
        return assert_eq!(posterior.err(), Some(ExactError::NoFleet), "{history:?}");
    }
    let posterior = posterior.unwrap();
    assert_eq!(posterior.fleets(), Some(Count::from(left.len() as u128)), "{history:?}");
    for cell in rules.board().cells() {
        let covering = left.iter().filter(|fleet| covers(fleet, cell)).count();
        assert_eq!(posterior.covering(cell), Some(Count::from(covering as u128)), "{cell} after {history:?}");
        let share = |is_on: fn(&Place, Cell) -> bool| {
            let on_cell = left.iter().filter(|fleet| fleet.places().iter().any(|place| is_on(place, cell)));
            on_cell.count() as f64 / left.len() as f64
        };
        assert_eq!(posterior.head_probability(cell), share(|place, cell| place.head() == Some(cell)));
        assert_eq!(posterior.vital_probability(cell), share(|place, cell| place.is_vital(cell)));
    }
}

/// The history with one volley's answers taken from another fleet.
fn with_one_lie(rules: &Rules, history: &History, other: &Fleet, lie: usize) -> History {
    let (mut referee, mut result) = (Referee::new(rules, other), History::default());
    for (index, volley) in history.volleys().enumerate() {
        let cells: Vec<_> = volley.shots().iter().map(|shot| shot.cell()).collect();
        let answer = referee.fire(&cells).unwrap();
        result.push(if index == lie { answer } else { volley });
    }
    result
}

proptest! {
    #![proptest_config(config(800))]

    #[test]
    fn counts_and_heatmaps_match_a_listing(rules in small_rules(20, 5), seed: u64) {
        let (fleets, mut stream) = (all_fleets(&rules), stream(seed));
        assert_matches_listing(&rules, &fleets, &History::default());
        for widest in [1, 1, 4].into_iter().filter(|_| (1..30_000).contains(&fleets.len())) {
            let history = random_history(&rules, &fleets[stream.below(fleets.len())], widest, &mut stream);
            assert_matches_listing(&rules, &fleets, &history);
        }
    }

    #[test]
    fn a_view_rules_out_nothing_that_is_so(rules in small_rules(30, 3), widest in 1..4usize, seed: u64) {
        let (Ok(sampler), mut stream) = (Sampler::new(&rules), stream(seed)) else { return Ok(()) };
        let fleet = sampler.sample(0, &mut stream);
        let view = View::<SMALL>::after(&rules, &random_history(&rules, &fleet, widest, &mut stream));
        let is_afloat = |place: &Place| place.cells().any(|cell| place.is_vital(cell) && !view.hits().contains(cell));
        for (&place, &kind) in fleet.places().iter().zip(rules.ships()).filter(|(place, _)| is_afloat(place)) {
            let is_alike = |&(other, _): &(_, usize)| rules.shape_index(other) == rules.shape_index(kind);
            let mut places = view.afloat().filter(is_alike).flat_map(|(kind, _)| view.places(kind));
            prop_assert!(places.any(|other| other == place), "{place} after {:?}", view.history());
            prop_assert!((Bitboard::from(place) - view.unknown() - view.open_hits()).is_empty());
        }
    }

    #[test]
    fn the_first_unexplained_volley_matches_a_listing(rules in small_rules(16, 3), widest in 1..4usize, seed: u64) {
        let (fleets, mut stream) = (all_fleets(&rules), stream(seed));
        prop_assume!(!fleets.is_empty());
        let [truth, other] = [(); 2].map(|()| &fleets[stream.below(fleets.len())]);
        let history = random_history(&rules, truth, widest, &mut stream);
        let volleys = history.volleys().len();
        let history = with_one_lie(&rules, &history, other, stream.below(volleys + 1));
        assert_matches_listing(&rules, &fleets, &history);
        let explained = fleets.iter().map(|fleet| volleys_explained(&rules, fleet, &history)).max().unwrap();
        let blamed = Posterior::first_unexplained(&rules, &history, &Limits::default());
        prop_assert_eq!(blamed, Ok((explained < volleys).then_some(explained + 1)));
    }
}

#[test]
fn wide_boards_and_long_ships_match_a_listing() {
    for touching in Touching::ALL.iter().copied() {
        for (board, lengths) in [("2x26", [12, 11, 10]), ("14x3", [9, 9, 9]), ("12x12", [12, 11, 11])] {
            let rules = rules(board, &lengths, touching);
            let mut history = History::default();
            history.push(Volley::new(&[Shot::miss("A2".parse().unwrap())], &[]));
            assert_matches_listing(&rules, &all_fleets(&rules), &history);
        }
    }
}

#[test]
fn a_game_that_goes_on_tells_that_a_head_is_left() {
    let rules = rules("1x4", &[1], Touching::Any).to_builder().shapes([("Dart", "HX".parse().unwrap())]);
    let rules = rules.answers(Answers::Hit).build().unwrap();
    let (mut history, [a1, a2, a3]) =
        (History::default(), ["A1", "A2", "A3"].map(|cell| cell.parse().unwrap()));
    history.push(Volley::new(&[Shot::hit(a2, None)], &[]));
    let in_play = Posterior::in_play(&rules, &history, |history| Posterior::new(&rules, history));
    assert_eq!(Posterior::new(&rules, &history).unwrap().fleets(), Some(4.into()));
    assert_eq!(in_play.unwrap().fleets(), Some(2.into()));
    history.push(Volley::new(&[Shot::miss(a1)], &[]));
    assert_eq!(Posterior::new(&rules, &history).unwrap().head_probability(a3), 1.0);
}

#[test]
fn a_hit_that_was_not_a_sinking_did_not_complete_a_ship() {
    let rules = rules("1x5", &[2, 1], Touching::Any);
    let mut history = History::default();
    history.push(Volley::new(&[Shot::hit("A1".parse().unwrap(), None)], &[]));
    let posterior = Posterior::new(&rules, &history).unwrap();
    assert_eq!((posterior.fleets(), posterior.likeliest()), (Some(3.into()), "A2".parse().ok()));
}

#[test]
fn an_estimate_comes_close_to_the_exact_posterior() {
    for preset in ["classic", "paper", "salvo-hidden", "planes"] {
        let rules = Rules::preset(preset).unwrap();
        let mut stream = stream(3);
        let fleet = Sampler::new(&rules).unwrap().sample(0, &mut stream);
        let mut history = random_history(&rules, &fleet, 3, &mut stream);
        history.truncate(8);
        let exact = Posterior::exact(&rules, &history, &Limits::default()).unwrap();
        let estimate = Posterior::estimate(&rules, &history, 200_000, &mut stream).unwrap();
        assert_eq!((estimate.is_exact(), estimate.fleets()), (false, None));
        for cell in rules.board().cells() {
            assert!((exact.probability(cell) - estimate.probability(cell)).abs() < 0.02, "{preset} {cell}");
            assert!((exact.head_probability(cell) - estimate.head_probability(cell)).abs() < 0.02);
        }
    }
}

#[test]
fn a_repeated_or_off_board_shot_has_no_explanation() {
    for cells in [["A1", "A1"], ["A1", "K1"], ["A1", "A11"]] {
        let mut history = History::default();
        history.push(Volley::new(&cells.map(|cell| Shot::miss(cell.parse().unwrap())), &[]));
        assert_eq!(Posterior::new(&Rules::classic(), &history).err(), Some(ExactError::NoFleet));
    }
}
