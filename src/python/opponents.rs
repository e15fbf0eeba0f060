//! One choice of a built-in bot. `simulation/opponents.py` calls these with what a view shows.

use pyo3::prelude::*;

use super::ban::Ban;
use super::block_manager::PyBlockManager;
use super::convert::Any;
use super::piece;
use super::runs::{columns_bot, concentration_bot, play_one};
use crate::columns::{BlockManager, Move, Previewer};
use crate::concentration::{Seen, Table};
use crate::rng::{Purpose, Stream};

/// Refuses the name of a bot of this game, or its `memory`, as a simulation would.
#[pyfunction(name = "_check_bot", signature = (game, name, memory=None))]
pub fn check_bot(game: &str, name: &Any<'_>, memory: Option<&Any<'_>>) -> PyResult<()> {
    Ban::Simulations.check()?;
    match game {
        "columns" => Ban::ColumnsGame.check().and_then(|()| columns_bot(name)).map(drop),
        _ => {
            Ban::ConcentrationGame.check().and_then(|()| concentration_bot(name, memory)).map(drop)
        }
    }
}

/// The (column, rotation) that a built-in bot chooses.
#[pyfunction(name = "_choose_move")]
pub fn choose_move(
    name: &Any<'_>,
    board: &Any<'_>,
    piece: &Any<'_>,
    next_piece: Option<&Any<'_>>,
    seed: u64,
) -> PyResult<Move> {
    Ban::Simulations.check()?;
    Ban::ColumnsGame.check()?;
    let (bot, board) = (columns_bot(name)?, PyBlockManager::read(board, BlockManager::clone)?);
    let read = |piece| piece::piece(piece, || Ok(board.rules()));
    let now = Previewer::on_board(&board, read(piece)?)?;
    let next_piece = next_piece.map(read).transpose()?;
    Ok(play_one(name.py(), |monitor| {
        bot.choose(&now, next_piece, Stream::new(seed, Purpose::Bot), monitor)
    })??)
}

/// The position that a built-in bot flips, and what it then remembers.
#[pyfunction(name = "_choose_flip")]
pub fn choose_flip(
    name: &Any<'_>,
    memory: Option<&Any<'_>>,
    mut remembered: Vec<Seen>,
    face_down: Vec<usize>,
    flipped: Vec<Seen>,
    first_flip: Option<usize>,
    seed: u64,
) -> PyResult<(usize, Vec<Seen>)> {
    Ban::Simulations.check()?;
    Ban::ConcentrationGame.check()?;
    let (bot, table) = (concentration_bot(name, memory)?, Table { face_down, flipped, first_flip });
    let position = bot.choose(&table, &mut remembered, &mut Stream::new(seed, Purpose::Bot))?;
    Ok((position, remembered))
}
