//! Many games at once, for strategies and learning environments that work on whole arrays.

mod arrays;
mod best;
mod games;
mod gunner;
mod log;
mod positions;
mod text;
mod views;

pub use arrays::{Flag, Layer};
pub use games::GameBatch;
pub use gunner::BatchGunner;
pub use positions::OddsOf;
pub use views::ViewBatch;
