use crate::{Bitboard, Cell, History, Key, Rules, Shooter, Stream, View, game::volley_size};

/// A shooter that watches one game, whoever fires in it, and says what it would do next.
///
/// What it says depends on the answers and the pending cells alone. [`Gunner::adviser`](crate::Gunner::adviser) makes one.
pub trait Adviser {
    /// The answers that it has heard.
    fn history(&self) -> &History;

    /// Hears the rest of a history that starts with its own.
    fn follow(&mut self, history: &History);

    /// The [choices](Shooter::choices) for the next shot of a solo game's volley, whose `pending` cells are distinct
    /// and untried. There are none once the answers show that the fleet is sunk.
    fn choices(&mut self, pending: &[Cell]) -> Vec<Cell>;

    /// The [scores](Shooter::scores) for that shot.
    fn scores(&mut self, pending: &[Cell]) -> Option<Vec<f64>>;
}

/// Asking can change a shooter. So it is asked exactly once about each position on the way, as it is in play.
pub(crate) struct ShooterAdviser<const W: usize, S> {
    shooter: S,
    view: View<W>,
    /// Whether the positions on the way can be skipped.
    is_positional: bool,
    /// The choices for the first shot of the next volley, once it has been asked.
    first_choices: Option<Bitboard<W>>,
    within_volley: Option<WithinVolley<W, S>>,
}

/// A copy of the shooter that has gone some way into the next volley, which may yet take another course.
struct WithinVolley<const W: usize, S> {
    shooter: S,
    /// Each cell that was called, and the choices after it.
    steps: Vec<(Cell, Bitboard<W>)>,
}

impl<const W: usize, S: Shooter<W> + Clone> ShooterAdviser<W, S> {
    pub(crate) fn new(rules: &Rules, mut shooter: S, is_positional: bool) -> Self {
        shooter.begin_game();
        Self { shooter, view: View::new(rules), is_positional, first_choices: None, within_volley: None }
    }

    /// The shooter and its choices once `count` of some cells are called. The view is left with those pending.
    fn call(&mut self, cells: &[Cell], count: usize) -> (&mut S, &View<W>, Bitboard<W>) {
        let Self { shooter, view, .. } = self;
        view.set_pending(Bitboard::EMPTY);
        let first = *self.first_choices.get_or_insert_with(|| ask(shooter, view));
        if count == 0 {
            return (shooter, view, first);
        }
        if self.is_positional {
            view.set_pending(cells[..count].iter().copied().collect());
            let choices = ask(shooter, view);
            return (shooter, view, choices);
        }
        self.within_volley.take_if(|it| it.steps.len() > count || !it.is_on_the_way_to(cells, first));
        let WithinVolley { shooter, steps } = self
            .within_volley
            .get_or_insert_with(|| WithinVolley { shooter: shooter.clone(), steps: Vec::new() });
        view.set_pending(steps.iter().map(|&(cell, _)| cell).collect());
        let mut choices = steps.last().map_or(first, |&(_, choices)| choices);
        while steps.len() < count {
            let cell = next_called(cells, view.pending(), choices).expect("the cells are distinct");
            view.set_pending(view.pending() | cell.into());
            choices = ask(shooter, view);
            steps.push((cell, choices));
        }
        (shooter, view, choices)
    }
}

impl<const W: usize, S> WithinVolley<W, S> {
    fn is_on_the_way_to(&self, cells: &[Cell], first_choices: Bitboard<W>) -> bool {
        let step = |(called, choices), &(cell, after): &(Cell, _)| {
            (next_called(cells, called, choices) == Some(cell)).then_some((called | cell.into(), after))
        };
        self.steps.iter().try_fold((Bitboard::EMPTY, first_choices), step).is_some()
    }
}

/// A volley need not list its cells in the order that they were chosen, so the shooter's own choices go first.
fn next_called<const W: usize>(cells: &[Cell], called: Bitboard<W>, choices: Bitboard<W>) -> Option<Cell> {
    let mut left = cells.iter().copied().filter(|&cell| !called.contains(cell));
    left.clone().find(|&cell| choices.contains(cell)).or(left.next())
}

fn ask<const W: usize>(shooter: &mut impl Shooter<W>, view: &View<W>) -> Bitboard<W> {
    let (rules, history) = (view.rules(), view.history());
    let is_sunk = view.hits().count() >= rules.ship_cells() || history.sunk().len() >= rules.ships().len();
    if is_sunk || view.untried().is_empty() {
        return Bitboard::EMPTY;
    }
    let size = volley_size(rules, rules.ships().len(), history.shots().len()).max(view.pending().count() + 1);
    // What a shooter keeps of its draws must not depend on who asked before, so the stream is always the same.
    shooter.choices(view, size, &mut Stream::new(Key::new([0; 4])))
}

impl<const W: usize, S: Shooter<W> + Clone> Adviser for ShooterAdviser<W, S> {
    fn history(&self) -> &History {
        self.view.history()
    }

    fn follow(&mut self, history: &History) {
        let heard = self.view.history().volleys().len();
        for volley in history.volleys_from(heard) {
            let cells: Vec<_> = volley.shots().iter().map(|shot| shot.cell()).collect();
            if !self.is_positional {
                self.call(&cells, cells.len().saturating_sub(1));
            }
            if let Some(within) = self.within_volley.take().filter(|_| cells.len() > 1) {
                self.shooter = within.shooter;
            }
            self.view.set_pending(Bitboard::EMPTY);
            self.view.hear(volley);
            self.first_choices = None;
        }
    }

    fn choices(&mut self, pending: &[Cell]) -> Vec<Cell> {
        self.call(pending, pending.len()).2.into_iter().collect()
    }

    fn scores(&mut self, pending: &[Cell]) -> Option<Vec<f64>> {
        let (shooter, view, choices) = self.call(pending, pending.len());
        if choices.is_empty() { None } else { shooter.scores(view) }
    }
}
