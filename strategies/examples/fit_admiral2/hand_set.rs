//! The weights that were chosen by comparing a few values, and not by the fit.

use gunnery_strategies::admiral_model::{
    Regime,
    head::{
        CHANCE_TERM, DUEL_WOUNDED_TERM, Head, OPEN_BESIDE_TERM, SCORE_SCALE, SCORE_TERM, TERMS, WORTH_TERM,
        WOUNDED_TERM, WOUNDED_WORTH_TERM,
    },
};

/// Where a fit starts: a blend of `admiral`'s network and the plain odds, or in open Salvo its formula.
pub(crate) fn blend(regime: Regime) -> Head {
    let of_network =
        |share: f32| vec![(SCORE_TERM, SCORE_SCALE * share), (CHANCE_TERM, 20.0 * (1.0 - share))];
    let weights = match regime {
        Regime::ResizedClassic => of_network(1.0),
        Regime::Touching | Regime::ClassicSalvo => of_network(0.6),
        Regime::Pairs => of_network(0.0),
        Regime::Apart => of_network(0.4),
        Regime::Crowded | Regime::Singles | Regime::CrowdedSalvo => of_network(0.1),
        Regime::Salvo => {
            vec![(WORTH_TERM, 30.0), (WOUNDED_WORTH_TERM, 10.0), (SCORE_TERM, 3.0), (DUEL_WOUNDED_TERM, 30.0)]
        }
        Regime::Classic | Regime::Paper | Regime::ClassicApart => {
            unreachable!("it has a network, and no head")
        }
    };
    let mut head = Head([0.0; TERMS]);
    add(&mut head, &weights);
    head
}

/// What a finished fit of Salvo still lacks.
pub(crate) fn mend(regime: Regime, head: &mut Head) {
    match regime {
        // The fit's opponent is only a model, and against a real one the head is too slow to sink wounded ships.
        Regime::ClassicSalvo => {
            add(
                head,
                &[
                    (WORTH_TERM, 60.0),
                    (WOUNDED_WORTH_TERM, 116.0),
                    (WOUNDED_TERM, 25.0),
                    (DUEL_WOUNDED_TERM, 40.0),
                ],
            );
        }
        // The head does not spread its volleys enough.
        Regime::CrowdedSalvo => {
            add(head, &[(WORTH_TERM, 30.0), (WOUNDED_WORTH_TERM, 10.0), (OPEN_BESIDE_TERM, 20.0)])
        }
        _ => {}
    }
}

fn add(head: &mut Head, weights: &[(usize, f32)]) {
    weights.iter().for_each(|&(term, weight)| head.0[term] += weight);
}
