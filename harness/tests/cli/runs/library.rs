use std::sync::{Arc, Mutex};

use gunnery::{
    BatchGunner, Cancel, Cell, Debrief, Ending, Error, Event, Experiment, Fault, GameBatch, Gunner, History,
    Key, Registry, Rules, Session, Shooter, Strategy, Stream, StudyPlan, View,
};

use crate::scratch::{Scratch, number};

/// Reads the board from the top, and has trouble of some kind when A1 was a hit.
#[derive(Clone)]
enum Reader {
    Panics,
    Estimates(bool),
}

impl<const W: usize> Shooter<W> for Reader {
    fn shoot(&mut self, view: &View<W>, _: &mut Stream) -> Cell {
        let next = view.untried().first().unwrap();
        match self {
            _ if next != Cell::new(0, 1) => {}
            Self::Panics => assert!(view.open_hits().is_empty(), "a corner"),
            Self::Estimates(estimated) => *estimated = !view.open_hits().is_empty(),
        }
        next
    }

    fn estimated(&self) -> bool {
        matches!(self, Self::Estimates(true))
    }
}

fn registry() -> Registry {
    Registry::new().with_shooter("panics", "", Reader::Panics).with_shooter(
        "estimates",
        "",
        Reader::Estimates(false),
    )
}

#[test]
fn the_library_gives_the_figures_of_the_command_line() {
    let scratch = Scratch::new();
    scratch.succeed("compare parity density --rules paper --placement edges --games 300 --seed 9 --out it");
    let experiment = Experiment::compare(["parity", "density"]).rules(Rules::preset("paper").unwrap());
    let results = experiment.placement("edges").games(300).seed(9).threads(3).play(&Registry::new()).unwrap();
    let (found, row) = (&results.comparisons()[0], &scratch.rows("it/comparison.csv")[0]);
    assert!((found.mean_difference - number(row, "mean_difference")).abs() < 1e-6);
    assert!((found.interval.unwrap().low - number(row, "ci95_low")).abs() < 1e-6);
    assert_eq!(results.summaries()[1].histogram.iter().sum::<u64>(), 300);
}

#[test]
fn a_panic_is_an_error_or_a_counted_forfeit() {
    let experiment = Experiment::run(["estimates", "panics"]).games(400);
    let Err(error @ Error::Fault(_)) = experiment.play(&registry()) else { panic!("the run should fail") };
    let message = error.to_string();
    assert!(message.contains("a corner") && message.contains("gunnery replay panics --game"), "{message}");

    let results = experiment.forfeit_faults().play(&registry()).unwrap();
    let [estimates, panics] = results.summaries() else { panic!("there are two strategies") };
    assert!(panics.faults > 0 && panics.mean > estimates.mean);
    assert_eq!((estimates.estimated, estimates.faults), (panics.faults, 0));
}

/// Reads a board of one row from the left, and panics in one of its methods.
struct Brittle(&'static str);

impl Brittle {
    fn enter(&self, method: &str) -> Result<(), Fault> {
        assert_ne!(self.0, method, "it broke");
        Ok(())
    }
}

impl Gunner for Brittle {
    fn begin_match(&mut self) -> Result<(), Fault> {
        self.enter("begin_match")
    }

    fn begin_game(&mut self, _: Key) -> Result<(), Fault> {
        self.enter("begin_game")
    }

    fn aim(&mut self, history: &History, _: usize, cells: &mut Vec<Cell>) -> Result<(), Fault> {
        cells.push(Cell::new(usize::from(self.0 == "abandon"), history.shots().len()));
        self.enter("aim")
    }

    fn end_game(&mut self, _: &Debrief<'_>) -> Result<(), Fault> {
        self.enter("end_game")
    }

    fn abandon(&mut self, fault: Fault) -> Fault {
        self.enter("abandon").err().unwrap_or(fault)
    }

    fn estimated(&self) -> bool {
        self.enter("estimated").is_err()
    }
}

fn one_row() -> Rules {
    Rules::builder().board("1x6".parse().unwrap()).lengths([2]).build().unwrap()
}

#[test]
fn a_panic_in_any_method_is_a_named_fault() {
    for method in ["begin_match", "begin_game", "aim", "end_game", "abandon", "estimated"] {
        let brittle = Strategy::from_fn(move |_| Ok(Box::new(Brittle(method))));
        let registry = Registry::new().with_strategy("brittle", "", move |_, _| Ok(brittle.clone()));
        for kind in [Experiment::run, Experiment::tournament] {
            let error = kind(["brittle", "random"])
                .rules(one_row())
                .games(4)
                .play(&registry)
                .unwrap_err()
                .to_string();
            assert!(
                error.starts_with("in game 0, brittle") && error.contains("it broke"),
                "{method}: {error}"
            );
        }
    }
}

/// Fires as `random` does, but off the board once one particular cell has been hit.
#[derive(Clone)]
struct Scatter(usize);

impl BatchGunner for Scatter {
    fn batch_size(&self) -> usize {
        self.0
    }

    fn aim(&mut self, games: &mut GameBatch, cells: &mut Vec<Cell>) -> Result<(), (usize, Fault)> {
        for slot in 0..games.len() {
            let mut view = View::<{ gunnery::SMALL }>::new(games.rules());
            games.history(slot).volleys().for_each(|volley| view.hear(volley));
            cells.push(Shooter::shoot(self, &view, games.views_mut().stream(slot)));
        }
        Ok(())
    }
}

impl<const W: usize> Shooter<W> for Scatter {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        if view.hits().contains(Cell::new(0, 2)) { Cell::new(9, 9) } else { stream.pick(view.untried()) }
    }
}

