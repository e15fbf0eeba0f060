//! Columns: drop pieces, clear lines of three. Start reading at `block_manager.rs`.

mod block_manager;
mod changes;
mod grid;
mod lines;
mod observer;
mod piece;
mod symbols;
mod text;

pub use block_manager::BlockManager;
pub use grid::{Block, Cell, EMPTY, Grid, MAX_CELLS};
pub use lines::{Direction, Line};
pub use observer::{CascadeEvent, CascadeObserver};
pub use piece::{Blocks, PIECE_LENGTH, Piece};
pub use symbols::{MAX_SYMBOLS, Symbols};
