//! The strings that tiles show.

use std::collections::HashSet;

use super::{MAX_TILES, display_width};
use crate::{Error, Result};

pub const MAX_IMAGES: usize = MAX_TILES;
pub const MAX_IMAGE_LENGTH: usize = 64;

/// Seeds deal from this list by position, so its words and their order must never change.
const WORDS: [&str; 80] = [
    "ant", "ape", "bat", "bee", "cat", "cod", "cow", "cub", "doe", "dog", "eel", "elk", "emu",
    "fly", "fox", "gnu", "hen", "jay", "koi", "owl", "pig", "pup", "ram", "rat", "yak", "bud",
    "elm", "fig", "fir", "ivy", "log", "nut", "oak", "oat", "pea", "rye", "yam", "bun", "egg",
    "ham", "jam", "pie", "tea", "bag", "bed", "box", "bus", "cap", "car", "cup", "fan", "gem",
    "hat", "hut", "ink", "jar", "jet", "key", "map", "mug", "net", "oar", "pan", "pen", "pin",
    "pot", "rug", "saw", "ski", "toy", "van", "web", "bay", "dew", "fog", "ice", "mud", "sea",
    "sky", "sun",
];

/// Distinct images that a board can deal from, packed into one string to keep large boards small.
#[derive(Clone, Debug, Default)]
pub struct Images {
    text: String,
    ends: Vec<u32>,
    widest: usize,
}

impl Images {
    /// The given images in their order, without repeats.
    ///
    /// # Errors
    /// If there are too many, or one could not be shown on a tile.
    pub fn new(images: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let given: Vec<_> = images.into_iter().take(MAX_IMAGES + 1).collect();
        if given.len() > MAX_IMAGES {
            return Err(Error::TooManyImages);
        }
        let mut seen = HashSet::with_capacity(given.len());
        let mut distinct = Self::default();
        for image in given.iter().map(AsRef::as_ref).filter(|&image| seen.insert(image)) {
            check_image(image)?;
            distinct.push(image);
        }
        Ok(distinct)
    }

    /// Built-in words of one length, enough for `pairs`: "fox", or on large boards "fox0", "fox1"...
    pub fn built_in(pairs: usize) -> Self {
        let mut images = Self::default();
        let copies = pairs.div_ceil(WORDS.len());
        if copies <= 1 {
            WORDS.iter().for_each(|word| images.push(word));
            return images;
        }
        let digits = (copies - 1).to_string().len();
        for copy in 0..copies {
            let number = format!("{copy:0digits$}");
            WORDS.iter().for_each(|word| images.push(&[word, number.as_str()].concat()));
        }
        images
    }

    fn push(&mut self, image: &str) {
        self.text.push_str(image);
        self.ends.push(self.text.len() as u32);
        self.widest = self.widest.max(display_width(image));
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// How many terminal columns the widest image takes.
    pub fn widest(&self) -> usize {
        self.widest
    }
}

/// Refuses an image that would be invisible or would break the rows of a printed board.
pub(super) fn check_image(image: &str) -> Result<()> {
    let breaks_a_row =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    if image.chars().nth(MAX_IMAGE_LENGTH).is_some() {
        Err(Error::LongImage(image.to_owned()))
    } else if image.contains(breaks_a_row) {
        Err(Error::UnprintableImage(image.to_owned()))
    } else if display_width(image.trim()) == 0 {
        Err(Error::BlankImage(image.to_owned()))
    } else {
        Ok(())
    }
}
