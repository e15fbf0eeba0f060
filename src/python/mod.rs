//! The Python classes. They convert arguments, call the engine and map its errors; no rule is here.
//!
//! Only Board and BlockManager can be subclassed. Others that say `subclass` do so to let
//! `bindings/refusals.py` give advice in place of Python's own refusal.

mod audit;
mod ban;
mod block_manager;
mod board;
mod columns_game;
mod concentration_game;
mod convert;
mod copying;
mod errors;
mod foo_list;
mod grid_rows;
mod interrupt;
mod java_random;
mod line;
mod line_counter;
mod moves;
mod opponents;
mod outcome;
mod own_bots;
mod piece;
mod recording;
mod rules;
mod runs;
mod sandbox;
mod seeds;
mod tile;
mod views;

use pyo3::prelude::*;

/// The Rust engine behind concentration_columns. Import its names from the package instead.
#[pymodule(gil_used = true)]
mod _engine {
    #[pymodule_export]
    use super::{
        audit::_Refused,
        ban::set_bans,
        block_manager::PyBlockManager,
        board::PyBoard,
        columns_game::PyColumnsGame,
        concentration_game::PyConcentrationGame,
        errors::{ColumnFullError, IllegalMoveError},
        foo_list::PyFooList,
        java_random::PyJavaRandom,
        line::PyLine,
        line_counter::PyLineCounter,
        opponents::{check_bot, choose_flip, choose_move},
        outcome::PyOutcome,
        piece::PyPiece,
        recording::{record_cascade, record_check_match, record_fill_board},
        rules::PyRules,
        runs::{PyColumnsRun, PyConcentrationRun, whole_number},
        sandbox::PyConfinement,
        seeds::fix_fresh_seeds,
        tile::PyTile,
        views::{PyColumnsView, PyConcentrationView},
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
