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

/// "three". Numbers past eight stay in digits.
pub fn in_words(number: usize) -> String {
    const WORDS: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

/// "a, b or c".
pub fn alternatives(choices: impl IntoIterator<Item = impl ToString>) -> String {
    let mut words = Vec::from_iter(choices.into_iter().map(|choice| choice.to_string()));
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}

/// "three symbols, like 'bba'".
pub fn a_piece_of(length: usize) -> String {
    let example = String::from_iter("bbac".chars().cycle().take(length));
    let ending = if length == 1 { "" } else { "s" };
    format!("{} symbol{ending}, like '{example}'", in_words(length))
}
