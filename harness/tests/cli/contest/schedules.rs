use crate::scratch::{Scratch, assert_says, column, number};

#[test]
fn a_gauntlet_has_the_first_players_pairings_of_the_round_robin() {
    let scratch = Scratch::new();
    let line = "tournament parity density random hunt-target --games 100";
    scratch.succeed(&format!("{line} --out all"));
    scratch.succeed(&format!("{line} --gauntlet --out one"));
    assert_eq!(scratch.rows("one/pairings.csv"), scratch.rows("all/pairings.csv")[..3]);
    scratch.succeed("verify one");
}

#[test]
fn duels_stop_once_each_pairing_has_a_verdict_or_lies_within_the_margin() {
    let scratch = Scratch::new();
    let ran = scratch.succeed("tournament parity density parity --until-decided --margin-elo 30 --out it");
    assert_says(&ran.out, &["worse", "better", "within the margin"]);
    assert_eq!(column(&scratch.read("it/pairings.csv"), "verdict"), ["worse", "undecided", "better"]);
    assert!(number(&scratch.rows("it/pairings.csv")[0], "games") < 20_000.0);
    scratch.succeed("verify it");
    scratch.fail("tournament parity density --margin-elo 5", 2, "--margin-elo needs --until-decided");
    scratch.fail("tournament parity density --until-decided --margin-elo -5", 2, "margin");
}

#[test]
fn a_pairing_plays_the_same_games_in_a_large_field_as_alone() {
    let scratch = Scratch::new();
    let field = ["random", "hunt-target", "parity", "density@edges"].repeat(5).join(" ");
    scratch.succeed(&format!("tournament {field} --games 40 --out field"));
    let pairings = scratch.rows("field/pairings.csv");
    for (player, opponent) in [("parity#2", "density@edges#5"), ("random#3", "random#4")] {
        let bare = |label: &str| label.split('#').next().unwrap().to_owned();
        scratch.succeed(&format!(
            "tournament {} {} --games 40 --out two --force",
            bare(player),
            bare(opponent)
        ));
        let in_field =
            pairings.iter().find(|it| it["player"] == player && it["opponent"] == opponent).unwrap();
        for column in ["wins", "first_mover_wins"] {
            assert_eq!(in_field[column], scratch.rows("two/pairings.csv")[0][column]);
        }
    }
}
