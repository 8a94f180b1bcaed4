//! Priors, `equilibrium` and `hide`, through the real program.

use std::fs;

use crate::scratch::{Scratch, assert_says, column, number};

const SMALL: &str = "--board 6x6 --fleet 3,3,2";

fn with_boards() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "hers.csv",
        scratch.succeed(&format!("hide edges {SMALL} --count 60 --seed 1 --format csv")).out,
    );
    scratch
}

#[test]
fn like_draws_what_the_heatmap_expects() {
    let scratch = with_boards();
    let heatmap = scratch.succeed(&format!("heatmap --prior hers.csv {SMALL} --format csv"));
    assert_says(&heatmap.err, &["read 60 fleets", "likes edges"]);
    assert!(column(&heatmap.out, "fleets").iter().all(String::is_empty));
    let fleets =
        scratch.succeed(&format!("hide like:prior=hers.csv {SMALL} --count 20k --seed 1 --format csv")).out;
    let in_corner = fleets.lines().filter(|fleet| fleet.contains("A1-")).count() as f64 / 20_000.0;
    assert!((in_corner - column(&heatmap.out, "probability")[0].parse::<f64>().unwrap()).abs() < 0.013);
}

#[test]
fn a_folder_stores_its_prior_and_refuses_another() {
    let scratch = with_boards();
    let players = "admiral2:prior=hers.csv exact:prior=hers.csv --placement like:prior=hers.csv";
    let run = format!("run {players} {SMALL} --games 40 --out it");
    scratch.succeed(&run);
    scratch.succeed(&format!("sweep exact {SMALL} --vary prior=people,hers.csv --games 20 --out swept"));
    scratch.succeed(&format!("exploit admiral2:prior=hers.csv {SMALL} --games 1000 --out exploited"));
    scratch.write("hers.csv", "A1-A3 C1-C3 E1-E2\n".repeat(9));
    scratch.fail(&run, 2, "prior");
    fs::remove_file(scratch.path("hers.csv")).unwrap();
    scratch.succeed("verify it swept exploited");
    scratch.succeed("run --config it/run.toml --out again");
    assert_eq!(scratch.read("it/summary.csv"), scratch.read("again/summary.csv"));
    scratch.succeed("replay exact:prior=hers.csv --from it --game 3");
    scratch.succeed("report it");
}

#[test]
fn a_prior_for_other_rules_or_with_no_fleet_is_refused_by_name() {
    let scratch = with_boards();
    scratch.write("empty.txt", "# none yet\n");
    for file in ["hers.csv", "empty.txt", "missing.txt"] {
        for line in [
            "heatmap --prior @",
            "advise --prior @",
            "review --shots A1=miss --prior @",
            "run exact:prior=@",
            "hide like:prior=@",
        ] {
            scratch.fail(&line.replace('@', file), 2, file);
        }
    }
    scratch.fail("hide like", 2, "like:prior=FILE");
    scratch.fail("tune exact --vary prior=people,hers.csv", 2, "sweep");
}

#[test]
fn advice_and_reviews_follow_a_prior() {
    let scratch = Scratch::new();
    scratch.write("same.txt", "F4-F6 A1-A3 C6-D6\n".repeat(20));
    let advice = scratch.typing(&format!("advise --prior same.txt {SMALL}"), "").success();
    let shot = advice.split("Fire at ").nth(1).unwrap();
    assert!(["F4", "F5", "F6", "A1", "A2", "A3", "C6", "D6"].contains(&&shot[..2]), "{advice}");
    let lost = |prior| {
        let table = scratch
            .succeed(&format!("review --shots C3=miss {prior} {SMALL} --std-err 0.1 --format csv"))
            .out;
        column(&table, "shots_lost")[0].parse::<f64>().unwrap()
    };
    assert!(lost("") < 0.4 && lost("--prior same.txt") > 0.6);
}

