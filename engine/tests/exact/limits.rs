use std::cell::Cell;

use gunnery_engine::{ExactError, History, Limits, Posterior, Progress, Rules, Touching};

use crate::listing::rules;

fn refusal(rules: &Rules, limits: Limits<'_>) -> Option<ExactError> {
    Posterior::exact(rules, &History::default(), &limits).err()
}

#[test]
fn each_limit_stops_a_count() {
    let german = Rules::preset("german").unwrap();
    assert_eq!(refusal(&german, Limits::default().memory(1_000_000)), Some(ExactError::Memory));
    assert_eq!(refusal(&german, Limits::default().work(1_000_000)), Some(ExactError::Work));
    assert_eq!(refusal(&german, Limits::default().watch(&|_| false)), Some(ExactError::Stopped));
}

#[test]
fn a_hopeless_count_is_refused_long_before_it_fills_the_limit() {
    let most = Cell::new(0);
    let watcher = |progress: Progress| {
        most.set(progress.memory.max(most.get()));
        true
    };
    let crowd = rules("26x26", &[5, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2], Touching::Any);
    assert_eq!(refusal(&crowd, Limits::default().watch(&watcher)), Some(ExactError::Memory));
    assert!((1..400_000_000).contains(&most.get()), "{}", most.get());
}

#[test]
fn the_quick_posterior_estimates_what_it_cannot_count() {
    let is_exact =
        |preset| Posterior::new(&Rules::preset(preset).unwrap(), &History::default()).unwrap().is_exact();
    assert_eq!(["classic", "paper", "russian"].map(is_exact), [true, true, false]);
}
