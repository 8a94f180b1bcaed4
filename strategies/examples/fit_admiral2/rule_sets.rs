//! The rules that each head is fitted on.

use gunnery_engine::{Answers, Board, Rules, Sampler, Stream, Touching, Turns};
use gunnery_strategies::admiral_model::{Regime, fullness};

const RANDOM_SETS: usize = 80;

/// Rules, with their share of a step's games.
pub(crate) struct RuleSet {
    pub(crate) rules: Rules,
    pub(crate) sampler: Sampler,
    pub(crate) share: f32,
}

/// The well-known rules of a regime, and then random ones for the rest of the games. It also returns how many are known.
pub(crate) fn curriculum(regime: Regime, stream: &mut Stream) -> (Vec<RuleSet>, usize) {
    let (any, none) = (Touching::Any, Touching::None);
    let known: &[_] = match regime {
        Regime::ResizedClassic => &[("classic", any, 1.0)],
        Regime::Apart => &[("classic", none, 0.75)],
        Regime::Crowded => &[("german", none, 0.6)],
        Regime::Singles => &[("russian", none, 0.7)],
        Regime::ClassicSalvo => &[("salvo", any, 0.5), ("salvo-hidden", any, 0.5)],
        _ => &[],
    };
    let set = |rules: Rules, share| Some(RuleSet { sampler: Sampler::new(&rules).ok()?, rules, share });
    let preset = |&(name, touching, share)| {
        set(Rules::preset(name)?.to_builder().touching(touching).build().ok()?, share)
    };
    let mut sets: Vec<_> = known.iter().filter_map(preset).collect();
    let share = (1.0 - sets.iter().map(|set| set.share).sum::<f32>()) / RANDOM_SETS as f32;
    let random =
        std::iter::repeat_with(|| random_rules(stream)).flatten().filter(|rules| Regime::of(rules) == regime);
    sets.extend(random.filter_map(|rules| set(rules, share)).take(if share > 0.0 { RANDOM_SETS } else { 0 }));
    (sets, known.len())
}

fn random_rules(stream: &mut Stream) -> Option<Rules> {
    let board = Board::new(5 + stream.below(7), 5 + stream.below(6)).ok()?;
    let (one, other) = (1 + stream.below(3), 2 + stream.below(5));
    let (shortest, longest) = (one.min(other), one.max(other));
    let lengths: Vec<_> =
        (0..2 + stream.below(8)).map(|_| shortest + stream.below(longest + 1 - shortest)).collect();
    let rules = Rules::builder().board(board).lengths(lengths).touching(Touching::ALL[stream.below(3)]);
    let rules =
        rules.answers(Answers::ALL[stream.below(4)]).turns([Turns::Single, Turns::Salvo][stream.below(2)]);
    // A more crowded fleet would take longer to place than to sink.
    rules.build().ok().filter(|rules| fullness(rules) < 1.6)
}
