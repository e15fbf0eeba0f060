//! Many games of Columns, played by a built-in bot.

use fearless_simd::{Level, dispatch};

use super::bots::{LaneMoves, choose};
use super::fast::bitboard::{self, Bitboards};
use super::fast::random_games;
use super::lanes::{LanePieces, LaneWells, lanes_in, rotate};
use super::piece::random_array;
use super::{ColumnsBot, ColumnsGame, MAX_PIECE_LENGTH, Rules, Symbols, Well};
use crate::Result;
use crate::batch::Monitor;
use crate::error::in_range;
use crate::rng::{Purpose, Stream, game_seed};

/// The most pieces that one simulated game may be allowed.
const MAX_PIECES: usize = 10_000_000;
pub(super) const STEPS_BETWEEN_REPORTS: u32 = 256;

/// A numbered series of games. Game `i` depends only on the seed and `i`.
#[derive(Clone, Debug)]
pub struct ColumnsRun {
    empty: Well,
    seed: u64,
    max_pieces: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameResult {
    pub score: u64,
    pub pieces: u32,
    /// The game was stopped at the most pieces allowed, and was not over.
    pub capped: bool,
}

impl ColumnsRun {
    /// # Errors
    /// If no board can have that size, or `max_pieces` is out of range.
    pub fn new(
        rows: i64,
        cols: i64,
        symbols: Symbols,
        rules: Rules,
        seed: u64,
        max_pieces: i64,
    ) -> Result<Self> {
        let max_pieces = in_range("max_pieces", max_pieces, 1, MAX_PIECES)? as u32;
        Ok(Self { empty: Well::new(rows, cols, symbols, rules)?, seed, max_pieces })
    }

    /// How one of its games went, or `None` while there is more to play.
    #[inline]
    pub fn result_of(&self, game: &ColumnsGame) -> Option<GameResult> {
        let (score, pieces, capped) = (game.score(), game.history().len() as u32, !game.is_over());
        (game.is_over() || pieces == self.max_pieces).then_some(GameResult {
            score,
            pieces,
            capped,
        })
    }

    fn symbols(&self) -> &Symbols {
        self.empty.pile().symbols()
    }

    /// Game number `game`, before its first move.
    pub fn game(&self, game: u64) -> Result<ColumnsGame> {
        let (rows, cols) = (self.empty.rows() as i64, self.empty.cols() as i64);
        ColumnsGame::new(
            rows,
            cols,
            self.symbols().clone(),
            self.empty.rules(),
            game_seed(self.seed, game),
        )
    }

    fn fits_the_bitboard(&self) -> bool {
        self.empty.rules().is_classic()
            && bitboard::fits(self.empty.rows(), self.empty.cols(), self.symbols().count())
    }

    /// How many games [`ColumnsRun::play`] plays side by side.
    pub fn games_together(&self) -> usize {
        if self.fits_the_bitboard() { bitboard::LANES } else { 1 }
    }

    /// Plays the games from number `first` on, and stores how each went.
    pub fn play(&self, bot: ColumnsBot, first: u64, results: &mut [GameResult], monitor: &Monitor) {
        self.play_with(Level::new(), bot, first, results, monitor);
    }

    fn play_with(
        &self,
        instructions: Level,
        bot: ColumnsBot,
        first: u64,
        results: &mut [GameResult],
        monitor: &Monitor,
    ) {
        if !self.fits_the_bitboard() {
            return self.play_on_a_well(bot, first, results, monitor, &mut |_| {});
        }
        dispatch!(instructions, simd => {
            let empty = Bitboards::new(simd, self.empty.rows(), self.empty.cols());
            if let ColumnsBot::Random = bot {
                let seed = |game: usize| game_seed(self.seed, first + game as u64);
                random_games::play(&empty, self.symbols().count(), self.max_pieces, seed, results, monitor);
            } else {
                self.play_on(&empty, bot, first, results, monitor, &mut |_| {});
            }
        });
    }

    /// Game number `game` as `bot` plays it. This never uses the bitboard.
    pub fn replay(&self, bot: ColumnsBot, game: u64, monitor: &Monitor) -> Result<ColumnsGame> {
        let mut history = Vec::new();
        self.play_on_a_well(bot, game, &mut [GameResult::default()], monitor, &mut |moves| {
            history.push((moves.columns[0] as usize, usize::from(moves.rotations[0])));
        });
        self.game(game)?.after(&history)
    }

    fn play_on_a_well(
        &self,
        bot: ColumnsBot,
        first: u64,
        results: &mut [GameResult],
        monitor: &Monitor,
        moved: &mut dyn FnMut(&LaneMoves<1>),
    ) {
        let play = [
            Self::play_on::<1, 1, Well>,
            Self::play_on::<1, 2, Well>,
            Self::play_on::<1, 3, Well>,
            Self::play_on::<1, 4, Well>,
            Self::play_on::<1, 5, Well>,
            Self::play_on::<1, MAX_PIECE_LENGTH, Well>,
        ][self.empty.rules().piece_length() - 1];
        play(self, &self.empty, bot, first, results, monitor, moved);
    }

