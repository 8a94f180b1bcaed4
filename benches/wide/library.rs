//! The wide benchmark's jobs for the Rust library: `library JOB SIZE`. It is also built against other commits, and so
//! keeps to names that the manual shows.

use std::{error::Error, hint::black_box};

use gunnery::{
    Cell, Experiment, Fleet, Game, History, Keys, Posterior, Purpose, Registry, Rules, Sampler, Shooter,
    Shot, Stream, View, Volley,
};

/// The manual's first shooter.
#[derive(Clone)]
struct Mine;

impl<const W: usize> Shooter<W> for Mine {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick((view.open_hits().neighbours() & view.untried()).or(view.untried()))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [job, size] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: library JOB SIZE".into());
    };
    let (size, rules): (u64, _) = (size.parse()?, Rules::classic());
    let registry = Registry::new().with_shooter("mine", "", Mine);
    let play = |experiment: Experiment| experiment.games(size).threads(1).play(&registry).map(drop);
    let mut stream = Stream::new(Keys::new(1, Purpose::Fleet(0), 0).next_key());
    match job.as_str() {
        "experiment" => play(Experiment::run(["density"]))?,
        "tournament" => play(Experiment::tournament(["parity", "density"]))?,
        "own_shooter" => play(Experiment::run(["mine"]))?,
        "stepped_game" => {
            let fleet = Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?;
            for _ in 0..size {
                let mut game = Game::new(&rules, black_box(&fleet));
                rules.board().cells().take(42).try_for_each(|cell| game.fire(&[cell]).map(drop))?;
            }
        }
        "sampler" => {
            let sampler = Sampler::new(&rules)?;
            (0..size).for_each(|game| drop(black_box(sampler.sample(game, &mut stream))));
        }
        "posterior" => {
            for _ in 0..size {
                let mut history = History::default();
                history.push(Volley::new(&[Shot::miss(Cell::new(stream.below(10), stream.below(10)))], &[]));
                black_box(Posterior::new(&rules, &history)?);
            }
        }
        _ => return Err(format!("unknown job {job:?}").into()),
    }
    Ok(())
}
