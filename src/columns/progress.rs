//! Where a game of Columns stands between two moves, and the way back to an earlier move.

use std::sync::Arc;

use super::piece::random_blocks;
use super::well::total_points;
use super::{Move, PieceBlocks, Well};
use crate::rng::{Purpose, Stream};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Progress {
    /// Views and outcomes share it, and a move copies it only if one is still kept.
    pub well: Arc<Well>,
    stream: Stream,
    /// The falling piece as it was dealt, and the next one.
    pub pieces: [PieceBlocks; 2],
    moves_made: usize,
    pub score: u64,
    pub blocks_cleared: u64,
}

impl Progress {
    pub fn start(well: Well, seed: u64) -> Self {
        let mut stream = Stream::new(seed, Purpose::Pieces);
        let pieces = [(); 2].map(|()| deal(&well, &mut stream));
        Self { well: well.into(), stream, pieces, moves_made: 0, score: 0, blocks_cleared: 0 }
    }

    /// Makes a legal move, and gives the blocks removed in each round.
    pub fn make(&mut self, chosen: Move) -> Vec<usize> {
        let rounds = Arc::make_mut(&mut self.well).land(self.pieces[0], chosen);
        self.moves_made += 1;
        self.score += total_points(&rounds);
        self.blocks_cleared += rounds.iter().sum::<usize>() as u64;
        self.pieces = [self.pieces[1], deal(&self.well, &mut self.stream)];
        rounds
    }
}

fn deal(well: &Well, stream: &mut Stream) -> PieceBlocks {
    random_blocks(stream, well.pile().symbols().count(), well.rules().piece_length())
}

/// Earlier states of one game, kept by `undo` so that it need not replay from the start each time.
/// They thin out towards the start, so their number grows only as the logarithm of the moves.
#[derive(Clone, Debug, Default)]
pub(super) struct Checkpoints(Vec<Progress>);

impl Checkpoints {
    /// The game after `moves`. Every call must give a beginning of the game's history as it is now.
    pub fn after(&mut self, moves: &[Move], start: impl FnOnce() -> Progress) -> Progress {
        let (kept, target) = (&mut self.0, moves.len());
        kept.retain(|checkpoint| checkpoint.moves_made <= target);
        let mut progress = kept.last().cloned().unwrap_or_else(start);
        while progress.moves_made < target {
            let halfway = (progress.moves_made + target).div_ceil(2);
            for &chosen in &moves[progress.moves_made..halfway] {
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
            let progress = checkpoints.after(&moves[..target], || {
                restarts += 1;
                Progress::start(well.clone(), 1)
            });
            assert_eq!(progress.score, 30 * target as u64);
            assert!(checkpoints.0.len() <= 30);
        }
        assert!(restarts <= 20);
    }
}
