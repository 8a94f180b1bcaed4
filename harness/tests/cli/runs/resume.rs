use std::{process::Child, thread, time::Duration};

use gunnery::{Key, Stream};

use super::EACH_KIND;
use crate::scratch::{PROGRAM, Ran, Scratch, Signal, send};

const ENDLESS: &str = "run parity --games 1e13 --threads 1 --out it --checkpoint-every 0";

fn signal(mut child: Child, signal: Signal) -> Ran {
    send(&mut child, signal);
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_run_killed_at_many_random_moments_ends_with_the_same_bytes() {
    let mut stream = Stream::new(Key::new([2, 7, 1, 8]));
    for experiment in EACH_KIND {
        let scratch = Scratch::new();
        let line =
            |games| format!("{experiment} --games {games} --threads 2 --checkpoint-every 0 --out killed");
        scratch.succeed(&line(11));
        // Each round asks for more games, so that there is work to cut short however fast the machine is.
        for round in 1..=25 {
            let child = scratch.spawn(&line(101 * round));
            // From half a millisecond to a tenth of a second, evenly by ratio, to suit any machine.
            thread::sleep(Duration::from_micros((500 + stream.below(500) as u64) << stream.below(8)));
            let ran = signal(child, Signal::Kill);
            let killed = cfg!(windows).then_some(1);
            assert!([killed, Some(0)].contains(&ran.status) && !ran.err.contains("error"), "{ran:?}");
        }
        scratch.succeed(&line(2600));
        scratch.succeed(&format!("{experiment} --games 2600 --threads 1 --out whole"));
        scratch.assert_same("killed", "whole");
    }
}

#[test]
fn a_run_killed_while_it_makes_its_folder_can_be_started_again() {
    for left in [
        &["run.toml.partial"][..],
        &["run.toml"],
        &["run.toml", "games.csv.partial", "checkpoint.jsonl.partial"],
    ] {
        let scratch = Scratch::new();
        scratch.succeed("run --games 9 --per-game --out whole");
        for name in left {
            let content =
                if *name == "run.toml" { scratch.read("whole/run.toml") } else { "half".to_owned() };
            scratch.write(&format!("it/{name}"), content);
        }
        scratch.succeed("run --games 9 --per-game --out it");
        scratch.assert_same("it", "whole");
    }
}

#[test]
fn more_games_go_on_from_the_last_whole_match() {
    for (experiment, kept) in EACH_KIND.into_iter().zip([103, 98, 102, 100]) {
        let scratch = Scratch::new();
        scratch.succeed(&format!("{experiment} --games 103 --out it"));
        let ran = scratch.succeed(&format!("{experiment} --games 211 --out it"));
        assert!(ran.err.contains(&format!("resuming it after {kept} games")), "{ran:?}");
        let whole = scratch.succeed(&format!("{experiment} --games 211 --out whole"));
        let again = scratch.succeed(&format!("{experiment} --games 211 --out it"));
        assert!(again.err.contains("nothing was played") && again.out == whole.out, "{again:?}");
        scratch.fail(&format!("{experiment} --games 210 --out it"), 2, "has played 211 games");
        scratch.assert_same("it", "whole");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_signal_saves_the_games_and_labels_the_figures_partial() {
    for kind in [Signal::Interrupt, Signal::Terminate] {
        let scratch = Scratch::new();
        let child = scratch.spawn(ENDLESS);
        scratch.wait_for("it/checkpoint.jsonl", "crc32");
        let ran = signal(child, kind);
        assert_eq!(ran.status, Some(130));
        assert!(ran.out.starts_with("partial") && ran.err.contains(&format!("gunnery {ENDLESS}")), "{ran:?}");
        assert_eq!(scratch.list("it"), ["checkpoint.jsonl", "run.toml"]);
        scratch.fail("verify it", 1, "unfinished");

        // Settling for the games that were saved is a finished run of that many.
        let saved = ran.err.split(' ').nth(1).unwrap();
        scratch.succeed(&format!("run parity --games {saved} --out it"));
        scratch.succeed(&format!("run parity --games {saved} --out whole"));
        scratch.assert_same("it", "whole");
    }
}

#[test]
fn a_second_process_is_refused_and_a_killed_one_leaves_no_lock() {
    let scratch = Scratch::new();
    let first = scratch.spawn(ENDLESS);
    scratch.wait_for("it/checkpoint.jsonl", "crc32");
    let second = scratch.run("run --games 5 --out it --force");
    signal(first, Signal::Kill);
    assert!(second.status == Some(2) && second.err.contains("in use by another gunnery"), "{second:?}");
    scratch.succeed("run --games 5 --out it --force");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_full_disk_leaves_a_folder_that_resumes() {
    let scratch = Scratch::new();
    let line = "run parity --games 20k --per-game --checkpoint-every 0";
    // A limit on the size of a file fails a write part of the way through, as a full disk does.
    let limited = format!("trap '' XFSZ; ulimit -f 800; exec \"$0\" {line} --out it");
    let ran = Ran::from(scratch.command("sh").args(["-c", &limited, PROGRAM]).output().unwrap());
    assert!(ran.status == Some(1) && ran.err.contains("make room"), "{ran:?}");
    assert_eq!(scratch.list("it"), ["checkpoint.jsonl", "games.csv.partial", "run.toml"]);
    assert!(scratch.succeed(&format!("{line} --out it")).err.contains("resuming"));
    scratch.succeed(&format!("{line} --out whole"));
    scratch.assert_same("it", "whole");
}

#[test]
fn damaged_and_newer_folders_are_named_and_left_alone() {
    let scratch = Scratch::new();
    scratch.succeed("run random --games 100 --per-game --out it");
    let half = |text: &str| text[..text.len() / 2].to_owned();
    let [checkpoint, manifest, games] = ["it/checkpoint.jsonl", "it/run.toml", "it/games.csv"];
    for (file, spoilt, cause) in [
        (checkpoint, String::new(), "checkpoint.jsonl\" is damaged"),
        (checkpoint, half(&scratch.read(checkpoint)), "is damaged: it is cut short"),
        (
            checkpoint,
            scratch.read(checkpoint).replace("\"faults\":0", "\"faults\":1"),
            "checksum does not match",
        ),
        (checkpoint, "{\"format\":4}\n".to_owned(), "has format version 4"),
        (
            manifest,
            scratch.read(manifest).replace("format = 3", "format = 9\nnew = 1"),
            "has format version 9",
        ),
        (games, half(&scratch.read(games)), "games.csv\" was changed or cut short"),
    ] {
        let sound = scratch.read(file);
        scratch.write(file, &spoilt);
        scratch.fail("run random --games 200 --per-game --out it", 2, cause);
        assert_eq!(scratch.read(file), spoilt);
        scratch.write(file, sound);
    }
    scratch.succeed("verify it");
}

#[test]
fn max_time_reaches_set_up_that_would_take_far_longer() {
    // The solver would run out of memory after minutes, and the table of fleets takes many seconds.
    let (solved, crowded) =
        ("--board 6x6 --fleet 3,2", format!("--board 17x17 --touching none --fleet {}", ["2"; 32].join(",")));
    for line in [
        format!("run optimal {solved}"),
        format!("run random {crowded}"),
        "sweep optimal --fleet 3,2 --vary board=3x3,6x6".to_owned(),
        format!("exploit optimal {solved}"),
    ] {
        let ran = Scratch::new().succeed(&format!("{line} --games 1000 --max-time 200ms"));
        assert!(ran.err.contains("out of time"), "{line}: {ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_folder_is_locked_against_other_threads_and_other_processes() {
    let scratch = Scratch::new();
    let plan = gunnery::StudyPlan::new(
        &gunnery::Experiment::run(["random"]).games(9).into(),
        &gunnery::Registry::new(),
    )
    .unwrap();
    let (session, mut refusals) = (|| gunnery::Session::new().out(scratch.path("it")), Vec::new());
    let watcher = |event: gunnery::Event<'_>| {
        if let gunnery::Event::Started(..) = event {
            refusals.push(session().study(&plan).unwrap_err().to_string());
            refusals.push(scratch.run("run random --games 9 --out it").err);
        }
    };
    session().watch(watcher).study(&plan).unwrap();
    assert!(refusals.len() == 2 && refusals.iter().all(|it| it.contains("is in use")), "{refusals:?}");
}
