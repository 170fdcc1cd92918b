//! The endgame of a real game: its count, the plays that are left, and the moves that lost points.
//!
//! An [`Analyst`] takes a [`Game`](crate::board::Game) as it is, with no marks. Each answer has a [`Grade`].
//!
//! ```
//! use yosekit::analysis::Analyst;
//! use yosekit::board::{Game, Record};
//!
//! // Whoever plays first on the first line gains two points.
//! let record = Record::read(b"...XO...\n...XO...\nXXXXOOOO\n..XXOO..\n...XO...\n........\n", None)?;
//! let analysis = Analyst::new(Game::from(record.position().clone()))?.analyse(&Default::default());
//! assert_eq!(analysis.plays[0].swing.to_string(), "2");
//! assert_eq!(analysis.best_move(), Some("E1".parse()?));
//! # Ok::<(), yosekit::Error>(())
//! ```

mod advice;
mod analyst;
mod answer;
mod count;
mod duel;
mod evaluator;
mod evidence;
mod frame;
mod grid;
mod killers;
mod life;
mod line;
mod local;
mod lookahead;
mod marks;
mod play;
mod policy;
mod review;
mod setting;
mod sgf;
mod size;
mod solve;
mod state;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;
mod value;
pub(crate) mod words;

pub use analyst::Analyst;
pub use answer::{Advice, Analysis, Count, Doubt, Grade, Holding, Move, Play, Review, ReviewedMove};
