//! Small pieces of English that messages share.

/// "1 row", "2 rows".
pub fn count(number: usize, noun: &str) -> String {
    let ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// A user's text in quotes, cut short if long, with invisible characters spelled out.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let ending = if start.len() < text.len() { "..." } else { "" };
    format!("'{}'{ending}", start.escape_debug())
}
