//! The lab's list of possible images.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::images::{Images, MAX_IMAGE_LENGTH, MAX_IMAGES, check_image};
use crate::error::{in_range, index};
use crate::rng::{Purpose, Stream};
use crate::saved::Saved;
use crate::{Error, Result};

/// Distinct strings of one length, which can be drawn at random.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FooList {
    foos: IndexSet<String>,
    /// Unknown until the first string arrives, unless it was given.
    length: Option<usize>,
    seed: u64,
    stream: Stream,
}

impl FooList {
    /// # Errors
    /// If `length` is out of range, or [`FooList::add_foo`] refuses one of the strings.
    pub fn new(foos: &[impl AsRef<str>], length: Option<i64>, seed: u64) -> Result<Self> {
        let length = length.map(|length| in_range("length", length, 1, MAX_IMAGE_LENGTH));
        let mut list = Self::empty(length.transpose()?, seed);
        foos.iter().try_for_each(|text| list.add_foo(text.as_ref()))?;
        Ok(list)
    }

    /// A board's images. They may differ in length, and then the longest counts.
    pub fn of_images(images: &Images, seed: u64) -> Self {
        let longest = images.iter().map(|image| image.chars().count()).max();
        Self { foos: images.iter().map(str::to_owned).collect(), ..Self::empty(longest, seed) }
    }

    fn empty(length: Option<usize>, seed: u64) -> Self {
        Self { foos: IndexSet::new(), length, seed, stream: Stream::new(seed, Purpose::Foos) }
    }

    pub fn found(&self, text: &str) -> bool {
        self.foos.contains(text)
    }

    /// # Errors
    /// If the string is already here, has the wrong length, or could not be shown on a tile.
    pub fn add_foo(&mut self, text: &str) -> Result<()> {
        check_image(text)?;
        let found_length = text.chars().count();
        let length = self.length.unwrap_or(found_length);
        if found_length != length {
            return Err(Error::WrongFooLength { text: text.to_owned(), length });
        }
        if self.found(text) {
            return Err(Error::RepeatedFoo(text.to_owned()));
        }
        if self.len() == MAX_IMAGES {
            return Err(Error::TooManyImages);
        }
        self.length = Some(length);
        self.foos.insert(text.to_owned());
        Ok(())
    }

    /// Takes out a random string. The last string moves into its place.
    ///
    /// # Errors
    /// If the list is empty.
    pub fn remove_random_foo(&mut self) -> Result<String> {
        if self.is_empty() {
            return Err(Error::EmptyFooList);
        }
        let chosen = self.stream.below(self.len());
        self.foos.swap_remove_index(chosen).ok_or(Error::EmptyFooList)
    }

    /// The length of each string, or 0 while that is unknown.
    pub fn foo_length(&self) -> usize {
        self.length.unwrap_or(0)
    }

    /// As in a Python list, item -1 is the last.
    ///
    /// # Errors
    /// If there is no such item.
    pub fn get(&self, item: i64) -> Result<&str> {
        if self.is_empty() {
            return Err(Error::NoItems(item));
        }
        let length = self.len() as i64;
        let from_start = if (-length..0).contains(&item) { item + length } else { item };
        Ok(&self.foos[index("item", from_start, self.len())?])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.foos.iter().map(String::as_str)
    }

    pub fn len(&self) -> usize {
        self.foos.len()
    }

    pub fn is_empty(&self) -> bool {
        self.foos.is_empty()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }
}

impl PartialEq for FooList {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Saved for FooList {
    const FORMAT: &'static str = "FooList";
    type Fields = Self;

    fn to_fields(&self) -> Self {
        self.clone()
    }

    fn from_fields(list: Self) -> Result<Self> {
        let longest = Self::of_images(&Images::new(list.iter())?, 0).length;
        let possible = list.length.is_none_or(|length| (1..=MAX_IMAGE_LENGTH).contains(&length));
        if !possible || longest > list.length {
            return Err(Self::damaged("its length does not fit its strings"));
        }
        Ok(list)
    }
}
