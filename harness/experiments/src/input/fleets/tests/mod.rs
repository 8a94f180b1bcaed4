mod forms;
mod other_programs;
mod refusals;
mod shapes;

use std::path::Path;

use gunnery_engine::{Board, Rules};

use super::{FleetsFile, Reading, parse, tidy};

const ONE: &str = "A1-A3 C4-D4";
const TWO: &str = "B5-D5 A1-A2";

fn small() -> Rules {
    Rules::builder().board(Board::new(4, 5).unwrap()).ships([("Frigate", 3), ("Tug", 2)]).build().unwrap()
}

fn read(text: &str, rules: &Rules) -> Result<FleetsFile, String> {
    parse(Path::new("f"), &tidy(text), rules, Reading::DEFAULT).map_err(|error| error.to_string())
}

fn fleets(text: &str, rules: &Rules) -> Result<Vec<String>, String> {
    read(text, rules).map(|file| file.fleets.iter().map(ToString::to_string).collect())
}

#[track_caller]
fn assert_all_give(texts: &[&str], expected: &[&str], rules: &Rules) {
    let results = texts.iter().map(|text| (text, fleets(text, rules)));
    let wrong: Vec<_> =
        results.filter(|(_, found)| !found.as_ref().is_ok_and(|found| found == expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each case is a text, the line of its fault, and words of the cause.
#[track_caller]
fn assert_all_refused(cases: &[(&str, usize, &str)], rules: &Rules) {
    let results = cases.iter().map(|&(text, line, cause)| (text, line, cause, fleets(text, rules)));
    let wrong: Vec<_> = results
        .filter(|(_, line, cause, found)| {
            !found
                .as_ref()
                .is_err_and(|error| error.contains(&format!("line {line}:")) && error.contains(cause))
        })
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_whole_sheet_of_empty_rows_is_read_and_a_longer_run_is_refused() {
    let with_empty = |rows| fleets(&format!("{ONE}\n{}", ",\n".repeat(rows)), &small());
    assert_eq!(with_empty(1 << 20), Ok(vec![ONE.to_owned()]));
    assert!(with_empty(1_200_000).unwrap_err().contains("over a million lines"));
}

#[test]
fn the_note_counts_the_lines_left_out() {
    let text = "strategy,game,fleet\na,0,A1-A3 C4-D4\nb,0,A1-A3 C4-D4\n#a,1,B5-D5 A1-A2\n#b,1,B5-D5 A1-A2\nTotal,2,\n";
    assert_eq!(
        read(text, &small()).unwrap().note,
        "read 1 fleet from f with letters=rows; 4 lines not read: 2 commented out (from line 4), \
         1 repeating a game's fleet (line 3), 1 with other text (line 6)"
    );
}

#[test]
fn the_note_names_the_columns_left_out() {
    let note = read("fleet,how often\nA1-A3 C4-D4,2\n", &small()).unwrap().note;
    assert!(note.ends_with("0 lines not read; columns ignored: \"how often\""), "{note}");
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_text_gives_fleets_or_names_the_file(text in "([A-Da#.x0-5é🌊 ,;|\"\t\n\\[\\]{}:-]|A1-A3|C4-D4|Tug|fleet|count|\\.\\.#\\.\\.\n){0,40}") {
        match read(&text, &small()) {
            Ok(file) => assert!(!file.fleets.is_empty()),
            Err(error) => assert!(error.starts_with("f, line"), "{error}"),
        }
    }
}
