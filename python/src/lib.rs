//! `gunnery._native`, the compiled half of the Python package. It converts values, and holds no rule of the game.
//!
//! The keywords of a function such as `gunnery.run` arrive in `play`. There `call` makes a request of them,
//! the library plays it, and `findings` takes its tables back. No module of the package is imported from here: what
//! Python must do, it passes in.

#![cfg(feature = "bindings")]

mod boards;
mod call;
mod cells;
mod choice;
mod columns;
mod command_line;
mod configured;
mod dataset;
mod dealer;
mod drawings;
mod episode_games;
mod episodes;
mod errors;
mod exact;
mod executors;
mod findings;
mod game;
mod gunner;
mod hiding;
mod history;
mod interrupt;
mod keywords;
mod nesting;
mod observation;
mod opponent;
mod placer;
mod play;
mod players;
mod position;
mod prompted;
mod review;
mod rule_values;
mod rules;
mod saved_view;
mod serve;
mod shared_views;
mod stream;
mod teacher;
mod values;
mod vary;
mod view;
mod watcher;
mod wording;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = gunnery_experiments::VERSION;

    #[pymodule_export]
    use crate::{
        boards::pixels,
        columns::read_rows,
        command_line::command_line,
        dataset::dataset,
        dealer::Dealer,
        drawings::{draw_heatmap, draw_plots, draw_replay, draw_report, paper_table},
        episodes::Episodes,
        errors::{ExperimentError, StrategyError},
        exact::count_fleets,
        executors::RemotePlan,
        game::PyGame,
        hiding::{PyPrior, equilibrium, hide},
        history::{PyDebrief, PyScore, PyShot},
        observation::{observation_parts, observe},
        opponent::Opponent,
        play::{open_folder, play},
        players::built_in_names,
        position::{InexactWarning, position},
        prompted::prompted_shot,
        review::review,
        rules::PyRules,
        serve::serve,
        stream::PyStream,
        teacher::PyTeacher,
        view::{Positions, View, Views},
    };
}