#[test]
fn a_small_board_is_proven_and_its_folder_played() {
    let (scratch, rules) = (Scratch::new(), "--board 3x4 --fleet 2");
    scratch.succeed(&format!("equilibrium {rules} --out eq"));
    let row = &scratch.rows("eq/equilibrium.csv")[0];
    assert_eq!([&row["value"], &row["proven"]], ["5.184466", "true"]);
    assert!(number(row, "lower") <= 534.0 / 103.0 && 534.0 / 103.0 <= number(row, "upper"));
    let chances: f64 = scratch.rows("eq/mixture.csv").iter().map(|row| number(row, "probability")).sum();
    assert!((chances - 1.0).abs() < 1e-9);
    scratch.fail(&format!("equilibrium {rules} --out eq"), 2, "--force");

    scratch.succeed(&format!("run robust:from=eq --placement robust:from=eq {rules} --games 50k --out it"));
    assert!((number(&scratch.rows("it/summary.csv")[0], "mean") - 534.0 / 103.0).abs() < 0.04);
    scratch.fail("run robust:from=eq", 2, "\"eq\" is for other rules");
    scratch.edit("eq/equilibrium.txt", "\nplay: ", "\nplay: 1");
    scratch.fail(&format!("run robust:from=eq {rules}"), 2, "\"eq\" is damaged");
    scratch.succeed("verify it");
}

#[test]
fn a_stored_equilibrium_plays_as_it_did() {
    let scratch = Scratch::new();
    for (folder, rules, means) in
        [("solved", "--board 2x4 --fleet 3,2", "6.170000"), ("fitted", SMALL, "18.490000")]
    {
        scratch.copy(&format!("harness/tests/fixtures/equilibria/{folder}"), folder);
        let line = format!(
            "run robust:from={folder} --placement robust:from={folder} {rules} --games 200 --format csv"
        );
        assert_eq!(column(&scratch.succeed(&line).out, "mean"), [means]);
    }
}

#[test]
fn at_its_time_limit_a_proof_gives_the_bounds_so_far() {
    let ran = Scratch::new().succeed("equilibrium --board 4x4 --fleet 3,2 --max-time 4s --format csv");
    let [lower, upper] = ["lower", "upper"].map(|name| column(&ran.out, name)[0].parse::<f64>().unwrap());
    assert!((2311.0 / 264.0 - 1e-5..8.912178).contains(&lower) && 8.912176 < upper, "{ran:?}");
    assert_says(&ran.err, &["stopped before the bounds met"]);
}

#[test]
fn a_salvo_of_one_shot_is_proven_too() {
    let table = Scratch::new().succeed("equilibrium --board 3x3 --fleet 2 --turns salvo --format csv").out;
    assert_eq!(table, "value,lower,upper,proven\n4.500000,4.500000,4.500000,true\n");
}

#[test]
fn self_play_gives_the_same_estimates_on_any_threads() {
    let scratch = Scratch::new();
    let ran = scratch.succeed(&format!("equilibrium {SMALL} --games 5k --threads 1 --out one"));
    assert_says(&ran.err, &["estimate", "95% intervals"]);
    scratch.succeed(&format!("equilibrium {SMALL} --games 5k --threads 3 --out three"));
    scratch.assert_same("one", "three");
    let row = &scratch.rows("one/equilibrium.csv")[0];
    assert!(row["proven"] == "false" && number(row, "lower") < number(row, "upper"));
}

#[test]
fn hide_is_new_each_time_unless_it_has_a_seed() {
    let scratch = Scratch::new();
    let twice = |line| [(); 2].map(|()| scratch.succeed(line).out);
    let ([one, other], [seeded, again]) = (twice("hide"), twice("hide --seed 7"));
    assert!(one != other && seeded == again);
    assert_eq!(one.matches('#').count(), 17);
    scratch.succeed("run random --placement robust --seed 7 --games 1 --per-game --out it");
    assert_says(&seeded, &[&scratch.rows("it/games.csv")[0]["fleet"]]);
    scratch.fail("hide --count 2M", 2, "--count");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_cannot_take_a_new_built_in_name_but_keeps_it_in_an_older_folder() {
    let scratch = Scratch::new();
    scratch.copy("harness/tests/fixtures/format-2", ".");
    scratch.copy("harness/tests/fixtures/format-2/bot", "old");
    scratch.fail("run robust --bot 'robust=sh bot.sh'", 2, "taken");
    scratch.write("renamed.toml", scratch.read("old/run.toml").replace("mine", "robust"));
    scratch.succeed("run --config renamed.toml --allow-bots --out new");
    assert_eq!(
        column(&scratch.read("new/summary.csv"), "mean"),
        column(&scratch.read("old/summary.csv"), "mean")
    );
    scratch.succeed("verify new --allow-bots");
}
