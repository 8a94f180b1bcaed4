//! Shapes, heads, islands and wrecks in what the commands read and show.

use std::collections::BTreeSet;

use gunnery::{Fleet, Rules};
use serde_json::{Value, json};

use crate::scratch::{Scratch, assert_says, column, number};

const HARBOUR: &str = "--board 5x6 --fleet X./X./XX,HXX,X.X,2 --blocked C3 --wrecks shown";

#[test]
fn the_heatmap_gives_the_odds_of_a_head() {
    let scratch = Scratch::new();
    let line = "heatmap --board 1x5 --fleet HXX --blocked A5";
    let csv = scratch.succeed(&format!("{line} --shots A2=hit --format csv")).out;
    assert_eq!(csv.lines().next(), Some("cell,fleets,probability,head_probability"));
    assert_eq!(column(&csv, "fleets"), ["2", "3", "3", "1", "0"]);
    assert_eq!(
        column(&csv, "head_probability"),
        ["0.333333", "0.000000", "0.333333", "0.333333", "0.000000"]
    );
    let drawn = scratch.succeed(&format!("{line} --shots A1=miss,A2=hit")).out;
    assert_says(&drawn, &["a head", "A  o  X  . <*> ^", "The likeliest cell for a head is A4."]);
    assert_says(&scratch.succeed(&format!("{line} --shots A1=sunk")).out, &["Every ship is sunk."]);
}

#[test]
fn a_shown_wreck_narrows_the_count() {
    let scratch = Scratch::new();
    let line = "count --board 1x6 --fleet 2,2 --format csv --shots A2=hit,A4=hit,A3=sunk";
    assert_eq!(scratch.succeed(line).out, "fleets\n2\n");
    assert_eq!(scratch.succeed(&format!("{line}@A2-A3 --wrecks shown")).out, "fleets\n1\n");
    scratch.fail(&format!("{line}@A2-A3"), 2, "these rules hide wrecks");
    scratch.fail(&format!("{line} --wrecks shown"), 2, "write its cells after @");
}

#[test]
fn the_solver_counts_the_shots_up_to_the_head() {
    // One end is the head in one fleet, and the other end in the other.
    let csv = Scratch::new().succeed("solve --board 1x4 --fleet HXX --blocked A4 --format csv").out;
    assert_eq!(csv, "fleets,total_shots,mean,worst_case\n2,3,1.500000,2\n");
}

#[test]
fn the_rows_of_a_run_and_a_replay_are_fleets_files() {
    let scratch = Scratch::new();
    let fleets = |placement: &str, out: &str| {
        scratch.succeed(&format!(
            "run density {HARBOUR} --games 40 --per-game --placement {placement} --out {out}"
        ));
        column(&scratch.read(&format!("{out}/games.csv")), "fleet")
    };
    let played = fleets("uniform", "first");
    assert_eq!(fleets("file:path=first/games.csv", "again"), played);
    scratch
        .write("game.json", scratch.succeed(&format!("replay density {HARBOUR} --game 7 --format json")).out);
    assert_eq!(fleets("file:path=game.json", "replayed")[0], played[7]);
}

#[test]
fn a_file_of_every_fleet_of_planes_is_read() {
    let (scratch, rules) = (Scratch::new(), Rules::preset("planes").unwrap());
    let (places, mut text) = (rules.places(rules.ships()[0]), String::new());
    for (at, &one) in places.iter().enumerate() {
        let others: Vec<_> = places[..at].iter().filter(|&&it| rules.touching().allows(one, it)).collect();
        for (at, &&two) in others.iter().enumerate() {
            let fleets =
                others[..at].iter().filter_map(|&&three| Fleet::new(&[one, two, three], &rules).ok());
            text.extend(fleets.map(|fleet| format!("{fleet}\n")));
        }
    }
    scratch.write("all.txt", text);
    let ran = scratch.succeed("run density --rules planes --placement file:path=all.txt --games 10");
    assert_says(&ran.err, &["read 66,816 fleets"]);
}

