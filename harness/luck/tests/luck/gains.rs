use gunnery_engine::{Board, Rules, Touching, Turns, Wrecks};

use crate::units::{Sample, play, shapes};

fn assert_gain(label: &str, sample: Sample<'_>, least: f64) {
    let (gain, estimate) = (sample.gain(), sample.estimate());
    println!("{label}: variance divided by {gain:.1}; {:.3} ± {:.3}", estimate.mean, estimate.std_err);
    assert!(gain >= least, "{label}: {gain}");
}

fn custom(side: usize, lengths: &[usize], touching: Touching) -> Rules {
    let builder = Rules::builder().board(Board::new(side, side).unwrap()).touching(touching);
    builder.lengths(lengths.iter().copied()).build().unwrap()
}

/// Less is gained in volleys, and much less where a ship has few places beside the others.
fn least_gain(preset: &str) -> f64 {
    match preset {
        "german" | "planes" => 1.5,
        "russian" => 4.0,
        "salvo" | "salvo-hidden" => 8.0,
        _ => 20.0,
    }
}

#[test]
fn two_hundred_games_of_density_gain_on_every_preset() {
    for &preset in Rules::PRESETS {
        let units = play(&Rules::preset(preset).unwrap(), "density", 200);
        assert_gain(preset, Sample(&units, None), least_gain(preset));
    }
}

#[test]
fn other_rules_gain_too() {
    assert_gain("7x7", Sample(&play(&custom(7, &[4, 3, 2], Touching::Corners), "density", 400), None), 10.0);
    assert_gain("26x26", Sample(&play(&custom(26, &[9, 7, 4], Touching::Any), "density", 200), None), 10.0);
}

/// Shapes and house rules, each with the least that `density` should gain.
fn house_rules() -> Vec<(&'static str, Rules, f64)> {
    let (classic, planes) = (Rules::classic().to_builder(), Rules::preset("planes").unwrap().to_builder());
    let shaped = |fleet, least| (fleet, Rules::builder().shapes(shapes(fleet)), least);
    let islands = ["A1", "C3", "C4", "C5", "G7", "H7"].map(|cell| cell.parse().unwrap());
    let all = [
        shaped("X./X./XX,XXX/.X.,2x2,3,2", 20.0),
        shaped("H./X./XX,XHX/.X.,HXX", 8.0),
        shaped("H./X./XX,XHX/.X.,2x2,3,2", 8.0),
        ("planes, wrecks shown", planes.wrecks(Wrecks::Shown), 2.5),
        ("wrecks shown", classic.clone().wrecks(Wrecks::Shown), 50.0),
        ("blocked A1,C3-C5,G7-H7", classic.clone().blocked(islands), 50.0),
        ("salvo of 3", classic.turns(Turns::Salvo).salvo_size(Some(3)), 10.0),
    ];
    all.into_iter().map(|(label, builder, least)| (label, builder.build().unwrap(), least)).collect()
}

#[test]
fn shapes_and_house_rules_gain_too() {
    for (label, rules, least) in house_rules() {
        assert_gain(label, Sample(&play(&rules, "density", 300), None), least);
    }
}

#[test]
#[ignore = "slow"]
fn gains_with_shapes_and_house_rules() {
    for (label, rules, least) in house_rules() {
        assert_gain(label, Sample(&play(&rules, "density", 20_000), None), least);
    }
    let planes = Rules::preset("planes").unwrap();
    let [exact, admiral] = ["exact", "admiral"].map(|name| play(&planes, name, 20_000));
    assert_gain("planes, exact", Sample(&exact, None), 3.0);
    assert_gain("planes, admiral", Sample(&admiral, None), 3.0);
    assert_gain("planes, exact less admiral", Sample(&exact, Some(&admiral)), 3.0);
    assert_gain("planes, density", Sample(&play(&planes, "density", 20_000), None), 1.5);
}

#[test]
fn the_most_ships_and_lengths_give_a_sound_figure() {
    let rules = custom(26, &(1..=32).map(|ship| 1 + ship % 9).collect::<Vec<_>>(), Touching::Any);
    assert_gain("32 ships", Sample(&play(&rules, "hunt-target", 60), None), 0.7);
}

#[test]
fn the_shipped_coefficients_alone_remove_most_of_the_variance() {
    let units = play(&Rules::classic(), "density", 300);
    let scores: Vec<f64> = units.iter().map(|(shots, terms)| *shots as f64 - terms.extra_shots()).collect();
    let mean = scores.iter().sum::<f64>() / 300.0;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 299.0;
    assert!(variance * 50.0 < Sample(&units, None).plain_variance(), "{variance}");
}

#[test]
#[ignore = "slow"]
fn gains_on_classic() {
    let rules = Rules::classic();
    let density = play(&rules, "density", 20_000);
    assert_gain("density", Sample(&density, None), 100.0);
    let others = [
        ("admiral", 40.0, 50.0),
        ("admiral:effort=0", 40.0, 50.0),
        ("parity:smart=true", 10.0, 10.0),
        ("hunt-target", 10.0, 10.0),
        ("random", 0.99, 1.0),
    ];
    for (name, alone, paired) in others {
        let units = play(&rules, name, 20_000);
        assert_gain(name, Sample(&units, None), alone);
        assert_gain(&format!("density less {name}"), Sample(&density, Some(&units)), paired);
    }
}

#[test]
#[ignore = "slow"]
fn gains_under_other_rules() {
    let presets = Rules::PRESETS.iter().map(|name| (*name, Rules::preset(name).unwrap()));
    let others = [
        ("6x6, 3,2,2", custom(6, &[3, 2, 2], Touching::Any)),
        ("12x12, 6,5,4,3,3,2", custom(12, &[6, 5, 4, 3, 3, 2], Touching::Any)),
        ("20x20, 5,4,3,3,2", custom(20, &[5, 4, 3, 3, 2], Touching::Any)),
    ];
    for (label, rules) in presets.chain(others) {
        assert_gain(label, Sample(&play(&rules, "density", 20_000), None), least_gain(label));
    }
}
