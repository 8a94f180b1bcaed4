//! A player that has changed is never mixed with its old self.

use gunnery::{
    Cell, Error, Experiment, Registry, Rules, Session, Shooter, Strategy, Stream, Study, StudyPlan, View,
};

use crate::{
    bots::shell::{ROW, SWEEP, script},
    scratch::{Scratch, assert_says},
};

const BACKWARDS: &str = "echo A$((7 - shot))";

/// A bot whose shots come from a file that its command does not name.
fn importing(on_shoot: &str) -> Scratch {
    let scratch = Scratch::with_bot(". ./module.sh");
    scratch.write("module.sh", on_shoot);
    scratch
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn an_edit_to_an_imported_file_is_refused_with_both_ways_on() {
    let scratch = importing(SWEEP);
    let line = |flags: &str| format!("run mine {ROW} --out it {flags}");
    scratch.with_mine(&line("--games 10")).success();
    let before = scratch.read("it/summary.csv");
    scratch.write("module.sh", BACKWARDS);
    for games in ["--games 10", "--games 20"] {
        scratch.with_mine(&line(games)).fails(2, &["mine has changed", "--force", "--same-players"]);
        assert_eq!(scratch.read("it/summary.csv"), before);
    }
    assert_says(&scratch.with_mine(&line("--games 20 --same-players")).err, &["resuming"]);
    scratch.write("module.sh", SWEEP);
    assert!(!scratch.with_mine(&line("--games 30 --force")).err.contains("resuming"));
    scratch.succeed("verify it --allow-bots");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn an_edited_placement_is_named_as_one() {
    let scratch = Scratch::with_bot(SWEEP);
    let line = format!("run random --placement mine {ROW} --games 10 --out it");
    scratch.with_mine(&line).success();
    scratch.edit("bot.sh", "A1-A2", "A2-A3");
    scratch.with_mine(&line).fails(2, &["the placement mine has changed"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn merge_compares_the_players_and_starts_none() {
    let scratch = importing(SWEEP);
    scratch.with_mine(&format!("run mine {ROW} --games 10 --shard 1/2 --out 1")).success();
    scratch.write("module.sh", BACKWARDS);
    scratch.with_mine(&format!("run mine {ROW} --games 10 --shard 2/2 --out 2")).success();
    scratch.write("bot.sh", ": > started");
    scratch.fail("merge 1 2 --out whole", 2, "mine has changed (module.sh) between");
    scratch.succeed("merge 1 2 --out whole --same-players");
    assert!(!scratch.path("started").exists());
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_that_writes_a_log_resumes_and_an_edited_one_gets_another_default_folder() {
    let scratch = Scratch::with_script(&script("date >> \"$1\"", SWEEP));
    let line = format!("run mine {ROW} --games 9 --bot 'mine=sh bot.sh log'");
    scratch.succeed(&line);
    assert_says(&scratch.succeed(&line).err, &["already finished"]);
    scratch.edit("bot.sh", SWEEP, BACKWARDS);
    assert_says(&scratch.succeed(&line).err, &["saved in"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn an_edit_that_no_trial_game_shows_is_refused_and_without_out_is_played_afresh() {
    for (file, command) in
        [("bot.sh", "sh bot.sh"), ("module.sh", "/bin/sh ./bot.sh"), ("rare.txt", "sh bot.sh")]
    {
        let scratch = importing(&format!("{SWEEP} # and for a rare position, rare.txt"));
        scratch.write("rare.txt", "");
        let line = format!("run mine {ROW} --games 10 --bot 'mine={command}'");
        scratch.succeed(&format!("{line} --out it"));
        scratch.succeed(&line);
        scratch.write(file, scratch.read(file) + "\n# mended");
        scratch.fail(&format!("{line} --out it"), 2, "mine has changed");
        assert_says(&scratch.succeed(&line).err, &["saved in", "-2\n"]);
        assert_says(&scratch.succeed(&line).err, &["-2 is already finished"]);
        assert_says(&scratch.succeed(&format!("{line} --force")).err, &["saved in", "-2\n"]);
        assert_eq!(scratch.list("results/runs").len(), 2);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_file_is_found_however_it_is_named_and_its_coming_is_an_edit() {
    for (mention, others, edited) in [
        ("'best weights.txt'", &[][..], "best weights.txt"),
        ("config.json", &[("config.json", "best.bin")], "best.bin"),
        ("../common/aim.sh", &[], "common/aim.sh"),
        (".env", &[], ".env"),
        ("import target", &[], "here/target/__init__.py"),
        ("Path(__file__).parents[1] / 'common'; import aim", &[], "common/aim.py"),
    ] {
        let scratch = Scratch::new();
        scratch.write("common/other", "");
        scratch.write(
            "here/bot.sh",
            [b"# caf\xe9\n", script(&format!("# {mention}"), SWEEP).as_bytes()].concat(),
        );
        others.iter().for_each(|(name, text)| scratch.write(&format!("here/{name}"), text));
        let line = format!("run mine {ROW} --games 9 --out it --bot 'mine=sh here/bot.sh'");
        let path = if edited.contains('/') { edited.to_owned() } else { format!("here/{edited}") };
        for text in ["added", "edited"] {
            scratch.succeed(&format!("{line} --force"));
            scratch.write(&path, text);
            scratch.run(&line).fails(2, &["mine has changed", edited]);
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_file_whose_name_is_put_together_counts_and_one_that_is_only_written_does_not() {
    let mentions = r#"# open(f"data/w{n}.json"); open("odd.txt", "w")"#;
    let scratch = Scratch::with_script(&script(mentions, SWEEP));
    let line = format!("run mine {ROW} --games 9 --out it");
    scratch.write("data/w6.json", "old");
    scratch.with_mine(&line).success();
    scratch.write("odd.txt", "from another run");
    assert_says(&scratch.with_mine(&line).err, &["already finished"]);
    scratch.write("data/w6.json", "new");
    scratch.with_mine(&line).fails(2, &["data/w6.json"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_file_that_joins_an_entrant_is_an_edit_unless_it_looks_like_output() {
    let scratch = Scratch::new();
    scratch.write("class/ada/bot.toml", "command = 'sh bot.sh'");
    scratch.write("class/ada/bot.sh", script("", SWEEP));
    let line = format!("run ada --entrants class {ROW} --games 9 --out it");
    scratch.succeed(&line);
    scratch.write("class/ada/notes.md", "");
    assert_says(&scratch.succeed(&line).err, &["already finished"]);
    scratch.write("class/ada/extras/new.sh", "");
    scratch.fail(&line, 2, "extras/new.sh");
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn any_file_near_a_bot_that_does_not_repeat_itself_counts() {
    let on_shoot = format!("if [ $((turn % 2)) = 0 ]; then {SWEEP}; else {BACKWARDS}; fi");
    let scratch = Scratch::with_script(&script("echo >> starts; turn=$(wc -l < starts)", &on_shoot));
    scratch.write("models/weights_4.bin", "old");
    let line = format!("run mine {ROW} --games 9 --out it");
    scratch.with_mine(&line).success();
    scratch.with_mine(&line).success();
    scratch.write("models/weights_4.bin", "new");
    scratch.with_mine(&line).fails(2, &["weights_4.bin"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn data_that_is_rewritten_during_a_run_or_saved_again_by_the_bot_is_no_log() {
    let line = format!("run mine {ROW} --games 20 --out it");
    let scratch = Scratch::with_bot(&format!("[ $games = 9 ] && echo new > weights.txt; {SWEEP}"));
    scratch.write("weights.txt", "old\n");
    scratch.with_mine(&line).success();
    scratch.with_mine(&line).fails(2, &["weights.txt"]);

    let scratch = Scratch::with_script(&script("kept=$(cat settings.txt); echo $kept > settings.txt", SWEEP));
    scratch.write("settings.txt", "old\n");
    scratch.with_mine(&line).success();
    scratch.with_mine(&line).success();
    scratch.write("settings.txt", "new\n");
    scratch.with_mine(&line).fails(2, &["settings.txt"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_log_that_only_the_real_games_write_is_no_edit() {
    let scratch = Scratch::with_bot(&format!("[ $games -gt 6 ] && echo $seed >> notes.txt; {SWEEP}"));
    scratch.write("notes.txt", "from practice\n");
    for games in [20, 40, 60] {
        let ran = scratch.with_mine(&format!("run mine {ROW} --games {games} --out it"));
        assert!(games == 20 || ran.err.contains("resuming"), "{ran:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_that_does_not_repeat_itself_goes_on_until_it_is_edited() {
    // The first turns round in every other process, and the second in every other game of a process.
    let count_starts = "echo >> starts; turn=$(wc -l < starts)";
    for (prelude, turn) in [(count_starts, "turn"), ("", "games")] {
        let on_shoot = format!("if [ $(({turn} % 2)) = 0 ]; then {SWEEP}; else {BACKWARDS}; fi");
        let scratch = Scratch::with_script(&script(prelude, &on_shoot));
        let run = |games| {
            scratch.run(&format!("run mine {ROW} --games {games} --out it --bot 'mine=/bin/sh bot.sh'"))
        };
        run(40).success();
        assert_says(&run(50).err, &["resuming"]);
        scratch.edit("bot.sh", "% 2", "% 3");
        run(60).fails(2, &["mine has changed"]);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs sh or signals")]
fn a_bot_with_no_files_that_does_not_repeat_itself_is_in_doubt() {
    let scratch = Scratch::new();
    let on_shoot = format!("if [ $((turn % 2)) = 0 ]; then {SWEEP}; else {BACKWARDS}; fi");
    let bot = shlex::try_quote(&script("echo >> .n; turn=$(wc -l < .n)", &on_shoot)).unwrap().into_owned();
    let line = format!(
        "run mine {ROW} --games 9 --out it --bot {}",
        shlex::try_quote(&format!("mine=sh -c {bot}")).unwrap()
    );
    scratch.succeed(&line);
    scratch.fail(&line, 2, "nothing shows that mine has stayed the same");
    let stopped = scratch.succeed(&format!("{} --max-time 2", line.replace("9 --out it", "1e9 --out long")));
    assert!(stopped.err.contains("gunnery run --same-players") || stopped.err.contains("no game was played"));
    scratch.succeed(&format!("{line} --same-players"));
}

#[test]
fn every_point_of_a_sweep_is_probed() {
    // No file shows the edit, and only one board does.
    for rows in 4..12 {
        let scratch = Scratch::new();
        let sweep = |odd_rows| {
            let registry = Registry::new().with_strategy("mine", "", move |_, rules| {
                Ok(Strategy::new(Nth(if rules.board().rows() == odd_rows { 7 } else { 0 })))
            });
            let rules = Rules::builder().lengths([3, 2]).build().unwrap();
            let study = Study::sweep(Experiment::run(["mine"]).rules(rules).games(10))
                .vary("board=4..11".parse().unwrap());
            Session::new().out(scratch.path("it")).study(&StudyPlan::new(&study, &registry)?)
        };
        sweep(rows).unwrap();
        assert!(
            matches!(sweep(0), Err(Error::ChangedPlayers { change, .. }) if change.contains("mine has changed")),
            "{rows}"
        );
    }
}

#[test]
fn a_strategy_is_the_same_with_its_defaults_spelt_out() {
    let scratch = Scratch::new();
    scratch.succeed("run parity --games 10 --out it");
    assert_says(&scratch.succeed("run parity:smart=false --games 20 --out it").err, &["resuming"]);
    scratch.fail("run parity:smart=true --games 30 --out it", 2, "different run");
    assert_says(
        &scratch.succeed("run parity:smart=false --games 10 --format csv").out,
        &[",parity:smart=false,"],
    );
}

#[derive(Clone)]
struct Nth(usize);

impl<const W: usize> Shooter<W> for Nth {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        view.untried().nth(self.0 % view.untried().count()).unwrap()
    }
}

#[test]
fn an_edited_plug_in_is_refused() {
    let scratch = Scratch::new();
    let play = |version, games| {
        let registry = Registry::new().with_shooter("mine", "", Nth(version));
        Session::new()
            .out(scratch.path("it"))
            .study(&StudyPlan::new(&Experiment::run(["mine"]).games(games).into(), &registry)?)
    };
    play(0, 10).unwrap();
    assert!(
        matches!(play(1, 20), Err(Error::ChangedPlayers { change, .. }) if change.contains("mine has changed"))
    );
    assert_eq!(play(0, 20).unwrap().results.single().unwrap().games(), 20);
}
