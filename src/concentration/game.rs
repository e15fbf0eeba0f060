//! A whole game of Concentration: turns, players and scores.

use serde::{Deserialize, Serialize};

use super::images::check_image;
use super::{Board, Position};
use crate::error::in_range;
use crate::saved::{Saved, Sealed};
use crate::{Error, Result};

pub const MAX_PLAYERS: usize = 100;

/// A game in which a turn is two flips, and a match scores a point and gives another turn.
#[derive(Clone, Debug, PartialEq)]
pub struct ConcentrationGame {
    start: Board,
    board: Board,
    players: Vec<String>,
    scores: Vec<usize>,
    current_player: usize,
    flips: Vec<usize>,
}

impl ConcentrationGame {
    /// A game on `board`. Pairs that are matched already stay so, and count for nobody.
    ///
    /// # Errors
    /// If a tile is face-up but unmatched, or the players are not 1 to 100 different names.
    pub fn new(board: Board, players: Vec<String>) -> Result<Self> {
        in_range("the number of players", players.len() as i64, 1, MAX_PLAYERS)?;
        for (earlier, name) in players.iter().enumerate() {
            if check_image(name).is_err() || players[..earlier].contains(name) {
                return Err(Error::BadPlayerName(name.clone()));
            }
        }
        let is_stray =
            |&position: &usize| board.is_face_up(position) && !board.is_matched(position);
        if let Some(position) = (0..board.size()).find(is_stray) {
            return Err(Error::StrayTile(position));
        }
        let scores = vec![0; players.len()];
        Ok(Self {
            start: board.clone(),
            board,
            players,
            scores,
            current_player: 0,
            flips: Vec::new(),
        })
    }

    /// Names for players who have none: "Player 1", "Player 2"...
    ///
    /// # Errors
    /// Unless `count` is 1 to 100.
    pub fn numbered_players(count: i64) -> Result<Vec<String>> {
        let count = in_range("players", count, 1, MAX_PLAYERS)?;
        Ok((1..=count).map(|number| format!("Player {number}")).collect())
    }

    /// Turns a tile over and gives its image. The second flip of a turn also checks the match.
    ///
    /// # Errors
    /// If the position is off the board, the tile is face-up, or the game is over.
    pub fn flip(&mut self, position: impl Into<Position>) -> Result<&str> {
        let position = self.board.locate(position)?;
        if self.is_over() {
            return Err(Error::GameOver);
        }
        self.board.look_at_tile_observed(position, &mut ())?;
        if let Some(first) = self.first_flip() {
            if self.board.check_match_observed(first, position, &mut ())? {
                self.scores[self.current_player] += 1;
            } else {
                self.current_player = (self.current_player + 1) % self.players.len();
            }
        }
        self.flips.push(position);
        Ok(self.board.image_at(position))
    }

    /// Undoes the last flip.
    ///
    /// # Errors
    /// If there has been none.
    pub fn undo(&mut self) -> Result<()> {
        let position = self.flips.pop().ok_or(Error::NothingToUndo)?;
        if let Some(first) = self.first_flip() {
            if self.board.is_matched(position) {
                self.scores[self.current_player] -= 1;
            } else {
                let players = self.players.len();
                self.current_player = (self.current_player + players - 1) % players;
                self.board.set_face_up(first, true);
            }
        }
        self.board.set_face_up(position, false);
        Ok(())
    }

    /// The same game before its first flip.
    pub fn restarted(&self) -> Result<Self> {
        Self::new(self.start.clone(), self.players.clone())
    }

    pub(super) fn after(mut self, flips: &[usize]) -> Result<Self> {
        for (number, &position) in flips.iter().enumerate() {
            let flipped = self.flip(position as i64);
            flipped.map_err(|cause| Self::damaged(format!("flip {number} is illegal: {cause}")))?;
        }
        Ok(self)
    }

    /// The tile that is up and waiting for the second flip of this turn.
    pub fn first_flip(&self) -> Option<usize> {
        self.flips.last().copied().filter(|_| self.flips.len() % 2 == 1)
    }

    /// The flips of the last turn and of this one.
    pub fn recent_flips(&self) -> &[usize] {
        &self.flips[2 * self.turns().saturating_sub(1)..]
    }

    /// Every flip since the player who is to flip began their previous turn.
    pub fn flips_to_show(&self) -> &[usize] {
        let (mut turn, mut misses) = (self.turns(), 0);
        while turn > 0 {
            turn -= 1;
            misses +=
                usize::from(!self.board.is_pair(self.flips[2 * turn], self.flips[2 * turn + 1]));
            // Each miss passes the turn on by one player.
            if misses == 0 || misses == self.players.len() {
                break;
            }
        }
        &self.flips[2 * turn..]
    }

    pub fn flips(&self) -> &[usize] {
        &self.flips
    }

    /// How many turns are complete.
    pub fn turns(&self) -> usize {
        self.flips.len() / 2
    }

    pub fn is_over(&self) -> bool {
        self.board.all_tiles_up()
    }

    /// Flipping at random takes pairs² turns, so only a bot that repeats itself gets this far.
    pub fn is_stuck(&self) -> bool {
        let pairs = self.board.size() as u64 / 2;
        self.turns() as u64 >= 100 * pairs * pairs + 1000
    }

    /// The players with the most pairs, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let best = self.scores.iter().max().filter(|_| self.is_over());
        (0..self.players.len()).filter(|&player| Some(&self.scores[player]) == best).collect()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board as the players see it: the two tiles of a miss are up until the next flip.
    pub fn shown_board(&self) -> Board {
        let mut board = self.board.clone();
        if self.first_flip().is_none() {
            self.recent_flips().iter().for_each(|&position| board.set_face_up(position, true));
        }
        board
    }

    pub fn players(&self) -> &[String] {
        &self.players
    }

    pub fn scores(&self) -> &[usize] {
        &self.scores
    }

    pub fn current_player(&self) -> usize {
        self.current_player
    }
}

#[derive(Serialize, Deserialize)]
pub struct ConcentrationGameFields {
    board: <Board as Saved>::Fields,
    players: Vec<String>,
    flips: Vec<usize>,
    scores: Vec<usize>,
}

impl Saved for ConcentrationGame {
    const FORMAT: &'static str = "ConcentrationGame";
    type Fields = Sealed<ConcentrationGameFields>;

    fn to_fields(&self) -> Self::Fields {
        Sealed::new(ConcentrationGameFields {
            board: self.start.to_fields(),
            players: self.players.clone(),
            flips: self.flips.clone(),
            scores: self.scores.clone(),
        })
    }

    fn from_fields(sealed: Self::Fields) -> Result<Self> {
        sealed.open(|fields| {
            let game = Self::new(Board::from_fields(fields.board)?, fields.players)?
                .after(&fields.flips)?;
            if game.scores != fields.scores {
                let (stored, earned) = (fields.scores, game.scores);
                return Err(Self::damaged(format!(
                    "its scores are {stored:?}, but its flips earn {earned:?}"
                )));
            }
            Ok(game)
        })
    }
}
