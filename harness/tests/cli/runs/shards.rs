use super::EACH_KIND;
use crate::scratch::Scratch;

#[test]
fn shards_merged_in_any_order_are_the_whole_run() {
    // With 13 games some shards have none.
    for (experiment, games) in EACH_KIND.into_iter().zip([1501, 13, 400, 123]) {
        let scratch = Scratch::new();
        for part in 1..=4 {
            scratch.succeed(&format!("{experiment} --games {games} --shard {part}/4 --out {part}"));
            scratch.succeed(&format!("verify {part}"));
        }
        assert_eq!(scratch.list("4"), ["checkpoint.jsonl", "games.csv", "run.toml"]);
        let merged = scratch.succeed("merge 3 1 4 2 --out merged");
        let whole = scratch.succeed(&format!("{experiment} --games {games} --threads 1 --out whole"));
        assert_eq!(merged.out, whole.out);
        scratch.assert_same("merged", "whole");
    }
}

#[test]
fn merge_names_a_missing_doubled_unfinished_or_foreign_shard() {
    let scratch = Scratch::new();
    for (folder, flags) in [
        ("a", "--games 90 --shard 1/3"),
        ("b", "--games 90 --shard 2/3"),
        ("c", "--games 90 --shard 3/3"),
        ("begun", "--games 90 --shard 3/3"),
        ("reseeded", "--games 90 --shard 3/3 --seed 2"),
        ("longer", "--games 99 --shard 3/3"),
        ("quarter", "--games 90 --shard 3/4"),
        ("whole", "--games 90"),
    ] {
        let ran = scratch.succeed(&format!("run random {flags} --out {folder}"));
        assert_eq!(ran.out.starts_with("partial: shard"), folder != "whole");
    }
    std::fs::remove_file(scratch.path("begun/checkpoint.jsonl")).unwrap();
    for (shards, cause) in [
        ("a c", "shard 2/3 is missing"),
        ("b", "shards 1/3, 3/3 are missing"),
        ("a b c b", "shard 2/3 is given twice"),
        ("a b begun", r#""begun" (shard 3/3) is unfinished"#),
        ("reseeded a b", r#""reseeded" is from a different run than "a": its seed"#),
        ("a longer b", "its number of games is 99, not 90"),
        ("a b quarter", "its number of shards is 4, not 3"),
        ("a b c whole", r#""whole" is a whole run"#),
    ] {
        scratch.fail(&format!("merge {shards} --out merged"), 2, cause);
        assert!(!scratch.path("merged").exists());
    }
    scratch.fail("merge a b c --out ./a --force", 2, "is one of the shards");
    scratch.fail("run random --games 90 --shard 2/3 --out a", 2, "it is shard 1/3 of 90 games");
}
