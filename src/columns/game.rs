//! A whole game of Columns: the falling piece, the next one, the score and the levels.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::progress::{Checkpoints, Progress};
use super::{
    BlockManager, Cell, Change, EMPTY, GameCell, Grid, Move, Outcome, Piece, Previewer, Rules,
    Symbols, TimedChange, Well,
};
use crate::error::in_range;
use crate::saved::{Saved, Sealed};
use crate::{Error, Result};

const BLOCKS_A_LEVEL: u64 = 30;
const MAX_FIRST_LEVEL: usize = 1000;
/// How long a piece rests on each row at level 1, 2 and so on. The last holds from there up.
const TICK_MILLISECONDS: [u32; 12] = [800, 700, 600, 510, 430, 360, 300, 250, 210, 180, 150, 120];

/// Where the falling piece is. `row` is that of its bottom block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Falling {
    row: usize,
    col: usize,
    rotation: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ColumnsGame {
    /// The board before the first move, unless it was empty.
    first_board: Option<BlockManager>,
    first_level: u64,
    seed: u64,
    now: Progress,
    /// `None` once the game is over.
    falling: Option<Falling>,
    history: Vec<Move>,
    changes: Vec<TimedChange>,
    checkpoints: Checkpoints,
}

impl ColumnsGame {
    /// # Errors
    /// If no board can have that size.
    pub fn new(rows: i64, cols: i64, symbols: Symbols, rules: Rules, seed: u64) -> Result<Self> {
        Ok(Self::in_well(Well::new(rows, cols, symbols, rules)?, seed))
    }

    /// A game that starts with the blocks of `board`, and has its symbols and rules.
    ///
    /// # Errors
    /// If the board is not at rest: a block is in mid-air, or in a line.
    pub fn on_board(board: BlockManager, seed: u64) -> Result<Self> {
        let grid = board.grid();
        let floats = |&(row, col): &Cell| {
            row + 1 < grid.rows()
                && grid.get((row, col)) != EMPTY
                && grid.get((row + 1, col)) == EMPTY
        };
        if let Some(cell) = grid.cells().find(floats) {
            return Err(Error::StartsInMidAir(cell));
        }
        let is_empty = (0..grid.cols()).all(|col| grid.height(col) == 0);
        let mut game = Self::in_well(Well::around(&board), seed);
        if let Some((row, col)) = game.well().pile().scan_for_matches().next() {
            return Err(Error::StartsInALine((row - board.rules().rows_above(), col)));
        }
        game.first_board = (!is_empty).then_some(board);
        Ok(game)
    }

    fn in_well(well: Well, seed: u64) -> Self {
        Self {
            first_board: None,
            first_level: 1,
            seed,
            falling: entrance(&well),
            now: Progress::start(well, seed),
            history: Vec::new(),
            changes: Vec::new(),
            checkpoints: Checkpoints::default(),
        }
    }

