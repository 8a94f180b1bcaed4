//! Criterion benchmarks of placement, refereeing, each strategy and duels, on one thread.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, Throughput};
use gunnery::{Experiment, Keys, Purpose, Referee, Registry, Rules, Sampler, Simd, Stream};

/// Enough games to fill the lockstep lanes many times.
const BATCH: u64 = 32_768;

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
        .configure_from_args();
    placement(&mut criterion);
    refereeing(&mut criterion);
    strategies(&mut criterion);
    duels(&mut criterion);
    criterion.final_summary();
}

fn preset(name: &str) -> Rules {
    Rules::preset(name).expect("it is a preset")
}

fn placement(criterion: &mut Criterion) {
    let uniform = Rules::PRESETS.iter().map(|&rules| ("uniform", rules));
    let others = ["sequential", "edges", "spread", "clustered", "elusive"].map(|name| (name, "classic"));
    for (name, rules) in uniform.chain(others) {
        let mut placer = None;
        criterion.bench_function(&format!("placement/{name}/{rules}"), |bencher| {
            let rules = preset(rules);
            let build = || Registry::new().placement(name, &rules).expect("it is built in").placer(&rules);
            let placer = placer.get_or_insert_with(|| build().expect("it starts"));
            let mut keys = Keys::new(1, Purpose::Fleet(0), 0);
            // A late game, so that crowded fleets come from their table, which this first one builds.
            let mut place = || placer.place(&rules, 1 << 40, &mut Stream::new(keys.next_key()));
            place().expect("the fleet fits");
            bencher.iter(place);
        });
    }
}

/// A referee answers every cell of the board in turn, until the fleet is sunk.
fn refereeing(criterion: &mut Criterion) {
    let rules = Rules::classic();
    let mut stream = Stream::new(Keys::new(1, Purpose::Fleet(0), 0).next_key());
    let fleet = Sampler::new(&rules).expect("the fleet fits").sample(0, &mut stream);
    criterion.bench_function("refereeing/classic", |bencher| {
        bencher.iter(|| {
            let mut referee = Referee::new(&rules, black_box(&fleet));
            for cell in rules.board().cells() {
                if referee.afloat() > 0 {
                    black_box(referee.fire(&[cell]).expect("the cell is untried"));
                }
            }
        });
    });
}

fn strategies(criterion: &mut Criterion) {
    for name in ["random", "hunt-target", "hunt-target:smart=true", "parity", "parity:smart=true", "density"]
    {
        for simd in Simd::available() {
            play(criterion, &format!("strategy/{name}/{simd}"), Experiment::run([name]).simd(simd), BATCH);
        }
    }
    for name in ["exact", "admiral:effort=0", "admiral", "admiral2"] {
        play(criterion, &format!("strategy/{name}/plain"), Experiment::run([name]), 100);
    }
    let small = Rules::builder().board("3x4".parse().expect("it is a board")).lengths([3, 2]).build();
    play(
        criterion,
        "strategy/optimal/3x4",
        Experiment::run(["optimal"]).rules(small.expect("it fits")),
        BATCH,
    );
}

fn duels(criterion: &mut Criterion) {
    for rules in ["classic", "salvo", "salvo-hidden"] {
        let duel = Experiment::tournament(["density", "density"]).rules(preset(rules));
        play(criterion, &format!("duel/density/{rules}"), duel, BATCH);
    }
}

fn play(criterion: &mut Criterion, name: &str, experiment: Experiment, games: u64) {
    let (experiment, registry) = (experiment.games(games).threads(1), Registry::new());
    let (group, name) = name.split_once('/').expect("a name starts with its group");
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(games));
    group.bench_function(name, |bencher| bencher.iter(|| experiment.play(&registry).expect("it plays")));
}
