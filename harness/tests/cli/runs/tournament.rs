use crate::scratch::{Scratch, number};

#[test]
fn the_first_mover_wins_its_exact_share_of_random_self_play() {
    let scratch = Scratch::new();
    for (rules, exact) in [("classic", 0.54761), ("paper", 0.58346)] {
        scratch.succeed(&format!("tournament random random --games 100k --rules {rules} --out {rules}"));
        let row = &scratch.rows(&format!("{rules}/pairings.csv"))[0];
        // A pair gives the first mover one game, or both on a tie: the standard error is under 0.001.
        assert!((number(row, "first_mover_wins") / 1e5 - exact).abs() < 0.004, "{row:?}");
        assert_eq!([&row["player"], &row["opponent"]], ["random", "random#2"]);
    }
}

#[test]
fn standings_do_not_depend_on_the_order_of_the_players() {
    let scratch = Scratch::new();
    scratch.succeed("tournament random parity@edges density hunt-target --games 301 --out one");
    scratch.succeed("tournament hunt-target density parity@edges random --games 301 --out other");
    assert_eq!(scratch.read("one/standings.csv"), scratch.read("other/standings.csv"));
    let standings = scratch.rows("one/standings.csv");
    assert_eq!([&standings[0]["player"], &standings[3]["player"]], ["density", "random"]);
    assert!(standings.iter().all(|row| row["games"] == "903" && number(row, "elo_high").is_finite()));
}

#[test]
fn the_tables_count_the_duels_of_games_csv() {
    let scratch = Scratch::new();
    scratch.succeed("tournament parity hunt-target density --games 51 --rules salvo --per-game --out it");
    let (games, pairings) = (scratch.rows("it/games.csv"), scratch.rows("it/pairings.csv"));
    assert_eq!((games.len(), pairings.len()), (153, 3));
    for pairing in &pairings {
        let own = games
            .iter()
            .filter(|game| ["player", "opponent"].iter().all(|&side| game[side] == pairing[side]));
        let won_by =
            |column: &str| own.clone().filter(|game| game["winner"] == game[column]).count().to_string();
        assert_eq!(
            [won_by("player"), won_by("first_mover")],
            [&*pairing["wins"], &pairing["first_mover_wins"]]
        );
        assert!(matches!(own.filter(|game| game["first_mover"] == game["player"]).count(), 25 | 26));
    }
    for standing in scratch.rows("it/standings.csv") {
        assert_eq!(
            standing["wins"],
            games.iter().filter(|game| game["winner"] == standing["player"]).count().to_string()
        );
    }
}
