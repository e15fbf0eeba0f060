//! The built-in Concentration bots. They learn of an image only by flipping its tile.

use std::collections::VecDeque;

use crate::rng::Stream;

#[derive(Clone, Copy, Debug)]
pub enum ConcentrationBot {
    /// Flips two face-down tiles at random.
    Random,
    /// Remembers this many unmatched tiles: the last ones that it saw.
    Memory(usize),
    /// Forgets nothing.
    Perfect,
}

/// A position, and the number of the image that was seen there.
pub(super) type Sighting = (usize, usize);

/// Flips two face-down tiles at random.
#[derive(Default)]
pub(super) struct Forgetful {
    face_down: Vec<u32>,
}

impl Forgetful {
    pub fn start(&mut self, tiles: usize) {
        self.face_down.clear();
        self.face_down.extend(0..tiles as u32);
    }

    /// Chooses two positions, and gives them with whether `is_match` accepted them.
    #[inline]
    pub fn take_turn(
        &mut self,
        stream: &mut Stream,
        is_match: impl FnOnce(usize, usize) -> bool,
    ) -> ([usize; 2], bool) {
        let tiles = self.face_down.len();
        let [first, other] = stream.below_each([tiles, tiles - 1]);
        let second = other + usize::from(other >= first);
        let positions = [self.face_down[first] as usize, self.face_down[second] as usize];
        let matched = is_match(positions[0], positions[1]);
        if matched {
            self.face_down.swap_remove(first.max(second));
            self.face_down.swap_remove(first.min(second));
        }
        (positions, matched)
    }
}

/// Takes a pair whenever it knows one, and otherwise flips a tile that it does not remember.
#[derive(Default)]
pub(super) struct Remembering {
    capacity: usize,
    /// Face-down tiles that are not in memory.
    unknown: Vec<usize>,
    /// Tiles in the order they were seen. Ones matched since are skipped when they come up.
    seen: VecDeque<usize>,
    in_memory: Vec<bool>,
    tiles_in_memory: usize,
    /// For each image, where it was seen last.
    last_seen_at: Vec<Option<usize>>,
    known_pair: Option<(usize, usize)>,
}

impl Remembering {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, ..Self::default() }
    }

    fn random_unknown(&mut self, stream: &mut Stream) -> usize {
        self.unknown.swap_remove(stream.below(self.unknown.len()))
    }

    fn remembered_twin(&self, (position, image): Sighting) -> Option<usize> {
        self.last_seen_at[image].filter(|&twin| twin != position && self.in_memory[twin])
    }

    /// Whether the tile was in memory.
    fn forget(&mut self, position: usize) -> bool {
        let remembered = std::mem::take(&mut self.in_memory[position]);
        self.tiles_in_memory -= usize::from(remembered);
        remembered
    }

    #[inline]
    pub fn start(&mut self, tiles: usize, images: usize) {
        self.unknown.clear();
        self.unknown.extend(0..tiles);
        self.seen.clear();
        self.in_memory.clear();
        self.in_memory.resize(tiles, false);
        self.tiles_in_memory = 0;
        self.last_seen_at.clear();
        self.last_seen_at.resize(images, None);
        self.known_pair = None;
    }

    #[inline]
    pub fn first_flip(&mut self, stream: &mut Stream) -> usize {
        match self.known_pair.take() {
            Some((older, newer)) if self.in_memory[older] && self.in_memory[newer] => older,
            _ => self.random_unknown(stream),
        }
    }

    #[inline]
    pub fn second_flip(&mut self, first: Sighting, stream: &mut Stream) -> usize {
        self.remembered_twin(first).unwrap_or_else(|| self.random_unknown(stream))
    }

    #[inline]
    pub fn end_turn(&mut self, first: Sighting, second: Sighting, matched: bool) {
        if matched {
            self.forget(first.0);
            self.forget(second.0);
            return;
        }
        self.known_pair = self.remembered_twin(second).map(|twin| (twin, second.0));
        for (position, image) in [first, second] {
            self.last_seen_at[image] = Some(position);
            self.in_memory[position] = true;
            self.tiles_in_memory += 1;
            self.seen.push_back(position);
        }
        while self.tiles_in_memory > self.capacity
            && let Some(oldest) = self.seen.pop_front()
        {
            if self.forget(oldest) {
                self.unknown.push(oldest);
            }
        }
    }
}
