//! `check`: takes a bot through the protocol, one step at a time.

use std::path::Path;

use gunnery_engine::{Fault, Rules, Sampler};
use gunnery_experiments::{Bot, BotOptions, Error, Examiner, Experiment, Role};
use gunnery_strategies::Registry;

use super::args::{bots::BotOptionArgs, rules::RulesArgs};
use crate::{
    interrupt,
    output::{counted, note, print_line},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gunnery check \"python3 my_bot.py\"\n  gunnery check ./my_bot --log-protocol talk.log\n  gunnery check ./my_bot --rules russian\n  gunnery check class/ada"
)]
pub(super) struct Args {
    /// The command that starts the bot, in quotes or as separate words; or a folder of entrants, or one entrant's. It runs with your rights
    #[arg(required = true)]
    command: Vec<String>,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    options: BotOptionArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let command = match &args.command[..] {
        [command] => command.clone(),
        words => gunnery_experiments::shell_line(words.iter().cloned()),
    };
    let rules = args.rules.are_given().then(|| args.rules.resolve()).transpose()?;
    rules.iter().try_for_each(|rules| Sampler::new(rules).map(drop)).map_err(Error::input)?;
    let options = args.options.prepare()?;
    match Path::new(&command) {
        folder if folder.is_dir() => check_entrants(folder, &registry, &options, rules),
        _ => check(&Examiner::new(Bot::new(Examiner::NAME, &command, options)?, rules)),
    }
}

/// Checks each one as a contest would start it, and goes on after one that fails.
fn check_entrants(
    folder: &Path,
    registry: &Registry,
    options: &BotOptions,
    rules: Option<Rules>,
) -> Result<(), Error> {
    let (mut contest, mut failed) = (Experiment::tournament(Vec::<String>::new()), Vec::new());
    contest.add_entrants(folder, registry)?.into_iter().for_each(note);
    for name in &contest.players {
        print_line(format_args!("{name}:"))?;
        let bot = contest.entrants[name].bot(Examiner::NAME, &contest.bots[name], options)?;
        match check(&Examiner::new(bot, rules.clone())) {
            Err(Error::Failed(_)) => failed.push(name.as_str()),
            checked => checked?,
        }
    }
    match failed.is_empty() {
        true => Ok(()),
        false => Err(Error::failed(format!(
            "{} of {} failed: {}",
            failed.len(),
            counted(contest.players.len(), "entrant"),
            failed.join(", ")
        ))),
    }
}

fn check(examiner: &Examiner) -> Result<(), Error> {
    let mut checklist = Checklist::default();
    let roles = examiner.greeting();
    checklist.mark("finishes the greeting", roles.clone().map(drop))?;
    let Ok(roles) = roles else { return checklist.close() };
    for role in [Role::Shoot, Role::Place] {
        if roles.contains(&role) {
            examine(examiner, role, &mut checklist)?;
        } else {
            print_line(format_args!("skip  it does not offer to {}", role.word()))?;
        }
    }
    checklist.mark("exits when its input ends", examiner.exit())?;
    checklist.close()
}

fn examine(examiner: &Examiner, role: Role, checklist: &mut Checklist) -> Result<(), Error> {
    let verb = format!("{}s", role.word());
    for (index, rules) in examiner.rule_sets().iter().enumerate() {
        let step = format!("{verb} under {}", rules.name());
        if let Some(extension) = examiner.unoffered(rules) {
            print_line(format_args!("skip  {step}: it does not offer \"{}\"", extension.word()))?;
            continue;
        }
        let passed = checklist.mark(&step, examiner.games(role, rules))?;
        if index == 0 && !passed {
            // The rest would fail alike, and a bot that hangs would make each take a while.
            return print_line(format_args!("skip  the other steps in which it {verb}"));
        }
    }
    checklist.mark(&format!("{verb} through matches of duels"), examiner.matches(role))?;
    checklist.mark(&format!("{verb} when sent lines that it does not know"), examiner.unknown_lines(role))?;
    checklist.mark(&format!("{verb} the same from the same seed"), examiner.repeat(role)).map(drop)
}

/// Prints each step as it ends, and counts them.
#[derive(Default)]
struct Checklist {
    steps: usize,
    failures: usize,
}

impl Checklist {
    fn mark(&mut self, step: &str, result: Result<(), Fault>) -> Result<bool, Error> {
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        self.steps += 1;
        self.failures += usize::from(result.is_err());
        match &result {
            Ok(()) => print_line(format_args!("pass  {step}"))?,
            Err(fault) => print_line(format_args!("FAIL  {step}: the bot {fault}"))?,
        }
        Ok(result.is_ok())
    }

    fn close(self) -> Result<(), Error> {
        match self.failures {
            0 => print_line(format_args!("The bot passed all {} steps.", self.steps)),
            failures => {
                Err(Error::failed(format!("the bot failed {failures} of {}", counted(self.steps, "step"))))
            }
        }
    }
}
