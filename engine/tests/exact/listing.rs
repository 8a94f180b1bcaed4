//! The slow, obvious way: list every fleet, and ask the referee.

use gunnery_engine::{
    Answers, Board, Cell, Fleet, History, Keys, Place, Purpose, Referee, Rules, Stream, Touching, Volley,
    Wrecks,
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

/// Lines, and shapes that are chiral, symmetric, hollow, in pieces and with heads.
pub const SHIPS: &[&str] = &[
    "1", "2", "3", "4", "XX/X.", "2x2", "X./X./XX", "XX./.XX", "X.X", ".X./X.X", "X./.X", "H", "HX", "XHX",
    "HXX", "HX/X.", "XH/X.", "HX/XX", "H.X",
];

/// Rules with at most this many cells and ships. Ships of one shape share a name or not, at random.
/// A third have only lines, and half have blocked cells.
pub fn small_rules(cells: usize, ships: usize) -> impl Strategy<Value = Rules> {
    let ships = select(vec![4, 11, SHIPS.len()])
        .prop_flat_map(move |choices| prop::collection::vec((select(&SHIPS[..choices]), 0..2), 1..=ships));
    let blocked = prop_oneof![Just(Vec::new()), prop::collection::vec((0..5usize, 0..6usize), 1..4)];
    let settings = (select(Touching::ALL), select(Answers::ALL), select(Wrecks::ALL), any::<bool>());
    (1..=5usize, 1..=6usize, ships, blocked, settings).prop_filter_map(
        "the rules must be valid and small",
        move |(rows, columns, ships, blocked, (touching, answers, wrecks, flips))| {
            let ships =
                ships.into_iter().map(|(shape, name)| (format!("{shape} {name}"), shape.parse().unwrap()));
            let blocked = blocked.into_iter().map(|(row, column)| Cell::new(row % rows, column % columns));
            let builder =
                Rules::builder().board(Board::new(rows, columns).unwrap()).shapes(ships).blocked(blocked);
            let builder = builder.touching(touching).answers(answers).wrecks(wrecks).flips(flips);
            builder.build().ok().filter(|_| rows * columns <= cells)
        },
    )
}

/// Every fleet once, with ships of one name in order of their places.
pub fn all_fleets(rules: &Rules) -> Vec<Fleet> {
    fn extend(rules: &Rules, placed: &mut Vec<Place>, fleets: &mut Vec<Fleet>) {
        let Some(&kind) = rules.ships().get(placed.len()) else {
            return fleets.push(Fleet::new(placed, rules).unwrap());
        };
        for &place in rules.places(kind) {
            let in_order =
                placed.iter().zip(rules.ships()).all(|(&other, &like)| like != kind || other < place);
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
    let mut untried: Vec<_> = rules.board().cells().filter(|&cell| !rules.is_blocked(cell)).collect();
    let spared = stream.below(untried.len() + 1);
    let mut referee = Referee::new(rules, fleet);
    while untried.len() > spared && (referee.afloat() > 0 || !rules.has_heads()) {
        let size = 1 + stream.below(widest.min(untried.len()));
        let cells: Vec<_> = (0..size).map(|_| untried.swap_remove(stream.below(untried.len()))).collect();
        referee.fire(&cells).unwrap();
    }
    referee.history().clone()
}

/// How many of the history's volleys the fleet answers alike, before the first that it does not.
pub fn volleys_explained(rules: &Rules, fleet: &Fleet, history: &History) -> usize {
    let sorted = |volley: Volley<'_>| {
        let wreck = |index| volley.wrecks().get(index).map(|wreck: &Place| wreck.headless());
        let mut sunk: Vec<_> =
            volley.sunk().iter().enumerate().map(|(index, &name)| (name, wreck(index))).collect();
        sunk.sort();
        sunk
    };
    let mut referee = Referee::new(rules, fleet);
    let alike = history.volleys().take_while(|heard| {
        let cells: Vec<_> = heard.shots().iter().map(|shot| shot.cell()).collect();
        let was_over = rules.has_heads() && referee.afloat() == 0;
        let answer = referee.fire(&cells).unwrap();
        !was_over && answer.shots() == heard.shots() && sorted(answer) == sorted(*heard)
    });
    alike.count()
}

pub fn stream(seed: u64) -> Stream {
    Stream::new(Keys::new(seed, Purpose::Shots(0), 0).next_key())
}
