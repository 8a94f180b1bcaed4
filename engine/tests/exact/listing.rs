//! The slow, obvious way: list every fleet, and ask the referee.

use gunnery_engine::{
    Answers, Board, Cell, Fleet, History, Keys, Place, Purpose, Referee, Rules, Stream, Touching,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

pub fn rules(board: &str, lengths: &[usize], touching: Touching) -> Rules {
    let builder = Rules::builder().board(board.parse().unwrap()).lengths(lengths.iter().copied());
    builder.touching(touching).build().unwrap()
}

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Rules with at most this many cells and ships. Ships of one length share a name or not, at random.
pub fn small_rules(cells: usize, ships: usize) -> impl Strategy<Value = Rules> {
    let ships = prop::collection::vec((1..=4usize, 0..2), 1..=ships);
    (1..=5usize, 1..=6usize, ships, select(Touching::ALL), select(Answers::ALL)).prop_filter_map(
        "the rules must be valid and small",
        move |(rows, columns, ships, touching, answers)| {
            let ships = ships.into_iter().map(|(length, name)| (format!("{length}/{name}"), length));
            let builder = Rules::builder().board(Board::new(rows, columns).unwrap()).ships(ships);
            builder.touching(touching).answers(answers).build().ok().filter(|_| rows * columns <= cells)
        },
    )
}

/// Every fleet once, with ships of one name in order of their places.
pub fn all_fleets(rules: &Rules) -> Vec<Fleet> {
    fn extend(rules: &Rules, placed: &mut Vec<Place>, fleets: &mut Vec<Fleet>) {
        let Some(kind) = rules.ships().get(placed.len()) else {
            return fleets.push(Fleet::new(placed, rules).unwrap());
        };
        for place in rules.board().places(kind.length()) {
            let in_order =
                placed.iter().zip(rules.ships()).all(|(&other, like)| like != kind || other < place);
            if in_order && Fleet::check_next(placed, place, rules).is_ok() {
                placed.push(place);
                extend(rules, placed, fleets);
                placed.pop();
            }
        }
    }
    let mut fleets = Vec::new();
    extend(rules, &mut Vec::new(), &mut fleets);
    fleets
}

pub fn covers(fleet: &Fleet, cell: Cell) -> bool {
    fleet.places().iter().any(|place| place.contains(cell))
}

/// Some random volleys of up to `widest` shots at a fleet.
pub fn random_history(rules: &Rules, fleet: &Fleet, widest: usize, stream: &mut Stream) -> History {
    let mut untried: Vec<_> = rules.board().cells().collect();
    let spared = stream.below(untried.len() + 1);
    let mut referee = Referee::new(rules, fleet);
    while untried.len() > spared {
        let size = 1 + stream.below(widest.min(untried.len()));
        let cells: Vec<_> = (0..size).map(|_| untried.swap_remove(stream.below(untried.len()))).collect();
        referee.fire(&cells).unwrap();
    }
    referee.history().clone()
}

/// How many of the history's volleys the fleet answers alike, before the first that it does not.
pub fn volleys_explained(rules: &Rules, fleet: &Fleet, history: &History) -> usize {
    let sorted = |sunk: &[_]| {
        let mut sunk = sunk.to_vec();
        sunk.sort();
        sunk
    };
    let mut referee = Referee::new(rules, fleet);
    let alike = history.volleys().take_while(|heard| {
        let cells: Vec<_> = heard.shots().iter().map(|shot| shot.cell()).collect();
        let answer = referee.fire(&cells).unwrap();
        answer.shots() == heard.shots() && sorted(answer.sunk()) == sorted(heard.sunk())
    });
    alike.count()
}

pub fn stream(seed: u64) -> Stream {
    Stream::new(Keys::new(seed, Purpose::Shots(0), 0).next_key())
}
