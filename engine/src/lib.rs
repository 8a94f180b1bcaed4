//! The rules of Battleship as data, games that the caller steps, and the traits that strategies implement.
//!
//! The crate does no I/O and starts no threads.
//!
//! ```
//! use gunnery_engine::{Fleet, Game, Rules};
//!
//! let rules = Rules::classic();
//! let fleet = Fleet::parse("A1-A5 B1-B4 C1-C3 D1-D3 E1-E2", &rules)?;
//! let mut game = Game::new(&rules, &fleet);
//! game.fire(&["E1".parse()?])?;
//! let volley = game.fire(&["E2".parse()?])?;
//! assert_eq!(volley.sunk()[0].map(|kind| rules.ship_name(kind)), Some("Destroyer"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adviser;
mod bitboard;
mod board;
pub mod cancel;
mod cell;
mod cell_scores;
mod chacha;
mod corrections;
mod damage;
mod exact;
mod fault;
mod fleet;
mod form_set;
mod game;
mod game_batch;
mod gunner;
mod history;
mod instruction_set;
mod keys;
mod notation;
mod odds;
mod packed_fleets;
mod place;
mod place_set;
mod player;
mod position_cache;
mod prior;
mod referee;
mod rules;
mod sample;
mod shuffle;
mod solve;
mod spelling;
mod stream;
mod view;

pub use adviser::Adviser;
pub use bitboard::{Bitboard, Cells, LARGE, MEDIUM, SMALL};
pub use board::{Board, BoardError};
pub use cancel::Cancel;
pub use cell::{Cell, ParseCellError};
pub use cell_scores::{CellScores, Cover};
pub use corrections::Corrections;
#[doc(hidden)]
pub use exact::Openings;
pub use exact::{
    Count, ExactError, Limits, PositionError, PositionSampler, Posterior, PriorSampler, Progress, Symmetry,
    Tracker,
};
pub use fault::Fault;
pub use fleet::{Fleet, FleetError};
pub use form_set::FormSet;
pub use game::{Attack, Game, Outcome, RelayedGame, Score, duel};
pub use game_batch::{BatchGunner, Flag, GameBatch, Layer, OddsOf, ViewBatch};
pub use gunner::{Gunner, gunner};
pub use history::{History, Shot, Volley};
pub use instruction_set::InstructionSet;
pub use keys::{Key, Keys, Purpose};
#[doc(hidden)]
pub use notation::places;
pub use notation::{
    Answered, ParseShotsError, parse_answer, parse_shots, spell_answer, spell_shots, spell_volley,
};
pub use odds::{Odds, OddsCalculator, Outcomes};
#[doc(hidden)]
pub use packed_fleets::PackedFleets;
#[doc(hidden)]
pub use place::Bounds;
pub use place::{Axis, ParsePlaceError, Place};
pub use place_set::PlaceSet;
pub use player::{AnyShooter, Debrief, Placer, Shooter};
#[doc(hidden)]
pub use position_cache::{PositionCache, PositionKey};
pub use prior::Prior;
pub use referee::Referee;
pub use rules::{
    Answers, Kind, ParseSettingError, ParseShapeError, Rules, RulesBuilder, RulesError, Shape, Touching,
    Turns, WhichShips, Wrecks,
};
#[doc(hidden)]
pub use sample::{FLEETS_AT_ONCE, SEQUENTIAL_TRIES, SequentialSampler, ShipGroup};
pub use sample::{SampleError, Sampler};
pub use shuffle::Shuffle;
pub use solve::{Solution, SolveError, Solver};
pub use spelling::suggest;
#[doc(hidden)]
pub use spelling::{counted, grouped};
pub use stream::Stream;
pub use view::View;
