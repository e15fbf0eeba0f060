//! Columns: drop pieces, clear lines of three. Start reading at `block_manager.rs`.

mod bitboard;
mod block_manager;
mod bots;
mod changes;
mod game;
mod grid;
mod lanes;
mod lines;
mod observer;
mod piece;
mod simulation;
mod symbols;
mod text;
mod well;

pub use block_manager::BlockManager;
pub use bots::ColumnsBot;
pub use game::ColumnsGame;
pub use grid::{Block, Cell, EMPTY, Grid, MAX_CELLS};
pub use lines::{Direction, Line};
pub use observer::{CascadeEvent, CascadeObserver};
pub use piece::{PIECE_LENGTH, Piece, PieceBlocks};
pub use simulation::{ColumnsRun, GameResult};
pub use symbols::{MAX_SYMBOLS, Symbols};
pub use well::{Move, Outcome, Well};
