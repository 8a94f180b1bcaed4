//! These need an adapter, which may be software.

use std::{cell::Cell, time::Duration};

use gunnery_engine::{Answers, Board, Key, Rules, Sampler, Stream, Touching, Turns};
use gunnery_strategies::{Registry, Textbook};

use super::{
    dispatch::{Dispatcher, next_size},
    job::{Hiding, Job},
    records::DeviceTally,
    sample_check::{SAMPLE, SampleCheck},
};
use crate::{
    Cancel, Device, Error, Event, Executor, Experiment, Ledger, Plan, Session, StudyPlan, StudyProgress,
    Worker,
    execute::{WorkerPool, play_in_order},
    tally::COVER_GAMES,
};

pub(super) const STRATEGIES: [&str; 6] =
    ["density", "random", "hunt-target", "parity", "hunt-target:smart=true", "parity:smart=true"];

pub(super) fn plan(experiment: &Experiment, device: &Device) -> Plan {
    Plan::new(&experiment.clone().device(device.clone()).threads(2), &Registry::new()).unwrap()
}

fn ledger(plan: &Plan) -> Result<Ledger, Error> {
    let (experiment, mut pool, cancel) = (&plan.experiment, WorkerPool::default(), Cancel::new());
    let (mut ledger, workers) = (Ledger::new(experiment), pool.start(plan, experiment.games, &cancel)?);
    let played = play_in_order(plan, (&mut pool, workers), &mut ledger, &cancel, |_, _| Ok(()));
    pool.stop();
    played.map(|()| ledger)
}

/// A ledger holds every tally, and a checksum of the rows.
#[track_caller]
fn assert_plays_alike(experiment: &Experiment, gpu: &Device) {
    let [on_gpu, on_cpu] = [gpu, &Device::CPU].map(|device| {
        ledger(&plan(experiment, device)).unwrap_or_else(|error| panic!("{experiment:?}\n{error}"))
    });
    assert!(on_gpu == on_cpu, "{experiment:?}");
}

/// Roomy rules on an oblong board, with ships that may share a name, a length, both or neither.
fn random_rules(stream: &mut Stream, touching: Touching, answers: Answers) -> Rules {
    loop {
        let board = Board::new(1 + stream.below(11), 1 + stream.below(10)).unwrap();
        let ships: Vec<_> =
            (0..2 + stream.below(5)).map(|_| (1 + stream.below(4), stream.below(2))).collect();
        let ships = ships.iter().map(|&(length, variant)| (format!("{length}-{variant}"), length));
        let turns = [Turns::Single, Turns::AgainOnHit][stream.below(2)];
        let rules =
            Rules::builder().board(board).ships(ships).touching(touching).answers(answers).turns(turns);
        let share = if touching == Touching::Any { 2 } else { 4 };
        let is_roomy =
            |rules: &Rules| share * rules.ship_cells() <= board.area() && Sampler::new(rules).is_ok();
        if let Some(rules) = rules.build().ok().filter(is_roomy) {
            return rules;
        }
    }
}

#[test]
fn every_game_is_the_cpus_under_random_rules() {
    let (gpu, mut stream) = (Device::gpu().unwrap(), Stream::new(Key::new([20, 21, 22, 23])));
    let settings =
        Touching::ALL.iter().flat_map(|&touching| Answers::ALL.iter().map(move |&it| (touching, it)));
    for (case, (touching, answers)) in settings.enumerate() {
        // Compiling takes longer than playing, so the strategies that use less of the view take turns.
        let experiment = Experiment::run(["density", "parity:smart=true", STRATEGIES[1 + case % 4]])
            .rules(random_rules(&mut stream, touching, answers))
            .placement(["uniform", "sequential"][stream.below(2)]);
        assert_plays_alike(&experiment.seed(stream.next_u64()).games(500).per_game(), &gpu);
    }
}

#[test]
fn the_devices_tallies_are_the_cpus_across_the_end_of_32_bits_and_at_the_last_game() {
    let gpu = Device::gpu().unwrap();
    let experiment = Experiment::compare(STRATEGIES).games(Experiment::MAX_GAMES);
    // A game's number carries at 2^32, and ChaCha's counter at 2^34. Both are probes, and past a first dispatch.
    for end in [(1 << 32) + 500, (1 << 34) + 500, Experiment::MAX_GAMES] {
        let [on_gpu, on_cpu] = [&gpu, &Device::CPU].map(|device| {
            Worker::new(&plan(&experiment, device)).unwrap().play(end - 1500..end).unwrap().tally
        });
        assert_eq!(on_gpu, on_cpu);
    }
}

#[test]
fn the_presets_the_widest_board_and_a_fleet_of_several_draws_play_alike() {
    let gpu = Device::gpu().unwrap();
    let widest = Rules::builder().board(Board::new(16, 15).unwrap()).lengths([3, 3, 2, 2, 2, 1, 1, 1, 1]);
    for rules in [Rules::preset("paper"), Rules::preset("hasbro"), widest.build().ok()] {
        assert_plays_alike(&Experiment::run(["density"]).rules(rules.unwrap()).games(300).per_game(), &gpu);
    }
}

