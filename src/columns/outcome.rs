//! What came of one move, in counts, and played again in full for whoever animates it.

use serde::{Deserialize, Serialize};

use super::well::total_points;
use super::{BlockManager, CascadeObserver, Cell, Grid, Piece, Well};
use crate::error::index;
use crate::saved::Saved;
use crate::{Error, Result};

/// A cell of a game. The rows above the top are -1, -2 and so on.
pub type GameCell = (isize, usize);

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The piece as it landed, after its rotation.
    pub piece: Piece,
    pub column: usize,
    pub rounds: Vec<usize>,
    pub game_over: bool,
    pub board: BlockManager,
    /// The whole well before the move. Version 1 did not store it.
    pub(super) before: Option<Grid>,
}

/// One round of a move's cascade.
#[derive(Clone, Debug)]
pub struct RoundInFull {
    pub cleared: Vec<GameCell>,
    /// Where from and where to, lower blocks first in each column.
    pub falls: Vec<(GameCell, GameCell)>,
    /// The board when the blocks have fallen.
    pub board: BlockManager,
}

impl Outcome {
    pub fn points(&self) -> u64 {
        total_points(&self.rounds)
    }

    fn pile_before(&self) -> Result<BlockManager> {
        Ok(self.board.with_grid(self.before.clone().ok_or(Error::OnlyCounts)?))
    }

    /// The whole well when the piece has landed, and the cell of the piece's top block there.
    fn landing(&self) -> Result<(BlockManager, Cell)> {
        let mut pile = self.pile_before()?;
        let top = pile.add_piece(self.piece, self.column as i64)?;
        Ok((pile, top))
    }

    fn visible(&self, pile: &BlockManager) -> BlockManager {
        pile.with_rows(self.board.grid().rows())
    }

    fn in_game(&self, (row, col): Cell) -> GameCell {
        (row as isize - self.board.rules().rows_above() as isize, col)
    }

    /// Where each block of the piece landed, from its top.
    ///
    /// # Errors
    /// This and the next two fail for an outcome that was stored as version 1.
    pub fn piece_cells(&self) -> Result<impl Iterator<Item = (GameCell, char)>> {
        let (top, col) = self.in_game(self.landing()?.1);
        Ok((top..).map(move |row| (row, col)).zip(self.piece.iter().copied()))
    }

    /// The board when the piece has landed and nothing is removed yet.
    pub fn landed_board(&self) -> Result<BlockManager> {
        Ok(self.visible(&self.landing()?.0))
    }

    pub fn rounds_in_full(&self) -> Result<impl Iterator<Item = RoundInFull>> {
        let (mut pile, _) = self.landing()?;
        Ok(std::iter::from_fn(move || {
            let mut seen = Changes::default();
            pile.play_round(&mut seen)?;
            let fall = |(from, to)| (self.in_game(from), self.in_game(to));
            Some(RoundInFull {
                cleared: seen.removed.into_iter().map(|cell| self.in_game(cell)).collect(),
                falls: seen.fell.into_iter().map(fall).collect(),
                board: self.visible(&pile),
            })
        }))
    }
}

#[derive(Default)]
struct Changes {
    removed: Vec<Cell>,
    fell: Vec<(Cell, Cell)>,
}

impl CascadeObserver for Changes {
    fn removed(&mut self, cell: Cell) {
        self.removed.push(cell);
    }

    fn fell(&mut self, from: Cell, to: Cell) {
        self.fell.push((from, to));
    }
}

/// What came before does not count.
impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        (self.piece, self.column, self.game_over) == (other.piece, other.column, other.game_over)
            && (&self.rounds, &self.board) == (&other.rounds, &other.board)
    }
}

#[derive(Serialize, Deserialize)]
pub struct OutcomeFields {
    piece: String,
    column: i64,
    rounds: Vec<usize>,
    game_over: bool,
    board: <BlockManager as Saved>::Fields,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before: Option<String>,
}

impl Saved for Outcome {
    const FORMAT: &'static str = "Outcome";
    const VERSION: u64 = 2;
    type Fields = OutcomeFields;

    fn to_fields(&self) -> OutcomeFields {
        OutcomeFields {
            piece: self.piece.to_string(),
            column: self.column as i64,
            rounds: self.rounds.clone(),
            game_over: self.game_over,
            board: self.board.to_fields(),
            before: self.pile_before().ok().map(|pile| self.visible(&pile).to_string()),
        }
    }

    fn from_fields(fields: OutcomeFields) -> Result<Self> {
        let OutcomeFields { rounds, game_over, .. } = fields;
        let board = BlockManager::from_fields(fields.board)?;
        let piece = Piece::from_text(&fields.piece, board.rules())?;
        let column = index("column", fields.column, board.grid().cols())?;
        let stored = Self { piece, column, rounds, game_over, board, before: None };
        let Some(text) = fields.before else { return Ok(stored) };

        let (symbols, rules) = (stored.board.symbols().clone(), stored.board.rules());
        let before = BlockManager::from_text(&text, Some(symbols), rules, 0)?;
        let played = Well::around(&before).preview(piece, fields.column, 0)?;
        if played != stored {
            return Err(Self::damaged("its move does not lead to its board and rounds"));
        }
        Ok(played)
    }
}
