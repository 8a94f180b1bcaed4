//! `admiral2`: the strongest shooter here, under any rules.

mod aim;
mod book;
mod effort;
mod scorer;
mod search;
mod spacing;
pub mod training;
pub(crate) mod wary;
mod weights;

use std::sync::{Arc, OnceLock};

use aim::{Aimer, Method};
use effort::Effort;
use gunnery_engine::{
    Bitboard, Cell, Debrief, Fleet, History, InstructionSet, Prior, Rules, Shooter, Stream, View, gunner,
    with_width,
};
use spacing::Spacing;
use weights::Weights;

use super::{
    habits::Habits,
    model::{Formula, PlaceOdds, has_volleys},
};
use crate::{BuildError, OptionSpec, Options, Strategy, built_in::BuiltIn, shooters::exact};

pub(crate) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "admiral2",
    about: "The strongest, under any rules: hunts the small ships, searches the endgame, and learns its \
            opponent's habits. effort is 0, 1 or 2",
    options: || {
        vec![
            OptionSpec::whole("effort", 1, 0..=2, "How far it searches the endgame").cost_only(),
            OptionSpec::bool("learn", true, "Learn where the opponent hides, within a match"),
            OptionSpec::prior(),
            OptionSpec::path("weights", "The folder in which train fitted it to these rules"),
        ]
    },
    build,
};

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    let (effort, learns) = (Effort::LEVELS[options.value::<usize>("effort")?], options.value("learn")?);
    let prior = options.prior(rules)?.map(|it| it.prior);
    let weights = Weights::named_by(options, rules)?;
    let trained = weights.as_ref().and_then(Weights::scorer);
    let method = Method { effort, trained, ..Method::usual(rules, options.simd().0) };
    Ok(expecting(rules, method, learns, prior.or(weights.and_then(|it| it.prior))))
}

fn expecting(rules: &Rules, method: Method, learns: bool, prior: Option<Prior>) -> Strategy {
    // Its volleys are built to find the next ship too, which wastes shots when there is only one.
    if rules.ships().len() == 1 && has_volleys(rules) {
        return exact::strategy(exact::USUAL_CACHE, method.instructions, prior);
    }
    strategy(rules, method, learns, prior)
}

impl Strategy {
    /// `admiral2` with a prior, as the option `prior` gives it.
    pub fn admiral2_expecting(prior: &Prior) -> Self {
        let method = Method::usual(prior.rules(), InstructionSet::best());
        expecting(prior.rules(), method, true, Some(prior.clone()))
    }
}

/// How `admiral` plays shapes, of which its own odds know nothing.
pub(super) fn least_effort(
    rules: &Rules,
    formula: Formula,
    instructions: InstructionSet,
    learns: bool,
) -> Strategy {
    strategy(rules, Method { effort: Effort::LEVELS[0], formula, trained: None, instructions }, learns, None)
}

fn strategy(rules: &Rules, method: Method, learns: bool, prior: Option<Prior>) -> Strategy {
    let strategy = with_width!(rules.board(), W => {
        // The threads share one opening, and so what its search has found.
        let admiral = OnceLock::new();
        Strategy::from_fn(move |rules| {
            Ok(gunner(rules, admiral.get_or_init(|| Admiral::<W>::new(rules, &method, learns, prior.as_ref())).clone()))
        })
    });
    if learns { strategy } else { strategy.memoryless() }
}

#[derive(Clone)]
struct Admiral<const W: usize> {
    rules: Rules,
    method: Method,
    /// Before the first shot, against an opponent without habits.
    opening: Arc<Aimer<W>>,
    /// With a prior, the opponent before the match, and the same for that.
    expected: Option<Arc<(Opponent, Opening<W>)>>,
    aimer: Option<Aimer<W>>,
    /// Whether this game's aimer takes the ships to keep further apart than they must.
    assumes_spacing: bool,
    learns: bool,
    /// Learnt from when the next game begins, so that a match of one game pays nothing for learning.
    last_fleet: Option<Fleet>,
    /// Once a game of the match is over.
    opponent: Option<Opponent>,
}