#[test]
fn a_batch_form_plays_the_games_of_the_plain_form_at_any_size() {
    let registry =
        Registry::new().with_shooter("plain", "", Scatter(0)).with_strategy("batched", "", |options, _| {
            let size = options.get("size")?.unwrap_or(1);
            Ok(Strategy::new(Scatter(0)).memoryless().with_batch_form(move |_| Ok(Box::new(Scatter(size)))))
        });
    let experiment = Experiment::compare(["plain", "batched", "batched:size=7", "batched:size=500"]);
    let results = experiment.rules(one_row()).games(200).forfeit_faults().play(&registry).unwrap();
    assert!(results.summaries().iter().all(|it| it.faults > 0 && it.faults == results.summaries()[0].faults));
    // Any game that differed would widen the interval beyond what unseen games alone give it.
    let unseen = (one_row().board().area() - one_row().ship_cells()) as f64 * (40f64.powf(1.0 / 200.0) - 1.0);
    assert!(
        results
            .comparisons()
            .iter()
            .all(|it| it.mean_difference == 0.0 && (it.interval.unwrap().high - unseen).abs() < 1e-9)
    );
}

/// Notes what it is told after each duel: whether it won, and its hits.
#[derive(Clone)]
struct Diarist(Arc<Mutex<Vec<(bool, usize)>>>);

impl<const W: usize> Shooter<W> for Diarist {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        stream.pick(view.untried())
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) {
        let hits = debrief.own_shots().unwrap().shots().iter().filter(|shot| shot.is_hit()).count();
        self.0.lock().unwrap().push((debrief.won().unwrap(), hits));
    }
}

#[test]
fn a_player_is_told_the_true_result_of_each_duel_in_either_seat() {
    for name in ["a", "z"] {
        let diary = Diarist(Arc::default());
        let experiment = Experiment::tournament([name, "random"]).rules(one_row()).games(40).match_length(5);
        let results = experiment.play(&Registry::new().with_shooter(name, "", diary.clone())).unwrap();
        let told = diary.0.lock().unwrap();
        assert!(told.len() == 40 && told.iter().all(|&(won, hits)| won == (hits == 2)));
        assert_eq!(told.iter().filter(|(won, _)| *won).count() as u64, results.pairings()[0].wins);
    }
}

#[test]
fn a_session_is_cancelled_by_its_token_and_keeps_its_games() {
    let (scratch, cancel) = (Scratch::new(), Cancel::new());
    let run = |games| Experiment::run(["random"]).games(games);
    let plan = |games| StudyPlan::new(&run(games).into(), &Registry::new()).unwrap();
    let watcher = |event: Event<'_>| {
        if matches!(event, Event::Progress(progress) if progress.games > 0) {
            cancel.request();
        }
    };
    let stopped = Session::new()
        .out(scratch.path("it"))
        .cancel(cancel.clone())
        .watch(watcher)
        .study(&plan(1 << 40))
        .unwrap();
    assert_eq!(stopped.ending, Ending::Cancelled);
    let games = stopped.results.single().unwrap().games();
    let resumed = Session::new().out(scratch.path("it")).study(&plan(games + 5)).unwrap();
    assert_eq!(
        resumed.results.single().unwrap().summaries(),
        run(games + 5).play(&Registry::new()).unwrap().summaries()
    );
}

#[test]
fn bad_settings_are_an_error_and_not_a_panic() {
    let run = || Experiment::run(["random"]);
    let nobody = Experiment::run(Vec::<String>::new());
    for experiment in
        [run().games(0), run().match_length(0), run().threads(0), run().until_decided(1.0), nobody]
    {
        assert!(matches!(experiment.play(&Registry::new()), Err(Error::BadInput(_))), "{experiment:?}");
    }
}
