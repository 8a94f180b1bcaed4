use crate::scratch::Scratch;

#[test]
fn bad_settings_name_their_cause_and_write_nothing() {
    let scratch = Scratch::new();
    for (line, cause) in [
        ("run denisty", r#"did you mean "density"?"#),
        ("run parity:smrat=true", r#"did you mean "smart"?"#),
        ("run density@edges", "--placement"),
        ("run --placement egdes", r#"did you mean "edges"?"#),
        ("run --games 0", "from 1 up"),
        ("run --games -5", "from 1 up"),
        ("run --games 1e14", "--games must be from 1 to 10000000000000"),
        ("run --seed 18446744073709551616", "not a seed"),
        ("run --threads 0", "--threads must be from 1"),
        ("run --threads 100000", "--threads must be from 1 to 1024"),
        ("run --simd sse", "unknown SIMD level"),
        ("run --device tpu", "choose from cpu, gpu"),
        #[cfg(not(feature = "gpu"))]
        ("run --device gpu", "--features gpu"),
        ("run --match-length 100001", "--match-length must be from 1 to 100000"),
        ("run --shard 0/4", "K from 1 to N"),
        ("run --shard 5/4", "K from 1 to N"),
        ("run --board 6x6 --fleet 4,4,4,4,4,4,4,4,4", "place"),
        ("run --config absent.toml", "absent.toml"),
        ("run --checkpoint-every soon", "number of seconds"),
        ("compare density", "must be from 2"),
        ("compare random density --margin 1", "needs --until-decided"),
        ("compare random density --until-decided --margin -1", "--margin must be 0 or more"),
        ("compare random density --until-decided --margin NaN", "--margin must be 0 or more"),
        ("compare random density --until-decided --shard 1/2", "cannot be sharded"),
        ("tournament density", "must be from 2"),
        ("tournament density random@nowhere", "unknown placement"),
        ("verify absent", "not a result folder"),
        ("merge absent --out it", "not a result folder"),
    ] {
        scratch.fail(line, 2, cause);
        assert!(scratch.list("").is_empty(), "{line}");
    }
}

#[test]
fn an_unusable_folder_is_found_before_a_run_that_would_never_end() {
    let scratch = Scratch::new();
    scratch.write("file", "mine");
    for out in ["file", "file/below"] {
        scratch.fail(&format!("run --games 1e13 --force --out {out}"), 2, "choose another --out");
    }
    assert_eq!(scratch.read("file"), "mine");
}
