//! The random bot's games on the bitboard. A test in `simulation.rs` holds them to the loop there.
//!
//! This bot does little work, so in that loop it spends its time counting and waiting for other lanes.
//! Here the counts are vectors, and each step plays one round: a lane in the middle of a cascade
//! just misses its turn to drop.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::bitboard::{Bitboards, LANES, Vector, packed_piece};
use crate::batch::Monitor;
use crate::columns::GameResult;
use crate::columns::lanes::{LaneWells, lanes_in};
use crate::columns::piece::place_before;
use crate::columns::simulation::STEPS_BETWEEN_REPORTS;
use crate::columns::well::points;
use crate::rng::{Purpose, Stream};

const LENGTH: usize = 3;
/// Groups of lanes take turns, so that the CPU need not wait for one's draws before it can go on.
const GROUPS: usize = 2;

/// Plays a game for each result. `seed` gives the seed of a game from its place in `results`.
#[inline(always)]
pub fn play<S: Simd>(
    empty: &Bitboards<S>,
    kinds: usize,
    max_pieces: u32,
    seed: impl Fn(usize) -> u64,
    results: &mut [GameResult],
    monitor: &Monitor,
) {
    let pieces = all_pieces(kinds);
    let mut groups = vec![Lanes::new(empty); results.len().div_ceil(LANES).min(GROUPS)];
    // A lane takes the next game as soon as its own ends. Games past the last are thrown away.
    let (mut next_game, mut unfinished, mut unreported) = (0, results.len(), 0);
    let mut steps = 0_u32;
    while unfinished > 0 && !monitor.must_stop() {
        steps = steps.wrapping_add(1);
        if steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
            monitor.add_done(std::mem::take(&mut unreported));
        }
        for lanes in &mut groups {
            for lane in lanes_in::<LANES>(lanes.ended) {
                if let Some(result) = results.get_mut(lanes.games[lane]) {
                    *result = lanes.result(lane);
                    unfinished -= 1;
                    unreported += 1;
                }
                lanes.start(lane, next_game, seed(next_game));
                next_game += 1;
            }
            lanes.choose(&pieces);
        }
        for lanes in &mut groups {
            lanes.step(max_pieces);
        }
    }
    monitor.add_done(unreported);
}

/// Each piece in each rotation. One draw picks a piece, since its blocks are the digits of that draw.
fn all_pieces(kinds: usize) -> Vec<[u16; LENGTH]> {
    let rotations = |number| {
        let blocks = [number / kinds / kinds, number / kinds % kinds, number % kinds];
        from_fn(|times| {
            packed_piece(from_fn(|place| blocks[place_before(place, times, LENGTH)] as u16 + 1))
        })
    };
    (0..kinds.pow(LENGTH as u32)).map(rotations).collect()
}

#[inline(always)]
fn wide<S: Simd>(vector: Vector<S>) -> u32x16<S> {
    let (low, high) = vector.widen();
    low.combine(high)
}

#[derive(Clone)]
struct Lanes<S: Simd> {
    boards: Bitboards<S>,
    games: [usize; LANES],
    piece_streams: [Stream; LANES],
    bot_streams: [Stream; LANES],
    /// The piece to drop, or 0 for none, and its column's rank among the open ones.
    pieces: Vector<S>,
    ranks: Vector<S>,
    open_columns: Vector<S>,
    /// The rounds so far of the cascade that is under way.
    rounds: Vector<S>,
    placed: u32x16<S>,
    /// The blocks removed, each times its round. Unlike the score, this always fits in 32 bits.
    weighted_blocks: u32x16<S>,
    /// This and the next two have a bit for each lane.
    at_rest: u32,
    ended: u32,
    over: u32,
}

impl<S: Simd> Lanes<S> {
    /// Every lane has just ended a game that does not count.
    #[inline(always)]
    fn new(empty: &Bitboards<S>) -> Self {
        let (zero, all) = (empty.splat(0), (1 << LANES) - 1);
        let streams = || from_fn(|_| Stream::new(0, Purpose::Pieces));
        Self {
            boards: empty.clone(),
            games: [usize::MAX; LANES],
            piece_streams: streams(),
            bot_streams: streams(),
            pieces: zero,
            ranks: zero,
            open_columns: empty.count_open_columns(),
            rounds: zero,
            placed: wide(zero),
            weighted_blocks: wide(zero),
            at_rest: all,
            ended: all,
            over: all,
        }
    }

    #[inline(always)]
    fn result(&self, lane: usize) -> GameResult {
        GameResult {
            score: points(1, self.weighted_blocks[lane]),
            pieces: self.placed[lane],
            capped: (self.over >> lane) & 1 == 0,
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, game: usize, seed: u64) {
        self.games[lane] = game;
        self.piece_streams[lane] = Stream::new(seed, Purpose::Pieces);
        self.bot_streams[lane] = Stream::new(seed, Purpose::Bot);
        (self.weighted_blocks[lane], self.placed[lane]) = (0, 0);
    }

    #[inline(always)]
    fn choose(&mut self, all_pieces: &[[u16; LENGTH]]) {
        self.pieces = self.boards.splat(0);
        for lane in lanes_in::<LANES>(self.at_rest) {
            let piece = self.piece_streams[lane].below(all_pieces.len());
            let [rank, rotation] =
                self.bot_streams[lane].below_each([self.open_columns[lane].into(), LENGTH]);
            (self.pieces[lane], self.ranks[lane]) = (all_pieces[piece][rotation], rank as u16);
        }
    }

    /// Drops the chosen pieces, plays one round, and empties the boards whose games have ended.
    #[inline(always)]
    fn step(&mut self, max_pieces: u32) {
        let (zero, boards) = (self.boards.splat(0), &mut self.boards);
        boards.stack_packed(self.pieces, boards.nth_open_columns(self.ranks));
        self.placed += wide(self.pieces.min(1));

        let removed = boards.remove_lines().unwrap_or(zero);
        let at_rest = removed.simd_eq(0);
        self.rounds = at_rest.select(zero, self.rounds + 1);
        self.weighted_blocks += wide(self.rounds * removed);

        let open_columns = boards.count_open_columns();
        let over = boards.over(open_columns).simd_ne(0);
        let (low, high) = (self.placed ^ max_pieces).min(1).split();
        let ended = at_rest & (over | low.narrow(high).simd_eq(0));
        boards.clear(ended.select(!zero, zero));
        self.open_columns = ended.select(boards.splat(boards.cols() as u16), open_columns);
        self.at_rest = at_rest.to_bitmask() as u32;
        self.ended = ended.to_bitmask() as u32;
        self.over = over.to_bitmask() as u32;
    }
}
