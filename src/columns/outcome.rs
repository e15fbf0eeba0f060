//! What came of one move or change, in counts, and played again in full for whoever animates it.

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
    /// The piece before its rotation, and its move. A change to the board has none.
    landing: Option<(PieceBlocks, Move)>,
    pub rounds: Vec<usize>,
    pub game_over: bool,
    source: Source,
}

/// Where an outcome's boards come from.
#[derive(Clone, Debug)]
enum Source {
    /// Most callers read only the points, so a board is made when one is asked for. For a change,
    /// this is the well between the change and its cascade.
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
        chosen: Move,
        rounds: Vec<usize>,
    ) -> Self {
        let (landing, game_over) = (Some((blocks, chosen)), after.is_over_after(chosen.0));
        Self { landing, rounds, game_over, source: Source::WellBefore(before) }
    }

    /// The cascade of a well that has just been changed, and the well after it.
    pub(super) fn of_a_change(changed: Well) -> (Self, Well) {
        let mut after = changed.clone();
        let (rounds, source) = (after.pile.cascade(), Source::WellBefore(changed.into()));
        (Self { landing: None, rounds, game_over: after.is_over(), source }, after)
    }

    /// The piece as it landed.
    pub fn piece(&self) -> Option<Piece> {
        let (blocks, (_, rotation)) = self.landing?;
        Some(self.any_board().symbols().piece(blocks).rotated(rotation))
    }

    pub fn column(&self) -> Option<usize> {
        self.landing.map(|(_, (column, _))| column)
    }

    pub fn points(&self) -> u64 {
        total_points(&self.rounds)
    }

    /// The board after the cascade.
    pub fn board(&self) -> BlockManager {
        match &self.source {
            // Most moves make no line, and then there is no cascade to play again.
            Source::WellBefore(before) if self.rounds.is_empty() => {
                let mut board = before.board();
                if let Some((blocks, (column, rotation))) = self.landing {
                    let (blocks, room) = (blocks.rotated(rotation), before.room(column));
                    board.stack(&blocks[blocks.len().saturating_sub(room)..], column);
                }
                board
            }
            Source::WellBefore(before) => {
                let mut well = Well::clone(before);
                match self.landing {
                    Some((blocks, chosen)) => well.land(blocks, chosen),
                    None => well.pile.cascade(),
                };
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

    /// The whole well when the piece has landed, or the change is made, and no line is removed yet.
    ///
    /// # Errors
    /// This and the next three fail for an outcome that was stored as version 1.
    pub fn landed_pile(&self) -> Result<BlockManager> {
        let mut pile = self.before()?.pile().clone();
        if let Some((blocks, (column, rotation))) = self.landing {
            pile.stack(&blocks.rotated(rotation), column);
        }
        Ok(pile)
    }

    /// The visible part of that.
    pub fn landed_board(&self) -> Result<BlockManager> {
        Ok(self.landed_pile()?.with_rows(self.before()?.rows()))
    }

    /// Where each block of the piece landed, from its top.
    pub fn piece_cells(&self) -> Result<Vec<(GameCell, char)>> {
        let well = self.before()?;
        let Some((piece, col)) = self.piece().zip(self.column()) else { return Ok(Vec::new()) };
        let top = well.room(col) as isize - piece.len() as isize;
        Ok((top..).map(|row| (row, col)).zip(piece.iter().copied()).collect())
    }

    pub fn rounds_in_full(&self) -> Result<impl Iterator<Item = RoundInFull>> {
        let (mut pile, well) = (self.landed_pile()?, self.before()?);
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
    (row as isize - well.rows_above() as isize, col)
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
        (self.piece(), self.column(), self.game_over)
            == (other.piece(), other.column(), other.game_over)
            && self.rounds == other.rounds
            && self.board() == other.board()
    }
}

#[derive(Serialize, Deserialize)]
pub struct OutcomeFields {
    piece: Option<String>,
    column: Option<i64>,
    rounds: Vec<usize>,
    game_over: bool,
    board: <BlockManager as Saved>::Fields,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    before: Option<String>,
}

impl Saved for Outcome {
    const FORMAT: &'static str = "Outcome";
    const VERSION: u64 = 3;
    type Fields = OutcomeFields;

    fn to_fields(&self) -> OutcomeFields {
        OutcomeFields {
            piece: self.piece().map(|piece| piece.to_string()),
            column: self.column().map(|column| column as i64),
            rounds: self.rounds.clone(),
            game_over: self.game_over,
            board: self.board().to_fields(),
            before: self.before().ok().map(|well| {
                well.pile().with_rows(well.pile().highest().max(well.rows())).to_string()
            }),
        }
    }

    fn from_fields(fields: OutcomeFields) -> Result<Self> {
        let OutcomeFields { rounds, game_over, .. } = fields;
        let board = BlockManager::from_fields(fields.board)?;
        let (symbols, rules) = (board.symbols().clone(), board.rules());
        let landing = match fields.piece.zip(fields.column) {
            Some((piece, column)) => {
                let blocks = board.blocks_of(Piece::from_text(&piece, rules)?)?;
                Some((blocks, (index("column", column, board.grid().cols())?, 0)))
            }
            None => None,
        };
        let rows = board.grid().rows();
        let stored = Self { landing, rounds, game_over, source: Source::BoardAfter(board.into()) };
        let Some(text) = fields.before else { return Ok(stored) };

        let before = BlockManager::from_text(&text, Some(symbols), rules, 0)?;
        let played = match landing {
            Some((blocks, (column, _))) => {
                Previewer::new(Well::around(&before).into(), blocks).preview(column as i64, 0)?
            }
            None => Self::of_a_change(Well::holding(&before, rows)).0,
        };
        if played != stored {
            return Err(Self::damaged("its move does not lead to its board and rounds"));
        }
        Ok(played)
    }
}
