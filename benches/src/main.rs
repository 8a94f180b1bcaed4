//! Times what a strategy pays for being a plug-in or a bot. `scripts/speed.sh` runs it.
//!
//! Usage: `gunnery-benches GUNNERY BOT`, where `BOT` is the example `trivial_bot`.

use std::{
    env,
    error::Error,
    io::{self, BufRead, BufReader, Write},
    process::{Command, Stdio},
    time::Instant,
};

use cpu_time::ProcessTime;
use gunnery::{Cell, Experiment, Registry, Shooter, Strategy, Stream, View};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [word] if word == "echo" => echo(),
        [gunnery, bot] => {
            println!("| A plug-in against the same code built in | {:.2} |", median(plug_in)?);
            let ratio = median(|| Ok(bot_shot(gunnery, bot)? / round_trip()?))?;
            println!("| A bot's shot against a bare round trip down a pipe, wall time | {ratio:.2} |");
            Ok(())
        }
        _ => Err("usage: gunnery-benches GUNNERY BOT".into()),
    }
}

fn median(measure: impl Fn() -> Result<f64>) -> Result<f64> {
    let mut figures = (0..ROUNDS).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[ROUNDS / 2])
}

/// The plain form of `hunt-target`, as a user would write it.
#[derive(Clone)]
struct Hunter;

impl<const W: usize> Shooter<W> for Hunter {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick((view.hits().neighbours() & view.untried()).or(view.untried()))
    }
}

/// The CPU time of [`Hunter`] over that of the built-in plain form.
fn plug_in() -> Result<f64> {
    let registry =
        Registry::new().with_shooter("plug-in", "", Hunter).with_strategy("plain", "", |_, rules| {
            let built_in = Registry::new().strategy("hunt-target", rules)?;
            Ok(Strategy::from_fn(move |rules| built_in.gunner(rules)))
        });
    let play = |name| -> Result<_> {
        let began = ProcessTime::now();
        let results = Experiment::run([name]).games(100_000).threads(1).play(&registry)?;
        Ok((began.elapsed(), results.summaries()[0].histogram.clone()))
    };
    let ((own, own_games), (built_in, built_in_games)) = (play("plug-in")?, play("plain")?);
    assert_eq!(own_games, built_in_games, "the two play the same games");
    Ok(own.div_duration_f64(built_in))
}

/// The seconds that a whole run of a bot takes for each shot.
fn bot_shot(gunnery: &str, bot: &str) -> Result<f64> {
    let mut command = Command::new(gunnery);
    command.args(["bench", "bot", "--threads", "1", "--format", "csv", "--bot", &format!("bot='{bot}'")]);
    let output = String::from_utf8(command.stderr(Stdio::inherit()).output()?.stdout)?;
    // From the right, since the processor's name may hold a comma.
    let (header, row) = output.trim().split_once('\n').ok_or("bench printed no row")?;
    let rate = header.rsplit(',').zip(row.rsplit(',')).find(|&(column, _)| column == "shots_per_second");
    Ok(1.0 / rate.ok_or("bench printed no rate")?.1.parse::<f64>()?)
}

/// The seconds that a line takes to go to another process and back.
fn round_trip() -> Result<f64> {
    const TRIPS: u32 = 20_000;
    let mut child =
        Command::new(env::current_exe()?).arg("echo").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut to, from) = child.stdin.take().zip(child.stdout.take()).ok_or("the child has no pipes")?;
    let (mut from, mut line, began) = (BufReader::new(from), String::new(), Instant::now());
    for _ in 0..TRIPS {
        to.write_all(b"A1\n")?;
        line.clear();
        from.read_line(&mut line)?;
    }
    let seconds = (began.elapsed() / TRIPS).as_secs_f64();
    drop(to);
    child.wait()?;
    Ok(seconds)
}

fn echo() -> Result<()> {
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), String::new());
    while input.read_line(&mut line)? > 0 {
        output.write_all(line.as_bytes())?;
        line.clear();
    }
    Ok(())
}
