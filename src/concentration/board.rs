//! The Concentration board: fillBoard, lookAtTile and checkMatch. printBoard is in `printing.rs`.
//!
//! The tiles lie in one flat list, row after row, so position `p` is row `p / cols` and column
//! `p % cols`. Lines that mention `observer` only report to the step-throughs; skip them at first.

mod layouts;

use std::sync::Arc;

use super::{BoardEvent, BoardObserver, Images, Tile};
use crate::memory::room_for;
use crate::rng::{Purpose, Stream};
use crate::{Error, Result, error};

pub const MAX_TILES: usize = 1 << 20;
/// The most that one call needs, with images of ordinary length.
const BYTES_A_TILE: usize = 128;

/// A place on the board as a caller names it, not yet checked.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    Flat(i64),
    Cell(i64, i64),
}

/// Pairs of tiles in rows.
#[derive(Clone, Debug)]
pub struct Board {
    cols: usize,
    images: Arc<Images>,
    /// For each position, which of `images` its tile shows.
    tiles: Vec<u32>,
    /// For each position, whether its tile is face-up.
    face_up: Vec<bool>,
    tiles_face_up: usize,
    /// For each of `images`, whether its pair has been found.
    matched: Vec<bool>,
    seed: u64,
    stream: Stream,
    /// The stream as it was before the current deal, so that the deal can be shown again.
    stream_before_deal: Option<Stream>,
}

impl Board {
    /// A newly dealt board. Without `images` it uses built-in words.
    ///
    /// # Errors
    /// If the number of tiles is not positive, even and at most [`MAX_TILES`], or there are fewer
    /// images than pairs.
    pub fn new(rows: i64, cols: i64, images: Option<Images>, seed: u64) -> Result<Self> {
        let size = Self::check_size(rows, cols)?;
        let images = images.unwrap_or_else(|| Images::built_in(size / 2));
        if images.len() < size / 2 {
            return Err(Error::TooFewImages { needed: size / 2, got: images.len() });
        }
        let mut board = Self::face_down(vec![0; size], cols as usize, images, seed);
        board.fill_board();
        Ok(board)
    }

    /// The number of tiles in `rows` by `cols`.
    ///
    /// # Errors
    /// If no board can have that size.
    pub fn check_size(rows: i64, cols: i64) -> Result<usize> {
        let (rows, cols) = error::size(rows, cols, MAX_TILES, Error::TooManyTiles { rows, cols })?;
        if (rows * cols) % 2 == 1 {
            return Err(Error::OddBoard { rows, cols });
        }
        room_for(rows * cols, BYTES_A_TILE)?;
        Ok(rows * cols)
    }

    /// # Errors
    /// Unless there is memory to copy, print or save this board.
    pub fn check_memory(&self) -> Result<()> {
        room_for(self.size(), BYTES_A_TILE)
    }

    fn face_down(tiles: Vec<u32>, cols: usize, images: Images, seed: u64) -> Self {
        Self {
            cols,
            face_up: vec![false; tiles.len()],
            tiles,
            tiles_face_up: 0,
            matched: vec![false; images.len()],
            images: Arc::new(images),
            seed,
            stream: Stream::new(seed, Purpose::Deal),
            stream_before_deal: None,
        }
    }

    /// Deals again, all face-down. Every choice of images and every layout is equally likely.
    pub fn fill_board(&mut self) {
        self.fill_board_observed(&mut ());
    }

    /// Becomes the board that `seed` deals first, without allocating a new one.
    pub(super) fn reseed(&mut self, seed: u64) {
        (self.seed, self.stream) = (seed, Stream::new(seed, Purpose::Deal));
        self.fill_board();
    }

    fn fill_board_observed(&mut self, observer: &mut impl BoardObserver) {
        self.stream_before_deal = Some(self.stream.clone());

        // Choose an image for each pair. It leaves the list, so it cannot be chosen again.
        let mut unused: Vec<u32> = (0..self.images.len() as u32).collect();
        for position in (0..self.size()).step_by(2) {
            let image = unused.swap_remove(self.stream.below(unused.len()));
            observer.saw(BoardEvent::Drew { image: image as usize, left: unused.len() });
            self.tiles[position] = image;
            self.tiles[position + 1] = image;
            observer.saw(BoardEvent::LaidPair { image: image as usize, position });
        }

        // The two tiles of each pair are now side by side, so shuffle them.
        self.stream.shuffle(&mut self.tiles, |last, chosen| {
            observer.saw(BoardEvent::Swapped { last, chosen });
        });

        self.face_up.fill(false);
        self.matched.fill(false);
        self.tiles_face_up = 0;
    }

    /// Turns a tile face-up and gives its image.
    ///
    /// # Errors
    /// If the position is off the board or the tile is already face-up.
    pub fn look_at_tile(&mut self, position: impl Into<Position>) -> Result<&str> {
        let position = self.locate(position)?;
        self.look_at_tile_observed(position, &mut ())?;
        Ok(self.image_at(position))
    }

    #[inline]
    pub(super) fn look_at_tile_observed(
        &mut self,
        position: usize,
        observer: &mut impl BoardObserver,
    ) -> Result<()> {
        if self.face_up[position] {
            return Err(Error::AlreadyFaceUp(position));
        }
        self.turn(position, true);
        let (image, tiles_face_up) = (self.image_number(position), self.tiles_face_up);
        observer.saw(BoardEvent::Looked { position, image, tiles_face_up });
        Ok(())
    }

