//! The state of a game of Columns between two moves, and the way back to an earlier move.

use std::sync::Arc;

use super::piece::random_blocks;
use super::well::total_points;
use super::{BlockManager, Change, Move, Outcome, Piece, PieceBlocks, TimedChange, Well};
use crate::rng::{Purpose, Stream};
use crate::{Error, Result};

/// Far from overflow, whatever the game goes on to earn.
const MAX_SCORE_BY_ADDING: u64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Progress {
    /// Views and outcomes share it, and a move copies it only if one is still kept.
    pub well: Arc<Well>,
    stream: Stream,
    /// How many of the well's symbols are dealt. Changes may have added more after them.
    pub kinds: usize,
    /// The falling piece as it was dealt or set, and the next one.
    pub pieces: [PieceBlocks; 2],
    moves_made: usize,
    pub score: u64,
    pub blocks_cleared: u64,
}

impl Progress {
    pub fn start(well: Well, seed: u64) -> Self {
        let mut stream = Stream::new(seed, Purpose::Pieces);
        let (kinds, length) = (well.pile().symbols().count(), well.rules().piece_length());
        let pieces = [(); 2].map(|()| random_blocks(&mut stream, kinds, length));
        Self {
            well: well.into(),
            stream,
            kinds,
            pieces,
            moves_made: 0,
            score: 0,
            blocks_cleared: 0,
        }
    }

    /// Makes a legal move, and gives the blocks removed in each round.
    pub fn make(&mut self, chosen: Move) -> Vec<usize> {
        let rounds = Arc::make_mut(&mut self.well).land(self.pieces[0], chosen);
        self.moves_made += 1;
        self.count(&rounds);
        let dealt = random_blocks(&mut self.stream, self.kinds, self.well.rules().piece_length());
        self.pieces = [self.pieces[1], dealt];
        rounds
    }

    #[inline]
    fn count(&mut self, rounds: &[usize]) {
        self.score += total_points(rounds);
        self.blocks_cleared += rounds.iter().sum::<usize>() as u64;
    }

    /// Makes a change. One to the board gives the outcome of the cascade that follows.
    ///
    /// # Errors
    /// If the change cannot be made.
    pub fn change(&mut self, change: &Change) -> Result<Option<Outcome>> {
        match change {
            Change::Piece(text) => self.pieces[0] = self.admit(text)?,
            Change::NextPiece(text) => self.pieces[1] = self.admit(text)?,
            &Change::AddPoints(points) => {
                let (score, most) = (self.score, MAX_SCORE_BY_ADDING);
                let sum = score.checked_add_signed(points).filter(|&sum| sum <= most);
                self.score = sum.ok_or(Error::ScoreOutOfRange { points, score, most })?;
            }
            Change::RemoveBlocks(cells) => {
                return Ok(Some(self.cascade(self.well.without_blocks(cells)?)));
            }
            Change::PushRows(text) => {
                return Ok(Some(self.cascade(self.well.with_rows_below(text)?)));
            }
        }
        Ok(None)
    }

    /// The blocks of a piece, whose symbols the well knows from now on.
    fn admit(&mut self, text: &str) -> Result<PieceBlocks> {
        let (pile, rules) = (self.well.pile(), self.well.rules());
        let piece = Piece::from_text(text, rules)?;
        let symbols = pile.symbols().and(piece.iter().copied())?;
        if symbols != *pile.symbols() {
            let pile = BlockManager::holding(pile.grid().clone(), symbols, rules, 0);
            self.well = Well::holding(&pile, self.well.rows()).into();
        }
        self.well.pile().blocks_of(piece)
    }

    fn cascade(&mut self, changed: Well) -> Outcome {
        let (outcome, after) = Outcome::of_a_change(changed);
        self.count(&outcome.rounds);
        self.well = Well::holding(after.pile(), after.rows()).into();
        outcome
    }

    /// Makes again those of a game's `changes` that were made between the last move and the next.
    pub fn repeat(&mut self, changes: &[TimedChange]) {
        let now = self.moves_made;
        let first = changes.partition_point(|&(time, _)| time < now);
        for (_, change) in changes[first..].iter().take_while(|&&(time, _)| time == now) {
            self.change(change).expect("it was made in the same position before");
        }
    }
}

/// Earlier states of one game, kept by `undo` so that it need not replay from the start each time.
/// They thin out towards the start, so their number grows only as the logarithm of the moves.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints(Vec<Progress>);

impl Checkpoints {
    /// The game just after the last of `moves`. Every call must give a beginning of the game's
    /// history as it is now.
    pub fn after(
        &mut self,
        moves: &[Move],
        changes: &[TimedChange],
        start: impl FnOnce() -> Progress,
    ) -> Progress {
        let (kept, target) = (&mut self.0, moves.len());
        kept.retain(|checkpoint| checkpoint.moves_made <= target);
        let mut progress = kept.last().cloned().unwrap_or_else(start);
        while progress.moves_made < target {
            let halfway = (progress.moves_made + target).div_ceil(2);
            for &chosen in &moves[progress.moves_made..halfway] {
                progress.repeat(changes);
                progress.make(chosen);
            }
            kept.push(progress.clone());
        }
        for middle in (1..kept.len().saturating_sub(1)).rev() {
            let (before, after) = (kept[middle - 1].moves_made, kept[middle + 1].moves_made);
            if after - before <= target - after {
                kept.remove(middle);
            }
        }
        progress
    }
}

/// They only save time, so they never make two games differ.
impl PartialEq for Checkpoints {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::columns::{Rules, Symbols};

    #[test]
    fn few_checkpoints_are_kept_and_the_start_is_seldom_needed() {
        // Every piece is a line, so the game never ends.
        let well = Well::new(3, 1, Symbols::letters(1).unwrap(), Rules::CLASSIC).unwrap();
        let (moves, mut checkpoints, mut restarts) = ([(0, 0); 4096], Checkpoints::default(), 0);
        for target in (0..4096).rev().chain(0..4096) {
            let progress = checkpoints.after(&moves[..target], &[], || {
                restarts += 1;
                Progress::start(well.clone(), 1)
            });
            assert_eq!(progress.score, 30 * target as u64);
            assert!(checkpoints.0.len() <= 30);
        }
        assert!(restarts <= 20);
    }
}
