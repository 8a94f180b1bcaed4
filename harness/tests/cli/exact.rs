//! `count`, `heatmap` and `solve`, and the strategies that are built on them.

use gunnery::{Board, Fleet, Rules};

use crate::scratch::{Scratch, assert_says, column, number};

#[test]
fn each_kind_of_answer_narrows_the_count() {
    let scratch = Scratch::new();
    // A 3 and a 2 lie on a row of six in six ways.
    for (flags, fleets) in [
        ("", "6"),
        ("--shots A1=miss", "2"),
        ("--shots 'a 1=Hit, A-2=hit'", "2"),
        ("--shots A1=hit,A2=hit --answers hit", "4"),
        ("--shots A1=hit,A2=sunk --answers sunk", "2"),
        ("--shots A1=hit,A2=sunk:2,A3=miss", "1"),
        ("--shots A2=hit:3 --answers hit-name", "3"),
        ("--shots A2=hit+A3=hit+sunk:2 --turns salvo", "1"),
    ] {
        let csv = scratch.succeed(&format!("count --board 1x6 --fleet 3,2 {flags} --format CSV")).out;
        assert_eq!(csv, format!("fleets\n{fleets}\n"), "{flags}");
    }
}

#[test]
fn bad_shots_name_their_cause() {
    let scratch = Scratch::new();
    for (shots, cause) in [
        ("B3=miss,C4=hit,C6=sunk:Destroyer,A1=miss", "no fleet explains shot 3, C6=sunk:Destroyer"),
        ("B3=miss,b3=hit", "B3 was fired at before"),
        ("K1=miss", "K1 is off the 10x10 board"),
        ("B3", "write CELL=ANSWER"),
        ("B3=splash", "write miss, hit or sunk"),
        ("B3=hit,B4=sunk", "these rules name the ship sunk"),
        ("B3=hit,B4=sunk:Destoyer", r#"did you mean "Destroyer"?"#),
        ("B3=miss+B4=miss", "a volley has at most 1 shot"),
    ] {
        scratch.fail(&format!("heatmap --shots {shots}"), 2, cause);
    }
}

#[test]
fn the_classic_heatmap_is_the_published_one() {
    let csv = Scratch::new().succeed("heatmap --format csv").out;
    assert_says(&csv, &["cell,fleets,probability\nA1,2407483864,", "\nE5,6428054040,"]);
}

#[test]
fn work_that_is_too_large_says_what_would_fit() {
    let scratch = Scratch::new();
    scratch
        .run("count --rules german --memory 5MB")
        .fails(2, &["more than 5MB", "--memory", "Five ships fit"]);
    scratch.run("solve").fails(2, &["too large to solve", "Two ships fit"]);
    scratch.fail("run optimal", 2, "too large to solve");
}

#[test]
fn optimal_takes_the_solvers_total_over_every_fleet() {
    let (scratch, flags) = (Scratch::new(), "--board 4x4 --fleet 3,2");
    let board: Board = "4x4".parse().unwrap();
    let rules = Rules::classic().to_builder().board(board).ships([("3", 3), ("2", 2)]).build().unwrap();
    let pairs = board.places(3).flat_map(|long| board.places(2).map(move |short| [long, short]));
    let legal = pairs.filter(|places| Fleet::new(places, &rules).is_ok());
    scratch.write("all.txt", legal.map(|[long, short]| format!("{long} {short}\n")).collect::<String>());

    let solved = scratch.succeed(&format!("solve {flags} --format csv")).out;
    assert_eq!(solved, "fleets,total_shots,mean,worst_case\n264,2311,8.753788,12\n");
    scratch.succeed(&format!(
        "run optimal {flags} --placement file:path=all.txt --games 264 --per-game --out it"
    ));
    assert_eq!(scratch.rows("it/games.csv").iter().map(|row| number(row, "shots")).sum::<f64>(), 2311.0);
}

#[test]
fn exact_always_fires_at_a_likeliest_cell() {
    let (scratch, flags) = (Scratch::new(), "--board 5x6 --fleet 4,3,2 --answers hit --format csv");
    let game = scratch.succeed(&format!("replay exact {flags}")).out;
    let (cells, mut history) = (column(&game, "cell"), String::new());
    for (turn, hit) in column(&game, "hit").iter().enumerate() {
        let map = scratch.succeed(&format!("heatmap {flags} --shots '{history}'")).out;
        let counts = column(&map, "fleets").into_iter().map(|count| count.parse::<u64>().unwrap());
        let mut untried: Vec<_> = column(&map, "cell").into_iter().zip(counts).collect();
        untried.retain(|(cell, _)| !cells[..turn].contains(cell));
        let best = untried.iter().map(|&(_, count)| count).max().unwrap();
        assert!(untried.contains(&(cells[turn].clone(), best)), "{} after {history}", cells[turn]);
        history += &format!("{}={},", cells[turn], if hit == "true" { "hit" } else { "miss" });
    }
}

#[test]
fn exact_scores_its_published_mean_and_its_cache_changes_no_game() {
    let scratch = Scratch::new();
    scratch.succeed("run exact --games 600 --out many");
    let row = &scratch.rows("many/summary.csv")[0];
    assert!((number(row, "mean") - 44.6).abs() < 4.0 * number(row, "std_err"), "{row:?}");
    scratch
        .succeed("compare exact exact:cache=0 --board 6x6 --fleet 4,3,2 --games 200 --per-game --out both");
    assert!(scratch.rows("both/games.csv").chunks(2).all(|game| game[0]["shots"] == game[1]["shots"]));
}

#[test]
fn a_run_says_when_exact_had_to_estimate() {
    assert_says(
        &Scratch::new().succeed("run exact --rules russian --games 1").err,
        &["used a seeded estimate"],
    );
}
