//! Concentration: find the pairs among face-down tiles. Start reading at `board.rs`.

mod board;
mod bots;
mod foo_list;
mod game;
mod images;
mod observer;
mod opponent;
mod printing;
mod simulation;
mod tile;

pub use board::{Board, MAX_TILES, Position};
pub use bots::ConcentrationBot;
pub use foo_list::FooList;
pub use game::{ConcentrationGame, MAX_PLAYERS};
pub use images::{Images, MAX_IMAGE_LENGTH, MAX_IMAGES};
pub use observer::{BoardEvent, BoardObserver};
pub use opponent::{Seen, Table};
pub use printing::{display_width, right_justify};
pub use simulation::ConcentrationRun;
pub use tile::Tile;
