//! Duels under equal turns and a fixed salvo.

use crate::scratch::{Row, Scratch, assert_says, number};

#[test]
fn random_self_play_draws_its_exact_share_and_favours_no_mover() {
    let scratch = Scratch::new();
    let printed = scratch.succeed("tournament random random --games 100k --equal-turns --out it").out;
    assert_says(&printed, &["draws", "were drawn. A draw counts as half a win"]);
    let row = &scratch.rows("it/pairings.csv")[0];
    // Without equal turns the ties go to the first mover, who then wins 54.761%. The standard error is 0.0013.
    assert!((number(row, "draws") / 1e5 - (2.0 * 0.54761 - 1.0)).abs() < 0.005, "{row:?}");
    assert_eq!(2.0 * number(row, "first_mover_wins") + number(row, "draws"), 1e5);
}

#[test]
fn only_equal_turns_add_the_column_and_it_comes_last() {
    let scratch = Scratch::new();
    for (flags, is_there) in [("--equal-turns", true), ("", false)] {
        let line = "tournament parity random --until-decided --on-fault forfeit --force --out it";
        scratch.succeed(&format!("{line} {flags}"));
        for file in ["it/pairings.csv", "it/standings.csv"] {
            assert_eq!(scratch.read(file).lines().next().unwrap().ends_with(",draws"), is_there, "{file}");
        }
    }
}

#[test]
fn the_tables_count_a_draw_as_half_a_win() {
    let scratch = Scratch::new();
    scratch.succeed(
        "tournament parity random --board 4x4 --fleet 3,2 --equal-turns --games 400 --per-game --out it",
    );
    let games = scratch.rows("it/games.csv");
    let count = |winner: &str| games.iter().filter(|game| game["winner"] == winner).count() as f64;
    let (pairing, standings) = (&scratch.rows("it/pairings.csv")[0], scratch.rows("it/standings.csv"));
    assert!(count("") > 10.0);
    for row in standings.iter().chain([pairing]) {
        assert_eq!([number(row, "wins"), number(row, "draws")], [count(&row["player"]), count("")]);
        assert!((number(row, "win_rate") - (count(&row["player"]) + count("") / 2.0) / 400.0).abs() < 1e-6);
    }
    let score = |player| count(player) + count("") / 2.0 + 0.5;
    let lead = number(&standings[0], "elo") - number(&standings[1], "elo");
    assert!((lead - 400.0 * (score("parity") / score("random")).log10()).abs() < 0.02);

    scratch.succeed("report it");
    assert_says(&scratch.read("it/report.html"), &["Drawn (%)", "counts as half a win"]);
}

#[test]
fn a_duel_that_is_always_drawn_ends_within_the_margin() {
    let scratch = Scratch::new();
    scratch.succeed("tournament parity random --board 1x2 --fleet 2 --equal-turns --until-decided --out it");
    let row = &scratch.rows("it/pairings.csv")[0];
    assert_eq!([&row["draws"], &row["wins"], &row["verdict"]], [&row["games"], "0", "undecided"]);
    assert!(number(row, "ci95_low") < 0.5 && number(row, "ci95_high") > 0.5 && number(row, "games") < 1e4);
}

/// With `--per-game` the shots of long turns are counted, so those duels are played turn by turn.
#[test]
fn duels_that_are_not_played_turn_by_turn_end_as_if_they_were() {
    let scratch = Scratch::new();
    for rules in [
        "--fleet 3,2,2 --turns salvo --equal-turns",
        "--fleet 3,2,2 --turns salvo --salvo-size 4 --equal-turns --blocked C3",
        "--fleet HX/X.,2x2 --turns salvo --salvo-size 3",
        "--fleet HX/X.,2 --turns again-on-hit --equal-turns",
    ] {
        let line = format!("tournament parity density random --board 5x6 {rules} --games 200 --force");
        scratch.succeed(&format!("{line} --out fast"));
        scratch.succeed(&format!("{line} --per-game --out slow"));
        assert_eq!(scratch.read("fast/pairings.csv"), scratch.read("slow/pairings.csv"), "{rules}");
    }
}

#[test]
fn both_sides_fire_as_many_single_shots_as_a_replay_shows() {
    let scratch = Scratch::new();
    scratch.succeed(
        "tournament parity random --board 3x3 --fleet HX --equal-turns --games 8 --per-game --out it",
    );
    for row in scratch.rows("it/games.csv") {
        let replay = scratch.succeed(&format!("replay --from it --game {} --format csv", row["game"])).out;
        let fired = |row: &Row| [number(row, "shots"), number(row, "opponent_shots")];
        assert_eq!(fired(&row), [(replay.lines().count() - 1) as f64 / 2.0; 2]);
    }
}
