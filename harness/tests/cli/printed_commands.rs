//! Every command that the program or a report prints runs as printed, from where it says.

use crate::{
    bots::shell::{SWEEP, script},
    scratch::{Ran, Scratch, assert_says},
};

const RULES: &str = "board = \"1x6\"\nfleet = [{ name = \"Tug boat\", length = 2 }]\n";

fn with_players() -> Scratch {
    let scratch = Scratch::with_bot(SWEEP);
    scratch.write("my rules.toml", RULES);
    scratch.write("fleets.txt", "A1-A2\nA3-A4\nA5-A6\n");
    scratch.write("class/ada/bot.toml", "command = \"sh ../../bot.sh\"\nname = \"-Ada L\"");
    scratch
}

fn typed(scratch: &Scratch, directory: &str, command: &str) -> Ran {
    scratch.command("sh").current_dir(scratch.path(directory)).args(["-c", command]).output().unwrap().into()
}

/// Each command in some text, which runs to the end of its line or element.
fn commands(text: &str, starts: &[&str]) -> Vec<String> {
    let text = text.replace("&quot;", "\"").replace("</", "\n</");
    let command = |line: &str| {
        let at =
            starts.iter().find_map(|start| Some(line.find(&format!("{start}gunnery "))? + start.len()))?;
        Some(line[at..].to_owned())
    };
    text.lines().filter_map(command).collect()
}

#[test]
fn a_report_says_how_to_repeat_its_folder_and_from_where() {
    let (rules, bot) = ("--rules 'my rules.toml'", "--bot 'mine=sh bot.sh'");
    for (line, table) in [
        ("compare parity random --board 5x5 --fleet 3,2 --until-decided".to_owned(), "summary"),
        ("run parity --fleet 2x2,X./HX --flips --blocked A1,C3-C5 --games 9".to_owned(), "summary"),
        (
            "sweep parity --rules salvo --vary salvo-size=1,2 --vary 'blocked=none;A1,B2' --games 9"
                .to_owned(),
            "sweep",
        ),
        (format!("run parity {rules} --games 9 --placement file:path=fleets.txt"), "summary"),
        (format!("run mine {rules} {bot} --games 9"), "summary"),
        (format!("analyse random {rules} --games 20"), "summary"),
        (
            format!("tournament mine parity --board 1x6 --fleet 2 {bot} --games 20 --dealing shared"),
            "pairings",
        ),
        (format!("tournament parity --entrants class {rules} --games 20"), "pairings"),
        (format!("sweep mine {rules} {bot} --vary board=1x6,1x7 --games 9"), "sweep"),
        (format!("tune parity {rules} --vary smart=false,true --games 500"), "tuned"),
    ] {
        let scratch = with_players();
        scratch.succeed(&format!("{line} --out 'runs/my run'"));
        typed(&scratch, "runs", "gunnery report 'my run'").success();
        let page = scratch.read("runs/my run/report.html");
        let is_inside = page.contains("from inside its result folder");
        assert!(is_inside || page.contains("from the directory in which it was started"), "{line}");
        let directory = if is_inside { "runs/my run" } else { "." };
        let [repeat] = &commands(&page, &["<code>"])[..] else { panic!("{line}") };
        typed(&scratch, directory, &format!("{repeat} --out again")).success();
        let [first, again] = ["runs/my run", &format!("{directory}/again")]
            .map(|it| scratch.read(&format!("{it}/{table}.csv")));
        assert_eq!(first, again, "{repeat}");

        let replays: Vec<_> =
            commands(&page, &[""]).into_iter().filter(|it| it.starts_with("gunnery replay")).collect();
        assert_eq!(replays.is_empty(), !line.starts_with("analyse"));
        replays.iter().for_each(|replay| drop(typed(&scratch, directory, replay).success()));
    }
}

#[test]
fn a_report_gives_python_for_a_strategy_that_the_program_lacks() {
    let scratch = Scratch::new();
    let registry = gunnery::Registry::new()
        .with_strategy("own", "", |_, rules| gunnery::Registry::new().strategy("random", rules));
    let plan =
        gunnery::StudyPlan::new(&gunnery::Experiment::run(["own"]).games(9).into(), &registry).unwrap();
    gunnery::Session::new().out(scratch.path("it")).study(&plan).unwrap();
    scratch.succeed("report it");
    let page = scratch.read("it/report.html");
    let call = r#"gunnery.main(argv=["run","own","--games","9","--seed","1"], own=own)"#;
    assert_says(&page.replace("&quot;", "\""), &[call]);
}

#[test]
fn an_analysis_prints_commands_that_show_its_blunders() {
    let scratch = with_players();
    let printed = scratch.succeed("analyse random --rules 'my rules.toml' --games 20").out;
    let replays = commands(&printed, &[": "]);
    assert!(!replays.is_empty());
    replays.iter().for_each(|replay| drop(typed(&scratch, ".", replay).success()));
}

#[test]
fn the_command_below_a_fault_shows_that_fault() {
    let (rules, bot) = ("--rules 'my rules.toml'", "--bot 'mine=sh bot.sh'");
    for (before, line) in [
        ("", format!("run mine --board 1x6 --fleet 2 {bot} --move-timeout 3")),
        ("", format!("run mine {rules} {bot}")),
        ("", format!("compare random mine {rules} {bot} --until-decided --placement file:path=fleets.txt")),
        ("", format!("tournament mine mine mine --board 1x6 --fleet 2 {bot}")),
        ("", format!("tournament parity --entrants class {rules}")),
        (
            "tournament parity random --games 99",
            format!("tournament parity random --entrants class {rules} --games 99 --seed 1"),
        ),
        ("run mine --games 1 --seed 3", format!("run mine {rules} {bot} --seed 3")),
        ("", format!("sweep mine {rules} {bot} --vary board=1x7,1x8")),
    ] {
        let scratch = with_players();
        // It fails for one seed in seven, and names the seed.
        let on_shoot = format!("[ $((seed % 7)) = 0 ] && echo at $seed >&2 && exit 3; {SWEEP}");
        scratch.write("bot.sh", script("", &on_shoot));
        if !before.is_empty() {
            scratch.succeed(&format!("{before} {rules} {bot} --out it"));
        }
        let fault = scratch.fail(&format!("{line} --out it"), 1, "to see that game: ").err;
        let seed = fault.lines().find(|line| line.starts_with("    at ")).unwrap();
        typed(&scratch, ".", &commands(&fault, &["to see that game: "])[0]).fails(1, &[seed]);
    }
}

#[test]
fn a_program_that_is_not_installed_is_named_as_it_was_typed() {
    let scratch = Scratch::new();
    let program = crate::scratch::PROGRAM;
    let mut command = scratch.command(program);
    let ran = Ran::from(
        command.env("PATH", "").args(["run", "--games", "1e12", "--max-time", "1"]).output().unwrap(),
    );
    assert_says(&ran.err, &[&format!("again: {program} run --games 1e12")]);
}