#[test]
fn a_replay_and_the_rows_of_shots_give_heads_and_wrecks() {
    let (scratch, flags) = (Scratch::new(), "--board 1x3 --fleet XHX --wrecks shown");
    let game: Value =
        serde_json::from_str(&scratch.succeed(&format!("replay density {flags} --format json")).out).unwrap();
    assert_eq!(game["targets"], json!([[{ "name": "XHX", "cells": ["A2", "A1", "A3"], "head": "A2" }]]));
    assert_eq!(game["volleys"][0]["wrecks"], json!([["A2", "A1", "A3"]]));
    let csv = scratch.succeed(&format!("replay density {flags} --format csv")).out;
    assert_eq!(csv, "volley,player,cell,hit,ship,sunk,sunk_ships,wrecks\n0,0,A2,true,,1,XHX,A2/A1/A3\n");
    assert_says(
        &scratch.succeed(&format!("replay density {flags}")).out,
        &["A2=sunk:XHX@A2/A1/A3\n", "A =#=[@]=#="],
    );

    scratch.succeed(&format!("run density {flags} --games 1 --per-shot --out it"));
    let rows = "strategy,game,shot,turn,cell,hit,ship,sunk,wrecks\ndensity,0,1,1,A2,1,,XHX,A2/A1/A3\n";
    assert_eq!(scratch.read("it/shots.csv"), rows);
    scratch.succeed("verify it");
}

#[test]
fn a_replay_under_equal_turns_names_the_winner_or_the_draw() {
    let (scratch, mut endings) = (Scratch::new(), BTreeSet::new());
    for number in (0..30).step_by(2) {
        let line = format!("replay random parity --board 1x2 --fleet 1 --equal-turns --game {number}");
        let game: Value =
            serde_json::from_str(&scratch.succeed(&format!("{line} --format json")).out).unwrap();
        let volleys = game["volleys"].as_array().unwrap();
        let sank: Vec<_> =
            volleys.iter().filter(|it| it["sunk"] != json!([])).map(|it| &it["player"]).collect();
        let (winner, words) = match sank[..] {
            [only] => (only.clone(), ["random won", "parity won"][only.as_u64().unwrap() as usize]),
            _ => (Value::Null, "The duel is drawn"),
        };
        assert_eq!((&game["winner"], &game["drawn"]), (&winner, &json!(winner.is_null())));
        assert_says(&scratch.succeed(&line).out, &[words]);
        endings.insert(words);
    }
    assert_eq!(endings.len(), 3);
}

#[test]
fn an_analysis_sorts_the_shots_at_ships_with_heads() {
    let scratch = Scratch::new();
    scratch.succeed(&format!("analyse random {HARBOUR} --games 60 --per-shot --out it"));
    let (shots, spending) = (scratch.rows("it/shots.csv"), scratch.rows("it/spending.csv"));
    let own = || shots.iter().filter(|row| row["strategy"] == "random");
    let spent = |kind: &str| {
        let rows = spending.iter().filter(|row| row["strategy"] == "random" && row["kind"].contains(kind));
        (60.0 * rows.map(|row| number(row, "shots_per_game")).sum::<f64>()).round() as usize
    };
    assert_eq!(spent(""), own().count());
    // A hit on a wreck that was shown is wasted.
    let is_wasted = |(at, row): &(usize, &crate::scratch::Row)| {
        let mut earlier = own().take(*at).filter(|it| it["game"] == row["game"] && it["sunk"] == "HXX");
        earlier.any(|it| it["wrecks"].split('/').any(|cell| cell == row["cell"]))
    };
    let wasted = own().enumerate().filter(is_wasted).count();
    assert!(wasted > 0 && spent("hit") <= own().filter(|row| row["hit"] == "1").count() - wasted);

    let sunk_at: f64 = own().filter(|row| row["sunk"] == "HXX").map(|row| number(row, "shot")).sum();
    let ships = scratch.rows("it/ships.csv");
    let dart = ships.iter().find(|row| row["strategy"] == "random" && row["ship"] == "HXX").unwrap();
    assert!((number(dart, "sunk") - sunk_at / 60.0).abs() < 1e-5);
}

#[test]
fn the_studies_play_shapes_and_their_reports_tell_the_rules() {
    let scratch = Scratch::new();
    scratch.succeed(&format!("exploit density {HARBOUR} --games 1000 --out hard"));
    let hardest = &scratch.rows("hard/exploits.csv")[0];
    assert!(number(hardest, "ci95_low") >= 9.0 && !hardest["fleet"].contains("C3"), "{hardest:?}");
    scratch.succeed(&format!("run density {HARBOUR} --placement file:path=hard/exploits.csv --games 5"));
    scratch.succeed("report hard");
    let page = scratch.read("hard/report.html");
    assert_says(
        &page,
        &["X./X./XX, HXX, X.X, 2", "Heads", "not mirrored", "<dd>C3</dd>", "Wrecks", "<circle"],
    );

    scratch.succeed(&format!("sweep density {HARBOUR} --vary flips=false,true --games 20 --out swept"));
    scratch.succeed("report swept");
    assert!(!scratch.read("swept/report.html").contains("not mirrored"));
}
