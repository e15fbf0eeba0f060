//! Several games side by side, so that one game loop and one set of bots serve every board.
//!
//! Each game has a *lane*: its place in every array. A `Well` is one lane wide, and the bitboard
//! sixteen. `N` is the number of lanes and `P` the length of a piece.
//! Everything here is inlined, so that it is compiled for the CPU in use.

use super::piece::place_before;
use super::well::points;
use super::{Block, Well};

/// For each part of a piece from top to bottom, each lane's block.
pub(super) type LanePieces<const N: usize, const P: usize> = [[u16; N]; P];

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes_in<const N: usize>(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        // The remainder changes nothing, but spares the callers their bounds checks.
        Some(lane % N)
    })
}

/// Every lane's piece, rotated the same number of times.
#[inline(always)]
pub(super) fn rotate<const N: usize, const P: usize>(
    pieces: &LanePieces<N, P>,
    times: usize,
) -> LanePieces<N, P> {
    let mut turned = *pieces;
    for place in 0..P {
        turned[place] = pieces[place_before(place, times, P)];
    }
    turned
}

pub(super) trait LaneWells<const N: usize, const P: usize>: Clone {
    fn rows(&self) -> u32;
    fn cols(&self) -> usize;
    /// Becomes like `other`, which has the same shape. Neither may be in the middle of a move.
    fn copy_from(&mut self, other: &Self);
    /// Makes one lane's well empty, like that lane of `empty`.
    fn reset(&mut self, lane: usize, empty: &Self);
    fn heights(&self, col: usize) -> [u32; N];
    /// Lands a piece in each lane. What becomes of a lane whose column is full does not matter.
    fn stack(&mut self, pieces: &LanePieces<N, P>, columns: &[u32; N]);
    /// One round of the cascade: the blocks removed in each lane, or `None` if no lane had a line.
    fn play_round(&mut self) -> Option<[u32; N]>;
    /// 1 for each game that is over, after a piece landed in these columns, and 0 for the others.
    fn are_over(&self, columns: &[u32; N]) -> [u32; N];

    /// Makes a whole move in each lane, and gives its points.
    #[inline(always)]
    fn land(&mut self, pieces: &LanePieces<N, P>, columns: &[u32; N]) -> [u64; N] {
        self.stack(pieces, columns);
        let (mut total, mut round) = ([0; N], 0);
        while let Some(blocks) = self.play_round() {
            round += 1;
            for lane in 0..N {
                total[lane] += points(round, blocks[lane]);
            }
        }
        total
    }
}

impl<const P: usize> LaneWells<1, P> for Well {
    fn rows(&self) -> u32 {
        self.rows() as u32
    }

    fn cols(&self) -> usize {
        self.cols()
    }

    fn copy_from(&mut self, other: &Self) {
        self.pile.copy_from(&other.pile);
    }

    fn reset(&mut self, _lane: usize, empty: &Self) {
        self.pile.copy_from(&empty.pile);
    }

    fn heights(&self, col: usize) -> [u32; 1] {
        [self.pile.grid().height(col) as u32]
    }

    #[inline(always)]
    fn stack(&mut self, pieces: &LanePieces<1, P>, &[col]: &[u32; 1]) {
        if self.room(col as usize) > 0 {
            self.pile.stack(&pieces.map(|[block]| block as Block), col as usize);
        }
    }

    fn play_round(&mut self) -> Option<[u32; 1]> {
        self.pile.play_round().map(|blocks| [blocks as u32])
    }

    fn are_over(&self, &[col]: &[u32; 1]) -> [u32; 1] {
        [self.is_over_after(col as usize).into()]
    }
}
