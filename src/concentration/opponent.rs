//! A built-in bot at a table with other players, whose flips it sees too.
//!
//! `bots.rs` has the same bots for a game alone, in a form that is fast enough for simulations.

use std::collections::{HashMap, HashSet};

use super::ConcentrationBot;
use crate::rng::Stream;
use crate::{Error, Result};

/// A position, and the image that was seen there.
pub type Seen = (usize, String);

/// What a player can see before a flip.
pub struct Table {
    pub face_down: Vec<usize>,
    /// The latest flips, with the newest at the end.
    pub flipped: Vec<Seen>,
    pub first_flip: Option<usize>,
}

impl ConcentrationBot {
    /// The position to flip. `remembered` is the bot's memory, oldest first, and is updated.
    ///
    /// # Errors
    /// If no tile is face-down.
    pub fn choose(
        self,
        table: &Table,
        remembered: &mut Vec<Seen>,
        stream: &mut Stream,
    ) -> Result<usize> {
        self.remember(table, remembered);
        let first = table.flipped.iter().find(|(at, _)| Some(*at) == table.first_flip);
        let known = match first {
            Some(first) => remembered.iter().find(|seen| seen.1 == first.1 && seen.0 != first.0),
            None => older_of_a_pair(remembered),
        };
        if let Some(&(position, _)) = known {
            return Ok(position);
        }
        let in_memory: HashSet<_> = remembered.iter().map(|(position, _)| position).collect();
        let unknown = Vec::from_iter(table.face_down.iter().filter(|at| !in_memory.contains(at)));
        // Only a memory from another deal can hold every tile and no pair.
        let choices = if unknown.is_empty() { table.face_down.iter().collect() } else { unknown };
        if choices.is_empty() {
            return Err(Error::GameOver);
        }
        Ok(*choices[stream.below(choices.len())])
    }

    /// Keeps the newest tiles that are face-down again. A first flip is on show, so needs no place.
    fn remember(self, table: &Table, remembered: &mut Vec<Seen>) {
        let capacity = match self {
            Self::Random => 0,
            Self::Memory(tiles) => tiles,
            Self::Perfect => usize::MAX,
        };
        let mut wanted: HashSet<_> = table.face_down.iter().collect();
        let newest_first = table.flipped.iter().rev().chain(remembered.iter().rev());
        let kept = newest_first.filter(|(position, _)| wanted.remove(position)).take(capacity);
        *remembered = kept.cloned().collect();
        remembered.reverse();
    }
}

fn older_of_a_pair(remembered: &[Seen]) -> Option<&Seen> {
    let mut by_image = HashMap::new();
    remembered.iter().find_map(|seen| by_image.insert(&seen.1, seen))
}
