//! Concentration: find the pairs among face-down tiles. Start reading at `board.rs`.

mod board;
mod foo_list;
mod images;
mod observer;
mod printing;
mod tile;

pub use board::{Board, MAX_TILES, Position};
pub use foo_list::FooList;
pub use images::{Images, MAX_IMAGE_LENGTH, MAX_IMAGES};
pub use observer::{BoardEvent, BoardObserver};
pub use printing::{display_width, right_justify};
pub use tile::Tile;
