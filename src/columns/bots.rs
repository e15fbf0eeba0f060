//! The built-in Columns bots. Each chooses a move for every lane at once (see `lanes.rs`).

use super::lanes::{LanePieces, LaneWells, rotate};
use super::{MAX_PIECE_LENGTH, Move, Piece, PieceBlocks, Previewer, Well};
use crate::batch::Monitor;
use crate::rng::Stream;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub enum ColumnsBot {
    /// Any legal move, each as likely as another.
    Random,
    /// Stays alive if it can, then takes the most points, then lands lowest, then goes leftmost.
    Greedy,
    /// The same, but for this piece and the next one together.
    Lookahead,
}

impl ColumnsBot {
    /// Its move in one position. With no `next_piece` to see, looking ahead is being greedy.
    ///
    /// # Errors
    /// If there is no legal move, or `next_piece` is not one of this board's.
    pub fn choose(
        self,
        now: &Previewer,
        next_piece: Option<Piece>,
        stream: Stream,
        monitor: &Monitor,
    ) -> Result<Move> {
        let well = now.well();
        well.open_columns().next().ok_or(Error::GameOver)?;
        let (bot, next) = match (self, next_piece) {
            (Self::Lookahead, Some(next)) => (self, well.pile().blocks_of(next)?),
            (Self::Lookahead, None) => (Self::Greedy, now.blocks),
            _ => (self, now.blocks),
        };
        let choose = [
            Self::in_one_lane::<1>,
            Self::in_one_lane::<2>,
            Self::in_one_lane::<3>,
            Self::in_one_lane::<4>,
            Self::in_one_lane::<5>,
            Self::in_one_lane::<MAX_PIECE_LENGTH>,
        ][next.len() - 1];
        Ok(choose(bot, well, [now.blocks, next], stream, monitor))
    }

    fn in_one_lane<const P: usize>(
        self,
        well: &Well,
        pieces: [PieceBlocks; 2],
        stream: Stream,
        monitor: &Monitor,
    ) -> Move {
        let pieces = pieces.map(|blocks| std::array::from_fn(|place| [blocks[place].into()]));
        let moves = choose::<1, P>(self, well, &pieces, &mut [stream], monitor);
        (moves.columns[0] as usize, moves.rotations[0].into())
    }
}

pub(super) struct LaneMoves<const N: usize> {
    pub columns: [u32; N],
    pub rotations: [u16; N],
}

// A move's worth is one number, whose high bits outweigh the low: the end, points, height.
const WORTH_OF_ENDING: i64 = -(1 << 60);
const POINTS_SHIFT: u32 = 26;
const MOST_POINTS_COUNTED: i64 = (1 << 31) - 1;

#[inline(always)]
pub(super) fn choose<const N: usize, const P: usize>(
    bot: ColumnsBot,
    wells: &impl LaneWells<N, P>,
    [piece, next_piece]: &[LanePieces<N, P>; 2],
    streams: &mut [Stream; N],
    monitor: &Monitor,
) -> LaneMoves<N> {
    match bot {
        ColumnsBot::Random => random_moves(wells, streams),
        ColumnsBot::Greedy => {
            best_moves(
                wells,
                piece,
                monitor,
                #[inline(always)]
                |_| [0; N],
            )
            .0
        }
        ColumnsBot::Lookahead => {
            best_moves(
                wells,
                piece,
                monitor,
                #[inline(always)]
                |after| {
                    best_moves(
                        after,
                        next_piece,
                        monitor,
                        #[inline(always)]
                        |_| [0; N],
                    )
                    .1
                },
            )
            .0
        }
    }
}

#[inline(always)]
fn random_moves<const N: usize, const P: usize>(
    wells: &impl LaneWells<N, P>,
    streams: &mut [Stream; N],
) -> LaneMoves<N> {
    let mut moves = LaneMoves { columns: [0; N], rotations: [0; N] };
    for (lane, stream) in streams.iter_mut().enumerate() {
        let open = || (0..wells.cols()).filter(|&col| wells.heights(col)[lane] < wells.rows());
        let [rank, rotation] = stream.below_each([open().count(), P]);
        moves.columns[lane] = open().nth(rank).unwrap_or(0) as u32;
        moves.rotations[lane] = rotation as u16;
    }
    moves
}

/// The first of the worthiest moves, and its worth. `future` adds the worth of what may follow.
#[inline(always)]
fn best_moves<const N: usize, const P: usize, W: LaneWells<N, P>>(
    wells: &W,
    piece: &LanePieces<N, P>,
    monitor: &Monitor,
    future: impl Fn(&W) -> [i64; N],
) -> (LaneMoves<N>, [i64; N]) {
    let (mut best_move, mut best_worth) = ([0; N], [i64::MIN; N]);
    let mut after = wells.clone();
    for col in 0..wells.cols() {
        let (heights, columns) = (wells.heights(col), [col as u32; N]);
        if monitor.must_stop() {
            break;
        }
        for rotation in 0..P {
            after.copy_from(wells);
            let points = after.land(&rotate(piece, rotation), &columns);
            let (over, later) = (after.are_over(&columns), future(&after));
            for lane in 0..N {
                // Ending now is worse than ending a piece later.
                let later = pick(over[lane] == 1, 2 * WORTH_OF_ENDING, later[lane]);
                let now = ((points[lane] as i64).min(MOST_POINTS_COUNTED)) << POINTS_SHIFT;
                let worth = (now - i64::from(heights[lane])).wrapping_add(later);
                let better = (heights[lane] < wells.rows()) & (worth > best_worth[lane]);
                best_worth[lane] = pick(better, worth, best_worth[lane]);
                best_move[lane] = pick(better, (col * P + rotation) as i64, best_move[lane]);
            }
        }
    }
    // As a future, an ending counts half as much as one that happens now.
    for worth in &mut best_worth {
        *worth =
            if *worth < WORTH_OF_ENDING { worth.wrapping_sub(WORTH_OF_ENDING) } else { *worth };
    }
    let columns = best_move.map(|number| (number as usize / P) as u32);
    let rotations = best_move.map(|number| (number as usize % P) as u16);
    (LaneMoves { columns, rotations }, best_worth)
}

/// `if` without a branch, so that all the lanes can be done in one go.
#[inline(always)]
fn pick(condition: bool, if_true: i64, if_false: i64) -> i64 {
    if_false ^ ((if_true ^ if_false) & -i64::from(condition))
}
