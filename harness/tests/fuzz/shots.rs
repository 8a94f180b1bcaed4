//! The text of `--shots`, and the answers that `advise` takes.

use gunnery::{
    Cell, Experiment, History, Limits, Plan, Posterior, Registry, Rules, View, parse_answer, parse_shots,
    spell_shots, with_width,
};

use crate::{fuzzer::fuzz, rules::rules};

const RULES: [&str; 7] = [
    "board = 5\nfleet = [{ name = 'Tug boat', length = 3 }, { name = 'İ@,', length = 2 }]\nanswers = 'hit-name'",
    "board = 5\nfleet = '3,2,1'\nturns = 'salvo'\nwrecks = 'shown'\ntouching = 'none'",
    "board = 5\nfleet = 'X./X./XX,.X./XXX,2x2'\nwrecks = 'shown'\nblocked = 'E5'\nflips = true",
    "board = '4x5'\nfleet = 'HXX,3,XH/XX'\nwrecks = 'shown'\nanswers = 'sunk'\nturns = 'salvo'\nsalvo_size = 4",
    "board = 4\nfleet = 'H.X,X.X,2'\nanswers = 'hit'\nblocked = 'B2-B3'",
    "board = '2x26'\nfleet = '12,HXXXXXXX'\nwrecks = 'shown'\nanswers = 'hit-name'",
    "rules = 'planes'\nwrecks = 'shown'",
];
const WORDS: &[&str] = &[
    "=miss",
    "=hit",
    "=sunk",
    "+sunk",
    "sunk:",
    ":2",
    ":HXX",
    ":X./X./XX",
    "@",
    "@A1",
    "@A1-A2",
    "@A1/B1/B2",
    "/A1",
    "-Z26",
    "A1",
    "E5",
    "Z255",
    ",",
    "+",
];

fn game(rules: &Rules, number: u64) -> History {
    let plan = Plan::new(&Experiment::run(["density"]).rules(rules.clone()), &Registry::new()).unwrap();
    plan.record(number, false).unwrap().histories.remove(0)
}

#[test]
fn every_game_is_read_back_from_its_text() {
    for rules in RULES.map(rules) {
        for history in (0..20).map(|number| game(&rules, number)) {
            assert_eq!(parse_shots(&spell_shots(&history, &rules), &rules).unwrap(), history);
        }
    }
}

#[test]
fn shots() {
    let games = RULES
        .map(rules)
        .map(|rules| [0, 1].map(|number| (rules.clone(), spell_shots(&game(&rules, number), &rules))));
    fuzz(games.concat(), WORDS, 5000, |rules, text| {
        let answer = text.rsplit('=').next().unwrap_or(text);
        if let Ok(answered) = parse_answer(answer, &[Cell::new(0, 0)], rules) {
            assert_eq!(answered.volley().shots().len(), 1);
        }
        let Ok(history) = parse_shots(text, rules) else { return false };
        assert_eq!(parse_shots(&spell_shots(&history, rules), rules).unwrap(), history);
        // What is read need not be possible, and the commands go on to find that out.
        let posterior = Posterior::exact(rules, &history, &Limits::default().work(100_000));
        let untried = with_width!(rules.board(), W => View::<W>::after(rules, &history).untried().count());
        assert_eq!(untried + history.shots().len(), rules.open_cells());
        let mut shots = history.shots().iter();
        assert!(
            posterior.is_err()
                || shots
                    .all(|it| posterior.as_ref().unwrap().probability(it.cell()) == f64::from(it.is_hit()))
        );
        true
    });
}