    /// The same game, starting at another level.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn at_level(self, level: i64) -> Result<Self> {
        Ok(Self { first_level: in_range("level", level, 1, MAX_FIRST_LEVEL)? as u64, ..self })
    }

    /// The same game with its piece back at the top, as the history counts rotations from there.
    pub fn with_piece_unmoved(&self) -> Self {
        Self { falling: self.falling.and(entrance(self.well())), ..self.clone() }
    }

    /// The same game before its first move or change.
    pub fn restarted(&self) -> Self {
        let (first_board, first_level) = (self.first_board.clone(), self.first_level);
        Self { first_board, first_level, ..Self::in_well(self.first_well(), self.seed) }
    }

    fn first_well(&self) -> Well {
        let well = self.well();
        match &self.first_board {
            Some(board) => Well::around(board),
            None => {
                let grid = Grid::empty(well.rows(), well.cols());
                Well::around(&BlockManager::holding(grid, self.dealt_symbols(), self.rules(), 0))
            }
        }
    }

    fn falling(&self) -> Result<Falling> {
        self.falling.ok_or(Error::GameOver)
    }

    /// Moves the piece a column left, and says whether it could.
    pub fn left(&mut self) -> Result<bool> {
        self.slide((0..self.falling()?.col).rev())
    }

    /// Moves the piece a column right, and says whether it could.
    pub fn right(&mut self) -> Result<bool> {
        self.slide(self.falling()?.col + 1..self.well().cols())
    }

    fn slide(&mut self, mut columns: impl Iterator<Item = usize>) -> Result<bool> {
        let falling = self.falling()?;
        let is_free = |&col: &usize| falling.row < self.well().room(col);
        // In the top row a piece hops over full columns, so it can reach every open one.
        let target =
            if falling.row == 0 { columns.find(is_free) } else { columns.next().filter(is_free) };
        self.falling = Some(Falling { col: target.unwrap_or(falling.col), ..falling });
        Ok(target.is_some())
    }

    /// Moves the piece's bottom symbol to its top.
    pub fn cycle(&mut self) -> Result<()> {
        let falling = self.falling()?;
        let rotation = (falling.rotation + 1) % self.rules().piece_length();
        self.falling = Some(Falling { rotation, ..falling });
        Ok(())
    }

    /// Lets the piece fall one row, or land if it cannot.
    pub fn tick(&mut self) -> Result<Option<Outcome>> {
        let falling = self.falling()?;
        if falling.row + 1 == self.well().room(falling.col) {
            return self.hard_drop().map(Some);
        }
        self.falling = Some(Falling { row: falling.row + 1, ..falling });
        Ok(None)
    }

    /// Lands the piece at once, in the column that it is in.
    pub fn hard_drop(&mut self) -> Result<Outcome> {
        self.place(self.falling()?.col as i64, 0)
    }

    /// Rotates the piece `rotation` more times, and lands it in any column that is not full.
    ///
    /// # Errors
    /// If the move is illegal or the game is over.
    pub fn place(&mut self, column: i64, rotation: i64) -> Result<Outcome> {
        let (before, blocks) = (self.now.well.clone(), self.now.pieces[0]);
        let (chosen, rounds) = self.play(column, rotation)?;
        Ok(Outcome::new(before, self.well(), blocks, chosen, rounds))
    }

    /// [`ColumnsGame::place`] for a caller who needs no outcome. Gives the move as the history
    /// has it, and the blocks removed in each round.
    pub fn play(&mut self, column: i64, rotation: i64) -> Result<(Move, Vec<usize>)> {
        let falling = self.falling()?;
        let (column, rotation) = self.well().check_move(column, rotation)?;
        let length = self.rules().piece_length();
        let chosen = (column, (falling.rotation + rotation) % length);

        let rounds = self.now.make(chosen);
        self.history.push(chosen);
        self.falling = if self.well().is_over_after(column) { None } else { entrance(self.well()) };
        Ok((chosen, rounds))
    }

    /// Makes a change, and keeps it in the game's record. One to the board gives an outcome.
    ///
    /// # Errors
    /// If the change cannot be made, or the game is over.
    pub fn change(&mut self, change: Change) -> Result<Option<Outcome>> {
        let mut falling = self.falling()?;
        let change = change.tidied(self.well())?;
        let outcome = self.now.change(&change)?;
        if let Change::Piece(_) = change {
            falling.rotation = 0;
        }
        self.changes.push((self.history.len(), change));
        // Blocks that rise lift the piece. If they fill its column, it enters again.
        self.falling = match self.well().room(falling.col) {
            _ if self.well().is_over() => None,
            0 => entrance(self.well()).map(|top| Falling { rotation: falling.rotation, ..top }),
            room => Some(Falling { row: falling.row.min(room - 1), ..falling }),
        };
        Ok(outcome)
    }

    /// What [`ColumnsGame::place`] would give.
    pub fn preview(&self, column: i64, rotation: i64) -> Result<Outcome> {
        self.previewer()?.preview(column, rotation)
    }

    /// The well and the piece as they are now, whatever becomes of the game.
    ///
    /// # Errors
    /// If the game is over.
    #[inline]
    pub fn previewer(&self) -> Result<Previewer> {
        let blocks = self.now.pieces[0].rotated(self.falling()?.rotation);
        Ok(Previewer::new(Arc::clone(&self.now.well), blocks))
    }

    /// Undoes the last piece that landed, and the changes since. It appears at the top again.
    ///
    /// # Errors
    /// If none has.
    pub fn undo(&mut self) -> Result<()> {
        self.history.pop().ok_or(Error::NothingToUndo)?;
        self.changes
            .truncate(self.changes.partition_point(|&(time, _)| time <= self.history.len()));
        let mut checkpoints = std::mem::take(&mut self.checkpoints);
        let start = || Progress::start(self.first_well(), self.seed);
        self.now = checkpoints.after(&self.history, &self.changes, start);
        self.now.repeat(&self.changes);
        (self.checkpoints, self.falling) = (checkpoints, entrance(self.well()));
        Ok(())
    }

    pub(super) fn after(mut self, moves: &[Move]) -> Result<Self> {
        for &(column, rotation) in moves {
            let number = self.history.len();
            let played = self.play(column as i64, rotation as i64);
            played.map_err(|cause| Self::damaged(format!("move {number} is illegal: {cause}")))?;
        }
        Ok(self)
    }

    fn after_both(mut self, moves: &[Move], changes: Vec<TimedChange>) -> Result<Self> {
        for (number, (time, change)) in changes.into_iter().enumerate() {
            let between = moves.get(self.history.len()..time);
            let out_of_order = || Self::damaged(format!("change {number} is out of order"));
            self = self.after(between.ok_or_else(out_of_order)?)?;
            let made = self.change(change);
            made.map_err(|cause| Self::damaged(format!("change {number} is illegal: {cause}")))?;
        }
        let rest = &moves[self.history.len()..];
        self.after(rest)
    }

    /// The falling piece as it is turned now.
    #[inline(always)]
    pub fn piece(&self) -> Option<Piece> {
        Some(self.symbols().piece(self.now.pieces[0]).rotated(self.falling?.rotation))
    }

    #[inline(always)]
    pub fn next_piece(&self) -> Option<Piece> {
        self.falling.map(|_| self.symbols().piece(self.now.pieces[1]))
    }

    /// The cell of the falling piece's bottom block.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.falling.map(|falling| (falling.row, falling.col))
    }

    /// Where each block of the falling piece is, from its top.
    pub fn piece_cells(&self) -> Vec<(GameCell, char)> {
        let (Some(piece), Some((bottom, col))) = (self.piece(), self.position()) else {
            return Vec::new();
        };
        let top = bottom as isize + 1 - piece.len() as isize;
        (top..).map(|row| (row, col)).zip(piece.iter().copied()).collect()
    }

    pub fn is_over(&self) -> bool {
        self.falling.is_none()
    }

    pub fn level(&self) -> u64 {
        self.first_level + self.blocks_cleared() / BLOCKS_A_LEVEL
    }

    pub fn tick_milliseconds(&self) -> u32 {
        TICK_MILLISECONDS[self.level().min(TICK_MILLISECONDS.len() as u64) as usize - 1]
    }

    pub fn well(&self) -> &Well {
        &self.now.well
    }

    fn symbols(&self) -> &Symbols {
        self.well().pile().symbols()
    }

    /// The symbols of random pieces, without any that changes have brought in.
    pub fn dealt_symbols(&self) -> Symbols {
        self.symbols().first(self.now.kinds)
    }

    pub fn rules(&self) -> Rules {
        self.well().rules()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each move so far, with its rotation counted from the piece as it was dealt.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    pub fn changes(&self) -> &[TimedChange] {
        &self.changes
    }

    pub fn score(&self) -> u64 {
        self.now.score
    }

    pub fn blocks_cleared(&self) -> u64 {
        self.now.blocks_cleared
    }
}

