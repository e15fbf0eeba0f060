//! Many games of Concentration, played by a built-in player on the real board.

use super::players::{Forgetful, Remembering, Strategy};
use super::{Board, ConcentrationGame, MAX_TILES, Player};
use crate::Result;
use crate::batch::Stop;
use crate::error::in_range;
use crate::rng::{Purpose, Stream, game_seed};

const TURNS_BETWEEN_STOP_CHECKS: u64 = 1 << 16;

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
    pub fn play(&self, player: Player, first: u64, turns: &mut [u64], stop: &Stop) {
        self.play_watched(player, first, turns, stop, |_| {});
    }

    /// Game number `game` as `player` plays it, or its first `most_flips` flips if it is longer.
    pub fn replay(
        &self,
        player: Player,
        game: u64,
        most_flips: usize,
        stop: &Stop,
    ) -> Result<ConcentrationGame> {
        let mut flips = Vec::new();
        self.play_watched(player, game, &mut [0], stop, |position| {
            if flips.len() < most_flips {
                flips.push(position);
            }
        });
        self.game(game)?.after(&flips)
    }

    fn play_watched(
        &self,
        player: Player,
        first: u64,
        turns: &mut [u64],
        stop: &Stop,
        flipped: impl FnMut(usize),
    ) {
        match player {
            Player::Random => self.play_as(Forgetful::default(), first, turns, stop, flipped),
            Player::Memory(tiles) => {
                self.play_as(Remembering::new(tiles), first, turns, stop, flipped)
            }
            Player::Perfect => {
                self.play_as(Remembering::new(usize::MAX), first, turns, stop, flipped)
            }
        }
    }

    fn play_as(
        &self,
        mut strategy: impl Strategy,
        first: u64,
        turns: &mut [u64],
        stop: &Stop,
        mut flipped: impl FnMut(usize),
    ) {
        let mut board = self.any_board.clone();
        for (game, turns) in (first..).zip(turns).take_while(|_| !stop.requested()) {
            board.reseed(game_seed(self.seed, game));
            *turns = play_game(&mut board, &mut strategy, stop, &mut flipped);
        }
    }
}

// Kept out of line so that the compiler knows the board and the strategy do not overlap, and holds
// their fields in registers.
#[inline(never)]
fn play_game(
    board: &mut Board,
    strategy: &mut impl Strategy,
    stop: &Stop,
    flipped: &mut impl FnMut(usize),
) -> u64 {
    const LEGAL: &str = "built-in players make only legal moves";
    let mut stream = Stream::new(board.seed(), Purpose::Bot);
    strategy.start(board.size(), board.images().len());
    let mut turns = 0;
    while !board.all_tiles_up() {
        let mut look = |position| {
            board.look_at_tile_observed(position, &mut ()).expect(LEGAL);
            flipped(position);
            (position, board.image_number(position))
        };
        let first = look(strategy.first_flip(&mut stream));
        let second = look(strategy.second_flip(first, &mut stream));
        let matched = board.check_match_observed(first.0, second.0, &mut ()).expect(LEGAL);
        strategy.end_turn(first, second, matched);
        turns += 1;
        if turns % TURNS_BETWEEN_STOP_CHECKS == 0 && stop.requested() {
            break;
        }
    }
    turns
}
