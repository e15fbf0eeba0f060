//! Columns: drop pieces, clear lines. Start reading at `block_manager.rs`, which has the
//! rules as plain loops. The step-throughs run those; `fast/` has quicker ways for everything else.

mod block_manager;
mod bots;
mod change;
mod fast;
mod game;
mod grid;
mod lanes;
mod line;
mod observer;
mod outcome;
mod piece;
mod progress;
mod rules;
mod simulation;
mod symbols;
mod text;
mod well;

pub use block_manager::BlockManager;
pub use bots::ColumnsBot;
pub use change::{Change, TimedChange};
pub use fast::FastManager;
pub use game::ColumnsGame;
pub use grid::{Block, Cell, EMPTY, Grid, MAX_CELLS};
pub use line::{Direction, Line};
pub use observer::CascadeObserver;
pub use outcome::{GameCell, Outcome, RoundInFull};
pub use piece::{Piece, PieceBlocks};
pub use rules::{MAX_LINE_LENGTH, MAX_PIECE_LENGTH, MIN_LINE_LENGTH, Rules};
pub use simulation::{ColumnsRun, GameResult};
pub use symbols::{MAX_SYMBOLS, Symbols};
pub use well::{Move, Previewer, Well};
