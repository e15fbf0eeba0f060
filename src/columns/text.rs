//! A Columns board as text: printing it, and reading it as people paste it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::symbols::{EMPTY_SYMBOL, check_symbol};
use super::{BlockManager, MAX_CELLS, Rules, Symbols};
use crate::rng::Stream;
use crate::saved::Saved;
use crate::{Error, Result};

/// Enough for the largest board in four-byte symbols with spaces and line ends between them.
const MAX_TEXT_BYTES: usize = 8 * MAX_CELLS;
/// What word processors turn "..." into.
const ELLIPSIS: char = '…';

/// Rows from top to bottom, with "." for an empty cell and no final newline.
impl fmt::Display for BlockManager {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.grid().rows() * (self.grid().cols() + 1));
        for (row, col) in self.grid().cells() {
            if row > 0 && col == 0 {
                text.push('\n');
            }
            text.push(self.symbol_at((row, col)));
        }
        out.write_str(&text)
    }
}

impl BlockManager {
    /// The board that `text` shows. Floating blocks stay where they are.
    ///
    /// Rows may be on lines of their own, with or without spaces between the cells, or several to
    /// a line with spaces between the rows. Without `symbols`, they are worked out from the text.
    ///
    /// # Errors
    /// If the rows differ in length, there are none or too many, or a symbol is unknown.
    pub fn from_text(
        text: &str,
        symbols: Option<Symbols>,
        rules: Rules,
        seed: u64,
    ) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLarge);
        }
        let ellipsis_is_a_symbol = symbols.as_ref().is_some_and(|own| own.block(ELLIPSIS).is_ok());
        let with_dots;
        let text = if text.contains(ELLIPSIS) && !ellipsis_is_a_symbol {
            with_dots = text.replace(ELLIPSIS, "...");
            &with_dots
        } else {
            text
        };
        if cells(text).nth(MAX_CELLS).is_some() {
            return Err(Error::TextTooLarge);
        }
        check_blank_lines(text)?;
        let (rows, cols) = measure(text)?;
        let symbols = symbols.map_or_else(|| Symbols::covering(cells(text)), Ok)?;

        let mut manager = Self::new(rows as i64, cols as i64, symbols, rules, seed)?;
        for (cell, symbol) in manager.grid().cells().zip(cells(text)) {
            if symbol != EMPTY_SYMBOL {
                check_symbol(symbol)?;
                manager.grid.put(cell, manager.symbols().block(symbol)?);
            }
        }
        Ok(manager)
    }
}

/// White space, and the invisible marks that copying from files and web pages brings along.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

fn cells(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&letter| !is_blank(letter))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let body = text.trim_matches(is_blank);
    body.split('\n').flat_map(|line| line.trim_matches(is_blank).split(['\r', '\u{2028}']))
}

/// A line of single cells is one row. Otherwise each of its words is a row.
fn rows_of(line: &str) -> impl Iterator<Item = &str> {
    let has_words = line.split(is_blank).any(|word| word.chars().nth(1).is_some());
    line.split(move |letter| has_words && is_blank(letter))
        .filter(|row| cells(row).next().is_some())
}

/// Double spacing is harmless, but a blank line among close rows means two boards or a lost row.
fn check_blank_lines(text: &str) -> Result<()> {
    let (mut rows, mut first_gap, mut any_close, mut after_gap) = (0, None, false, true);
    for line in lines(text) {
        let found = rows_of(line).count();
        if found == 0 && rows > 0 {
            first_gap.get_or_insert(rows - 1);
        }
        any_close |= found > 0 && !after_gap;
        after_gap = found == 0;
        rows += found;
    }
    match first_gap {
        Some(row) if any_close => Err(Error::BlankLine(row)),
        _ => Ok(()),
    }
}

/// The number of rows and of columns.
fn measure(text: &str) -> Result<(usize, usize)> {
    let rows = || lines(text).flat_map(rows_of);
    let lengths = || rows().map(|row| cells(row).count());

    // Go by the majority (Boyer and Moore's vote), so that a wrong first row gets the blame.
    let first = lengths().next().ok_or(Error::NoRows)?;
    let (leader, _) = lengths().fold((first, 0), |(leader, lead), length| match lead {
        0 => (length, 1),
        _ if length == leader => (leader, lead + 1),
        _ => (leader, lead - 1),
    });
    let Some((row, text)) = rows().enumerate().find(|(_, row)| cells(row).count() != leader) else {
        return Ok((rows().count(), leader));
    };
    let model = lengths().position(|length| length == leader).unwrap_or(0);
    let found = cells(text).count();
    Err(Error::RaggedRow { row, text: text.to_owned(), found, model, expected: leader })
}

#[derive(Serialize, Deserialize)]
pub struct ManagerFields {
    board: String,
    symbols: String,
    seed: u64,
    stream: Stream,
    #[serde(default, skip_serializing_if = "Rules::is_classic")]
    rules: Rules,
}

impl Saved for BlockManager {
    const FORMAT: &'static str = "BlockManager";
    const VERSION: u64 = 2;
    type Fields = ManagerFields;

    fn to_fields(&self) -> ManagerFields {
        ManagerFields {
            board: self.to_string(),
            symbols: self.symbols().to_string(),
            seed: self.seed(),
            stream: self.stream.clone(),
            rules: self.rules(),
        }
    }

    fn from_fields(fields: ManagerFields) -> Result<Self> {
        let symbols = Symbols::new(&fields.symbols)?;
        let mut manager = Self::from_text(&fields.board, Some(symbols), fields.rules, fields.seed)?;
        manager.stream = fields.stream;
        Ok(manager)
    }
}
