//! What a training achieves, and that it repeats.

use gunnery_engine::{
    Answers, Attack, Cancel, Cell, Keys, Prior, Purpose, Rules, Sampler, Stream, Touching, Turns, Wrecks,
};
use gunnery_strategies::{NamedPrior, Registry};
use gunnery_train::{Start, Trainer};
use rayon::ThreadPoolBuilder;

fn rules(board: &str, fleet: &str) -> Rules {
    let ships = fleet.split(',').map(|ship| (ship, ship.parse().unwrap()));
    Rules::builder().board(board.parse().unwrap()).shapes(ships).build().unwrap()
}

fn finished(mut trainer: Trainer) -> Trainer {
    while !trainer.is_finished() {
        trainer.step(&Cancel::new()).unwrap();
    }
    trainer
}

fn mean_shots(rules: &Rules, strategy: &str, weights: String, games: u64) -> f64 {
    let registry = Registry::new().with_file_reader(move |_, _, _, _| Ok(weights.clone()));
    let mut attack = Attack::new(rules, registry.strategy(strategy, rules).unwrap().gunner(rules).unwrap());
    let sampler = Sampler::new(rules).unwrap();
    let keys = Keys::new(1, Purpose::Fleet(0), 0).zip(Keys::new(1, Purpose::Shots(0), 0));
    let shots = (0..games).zip(keys).map(|(game, (fleet, shots))| {
        attack.begin(&sampler.sample(game, &mut Stream::new(fleet)), shots).unwrap();
        attack.finish().unwrap().shots as f64
    });
    shots.sum::<f64>() / games as f64
}

#[test]
fn any_threads_and_any_pause_give_the_same_weights() {
    let prior = Prior::uniform(&rules("7x6", "3,2"));
    let new = || Trainer::new(&prior, Start::Scratch, 1_500, 7).unwrap();
    let on = |threads, trainer| {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| finished(trainer))
    };
    let (mut paused, mut resumed, stopped) = (new(), new(), Cancel::new());
    while paused.games() < 1_000 {
        paused.step(&Cancel::new()).unwrap();
    }
    stopped.request();
    assert!(paused.step(&stopped).is_err());
    assert!(!resumed.restore(&paused.save()[4..]) && resumed.restore(&paused.save()));
    let (whole, resumed) = (on(1, new()), on(3, resumed));
    assert_eq!((whole.weights(), whole.curve()), (resumed.weights(), resumed.curve()));
    assert_ne!(whole.weights(), new().weights());
}

#[test]
fn it_trains_under_every_kind_of_rule() {
    let plain = || rules("7x8", "4,3,2").to_builder();
    let all = [
        plain().touching(Touching::None).answers(Answers::Hit),
        plain().blocked([Cell::new(0, 0), Cell::new(3, 4)]).touching(Touching::Corners),
        plain().turns(Turns::Salvo),
        plain().turns(Turns::Salvo).salvo_size(Some(30)),
        rules("7x7", "3,2,1,1").to_builder().touching(Touching::None),
        rules("7x7", "X./XX,X.X,2").to_builder().flips(true).wrecks(Wrecks::Shown),
        rules("7x7", "H./XX,XHX,2").to_builder(),
        rules("7x7", "X./XX,2x2").to_builder().turns(Turns::Salvo),
        rules("1x26", "7,2").to_builder(),
        rules("26x2", "1").to_builder(),
        rules("1x2", "2").to_builder(),
    ];
    for rules in all.map(|rules| rules.build().unwrap()) {
        for prior in [Prior::uniform(&rules), NamedPrior::people(&rules).prior] {
            let trainer = finished(Trainer::new(&prior, Start::Shipped, 600, 1).unwrap());
            let mean = mean_shots(&rules, "admiral2:weights=it", trainer.weights().to_text(), 50);
            assert!(mean <= mean_shots(&rules, "random", String::new(), 50) + 2.0, "{rules:?}: {mean}");
            assert!(trainer.curve().iter().all(|point| point.mean.is_finite()), "{rules:?}");
        }
    }
}
