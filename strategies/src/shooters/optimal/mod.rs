//! Plays the solver's solution.

use std::sync::Arc;

use gunnery_engine::{
    Cell, ExactError, Limits, Posterior, Rules, SampleError, Shooter, Solution, SolveError, Stream, View,
    cancel,
};

use crate::{BuildError, OptionSpec, Options, Simd, Strategy, built_in::BuiltIn};

pub(super) const ENTRY: BuiltIn<Strategy> = BuiltIn {
    name: "optimal",
    about: "The fewest shots possible on average against uniform fleets, on a board small enough to solve. memory=MB raises the solver's limit",
    options: || {
        let help = "The megabytes that the solver may use";
        vec![OptionSpec::whole("memory", 1_000, 0..=u32::MAX.into(), help).cost_only()]
    },
    build,
};

fn build(options: &mut Options, rules: &Rules) -> Result<Strategy, BuildError> {
    let megabytes: u32 = options.value("memory")?;
    options.refuse_others()?;
    let solution =
        options.context.solutions.get_or_solve(rules, || solve(rules, megabytes, options.simd()))?;
    Ok(Strategy::new(Optimal(solution)).memoryless())
}

fn solve(rules: &Rules, megabytes: u32, simd: Simd) -> Result<Solution, BuildError> {
    let limits = Limits::default()
        .memory((megabytes as usize).saturating_mul(1_000_000))
        .instructions(simd.0)
        .watch(&|_| !cancel::requested());
    Solution::new(rules, &limits).map_err(|error| match error {
        SolveError::Exact(ExactError::NoFleet) => BuildError::new(SampleError::Impossible),
        SolveError::Exact(ExactError::Memory) => BuildError::new(format!(
            "optimal needs more than {megabytes}MB to solve these rules: raise it with optimal:memory=MB, or use a smaller board"
        )),
        SolveError::Salvo => BuildError::new(format!("optimal cannot play these rules: {error}")),
        _ => BuildError::new(format!("optimal cannot play these rules: {error}; try --board 4x4 --fleet 3,2")),
    })
}

#[derive(Clone)]
struct Optimal(Arc<Solution>);

impl<const W: usize> Shooter<W> for Optimal {
    fn shoot(&mut self, view: &View<W>, stream: &mut Stream) -> Cell {
        self.0.shot(view.history()).unwrap_or_else(|| off_the_plan(view, stream))
    }
}

/// A person who takes advice may fire elsewhere, and so leave a solution.
pub(super) fn off_the_plan<const W: usize>(view: &View<W>, stream: &mut Stream) -> Cell {
    let likeliest = Posterior::new(view.rules(), view.history()).ok().and_then(|it| it.likeliest());
    likeliest.unwrap_or_else(|| stream.pick(view.untried()))
}
