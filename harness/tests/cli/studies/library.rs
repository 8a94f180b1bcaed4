//! Studies through the library, of strategies whose best options are known.

use std::sync::{Arc, Mutex};

use gunnery::{
    Board, Cancel, Cell, Ending, Event, Experiment, Findings, OptionSpec, Registry, Rules, Session, Shooter,
    Strategy, Stream, Study, StudyPlan, TuneTest, Verdict, View,
};

/// Follows up a hit, unless it is distracted. `salt` only changes which random numbers it draws.
#[derive(Clone)]
struct Chaser {
    distraction: f64,
    salt: u64,
}

impl<const W: usize> Shooter<W> for Chaser {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        for _ in 0..self.salt {
            stream.next_u32();
        }
        let beside = view.open_hits().neighbours() & view.untried();
        let is_distracted = stream.fraction() < self.distraction;
        stream.pick(if is_distracted { view.untried() } else { beside.or(view.untried()) })
    }
}

/// It is at its best with `real=0.3,whole=7,word=b`.
fn registry() -> Registry {
    let options = vec![
        OptionSpec::real("real", 1.0, 0.0..=1.0, ""),
        OptionSpec::whole("whole", 0, 0..=9, ""),
        OptionSpec::choice("word", "a", ["a", "b", "c"], ""),
        OptionSpec::whole("salt", 0, 0..=9, "").cost_only(),
    ];
    Registry::new().with_declared_strategy("chaser", "", options, |options, _| {
        let (real, whole): (f64, f64) = (options.value("real")?, options.value("whole")?);
        let word = if options.value::<String>("word")? == "b" { 0.0 } else { 0.3 };
        let distraction = (real - 0.3).abs() / 2.0 + (whole - 7.0).abs() / 20.0 + word;
        Ok(Strategy::new(Chaser { distraction, salt: options.value("salt")? }))
    })
}

fn run(strategy: &str, games: u64) -> Experiment {
    let rules = Rules::builder().board(Board::new(4, 4).unwrap()).lengths([3]).build().unwrap();
    Experiment::run([strategy]).rules(rules).games(games)
}

fn tuned(study: &Study) -> TuneTest {
    let Findings::Tune(found) = study.play(&registry()).unwrap().findings().clone() else { unreachable!() };
    found.test.unwrap()
}

#[test]
fn tune_finds_the_best_real_whole_and_listed_values() {
    let test = tuned(&Study::tune(run("chaser", 60_000)));
    let [real, whole] = [0, 1].map(|at| test.values[at].parse::<f64>().unwrap());
    assert!((real - 0.3).abs() < 0.12 && (whole - 7.0).abs() <= 1.0 && test.values[2] == "b", "{test:?}");
    assert_eq!(test.verdict, Verdict::Better);
}

#[test]
fn an_option_that_does_nothing_seldom_passes_for_a_gain() {
    let study = |seed| Study::tune(run("chaser:real=0.3,whole=7,word=b", 500).seed(seed).threads(1));
    let tests = (0..60).map(|seed| tuned(&study(seed).vary("salt=1..9".parse().unwrap())));
    let (claims, total) = tests.fold((0, 0.0), |(claims, total), test| {
        (claims + u32::from(test.verdict == Verdict::Better), total + test.mean_difference)
    });
    // The standard error of the mean difference is about 0.03.
    assert!(claims <= 3 && (total / 60.0).abs() < 0.1, "{claims} claims, {total}");
}

/// Fires in reading order, so that its shots show where the one ship lay.
#[derive(Clone)]
struct Recorder(Arc<Mutex<Vec<String>>>);

impl<const W: usize> Shooter<W> for Recorder {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        let cell = view.untried().nth(0).unwrap();
        self.0.lock().unwrap().push(cell.to_string());
        cell
    }
}

#[test]
fn the_test_meets_none_of_the_fleets_of_a_file_that_the_search_met() {
    let board = Board::new(8, 8).unwrap();
    let shots = Arc::<Mutex<Vec<String>>>::default();
    let recorder = Recorder(Arc::clone(&shots));
    let registry = Registry::new().with_declared_strategy(
        "recorder",
        "",
        vec![OptionSpec::bool("idle", false, "")],
        move |_, _| Ok(Strategy::new(recorder.clone())),
    );
    let rules = Rules::builder().board(board).lengths([1]).build().unwrap();
    let mut experiment =
        Experiment::run(["recorder"]).rules(rules).placement("file:path=cells").games(500).threads(1);
    experiment.fleets =
        Arc::new([("cells".to_owned(), board.cells().map(|cell| cell.to_string()).collect())].into());
    Study::tune(experiment).play(&registry).unwrap();

    let shots = shots.lock().unwrap();
    let ships: Vec<_> = shots.chunk_by(|_, next| next != "A1").map(|game| game.last().unwrap()).collect();
    let (searched, tested) = ships.split_at(ships.len() - 100);
    assert!(searched.len() > 350 && tested.iter().all(|ship| !searched.contains(ship)));
}

#[test]
fn a_watcher_hears_the_best_so_far_and_a_cancelled_search_reports_no_figure() {
    let (plan, cancel) =
        (StudyPlan::new(&Study::tune(run("chaser", 5000)), &registry()).unwrap(), Cancel::new());
    let session = Session::new().cancel(cancel.clone()).watch(|event| {
        if matches!(event, Event::Progress(progress) if progress.best.is_some()) {
            cancel.request();
        }
    });
    let outcome = session.study(&plan).unwrap();
    assert_eq!(outcome.ending, Ending::Cancelled);
    assert!(outcome.results.tables()[0].1.csv().ends_with("\",chaser,0,,,,,undecided\n"));
}
