//! Many games of Concentration, played by a built-in bot on the real board.

use super::bots::{Forgetful, Remembering};
use super::{Board, ConcentrationBot, ConcentrationGame, MAX_TILES};
use crate::Result;
use crate::batch::Monitor;
use crate::error::in_range;
use crate::rng::{Purpose, Stream, game_seed};

const TURNS_BETWEEN_CHECKS: u64 = 1 << 16;
const LEGAL: &str = "built-in players make only legal moves";

/// A numbered series of deals. Game `i` depends only on the seed and `i`.
#[derive(Clone, Debug)]
pub struct ConcentrationRun {
    any_board: Board,
    seed: u64,
}

impl ConcentrationRun {
    /// # Errors
    /// If no board can have that many pairs.
    pub fn new(pairs: i64, seed: u64) -> Result<Self> {
        let size = 2 * in_range("pairs", pairs, 1, MAX_TILES / 2)?;
        let cols = Board::squarest_cols(size);
        Ok(Self { any_board: Board::new((size / cols) as i64, cols as i64, None, seed)?, seed })
    }

    /// Game number `game`, for one player, before its first flip.
    pub fn game(&self, game: u64) -> Result<ConcentrationGame> {
        let mut board = self.any_board.clone();
        board.reseed(game_seed(self.seed, game));
        ConcentrationGame::new(board, ConcentrationGame::numbered_players(1)?)
    }

    /// Plays the games from number `first` on, and stores how many turns each took.
    pub fn play(&self, bot: ConcentrationBot, first: u64, turns: &mut [u64], monitor: &Monitor) {
        self.play_watched(bot, first, turns, monitor, |_| {});
    }

    /// Game number `game` as `bot` plays it, or its first `most_flips` flips if it is longer.
    pub fn replay(
        &self,
        bot: ConcentrationBot,
        game: u64,
        most_flips: usize,
        monitor: &Monitor,
    ) -> Result<ConcentrationGame> {
        let mut flips = Vec::new();
        self.play_watched(bot, game, &mut [0], monitor, |position| {
            if flips.len() < most_flips {
                flips.push(position);
            }
        });
        self.game(game)?.after(&flips)
    }

    fn play_watched(
        &self,
        bot: ConcentrationBot,
        first: u64,
        turns: &mut [u64],
        monitor: &Monitor,
        mut flipped: impl FnMut(usize),
    ) {
        let capacity = if let ConcentrationBot::Memory(tiles) = bot { tiles } else { usize::MAX };
        let (mut forgetful, mut remembering) = (Forgetful::default(), Remembering::new(capacity));
        let mut board = self.any_board.clone();
        let (mut unreported_games, mut unreported_turns) = (0, 0);
        for (game, turns) in (first..).zip(turns).take_while(|_| !monitor.must_stop()) {
            board.reseed(game_seed(self.seed, game));
            *turns = match bot {
                ConcentrationBot::Random => {
                    play_at_random(&mut board, &mut forgetful, monitor, &mut flipped)
                }
                _ => play_from_memory(&mut board, &mut remembering, monitor, &mut flipped),
            };
            unreported_games += 1;
            unreported_turns += *turns;
            if unreported_turns >= TURNS_BETWEEN_CHECKS {
                monitor.add_done(unreported_games);
                (unreported_games, unreported_turns) = (0, 0);
            }
        }
        monitor.add_done(unreported_games);
    }
}

/// Calls `turn` until the game is over or the run is stopped, and counts the turns.
#[inline]
fn count_turns(
    board: &mut Board,
    monitor: &Monitor,
    mut turn: impl FnMut(&mut Board, &mut Stream),
) -> u64 {
    let (mut stream, mut turns) = (Stream::new(board.seed(), Purpose::Bot), 0);
    while !board.all_tiles_up() {
        turn(board, &mut stream);
        turns += 1;
        if turns % TURNS_BETWEEN_CHECKS == 0 && monitor.must_stop() {
            break;
        }
    }
    turns
}

// These two are kept out of line so that the compiler knows that the board and the bot do not
// overlap, and holds their fields in registers.
#[inline(never)]
fn play_at_random(
    board: &mut Board,
    bot: &mut Forgetful,
    monitor: &Monitor,
    flipped: &mut impl FnMut(usize),
) -> u64 {
    bot.start(board.size());
    count_turns(board, monitor, |board, stream| {
        let (positions, matched) =
            bot.take_turn(stream, |first, second| board.is_pair(first, second));
        positions.into_iter().for_each(&mut *flipped);
        // A miss leaves the board as it was and teaches this bot nothing, so no tile need turn.
        if matched {
            for position in positions {
                board.look_at_tile_observed(position, &mut ()).expect(LEGAL);
            }
            board.check_match_observed(positions[0], positions[1], &mut ()).expect(LEGAL);
        }
    })
}

#[inline(never)]
fn play_from_memory(
    board: &mut Board,
    bot: &mut Remembering,
    monitor: &Monitor,
    flipped: &mut impl FnMut(usize),
) -> u64 {
    bot.start(board.size(), board.images().len());
    count_turns(board, monitor, |board, stream| {
        let mut look = |position| {
            board.look_at_tile_observed(position, &mut ()).expect(LEGAL);
            flipped(position);
            (position, board.image_number(position))
        };
        let first = look(bot.first_flip(stream));
        let second = look(bot.second_flip(first, stream));
        let matched = board.check_match_observed(first.0, second.0, &mut ()).expect(LEGAL);
        bot.end_turn(first, second, matched);
    })
}