#[test]
fn crowded_fleets_come_from_the_cpu_and_ships_that_run_out_of_room_are_laid_again() {
    let gpu = Device::gpu().unwrap();
    for (lengths, is_crowded) in [(&[2; 8][..], true), (&[1, 1, 1, 4, 3], false)] {
        let rules = Rules::builder().board(Board::new(4, 4).unwrap()).lengths(lengths.iter().copied());
        let experiment = Experiment::run(["parity"]).rules(rules.build().unwrap()).placement("sequential");
        let experiment = experiment.games(700).per_game();
        assert_eq!(plan(&experiment, &gpu).notes.iter().any(|note| note.contains("on the CPU")), is_crowded);
        assert_plays_alike(&experiment, &gpu);
    }
}

fn small(strategies: &[&str]) -> Experiment {
    let rules = Rules::builder().board(Board::new(4, 4).unwrap()).lengths([3, 2]).build().unwrap();
    Experiment::compare(strategies.iter().copied()).rules(rules)
}

#[test]
fn matches_and_sequential_tests_play_alike() {
    let (gpu, experiment) = (Device::gpu().unwrap(), small(&["parity", "parity"]));
    assert_plays_alike(&experiment.clone().games(2000).match_length(700), &gpu);
    assert_plays_alike(&experiment.until_decided(0.1), &gpu);
}

#[test]
fn a_device_that_plays_or_hides_wrongly_is_caught() {
    let right = plan(&small(&["parity", "random"]), &Device::gpu().unwrap());
    let complaint = |spoil: fn(&mut Job)| {
        let mut wrong = right.clone();
        spoil(wrong.gpu.as_mut().unwrap());
        ledger(&wrong).unwrap_err().to_string()
    };
    let shots = complaint(|job| job.strategies[1] = Textbook::HuntTarget { smart: false });
    assert!(shots.contains("computes games wrongly") && shots.contains("random took"), "{shots}");
    let fleets = complaint(|job| {
        if let Hiding::OnDevice { in_sequence, .. } = &mut job.hiding {
            *in_sequence = true;
        }
    });
    assert!(fleets.contains("is not the CPU's"), "{fleets}");
}

#[test]
fn a_device_that_miscounts_or_has_a_fault_outside_the_sample_is_caught() {
    let plan = plan(&small(&["parity", "random"]), &Device::gpu().unwrap());
    let job = plan.gpu.as_ref().unwrap();
    let (mut dispatcher, mut check) =
        (Dispatcher::new(job, 1).unwrap(), SampleCheck::new(job, &plan.experiment, &plan.players).unwrap());
    let spoilers: [fn(&mut DeviceTally); 3] = [
        |tally| tally.by_shots[0].1 += 1,
        |tally| tally.by_difference[0].0 -= 1,
        |tally| tally.by_shots[0].0 = 0,
    ];
    for (games, spoil) in [0..SAMPLE, 0..2 * SAMPLE].iter().flat_map(|games| spoilers.map(|it| (games, it))) {
        let mut played = dispatcher.play(games, &[SampleCheck::choose(games)]).unwrap();
        check.check(games, &played.records[0], &played.tallies).unwrap();
        spoil(&mut played.tallies[1]);
        assert!(check.check(games, &played.records[0], &played.tallies).is_err());
    }
}

#[test]
fn a_lost_device_loses_no_saved_game() {
    let (gpu, folder) = (Device::gpu().unwrap(), tempfile::tempdir().unwrap());
    let experiment = small(&["parity", "random"]).games(Experiment::MAX_GAMES);
    let played = Cell::new(0);
    let losing = Session::new().out(folder.path()).watch(|event| {
        if let Event::Progress(StudyProgress { ledger, .. }) = event {
            played.set(ledger.count());
            // `destroy` panics if a buffer is being read, so the only worker calls it, the next time that it polls.
            for gpu in gpu.0.iter().filter(|_| ledger.count() > COVER_GAMES) {
                let device = gpu.device.clone();
                gpu.queue.on_submitted_work_done(move || device.destroy());
            }
        }
    });
    let alone =
        StudyPlan::new(&experiment.clone().device(gpu.clone()).threads(1).into(), &Registry::new()).unwrap();
    let error = losing.study(&alone).unwrap_err().to_string();
    assert!(error.contains("--device cpu"), "{error}");

    let (shorter, resumed_at) = (experiment.games(played.get() + 100), Cell::new(0));
    let resuming = Session::new().out(folder.path()).watch(|event| {
        if let Event::Started(StudyProgress { ledger, .. }) = event {
            resumed_at.set(ledger.count());
        }
    });
    let resumed =
        resuming.study(&StudyPlan::new(&shorter.clone().into(), &Registry::new()).unwrap()).unwrap();
    let unbroken = shorter.play(&Registry::new()).unwrap();
    assert_eq!(resumed.results.single().unwrap().summaries(), unbroken.summaries());
    assert!(resumed_at == played && played.get() > COVER_GAMES);
}

#[test]
fn dispatches_settle_at_a_twentieth_of_a_second_and_a_short_one_does_not_shrink_them() {
    for games_a_second in [100_000, 100_000_000] {
        let took = |games| Duration::from_secs_f64(0.0002 + games as f64 / f64::from(games_a_second));
        let size = (0..20).fold(SAMPLE, |size, _| next_size(size, size, took(size)));
        assert!((45..=50).contains(&took(size).as_millis()), "{size}");
        assert_eq!(next_size(size, 10, took(10)), size);
        assert!(next_size(size, size, 4 * took(size)) < size / 3);
    }
}
