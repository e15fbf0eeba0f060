//! Every way in which the engine refuses a call. A refused call changes nothing.

use crate::columns::{Cell, Direction, MAX_CELLS, MAX_SYMBOLS};
use crate::concentration::{MAX_IMAGE_LENGTH, MAX_IMAGES, MAX_TILES};
use crate::wording::{a_piece_of, alternatives, count, quote};

pub type Result<T> = std::result::Result<T, Error>;

/// Each message names the bad value and what would be right, in a beginner's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{name} must be at least {least}, not {value}")]
    TooSmall { name: String, value: i64, least: i64 },
    #[error("{name} can be at most {most}, not {value}")]
    TooLarge { name: String, value: i64, most: i64 },
    #[error("there is no {what} {value}: the {what}s here are numbered 0 to {}", .total - 1)]
    OffBoard { what: &'static str, value: i64, total: usize },
    #[error(
        "({row}, {col}) is off the board: a cell is (row, col), with row from 0 to {} and col \
         from 0 to {}", .rows - 1, .cols - 1
    )]
    CellOffBoard { row: i64, col: i64, rows: usize, cols: usize },

    #[error(
        "a {rows} by {cols} board has {}, but tiles come in pairs: make the number of rows or \
         of columns even", count(.rows * .cols, "tile")
    )]
    OddBoard { rows: usize, cols: usize },
    #[error("a {rows} by {cols} board is too large: it can have at most {MAX_TILES} tiles")]
    TooManyTiles { rows: i64, cols: i64 },
    #[error(
        "a board of {} tiles needs {}, one for each pair, but got {got}",
        .needed * 2, count(*.needed, "different image")
    )]
    TooFewImages { needed: usize, got: usize },
    #[error("there are too many images: the most is {MAX_IMAGES}")]
    TooManyImages,
    #[error("the image {} cannot be seen: an image needs a visible character, like 'fox'", quote(.0))]
    BlankImage(String),
    #[error("the image {} has a line break, tab or other control character: leave it out", quote(.0))]
    UnprintableImage(String),
    #[error("the image {} is too long: the most is {MAX_IMAGE_LENGTH} characters", quote(.0))]
    LongImage(String),
    #[error("every image must appear exactly twice, but {} appears {}", quote(.image), count(*.times, "time"))]
    NotAPair { image: String, times: usize },
    #[error("{tiles} tiles do not fill rows of {cols}: choose a cols that divides {tiles}")]
    UnevenRows { tiles: usize, cols: i64 },
    #[error(
        "{} has {}, but every string in this FooList must have {length}",
        quote(.text), count(.text.chars().count(), "character")
    )]
    WrongFooLength { text: String, length: usize },
    #[error("{} is already in this FooList, which holds each string only once", quote(.0))]
    RepeatedFoo(String),
    #[error("this FooList is empty, so there is nothing to remove: check len() first")]
    EmptyFooList,
    #[error("there is no item {0}: this FooList is empty")]
    NoItems(i64),
    #[error("tile {0} is already face-up: look at a face-down tile")]
    AlreadyFaceUp(usize),
    #[error("tile {0} cannot be checked against itself: give two different positions")]
    SameTile(usize),
    #[error("tile {0} is face-down: call look_at_tile({0}) before check_match")]
    FaceDown(usize),
    #[error("tile {0} is already matched: check two tiles that have no match yet")]
    AlreadyMatched(usize),
    #[error(
        "this board was laid out by from_images, so it has no deal to show: call fill_board() first"
    )]
    NeverDealt,

    #[error("a {rows} by {cols} board is too large: it can have at most {MAX_CELLS} cells")]
    TooManyCells { rows: i64, cols: i64 },
    #[error("there must be 1 to {MAX_SYMBOLS} different symbols, not {0}")]
    SymbolCount(i64),
    #[error(
        "{} cannot be a symbol: use one visible character other than '.', which means empty",
        quote(&.0.to_string())
    )]
    BadSymbol(char),
    #[error("the symbol '{0}' is given twice: list each symbol once")]
    RepeatedSymbol(char),
    #[error("'{symbol}' is not one of this board's symbols, which are '{symbols}'")]
    UnknownSymbol { symbol: char, symbols: String },
    #[error("there is no direction called {}: choose from {}", quote(.0), Direction::choices())]
    UnknownDirection(String),
    #[error("the direction '{}' is given twice: list each direction once", .0.plain_name())]
    RepeatedDirection(Direction),
    #[error("a line needs at least one direction: choose from {}", Direction::choices())]
    NoDirections,
    #[error(
        "a piece is exactly {}, but {} has {}",
        a_piece_of(*.length), quote(.text), .text.chars().count()
    )]
    PieceLength { text: String, length: usize },
    #[error(
        "column {column} has {} on top, and a piece needs {needed}: choose a column with more room",
        count(*.free, "free cell")
    )]
    ColumnFull { column: usize, free: usize, needed: usize },
    #[error(
        "a piece needs {needed} free cells in column {column}, but this board has only {}: make \
         a taller board",
        count(*.rows, "row")
    )]
    BoardTooShort { column: usize, rows: usize, needed: usize },
    #[error("the text has no rows: write one row per line, with '.' for an empty cell")]
    NoRows,
    #[error("the text is too large: a board can have at most {MAX_CELLS} cells")]
    TextTooLarge,
    #[error(
        "row {row} ({}) has {}, but row {model} has {expected}: every row must be the same \
         length (rows count from 0)", quote(.text), count(*.found, "cell")
    )]
    RaggedRow { row: usize, text: String, found: usize, model: usize, expected: usize },
    #[error(
        "there is a blank line after row {0}: give one board at a time, and write an empty row \
         as dots (rows count from 0)"
    )]
    BlankLine(usize),

    #[error("the game is over, so there is no move to make: start a new game, or undo()")]
    GameOver,
    #[error("there is no move to undo: the game is at its start")]
    NothingToUndo,
    #[error(
        "the block at {0:?} is floating: fill the gap under it, or call the manager's \
         apply_gravity(), before starting a game"
    )]
    StartsInMidAir(Cell),
    #[error(
        "the block at {0:?} is in a line already: change a block of that line, or call the \
         manager's cascade(), before starting a game"
    )]
    StartsInALine(Cell),
    #[error(
        "this Outcome was saved by a release that kept only its counts and its last board: make \
         the move again to see the rest"
    )]
    OnlyCounts,
    #[error(
        "there is no room for the new symbol '{symbol}': a game can have at most {MAX_SYMBOLS}, so \
         use one of '{symbols}'"
    )]
    NoRoomForSymbol { symbol: char, symbols: String },
    #[error(
        "a row of {} has {}, but the board has {}: give one symbol for each column, with '.' for \
         a gap", quote(.text), count(*.found, "cell"), count(*.cols, "column")
    )]
    RowWidth { text: String, found: usize, cols: usize },
    #[error("{points} points cannot be added to a score of {score}: it must stay from 0 to {most}")]
    ScoreOutOfRange { points: i64, score: u64, most: u64 },
    #[error("column {0} is full: choose a column with room, from the legal moves")]
    NoRoom(usize),
    #[error("a rotation is {}, not {rotation}", alternatives(0..*.rotations))]
    BadRotation { rotation: i64, rotations: usize },
    #[error(
        "tile {0} is face-up with no match, as in the middle of a turn: turn it face-down, or call \
         fill_board(), before starting a game"
    )]
    StrayTile(usize),
    #[error("{} cannot name a player: give each a different name of 1 to 64 visible characters", quote(.0))]
    BadPlayerName(String),

    #[error("there is not enough memory for this: use a smaller board, or keep fewer of them")]
    OutOfMemory,

    #[error("this saved {what} is damaged: {cause}")]
    Damaged { what: &'static str, cause: String },
    #[error("this is not a saved {what}: it holds a {} instead", quote(.found))]
    OtherFormat { what: &'static str, found: String },
    #[error(
        "this {what} was saved by a newer concentration_columns (format {found}; this one reads \
         up to {known}): upgrade the package to open it"
    )]
    NewerFormat { what: &'static str, found: u64, known: u64 },
}

