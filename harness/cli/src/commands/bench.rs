use std::{
    fs, iter,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;
use gunnery_engine::{Key, Stream};
use gunnery_experiments::{
    Error, Event, Experiment, Plan, Results, Session, StudyPlan, TEXTBOOK, parse_time,
};
use gunnery_strategies::Registry;

use super::args::{bots::BotArgs, rules::RulesArgs, speed::SpeedArgs};
use crate::{
    interrupt,
    output::{self, Format, Printable, Table, Value, row},
};

/// A signature is the total of the shots in this many games of seed 1.
const SIGNATURE_GAMES: u64 = 100;

/// No rules draw this many fleets slowly.
const FIRST_GAME: u64 = 1 << 19;

/// The columns after those that describe the machine and the rules.
const COLUMNS: [&str; 8] = [
    "strategy",
    "threads",
    "games",
    "games_per_second",
    "shots_per_second",
    "games_per_cpu_second",
    "speedup",
    "signature",
];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gunnery bench
  gunnery bench density admiral --rules salvo --simd off --format json
  gunnery bench mine --bot 'mine=python3 my_bot.py' --threads 1")]
pub(super) struct Args {
    /// Each NAME or NAME:OPTION=VALUE [default: random hunt-target parity density]
    #[arg(value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// About how long to time each row, such as 2, 0.5 or 250ms
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = parse_time)]
    time: Duration,
    /// How to print the figures
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    speed: SpeedArgs,
}

pub(super) fn execute(args: Args, registry: Registry) -> Result<(), Error> {
    let registry = args.bots.register(registry)?;
    let names = if args.strategies.is_empty() { TEXTBOOK.map(String::from).into() } else { args.strategies };
    let mut all = Experiment::run(names).rules(args.rules.resolve()?);
    all.resources = args.speed.resources(Default::default());
    let all = Plan::new(&all, &registry)?;
    let registry = with_fleets_ready(registry, &all);
    let (cpu, simd, rules) =
        (cpu_name(), all.experiment().resources.simd.to_string(), all.experiment().rules.name());
    let device = &all.experiment().resources.device;
    all.notes().iter().for_each(output::note);
    let mut plain = Table::new(["cpu", "simd", "rules"].into_iter().chain(COLUMNS).chain(["device"]));
    let mut shown = Table::new(
        COLUMNS.map(|column| column.replace("_per_", "/").replace('_', " ").replace("second", "s")),
    );
    for name in &all.experiment().players {
        let mut alone = all.experiment().clone();
        alone.players = vec![name.clone()];
        let signature = shots(&alone.clone().games(SIGNATURE_GAMES).play(&registry)?);
        let mut one_thread = None;
        for threads in thread_counts(all.threads()) {
            let Timing { results, wall, cpu: busy } =
                time(alone.clone().threads(threads), &registry, args.time)?;
            let rate = |count: u64, time: Duration| (count as f64 / time.as_secs_f64()).round() as u64;
            let games = results.games();
            let speed = games as f64 / wall.as_secs_f64();
            let figures = row![
                name,
                threads,
                games,
                rate(games, wall),
                rate(shots(&results), wall),
                rate(games, busy),
                Value::fixed(speed / *one_thread.get_or_insert(speed), 2),
                Value::serial(signature),
            ];
            plain.push(
                [row![&cpu, &simd, rules], figures.clone(), row![device.adapter().unwrap_or("cpu")]].concat(),
            );
            shown.push(figures);
        }
    }
    if args.format != Format::Table {
        return plain.print(args.format);
    }
    output::print(format_args!(
        "{}; rules {}\n\n{}",
        device.adapter().map_or_else(|| format!("{cpu}; SIMD level {simd}"), str::to_owned),
        output::printable(rules),
        shown.text()
    ))
}

/// Crowded rules draw their first fleets slowly, and then build a table for the rest. Both are set-up, so the
/// table is built here, once, and the games that are timed come after the first.
fn with_fleets_ready(registry: Registry, plan: &Plan) -> Registry {
    let placement = plan.players()[0].placement.clone();
    placement.sampler().map(|sampler| sampler.sample(FIRST_GAME, &mut Stream::new(Key::new([1; 4]))));
    registry.with_placement("uniform", "", move |_, _| Ok(placement.clone()))
}

struct Timing {
    results: Results,
    wall: Duration,
    cpu: Duration,
}

/// Plays ever longer runs, until one is long enough. Each starts afresh, so that no cache has seen its games.
fn time(experiment: Experiment, registry: &Registry, wanted: Duration) -> Result<Timing, Error> {
    let mut games = experiment.resources.threads.unwrap_or(1) as u64;
    loop {
        // The last of many shards starts at or after the first game.
        let (parts, mut late) = (FIRST_GAME.div_ceil(games) + 1, experiment.clone());
        (late.games, late.shard) = (parts * games, format!("{parts}/{parts}").parse().ok());
        let (mut wall, mut cpu) = (Instant::now(), ProcessTime::now());
        let session = Session::new().cancel(interrupt::token()).watch(|event| {
            if let Event::Started(..) = event {
                (wall, cpu) = (Instant::now(), ProcessTime::now());
            }
        });
        let results = session.study(&StudyPlan::new(&late.into(), registry)?)?.into_final()?;
        let results = results.single().expect("a run has single results").clone();
        let timing = Timing { results, wall: wall.elapsed(), cpu: cpu.elapsed() };
        let growth = wanted.div_duration_f64(timing.wall);
        if growth < 1.5 {
            return Ok(timing);
        }
        games = (games as f64 * growth.clamp(2.0, 30.0)) as u64;
    }
}

fn shots(results: &Results) -> u64 {
    (0..).zip(&results.summaries()[0].histogram).map(|(shots, games)| shots * games).sum()
}

/// 1, 2, 4 and so on, and last the most.
fn thread_counts(most: usize) -> impl Iterator<Item = usize> {
    iter::successors(Some(1), move |&threads| (threads < most).then(|| most.min(2 * threads)))
}

/// The processor's model where the system says it, and otherwise its architecture.
fn cpu_name() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}
