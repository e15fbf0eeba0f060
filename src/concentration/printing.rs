//! printBoard: a board as aligned text.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Board;

const PADDING: usize = 3;

/// The terminal columns that `text` takes: 2 for most emoji and CJK, 0 for a combining accent.
pub fn display_width(text: &str) -> usize {
    text.width()
}

/// `text` with spaces in front to fill `width` terminal columns. Longer text is left whole.
pub fn right_justify(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(display_width(text))) + text
}

/// Shows a face-up tile's image and a face-down tile's position, with no final newline.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let longest_position = (self.size() - 1).to_string().len();
        let width = (self.images().widest() + PADDING).max(longest_position + 1);
        for position in 0..self.size() {
            if position > 0 && position % self.cols() == 0 {
                out.write_char('\n')?;
            }
            if self.is_face_up(position) {
                out.write_str(&right_justify(self.image_at(position), width))?;
            } else {
                write!(out, "{position:>width$}")?;
            }
        }
        Ok(())
    }
}
