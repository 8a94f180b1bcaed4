use gunnery::Simd;

use crate::scratch::{Scratch, assert_says, column};

#[test]
fn the_signature_is_the_shots_of_a_hundred_games_at_every_level_and_thread_count() {
    let scratch = Scratch::new();
    let mean: f64 =
        column(&scratch.succeed("run density --games 100 --format csv").out, "mean")[0].parse().unwrap();
    for level in Simd::available() {
        let out =
            scratch.succeed(&format!("bench density --time 1ms --threads 3 --simd {level} --format csv")).out;
        assert_eq!(column(&out, "threads"), ["1", "2", "3"]);
        assert_eq!(column(&out, "signature"), vec![format!("{:.0}", 100.0 * mean); 3]);
        assert_eq!(column(&out, "simd")[0], level.to_string());
    }
}

#[test]
fn it_prints_a_table_or_json_and_writes_nothing() {
    let scratch = Scratch::new();
    assert_says(
        &scratch.succeed("bench --time 1ms --rules paper").out,
        &["rules paper", "shots/s", "hunt-target"],
    );
    let json = scratch.succeed("bench random --time 1ms --threads 1 --format json").out;
    let rows: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!(rows[0]["shots_per_second"].as_u64() > rows[0]["games_per_second"].as_u64());
    scratch.fail("bench densty", 2, "density");
    assert!(scratch.list(".").is_empty());
}
