//! `admiral2`: the strongest shooter here, under any rules.

mod aim;
mod effort;
mod scorer;
mod search;
mod spacing;

use std::sync::{Arc, OnceLock};

use aim::{Aimer, Method};
use effort::Effort;
use gunnery_engine::{
    Bitboard, Cell, Debrief, Fleet, InstructionSet, Rules, Shooter, Stream, View, gunner, with_width,
};
use spacing::Spacing;

use super::{
    habits::Habits,
    model::{Formula, Prior, has_volleys},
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
        ]
    },
    build,
};

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    let (effort, learns) = (Effort::LEVELS[options.value::<usize>("effort")?], options.value("learn")?);
    // Its volleys are built to find the next ship too, which wastes shots when there is only one.
    if rules.ships().len() == 1 && has_volleys(rules) {
        return Ok(exact::strategy(exact::USUAL_CACHE, options.simd().0));
    }
    Ok(strategy(
        rules,
        Method { effort, formula: Formula::for_shapes(rules), instructions: options.simd().0 },
        learns,
    ))
}

/// How `admiral` plays shapes, of which its own odds know nothing.
pub(super) fn least_effort(
    rules: &Rules,
    formula: Formula,
    instructions: InstructionSet,
    learns: bool,
) -> Strategy {
    strategy(rules, Method { effort: Effort::LEVELS[0], formula, instructions }, learns)
}

fn strategy(rules: &Rules, method: Method, learns: bool) -> Strategy {
    let strategy = with_width!(rules.board(), W => {
        // The threads share one opening, and so what its search has found.
        let admiral = OnceLock::new();
        Strategy::from_fn(move |rules| {
            Ok(gunner(rules, admiral.get_or_init(|| Admiral::<W>::new(rules, method, learns)).clone()))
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
    aimer: Option<Aimer<W>>,
    /// Whether this game's aimer takes the ships to keep further apart than they must.
    assumes_spacing: bool,
    learns: bool,
    /// Learnt from when the next game begins, so that a match of one game pays nothing for learning.
    last_fleet: Option<Fleet>,
    opponent: Option<(Habits, Spacing)>,
}

impl<const W: usize> Admiral<W> {
    fn new(rules: &Rules, method: Method, learns: bool) -> Self {
        let (rules, opening) = (rules.clone(), Arc::new(Aimer::new(rules, &[], method)));
        Self {
            rules,
            method,
            opening,
            aimer: None,
            assumes_spacing: false,
            learns,
            last_fleet: None,
            opponent: None,
        }
    }

    /// The aimer, up to date with the answers.
    fn aimer(&mut self, view: &View<W>) -> &mut Aimer<W> {
        let prior: &Prior = self.opponent.as_ref().map_or(&[], |(habits, _)| habits.prior());
        let aimer_under = |rules: &Rules| Aimer::new(rules, prior, self.method);
        let by_the_rules = || match prior {
            [] => Aimer::clone(&self.opening),
            _ => aimer_under(&self.rules),
        };
        let aimer = self.aimer.get_or_insert_with(|| {
            let habit = self.opponent.as_ref().and_then(|(_, spacing)| spacing.habit());
            let stricter = habit.and_then(|touching| self.rules.to_builder().touching(touching).build().ok());
            self.assumes_spacing = stricter.is_some();
            stricter.map_or_else(by_the_rules, |rules| aimer_under(&rules))
        });
        if !aimer.catch_up(view.history(), prior) && std::mem::take(&mut self.assumes_spacing) {
            *aimer = by_the_rules();
            aimer.catch_up(view.history(), prior);
        }
        aimer
    }
}

impl<const W: usize> Shooter<W> for Admiral<W> {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        self.aimer(view).aim(view, view.pending(), view.pending().count() + 1, stream).pick(stream)
    }

    fn choices(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Bitboard<W> {
        self.aimer.iter_mut().for_each(|aimer| aimer.stop_planning_if_ignored(view));
        self.aimer(view).aim(view, view.pending(), size, stream).cells()
    }

    fn volley(&mut self, view: &View<W>, size: usize, stream: &mut Stream) -> Option<Bitboard<W>> {
        let aimer = self.aimer(view);
        let add_shot = |called, _| called | aimer.aim(view, called, size, stream).pick(stream).into();
        Some((0..size).fold(Bitboard::EMPTY, add_shot))
    }

    fn begin_game(&mut self) {
        self.aimer = None;
        if let Some(fleet) = self.last_fleet.take() {
            let rules = &self.rules;
            let (habits, spacing) =
                self.opponent.get_or_insert_with(|| (Habits::new(rules), Spacing::new(rules)));
            habits.learn(&fleet);
            spacing.learn(&fleet);
        }
    }

    fn end_game(&mut self, debrief: &Debrief<'_>) {
        self.last_fleet = debrief.enemy_fleet().filter(|_| self.learns).cloned();
    }

    fn scores(&mut self, view: &View<W>) -> Option<Vec<f64>> {
        Some(self.clone().aimer(view).clone().chances(view))
    }
}
