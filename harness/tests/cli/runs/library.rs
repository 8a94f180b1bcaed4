use gunnery::{Cell, Error, Experiment, Registry, Rules, Shooter, Stream, View};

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
    let Err(Error::Failed(message)) = experiment.play(&registry()) else { panic!("the run should fail") };
    assert!(message.contains("a corner") && message.contains("gunnery replay panics --game"), "{message}");

    let results = experiment.forfeit_faults().play(&registry()).unwrap();
    let [estimates, panics] = results.summaries() else { panic!("there are two strategies") };
    assert!(panics.faults > 0 && panics.mean > estimates.mean);
    assert_eq!((estimates.estimated, estimates.faults), (panics.faults, 0));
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
