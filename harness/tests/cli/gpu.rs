//! `--device gpu`, in a build that has it. These need an adapter, which may be software.

use crate::scratch::{PROGRAM, Ran, Scratch, Signal, assert_says, stop};

const SMALL: &str = "--board 4x4 --fleet 3,2 --threads 2";

#[test]
fn a_run_moves_between_devices_and_ends_with_the_same_bytes() {
    for experiment in ["run density --per-game", "compare random parity"] {
        let scratch = Scratch::new();
        let play = |flags: &str| scratch.succeed(&format!("{experiment} {SMALL} {flags}"));
        play("--games 12000 --out cpu");

        assert_says(&play("--games 1000 --out moved --device gpu").err, &["playing on "]);
        assert_says(&play("--games 9000 --out moved").err, &["after 1,000 games"]);
        assert_says(&play("--games 12000 --out moved --device gpu").err, &["after 9,000 games"]);
        scratch.assert_same("cpu", "moved");

        play("--games 12000 --out 1 --shard 1/2");
        play("--games 12000 --out 2 --shard 2/2 --device gpu");
        scratch.succeed("merge 1 2 --out merged");
        scratch.assert_same("cpu", "merged");
        assert_says(&scratch.succeed("verify cpu --device gpu").err, &["playing on "]);
    }
}

#[test]
fn a_sweep_has_the_same_bytes_and_bench_the_same_signature() {
    let scratch = Scratch::new();
    let sweep = format!("sweep parity {SMALL} --vary smart=false,true --vary placement=uniform,sequential");
    scratch.succeed(&format!("{sweep} --games 700 --out cpu"));
    assert_says(
        &scratch.succeed(&format!("{sweep} --games 700 --out gpu --device gpu")).err,
        &["playing on "],
    );
    scratch.assert_same("cpu", "gpu");

    let [cpu, gpu] = ["cpu", "gpu"]
        .map(|device| {
            scratch.succeed(&format!("bench parity {SMALL} --time 1ms --format json --device {device}")).out
        })
        .map(|json| serde_json::from_str::<serde_json::Value>(&json).unwrap()[0].clone());
    assert_eq!(cpu["signature"], gpu["signature"]);
    assert!(cpu["device"] == "cpu" && gpu["device"] != "cpu");
}

#[test]
fn ctrl_c_stops_it_and_keeps_its_games() {
    let scratch = Scratch::new();
    let line = format!("run random {SMALL} --games 1e12 --out it");
    let child = scratch.spawn(&format!("{line} --device gpu --checkpoint-every 0"));
    scratch.wait_for("it/checkpoint.jsonl", r#""shots":[0"#);
    assert_eq!(stop(child, Signal::Interrupt), Some(130));
    assert_says(&scratch.succeed(&format!("{line} --max-time 1")).err, &["resuming it after"]);
}

#[test]
fn what_it_cannot_play_is_refused_with_the_reason_and_the_fix() {
    let scratch = Scratch::new();
    for (line, reason) in [
        ("run admiral", "not admiral"),
        ("bench exact --board 3x3 --fleet 2", "not exact"),
        ("run mine --bot mine=true", "not mine"),
        ("run --placement edges", "not edges"),
        ("run --rules salvo", "not Salvo"),
        ("run --rules planes", "not shapes or heads"),
        ("run --blocked E5", "not blocked cells"),
        ("run --wrecks shown", "not shown ones"),
        ("run --board 16x16", "not 16x16"),
        ("compare random density --luck-adjusted", "--luck-adjusted"),
        ("run --per-shot", "--per-shot"),
        ("sweep density --vary turns=single,salvo", "turns=salvo: --device gpu"),
        ("sweep density --vary board=6,7 --luck-adjusted", "--luck-adjusted"),
        ("tournament random density", "not for tournament"),
        ("analyse parity", "not for analyse"),
        ("tune parity --vary smart=false,true", "not for tune"),
        ("exploit density", "not for exploit"),
    ] {
        scratch.run(&format!("{line} --device gpu")).fails(2, &[reason, "use --device cpu"]);
    }
    assert!(scratch.list(".").is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_machine_without_a_driver_is_told_so() {
    let scratch = Scratch::new();
    let mut command = scratch.command(PROGRAM);
    command
        .args(["run", "--device", "gpu"])
        .envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|it| (it, "none.json")));
    Ran::from(command.output().unwrap()).fails(2, &["no GPU adapter", "Vulkan driver"]);
}

#[test]
fn an_adapter_is_chosen_by_its_number() {
    let scratch = Scratch::new();
    let note =
        |device| scratch.succeed(&format!("run random {SMALL} --games 9 --force --device {device}")).err;
    let (first, listed) = (note("gpu:0"), scratch.fail("run --device gpu:99", 2, "has no gpu:99").err);
    assert_eq!(first, note("gpu"));
    let name = first.lines().find_map(|line| line.strip_prefix("playing on ")).unwrap();
    assert_says(&listed, &[&format!("gpu:0  {name}")]);
}