    #[inline(always)]
    fn play_on<const N: usize, const P: usize, W: LaneWells<N, P>>(
        &self,
        empty: &W,
        bot: ColumnsBot,
        first: u64,
        results: &mut [GameResult],
        monitor: &Monitor,
        moved: &mut (impl FnMut(&LaneMoves<N>) + ?Sized),
    ) {
        let (mut wells, mut lanes) = (empty.clone(), LaneGames::new(self.symbols().count()));
        // A lane takes the next game as soon as its own ends. Games past the last are thrown away.
        let mut games: [usize; N] = std::array::from_fn(|lane| lane);
        let (mut next_game, mut unfinished) = (N, results.len());
        let seed = |game: usize| game_seed(self.seed, first + game as u64);
        (0..N).for_each(|lane| lanes.start(lane, seed(lane)));

        let (mut steps, mut unreported) = (0_u32, 0);
        while unfinished > 0 {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(STEPS_BETWEEN_REPORTS) {
                monitor.add_done(std::mem::take(&mut unreported));
            }
            let moves = choose(bot, &wells, &lanes.pieces, &mut lanes.bot_streams, monitor);
            if monitor.must_stop() {
                return;
            }
            moved(&moves);
            let points = wells.land(&rotated(&lanes.pieces[0], &moves.rotations), &moves.columns);
            let over = wells.are_over(&moves.columns);

            let mut ended = 0_u32;
            for lane in 0..N {
                lanes.scores[lane] += points[lane];
                lanes.placed[lane] += 1;
                ended |= (over[lane] | u32::from(lanes.placed[lane] == self.max_pieces)) << lane;
            }
            lanes.pieces[0] = lanes.pieces[1];
            for lane in 0..N {
                lanes.deal(lane, 1);
            }

            for lane in lanes_in::<N>(ended) {
                if let Some(result) = results.get_mut(games[lane]) {
                    *result = GameResult {
                        score: lanes.scores[lane],
                        pieces: lanes.placed[lane],
                        capped: over[lane] == 0,
                    };
                    unfinished -= 1;
                    unreported += 1;
                }
                wells.reset(lane, empty);
                lanes.start(lane, seed(next_game));
                games[lane] = next_game;
                next_game += 1;
            }
        }
        monitor.add_done(unreported);
    }
}

/// What each lane's game has besides its well.
struct LaneGames<const N: usize, const P: usize> {
    kinds: usize,
    piece_streams: [Stream; N],
    bot_streams: [Stream; N],
    /// The falling piece and the next.
    pieces: [LanePieces<N, P>; 2],
    scores: [u64; N],
    placed: [u32; N],
}

impl<const N: usize, const P: usize> LaneGames<N, P> {
    fn new(kinds: usize) -> Self {
        let streams = || std::array::from_fn(|_| Stream::new(0, Purpose::Pieces));
        let pieces = [[[0; N]; P]; 2];
        Self {
            kinds,
            piece_streams: streams(),
            bot_streams: streams(),
            pieces,
            scores: [0; N],
            placed: [0; N],
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, seed: u64) {
        self.piece_streams[lane] = Stream::new(seed, Purpose::Pieces);
        self.bot_streams[lane] = Stream::new(seed, Purpose::Bot);
        (self.scores[lane], self.placed[lane]) = (0, 0);
        self.deal(lane, 0);
        self.deal(lane, 1);
    }

    #[inline(always)]
    fn deal(&mut self, lane: usize, which: usize) {
        let blocks = random_array::<P>(&mut self.piece_streams[lane], self.kinds);
        for (part, block) in self.pieces[which].iter_mut().zip(blocks) {
            part[lane] = block.into();
        }
    }
}

#[inline(always)]
fn rotated<const N: usize, const P: usize>(
    pieces: &LanePieces<N, P>,
    rotations: &[u16; N],
) -> LanePieces<N, P> {
    let mut result = *pieces;
    for times in 1..P {
        let turned = rotate(pieces, times);
        for part in 0..P {
            for lane in 0..N {
                let keep = u16::from(rotations[lane] == times as u16).wrapping_sub(1);
                result[part][lane] = (result[part][lane] & keep) | (turned[part][lane] & !keep);
            }
        }
    }
    result
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::columns::fast::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_bitboard_plays_the_same_games_as_a_well(
            rows in prop_oneof![Just(13_i64), 1..=13_i64],
            cols in 1..=8_i64,
            symbols in 1..=7_i64,
            seed: u64,
            (bot, games, max_pieces) in prop_oneof![
                Just((ColumnsBot::Random, 70, 200)), Just((ColumnsBot::Random, 9, 4)),
                Just((ColumnsBot::Greedy, 19, 60)), Just((ColumnsBot::Lookahead, 2, 30))
            ],
        ) {
            let run = ColumnsRun::new(rows, cols, Symbols::letters(symbols)?, Rules::CLASSIC, seed, max_pieces)?;
            prop_assert!(run.fits_the_bitboard());
            let (monitor, mut general) = (Monitor::default(), vec![GameResult::default(); games]);
            run.play_on_a_well(bot, 3, &mut general, &monitor, &mut |_| {});

            for instructions in [Level::new(), Level::baseline()] {
                let mut fast = vec![GameResult::default(); games];
                run.play_with(instructions, bot, 3, &mut fast, &monitor);
                prop_assert_eq!(&fast, &general);
            }

            let game = run.replay(bot, 4, &monitor)?;
            let (pieces, capped) = (game.history().len() as u32, !game.is_over());
            prop_assert_eq!(GameResult { score: game.score(), pieces, capped }, general[1]);
        }
    }
}