/// A new piece enters in the middle column, or the nearest one with room.
fn entrance(well: &Well) -> Option<Falling> {
    let middle = (well.cols() - 1) / 2;
    let outwards =
        (0..well.cols()).flat_map(|distance| [middle + distance, middle.wrapping_sub(distance)]);
    let col = outwards.filter(|&col| col < well.cols()).find(|&col| well.room(col) > 0)?;
    Some(Falling { row: 0, col, rotation: 0 })
}

#[derive(Serialize, Deserialize)]
pub struct ColumnsGameFields {
    rows: i64,
    cols: i64,
    symbols: String,
    seed: u64,
    moves: Vec<Move>,
    falling: Option<Falling>,
    score: u64,
    #[serde(default, skip_serializing_if = "Rules::is_classic")]
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    level: Option<i64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<TimedChange>,
}

impl Saved for ColumnsGame {
    const FORMAT: &'static str = "ColumnsGame";
    const VERSION: u64 = 3;
    type Fields = Sealed<ColumnsGameFields>;

    fn to_fields(&self) -> Self::Fields {
        Sealed::new(ColumnsGameFields {
            rows: self.well().rows() as i64,
            cols: self.well().cols() as i64,
            symbols: self.dealt_symbols().to_string(),
            seed: self.seed,
            moves: self.history.clone(),
            falling: self.falling,
            score: self.score(),
            rules: self.rules(),
            board: self.first_board.as_ref().map(BlockManager::to_string),
            level: (self.first_level > 1).then_some(self.first_level as i64),
            changes: self.changes.clone(),
        })
    }

    fn from_fields(sealed: Self::Fields) -> Result<Self> {
        sealed.open(|fields| {
            let symbols = Symbols::new(&fields.symbols)?;
            let (rules, seed) = (fields.rules, fields.seed);
            let start = match &fields.board {
                Some(text) => {
                    Self::on_board(BlockManager::from_text(text, Some(symbols), rules, 0)?, seed)
                }
                None => Self::new(fields.rows, fields.cols, symbols, rules, seed),
            };
            let start = start?.at_level(fields.level.unwrap_or(1))?;
            let game = start.after_both(&fields.moves, fields.changes)?;
            if game.score() != fields.score {
                let (stored, earned) = (fields.score, game.score());
                return Err(Self::damaged(format!(
                    "its score is {stored}, but its moves earn {earned}"
                )));
            }
            let is_possible = |Falling { row, col, rotation }| {
                !game.is_over()
                    && col < game.well().cols()
                    && row < game.well().room(col)
                    && rotation < game.rules().piece_length()
            };
            if !fields.falling.map_or(game.is_over(), is_possible) {
                return Err(Self::damaged("its falling piece is not where one can be"));
            }
            Ok(Self { falling: fields.falling, ..game })
        })
    }
}