    /// Compares two face-up tiles. A pair stays up; any other two are turned down again.
    ///
    /// # Errors
    /// Unless they are two different face-up tiles that are not matched yet.
    pub fn check_match(
        &mut self,
        first: impl Into<Position>,
        second: impl Into<Position>,
    ) -> Result<bool> {
        self.check_match_observed(self.locate(first)?, self.locate(second)?, &mut ())
    }

    #[inline]
    pub(super) fn check_match_observed(
        &mut self,
        first: usize,
        second: usize,
        observer: &mut impl BoardObserver,
    ) -> Result<bool> {
        if first == second {
            return Err(Error::SameTile(first));
        }
        for position in [first, second] {
            if !self.face_up[position] {
                return Err(Error::FaceDown(position));
            }
            if self.is_matched(position) {
                return Err(Error::AlreadyMatched(position));
            }
        }

        let same = self.is_pair(first, second);
        observer.saw(BoardEvent::Compared { first, second, same });
        if same {
            self.matched[self.tiles[first] as usize] = true;
            observer.saw(BoardEvent::Kept { first, second, tiles_face_up: self.tiles_face_up });
        } else {
            self.turn(first, false);
            self.turn(second, false);
            let tiles_face_up = self.tiles_face_up;
            observer.saw(BoardEvent::TurnedDown { first, second, tiles_face_up });
        }
        Ok(same)
    }

    #[inline]
    pub(super) fn is_pair(&self, first: usize, second: usize) -> bool {
        self.tiles[first] == self.tiles[second]
    }

    /// Turns a tile face-up or face-down. Turning a matched tile down unmatches its pair.
    pub fn set_face_up(&mut self, position: usize, face_up: bool) {
        if self.face_up[position] != face_up {
            self.turn(position, face_up);
            self.matched[self.tiles[position] as usize] = false;
        }
    }

    /// Turns a tile to its other side, and keeps the count right.
    #[inline]
    fn turn(&mut self, position: usize, face_up: bool) {
        self.face_up[position] = face_up;
        if face_up {
            self.tiles_face_up += 1;
        } else {
            self.tiles_face_up -= 1;
        }
    }

    /// The flat position that a caller means.
    ///
    /// # Errors
    /// If it is off the board.
    #[inline]
    pub fn locate(&self, position: impl Into<Position>) -> Result<usize> {
        match position.into() {
            Position::Flat(flat) => error::index("position", flat, self.size()),
            Position::Cell(row, col) => {
                let (row, col) = error::cell((row, col), self.rows(), self.cols)?;
                Ok(row * self.cols + col)
            }
        }
    }

    /// What happened while the current deal was made, found by dealing it again on a copy.
    ///
    /// # Errors
    /// If the tiles were laid out by hand.
    pub fn record_deal(&self) -> Result<Vec<BoardEvent>> {
        let stream = self.stream_before_deal.clone().ok_or(Error::NeverDealt)?;
        let mut events = Vec::new();
        Self { stream, ..self.clone() }.fill_board_observed(&mut events);
        Ok(events)
    }

    /// What happens in a turn, played on a copy. A tile that is already up is not looked at again.
    ///
    /// # Errors
    /// As for [`Board::check_match`], except that the tiles may be face-down.
    pub fn record_turn(&self, first: Position, second: Position) -> Result<Vec<BoardEvent>> {
        let (first, second) = (self.locate(first)?, self.locate(second)?);
        let (mut copy, mut events) = (self.clone(), Vec::new());
        for position in [first, second] {
            if !copy.is_face_up(position) {
                copy.look_at_tile_observed(position, &mut events)?;
            }
        }
        copy.check_match_observed(first, second, &mut events)?;
        Ok(events)
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.tiles.len()
    }

    pub fn rows(&self) -> usize {
        self.size() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Every image that a deal may choose from.
    pub fn images(&self) -> &Images {
        &self.images
    }

    /// Which of [`Board::images`] the tile at `position` shows.
    #[inline]
    pub fn image_number(&self, position: usize) -> usize {
        self.tiles[position] as usize
    }

    pub fn image_at(&self, position: usize) -> &str {
        self.images.get(self.image_number(position))
    }

    /// A copy of the tile at `position`.
    pub fn tile(&self, position: usize) -> Tile {
        Tile { image: self.image_at(position).to_owned(), face_up: self.is_face_up(position) }
    }

    #[inline]
    pub fn is_face_up(&self, position: usize) -> bool {
        self.face_up[position]
    }

    #[inline]
    pub fn is_matched(&self, position: usize) -> bool {
        self.matched[self.image_number(position)]
    }

    #[inline]
    pub fn tiles_face_up(&self) -> usize {
        self.tiles_face_up
    }

    #[inline]
    pub fn all_tiles_up(&self) -> bool {
        self.tiles_face_up == self.size()
    }
}

/// Boards are equal when the same tiles are in the same places, and the same ones are face-up.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let same_tile = |position| {
            self.image_at(position) == other.image_at(position)
                && self.is_matched(position) == other.is_matched(position)
        };
        self.cols == other.cols && self.face_up == other.face_up && (0..self.size()).all(same_tile)
    }
}

impl From<i64> for Position {
    fn from(flat: i64) -> Self {
        Self::Flat(flat)
    }
}

impl From<(i64, i64)> for Position {
    fn from((row, col): (i64, i64)) -> Self {
        Self::Cell(row, col)
    }
}
