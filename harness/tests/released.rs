//! Every public item of the released `gunnery` crate, used as a program of that time could use it.
//!
//! cargo-semver-checks holds the engine and the strategies to their release, but cannot follow a re-export.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
    process::ExitCode,
};

#[expect(unused_imports, reason = "that each name resolves is the test")]
use gunnery::{
    Answers, AnyShooter, Attack, Axis, Bitboard, Board, BoardError, BuildError, Cell, Cells, Count, Debrief,
    ExactError, Fault, Fleet, FleetError, Gunner, History, Key, Keys, Kind, Limits, Options, ParseCellError,
    ParsePlaceError, ParseSettingError, ParseSimdError, Place, Placement, Placer, Posterior, Purpose,
    Referee, RulesBuilder, RulesError, SampleError, Sampler, Score, Shooter, Shot, Strategy, Stream,
    Touching, Turns, View, Volley,
};
use gunnery::{
    Comparison, Error, Experiment, Interval, Pairing, Registry, Results, Rules, Simd, Standing, Summary,
    Verdict,
};

const _: fn(Registry) -> ExitCode = gunnery::main;

fn is_a_value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>(_: &T) {}

fn play(experiment: Experiment) -> Results {
    let experiment = experiment
        .rules(Rules::preset("paper").unwrap())
        .placement("uniform")
        .games(40_u64)
        .seed(2_u64)
        .match_length(1_u64)
        .forfeit_faults()
        .threads(1_usize)
        .simd(Simd::OFF);
    is_a_value(&experiment);
    let results: Result<Results, Error> = experiment.play(&Registry::new());
    results.inspect(is_a_value).unwrap()
}

#[test]
fn a_summary_keeps_its_fields() {
    let results = play(Experiment::run(["parity"]));
    let it: &Summary = &results.summaries()[0];
    let Interval { low, high, .. }: Interval = it.interval.unwrap();
    let spread: [Option<f64>; 2] = [it.std_dev, it.std_err];
    let quantiles: [usize; 7] = [it.min, it.p25, it.median, it.p75, it.p90, it.p99, it.max];
    let counts: [u64; 5] = [results.games(), it.games, it.histogram.iter().sum(), it.faults, it.estimated];
    assert!(low < it.mean && it.mean < high && it.mean == it.mean_turns);
    assert!(spread[0] > spread[1] && quantiles.is_sorted());
    assert_eq!((it.strategy.as_str(), counts, it), ("parity", [40, 40, 40, 0, 0], &it.clone()));
}

#[test]
fn a_comparison_keeps_its_fields() {
    let results =
        play(Experiment::compare(vec!["random".to_owned(), "density".to_owned()]).until_decided(0.1));
    let it: &Comparison = &results.comparisons()[0];
    let open: (Option<u64>, bool) = (it.games_needed, it.within_margin);
    assert!(it.mean_difference < it.interval.unwrap().high && it.p_value < 0.05_f64);
    assert_eq!((&*it.baseline, &*it.strategy, it.games, open), ("random", "density", 40_u64, (None, false)));
    assert_eq!((it.verdict, it), (Verdict::Better, &it.clone()));
    assert_eq!(
        [it.verdict, Verdict::Worse, Verdict::Undecided].map(Verdict::name),
        ["better", "worse", "undecided"]
    );
}

#[test]
fn a_tournament_keeps_its_fields() {
    let results = play(Experiment::tournament(["density", "random"]));
    let (first, it): (&Standing, &Pairing) = (&results.standings()[0], &results.pairings()[0]);
    assert_eq!((first.rank, &first.player, first), (1_usize, &it.player, &first.clone()));
    assert_eq!([first.games, first.wins, first.faults, first.estimated], [40_u64, it.wins, 0, 0]);
    assert!(first.interval.low < first.elo && first.win_rate == it.win_rate && it.interval.low > 0.5);
    assert_eq!([it.games, it.faults, it.opponent_faults], [40_u64, 0, 0]);
    assert!(it.opponent == "random" && it.first_mover_wins < it.games && *it == it.clone());
}

#[test]
fn an_error_keeps_its_variants() {
    let error = Experiment::run(["no-such"]).play(&Registry::new()).unwrap_err();
    assert!(matches!(&error, Error::BadInput(message) if message.contains("no-such")));
    let others = [Error::Failed("failed".to_owned()), Error::Interrupted, Error::ClosedPipe];
    let boxed = others.map(|error| Box::new(error) as Box<dyn std::error::Error + Send + Sync>);
    assert_eq!(boxed.map(|error| error.to_string()), ["failed", "interrupted", "standard output was closed"]);
}
