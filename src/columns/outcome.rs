//! What came of one move, in counts, and played again in full for whoever animates it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::well::total_points;
use super::{BlockManager, CascadeObserver, Cell, Move, Piece, PieceBlocks, Previewer, Well};
use crate::error::index;
use crate::saved::Saved;
use crate::{Error, Result};

/// A cell of a game. The rows above the top are -1, -2 and so on.
pub type GameCell = (isize, usize);

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The piece before its `rotation`.
    blocks: PieceBlocks,
    rotation: usize,
    pub column: usize,
    pub rounds: Vec<usize>,
    pub game_over: bool,
    source: Source,
}

/// Where an outcome's boards come from.
#[derive(Clone, Debug)]
enum Source {
    /// Most callers read only the points, so a board is made when one is asked for.
    WellBefore(Arc<Well>),
    /// All that version 1 stored.
    BoardAfter(Box<BlockManager>),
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
    /// Describes the move of `blocks` that turned `before` into `after`.
    #[inline(always)]
    pub(super) fn new(
        before: Arc<Well>,
        after: &Well,
        blocks: PieceBlocks,
        (column, rotation): Move,
        rounds: Vec<usize>,
    ) -> Self {
        let game_over = after.is_over_after(column);
        Self { blocks, rotation, column, rounds, game_over, source: Source::WellBefore(before) }
    }

    /// The piece as it landed.
    pub fn piece(&self) -> Piece {
        self.any_board().symbols().piece(self.blocks).rotated(self.rotation)
    }

    pub fn points(&self) -> u64 {
        total_points(&self.rounds)
    }

    /// The board after the cascade.
    pub fn board(&self) -> BlockManager {
        match &self.source {
            Source::WellBefore(before) => {
                let mut well = Well::clone(before);
                well.land(self.blocks, (self.column, self.rotation));
                well.board()
            }
            Source::BoardAfter(board) => BlockManager::clone(board),
        }
    }

    /// # Errors
    /// Unless there is memory to make its boards.
    pub fn check_memory(&self) -> Result<()> {
        self.any_board().grid().check_memory()
    }

    fn any_board(&self) -> &BlockManager {
        match &self.source {
            Source::WellBefore(before) => before.pile(),
            Source::BoardAfter(board) => board,
        }
    }

    fn before(&self) -> Result<&Well> {
        match &self.source {
            Source::WellBefore(before) => Ok(before),
            Source::BoardAfter(_) => Err(Error::OnlyCounts),
        }
    }

    /// The whole well when the piece has landed, and the cell of the piece's top block there.
    fn landing(&self) -> Result<(BlockManager, Cell)> {
        let mut pile = self.before()?.pile().clone();
        let top = pile.add_piece(self.piece(), self.column as i64)?;
        Ok((pile, top))
    }

    /// Where each block of the piece landed, from its top.
    ///
    /// # Errors
    /// This and the next two fail for an outcome that was stored as version 1.
    pub fn piece_cells(&self) -> Result<impl Iterator<Item = (GameCell, char)>> {
        let (top, col) = in_game(self.before()?, self.landing()?.1);
        Ok((top..).map(move |row| (row, col)).zip(self.piece().to_vec()))
    }

    /// The board when the piece has landed and nothing is removed yet.
    pub fn landed_board(&self) -> Result<BlockManager> {
        Ok(self.landing()?.0.with_rows(self.before()?.rows()))
    }

    pub fn rounds_in_full(&self) -> Result<impl Iterator<Item = RoundInFull>> {
        let ((mut pile, _), well) = (self.landing()?, self.before()?);
        Ok(std::iter::from_fn(move || {
            let mut seen = Changes::default();
            pile.play_round(&mut seen)?;
            let fall = |(from, to)| (in_game(well, from), in_game(well, to));
            Some(RoundInFull {
                cleared: seen.removed.into_iter().map(|cell| in_game(well, cell)).collect(),
                falls: seen.fell.into_iter().map(fall).collect(),
                board: pile.with_rows(well.rows()),
            })
        }))
    }
}

fn in_game(well: &Well, (row, col): Cell) -> GameCell {
    (row as isize - well.rules().rows_above() as isize, col)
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
        (self.piece(), self.column, self.game_over)
            == (other.piece(), other.column, other.game_over)
            && self.rounds == other.rounds
            && self.board() == other.board()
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
            piece: self.piece().to_string(),
            column: self.column as i64,
            rounds: self.rounds.clone(),
            game_over: self.game_over,
            board: self.board().to_fields(),
            before: self.before().ok().map(|well| well.board().to_string()),
        }
    }

    fn from_fields(fields: OutcomeFields) -> Result<Self> {
        let OutcomeFields { rounds, game_over, .. } = fields;
        let board = BlockManager::from_fields(fields.board)?;
        let piece = Piece::from_text(&fields.piece, board.rules())?;
        let column = index("column", fields.column, board.grid().cols())?;
        let (symbols, rules) = (board.symbols().clone(), board.rules());
        let (blocks, source) = (board.blocks_of(piece)?, Source::BoardAfter(Box::new(board)));
        let stored = Self { blocks, rotation: 0, column, rounds, game_over, source };
        let Some(text) = fields.before else { return Ok(stored) };

        let before = BlockManager::from_text(&text, Some(symbols), rules, 0)?;
        let played = Previewer::on_board(&before, piece)?.preview(fields.column, 0)?;
        if played != stored {
            return Err(Self::damaged("its move does not lead to its board and rounds"));
        }
        Ok(played)
    }
}
