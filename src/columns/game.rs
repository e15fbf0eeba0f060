//! A whole game of Columns: the falling piece, the next one, the score and the levels.

use serde::{Deserialize, Serialize};

use super::piece::random_blocks;
use super::well::total_points;
use super::{Move, Outcome, Piece, PieceBlocks, Rules, Symbols, Well};
use crate::rng::{Purpose, Stream};
use crate::saved::{Saved, Sealed};
use crate::{Error, Result};

const BLOCKS_A_LEVEL: u64 = 30;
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
    well: Well,
    seed: u64,
    stream: Stream,
    /// The falling piece as it was dealt, and the next one.
    pieces: [PieceBlocks; 2],
    /// `None` once the game is over.
    falling: Option<Falling>,
    history: Vec<Move>,
    score: u64,
    blocks_cleared: u64,
}

impl ColumnsGame {
    /// # Errors
    /// If no board can have that size.
    pub fn new(rows: i64, cols: i64, symbols: Symbols, rules: Rules, seed: u64) -> Result<Self> {
        let mut stream = Stream::new(seed, Purpose::Pieces);
        let pieces =
            [(); 2].map(|()| random_blocks(&mut stream, symbols.count(), rules.piece_length()));
        let well = Well::new(rows, cols, symbols, rules)?;
        let falling = entrance(&well);
        Ok(Self {
            well,
            seed,
            stream,
            pieces,
            falling,
            history: Vec::new(),
            score: 0,
            blocks_cleared: 0,
        })
    }

    /// The same game before its first move.
    pub fn restarted(&self) -> Result<Self> {
        Self::new(
            self.well.rows() as i64,
            self.well.cols() as i64,
            self.symbols().clone(),
            self.rules(),
            self.seed,
        )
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
        self.slide(self.falling()?.col + 1..self.well.cols())
    }

    fn slide(&mut self, mut columns: impl Iterator<Item = usize>) -> Result<bool> {
        let falling = self.falling()?;
        let is_free = |&col: &usize| falling.row < self.well.room(col);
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
        if falling.row + 1 == self.well.room(falling.col) {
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
        let blocks = self.pieces[0];
        let (chosen, rounds) = self.play(column, rotation)?;
        Ok(self.well.outcome(blocks, chosen, rounds))
    }

    fn play(&mut self, column: i64, rotation: i64) -> Result<(Move, Vec<usize>)> {
        let falling = self.falling()?;
        let (column, rotation) = self.well.check_move(column, rotation)?;
        let length = self.rules().piece_length();
        let chosen = (column, (falling.rotation + rotation) % length);

        let rounds = self.well.land(self.pieces[0], chosen);
        self.history.push(chosen);
        self.score += total_points(&rounds);
        self.blocks_cleared += rounds.iter().sum::<usize>() as u64;

        let kinds = self.symbols().count();
        self.pieces = [self.pieces[1], random_blocks(&mut self.stream, kinds, length)];
        self.falling = if self.well.is_over_after(column) { None } else { entrance(&self.well) };
        Ok((chosen, rounds))
    }

    /// What [`ColumnsGame::place`] would give.
    pub fn preview(&self, column: i64, rotation: i64) -> Result<Outcome> {
        self.well.clone().preview(self.piece().ok_or(Error::GameOver)?, column, rotation)
    }

    /// Takes back the last piece that landed. It appears at the top again.
    ///
    /// # Errors
    /// If none has.
    pub fn undo(&mut self) -> Result<()> {
        let (_, earlier) = self.history.split_last().ok_or(Error::NothingToUndo)?;
        *self = self.restarted()?.after(earlier)?;
        Ok(())
    }

    pub(super) fn after(mut self, moves: &[Move]) -> Result<Self> {
        for (number, &(column, rotation)) in moves.iter().enumerate() {
            let played = self.play(column as i64, rotation as i64);
            played.map_err(|cause| Self::damaged(format!("move {number} is illegal: {cause}")))?;
        }
        Ok(self)
    }

    /// The falling piece as it is turned now.
    pub fn piece(&self) -> Option<Piece> {
        Some(self.symbols().piece(self.pieces[0]).rotated(self.falling?.rotation))
    }

    pub fn next_piece(&self) -> Option<Piece> {
        self.falling.map(|_| self.symbols().piece(self.pieces[1]))
    }

    /// The cell of the falling piece's bottom block.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.falling.map(|falling| (falling.row, falling.col))
    }

    pub fn is_over(&self) -> bool {
        self.falling.is_none()
    }

    pub fn level(&self) -> u64 {
        1 + self.blocks_cleared / BLOCKS_A_LEVEL
    }

    pub fn tick_milliseconds(&self) -> u32 {
        TICK_MILLISECONDS[self.level().min(TICK_MILLISECONDS.len() as u64) as usize - 1]
    }

    pub fn well(&self) -> &Well {
        &self.well
    }

    pub fn symbols(&self) -> &Symbols {
        self.well.pile().symbols()
    }

    pub fn rules(&self) -> Rules {
        self.well.rules()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Each move so far, with its rotation counted from the piece as it was dealt.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    pub fn score(&self) -> u64 {
        self.score
    }

    pub fn blocks_cleared(&self) -> u64 {
        self.blocks_cleared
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
}

impl Saved for ColumnsGame {
    const FORMAT: &'static str = "ColumnsGame";
    const VERSION: u64 = 2;
    type Fields = Sealed<ColumnsGameFields>;

    fn fits_version_1(&self) -> bool {
        self.rules().is_classic()
    }

    fn to_fields(&self) -> Self::Fields {
        Sealed::new(ColumnsGameFields {
            rows: self.well.rows() as i64,
            cols: self.well.cols() as i64,
            symbols: self.symbols().to_string(),
            seed: self.seed,
            moves: self.history.clone(),
            falling: self.falling,
            score: self.score,
            rules: self.rules(),
        })
    }

    fn from_fields(sealed: Self::Fields) -> Result<Self> {
        sealed.open(|fields| {
            let symbols = Symbols::new(&fields.symbols)?;
            let start = Self::new(fields.rows, fields.cols, symbols, fields.rules, fields.seed)?;
            let game = start.after(&fields.moves)?;
            if game.score != fields.score {
                let (stored, earned) = (fields.score, game.score);
                return Err(Self::damaged(format!(
                    "its score is {stored}, but its moves earn {earned}"
                )));
            }
            let is_possible = |Falling { row, col, rotation }| {
                !game.is_over()
                    && col < game.well.cols()
                    && row < game.well.room(col)
                    && rotation < game.rules().piece_length()
            };
            if !fields.falling.map_or(game.is_over(), is_possible) {
                return Err(Self::damaged("its falling piece is not where one can be"));
            }
            Ok(Self { falling: fields.falling, ..game })
        })
    }
}
