//! The characters that represent the kinds of block.

use std::fmt;
use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::{Block, EMPTY, Piece, PieceBlocks};
use crate::{Error, Result};

pub const MAX_SYMBOLS: usize = 26;
pub(super) const EMPTY_SYMBOL: char = '.';
const DEFAULT_COUNT: usize = 6;

/// One to 26 distinct symbols. The first is block 1, the second is block 2, and so on.
///
/// Copies of a board share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Arc<[char]>);

impl Symbols {
    /// The first `count` letters of the alphabet.
    ///
    /// # Errors
    /// Unless `count` is 1 to 26.
    pub fn letters(count: i64) -> Result<Self> {
        if !(1..=MAX_SYMBOLS as i64).contains(&count) {
            return Err(Error::SymbolCount(count));
        }
        Ok(Self(('a'..='z').take(count as usize).collect()))
    }

    /// # Errors
    /// Unless `text` is 1 to 26 distinct visible characters other than ".".
    pub fn new(text: &str) -> Result<Self> {
        let mut symbols = Vec::new();
        for symbol in text.chars().take(MAX_SYMBOLS + 1) {
            check_symbol(symbol)?;
            if symbols.contains(&symbol) {
                return Err(Error::RepeatedSymbol(symbol));
            }
            symbols.push(symbol);
        }
        if !(1..=MAX_SYMBOLS).contains(&symbols.len()) {
            return Err(Error::SymbolCount(text.chars().count() as i64));
        }
        Ok(Self(symbols.into()))
    }

    /// Symbols for a board that shows `cells`: "abcdef" and as many more letters as it needs, or,
    /// if it has anything but small letters, just the symbols on it.
    pub(super) fn covering(cells: impl Iterator<Item = char>) -> Result<Self> {
        let mut found = Vec::new();
        for symbol in cells.filter(|&symbol| symbol != EMPTY_SYMBOL) {
            if found.len() <= MAX_SYMBOLS && !found.contains(&symbol) {
                found.push(symbol);
            }
        }
        found.sort_unstable();
        if found.iter().all(char::is_ascii_lowercase) {
            let needed = found.last().map_or(0, |&last| ('a'..=last).count());
            return Self::letters(needed.max(DEFAULT_COUNT) as i64);
        }
        Self::new(&String::from_iter(found))
    }

    /// These symbols, and then those of `more` that are new.
    ///
    /// # Errors
    /// If that makes more than 26.
    pub(super) fn and(&self, more: impl Iterator<Item = char>) -> Result<Self> {
        let mut all = self.clone();
        for symbol in more {
            if all.find(symbol).is_none() {
                if all.count() == MAX_SYMBOLS {
                    return Err(Error::NoRoomForSymbol { symbol, symbols: all.to_string() });
                }
                all.0 = all.0.iter().copied().chain([symbol]).collect();
            }
        }
        Ok(all)
    }

    pub(super) fn first(&self, count: usize) -> Self {
        Self(self.0[..count].into())
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// # Errors
    /// If `symbol` is not one of these.
    #[inline]
    pub fn block(&self, symbol: char) -> Result<Block> {
        self.find(symbol).ok_or_else(|| self.unknown(symbol))
    }

    #[inline(always)]
    fn find(&self, symbol: char) -> Option<Block> {
        // Letters from "a" are by far the commonest symbols, and need no search.
        let guess = (symbol as usize).wrapping_sub('a' as usize);
        if self.0.get(guess) == Some(&symbol) {
            return Some(guess as Block + 1);
        }
        self.0.iter().position(|&known| known == symbol).map(|index| index as Block + 1)
    }

    #[cold]
    fn unknown(&self, symbol: char) -> Error {
        Error::UnknownSymbol { symbol, symbols: self.to_string() }
    }

    /// The symbol of a block, or "." for an empty cell.
    #[inline]
    pub fn symbol(&self, block: Block) -> char {
        if block == EMPTY { EMPTY_SYMBOL } else { self.0[usize::from(block) - 1] }
    }

    /// # Errors
    /// If the piece has a symbol that is not one of these.
    #[inline(always)]
    pub fn blocks(&self, piece: Piece) -> Result<PieceBlocks> {
        let mut unknown = None;
        let blocks = PieceBlocks::new(
            piece.len(),
            #[inline(always)]
            |place| {
                self.find(piece[place]).unwrap_or_else(|| {
                    unknown.get_or_insert(piece[place]);
                    EMPTY
                })
            },
        );
        unknown.map_or(Ok(blocks), |symbol| Err(self.unknown(symbol)))
    }

    #[inline(always)]
    pub fn piece(&self, blocks: PieceBlocks) -> Piece {
        Piece::new(blocks.len(), |place| self.symbol(blocks[place]))
    }
}

impl Default for Symbols {
    fn default() -> Self {
        Self(('a'..='z').take(DEFAULT_COUNT).collect())
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&String::from_iter(self.0.iter()))
    }
}

pub(super) fn check_symbol(symbol: char) -> Result<()> {
    if symbol == EMPTY_SYMBOL || symbol.is_whitespace() || symbol.width().unwrap_or(0) == 0 {
        return Err(Error::BadSymbol(symbol));
    }
    Ok(())
}
