//! One tile.

use serde::{Deserialize, Serialize};

use super::images::check_image;
use crate::Result;
use crate::memory::room_for;
use crate::saved::Saved;

/// A tile on its own: an image, and which way up it lies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tile {
    pub(super) image: String,
    pub face_up: bool,
}

impl Tile {
    /// A face-down tile.
    ///
    /// # Errors
    /// If the image is blank, too long or has a control character, or memory has run out.
    pub fn new(image: &str) -> Result<Self> {
        check_image(image)?;
        room_for(1, image.len())?;
        Ok(Self { image: image.to_owned(), face_up: false })
    }

    pub fn image(&self) -> &str {
        &self.image
    }
}

impl Saved for Tile {
    const FORMAT: &'static str = "Tile";
    type Fields = Self;

    fn to_fields(&self) -> Self {
        self.clone()
    }

    fn from_fields(fields: Self) -> Result<Self> {
        check_image(&fields.image)?;
        Ok(fields)
    }
}