type Opponent = (Habits, Spacing);
/// An aimer before the first shot, and whether it assumes spacing.
type Opening<const W: usize> = (Aimer<W>, bool);

impl<const W: usize> Admiral<W> {
    fn new(rules: &Rules, method: &Method, learns: bool, prior: Option<&Prior>) -> Self {
        let mut admiral = Self {
            rules: rules.clone(),
            method: method.clone(),
            opening: Arc::new(Aimer::new(rules, &[], method)),
            expected: None,
            aimer: None,
            assumes_spacing: false,
            learns,
            last_fleet: None,
            opponent: None,
        };
        admiral.expected = prior.filter(|prior| !prior.is_uniform()).map(|prior| {
            let opponent = (Habits::expecting(prior), Spacing::expecting(prior));
            let opening = admiral.opening_against(&opponent);
            Arc::new((opponent, opening))
        });
        admiral
    }

    fn opening_against(&self, (habits, spacing): &Opponent) -> Opening<W> {
        match spacing.habit().and_then(|touching| self.rules.to_builder().touching(touching).build().ok()) {
            Some(stricter) => (Aimer::new(&stricter, habits.prior(), &self.method), true),
            None => (self.opening_by_the_rules(habits.prior()), false),
        }
    }

    fn opening_by_the_rules(&self, odds: &PlaceOdds) -> Aimer<W> {
        if odds.is_empty() {
            Aimer::clone(&self.opening)
        } else {
            Aimer::new(&self.rules, odds, &self.method)
        }
    }

    /// The aimer, up to date with the answers.
    fn aimer(&mut self, history: &History) -> &mut Aimer<W> {
        if self.aimer.is_none() {
            let (aimer, assumes_spacing) = match (&self.opponent, &self.expected) {
                (Some(opponent), _) => self.opening_against(opponent),
                (None, Some(expected)) => expected.1.clone(),
                (None, None) => (self.opening_by_the_rules(&[]), false),
            };
            (self.aimer, self.assumes_spacing) = (Some(aimer), assumes_spacing);
        }
        let opponent = self.opponent.as_ref().or(self.expected.as_ref().map(|it| &it.0));
        let odds: &PlaceOdds = opponent.map_or(&[], |(habits, _)| habits.prior());
        let fits = self.aimer.as_mut().is_some_and(|aimer| aimer.catch_up(history, odds));
        if !fits && std::mem::take(&mut self.assumes_spacing) {
            let aimer = self.opening_by_the_rules(odds);
            self.aimer.insert(aimer).catch_up(history, odds);
        }
        self.aimer.as_mut().expect("it has been made")
    }
}

impl<const W: usize> Shooter<W> for Admiral<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        self.aimer(view.history()).aim(view, view.pending(), view.pending().count() + 1, stream).pick(stream)
    }

    fn choices(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Bitboard<W> {
        self.aimer.iter_mut().for_each(|aimer| aimer.stop_planning_if_ignored(view));
        self.aimer(view.history()).aim(view, view.pending(), size, stream).cells()
    }

    fn volley(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Option<Bitboard<W>> {
        Some(self.aimer(view.history()).volley(view, size, stream))
    }

    fn begin_game(&mut self) {
        self.aimer = None;
        if let Some(fleet) = self.last_fleet.take() {
            let (habits, spacing) = self.opponent.get_or_insert_with(|| match &self.expected {
                Some(expected) => expected.0.clone(),
                None => (Habits::new(&self.rules), Spacing::new(&self.rules)),
            });
            habits.learn(&fleet);
            spacing.learn(&fleet);
        }
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) {
        self.last_fleet = debrief.enemy_fleet().filter(|_| self.learns).cloned();
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        Some(self.clone().aimer(view.history()).clone().chances(view))
    }
}