/// Checks that a number from outside lies in `least..=most`.
pub(crate) fn in_range(name: &str, value: i64, least: usize, most: usize) -> Result<usize> {
    let (least, most) = (least as i64, i64::try_from(most).unwrap_or(i64::MAX));
    if value < least {
        Err(Error::TooSmall { name: name.to_owned(), value, least })
    } else if value > most {
        Err(Error::TooLarge { name: name.to_owned(), value, most })
    } else {
        Ok(value as usize)
    }
}

/// Checks that `value` numbers one of `total` things. A negative one does not count from the end.
#[inline]
pub(crate) fn index(what: &'static str, value: i64, total: usize) -> Result<usize> {
    if (value as u64) < total as u64 {
        Ok(value as usize)
    } else {
        Err(Error::OffBoard { what, value, total })
    }
}

/// Checks that `(row, col)` lies on a board of `rows` by `cols`.
pub(crate) fn cell((row, col): (i64, i64), rows: usize, cols: usize) -> Result<(usize, usize)> {
    match (index("row", row, rows), index("column", col, cols)) {
        (Ok(row), Ok(col)) => Ok((row, col)),
        _ => Err(Error::CellOffBoard { row, col, rows, cols }),
    }
}

/// Checks a board's size before anything is allocated for it.
pub(crate) fn size(rows: i64, cols: i64, most: usize, too_large: Error) -> Result<(usize, usize)> {
    if rows > 0 && cols > 0 && rows.saturating_mul(cols) > most as i64 {
        return Err(too_large);
    }
    Ok((in_range("rows", rows, 1, usize::MAX)?, in_range("cols", cols, 1, usize::MAX)?))
}
