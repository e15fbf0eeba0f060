//! Boards whose layout is given rather than dealt: by hand, or from storage.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Board, Images};
use crate::error::in_range;
use crate::rng::Stream;
use crate::saved::Saved;
use crate::{Error, Result};

impl Board {
    /// A face-down board with exactly this layout. Without `cols` it is as square as can be.
    ///
    /// # Errors
    /// Unless every image appears twice and the tiles fill whole rows.
    pub fn from_images(layout: &[impl AsRef<str>], cols: Option<i64>, seed: u64) -> Result<Self> {
        let mut distinct = IndexSet::new();
        let number = |image| distinct.insert_full(image).0 as u32;
        let tiles = layout.iter().map(AsRef::as_ref).map(number).collect();
        Self::laid_out(tiles, cols, Images::new(distinct)?, seed)
    }

    /// The number of columns that makes `size` tiles nearest to a square, and never tall.
    pub fn squarest_cols(size: usize) -> usize {
        let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows));
        size / rows.unwrap_or(1)
    }

    fn laid_out(tiles: Vec<u32>, cols: Option<i64>, images: Images, seed: u64) -> Result<Self> {
        let mut appearances = vec![0_u32; images.len()];
        tiles.iter().for_each(|&image| appearances[image as usize] += 1);
        if let Some(odd_one) = appearances.iter().position(|&times| times != 0 && times != 2) {
            let image = images.get(odd_one).to_owned();
            return Err(Error::NotAPair { image, times: appearances[odd_one] as usize });
        }
        let size = in_range("the number of tiles", tiles.len() as i64, 2, super::MAX_TILES)?;
        let cols = cols.unwrap_or_else(|| Self::squarest_cols(size) as i64);
        if !size.is_multiple_of(in_range("cols", cols, 1, usize::MAX)?) {
            return Err(Error::UnevenRows { tiles: size, cols });
        }
        Ok(Self::face_down(tiles, cols as usize, images, seed))
    }
}

#[derive(Serialize, Deserialize)]
pub struct BoardFields {
    cols: i64,
    images: Vec<String>,
    tiles: Vec<u32>,
    /// A letter a tile: d for down, u for up, m for matched.
    faces: String,
    seed: u64,
    stream: Stream,
    stream_before_deal: Option<Stream>,
}

impl Saved for Board {
    const FORMAT: &'static str = "Board";
    type Fields = BoardFields;

    fn to_fields(&self) -> BoardFields {
        let face = |position| match (self.is_matched(position), self.is_face_up(position)) {
            (true, _) => 'm',
            (_, true) => 'u',
            _ => 'd',
        };
        BoardFields {
            cols: self.cols as i64,
            images: self.images.iter().map(str::to_owned).collect(),
            tiles: self.tiles.clone(),
            faces: (0..self.size()).map(face).collect(),
            seed: self.seed,
            stream: self.stream.clone(),
            stream_before_deal: self.stream_before_deal.clone(),
        }
    }

    fn from_fields(fields: BoardFields) -> Result<Self> {
        let images = Images::new(&fields.images)?;
        if images.len() != fields.images.len() {
            return Err(Self::damaged("it lists an image twice"));
        }
        if fields.tiles.iter().any(|&image| image as usize >= images.len()) {
            return Err(Self::damaged("a tile shows an image that is not in its list"));
        }
        let mut board = Self::laid_out(fields.tiles, Some(fields.cols), images, fields.seed)?;

        if let Some(stream) = fields.stream_before_deal {
            let stored_tiles = board.tiles.clone();
            board.stream = stream;
            board.fill_board();
            if board.tiles != stored_tiles {
                return Err(Self::damaged("its tiles are not the ones that were dealt"));
            }
        }
        board.stream = fields.stream;

        let faces = fields.faces.as_bytes();
        if faces.len() != board.size() || !faces.iter().all(|face| b"dum".contains(face)) {
            return Err(Self::damaged("its faces are not one of d, u or m for each tile"));
        }
        for (position, &face) in faces.iter().enumerate().filter(|&(_, &face)| face != b'd') {
            board.turn(position, true);
            board.matched[board.tiles[position] as usize] |= face == b'm';
        }
        if (0..board.size()).any(|position| board.is_matched(position) != (faces[position] == b'm'))
        {
            return Err(Self::damaged("a tile is matched but the other of its pair is not"));
        }
        Ok(board)
    }
}
