//! The rules of two classic programming labs, Concentration and Columns.
//!
//! ```
//! use concentration_columns::columns::{BlockManager, Piece, Rules};
//! use concentration_columns::concentration::Board;
//!
//! let mut board = Board::from_images(&["fox", "dog", "dog", "fox"], None, 1)?;
//! board.look_at_tile(0)?;
//! board.look_at_tile((1, 1))?;
//! assert!(board.check_match(0, 3)?);
//!
//! let mut manager = BlockManager::from_text("... ... aa.", None, Rules::CLASSIC, 1)?;
//! manager.add_piece(Piece::from_text("bba", Rules::CLASSIC)?, 2)?;
//! assert_eq!(manager.cascade(&mut ()), [3]);
//! assert_eq!(manager.to_string(), "...\n..b\n..b");
//! # Ok::<(), concentration_columns::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod batch;
pub mod columns;
pub mod concentration;
mod error;
pub mod memory;
#[cfg(feature = "python")]
mod python;
pub mod rng;
pub mod sandbox;
pub mod saved;
mod wording;

pub use error::{Error, Result};
