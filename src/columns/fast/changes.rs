//! Notes on which cells need attention, so that a small move on a huge board stays cheap.

/// Room enough for most moves, which then need not allocate.
const USUAL_MOST: usize = 16;

/// For some columns, the lowest level that needs attention. Everything above it does too.
#[derive(Clone, Debug)]
pub(super) struct ColumnMarks {
    /// For each column, 0 if it is unmarked, or else its lowest marked level plus 1.
    lowest: Vec<u32>,
    marked: Vec<u32>,
}

impl ColumnMarks {
    pub fn new(cols: usize) -> Self {
        Self { lowest: vec![0; cols], marked: Vec::with_capacity(USUAL_MOST) }
    }

    #[inline]
    pub fn mark(&mut self, col: usize, level: usize) {
        let (lowest, level) = (&mut self.lowest[col], level as u32 + 1);
        if *lowest == 0 {
            self.marked.push(col as u32);
            *lowest = level;
        }
        *lowest = level.min(*lowest);
    }

    /// Marks all that `other` has marked.
    #[inline]
    pub fn add(&mut self, other: &Self) {
        for &col in &other.marked {
            self.mark(col as usize, other.lowest[col as usize] as usize - 1);
        }
    }

    /// Unmarks a column, and gives it with its lowest marked level.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, usize)> {
        let col = self.marked.pop()? as usize;
        Some((col, std::mem::take(&mut self.lowest[col]) as usize - 1))
    }
}

/// A set of the grid's slots that is emptied in time with its size, not the grid's.
#[derive(Clone, Debug)]
pub(super) struct SlotSet {
    contains: Vec<bool>,
    members: Vec<u32>,
}

impl SlotSet {
    pub fn new(slots: usize) -> Self {
        Self { contains: vec![false; slots], members: Vec::with_capacity(USUAL_MOST) }
    }

    #[inline]
    pub fn insert(&mut self, slot: usize) {
        if !std::mem::replace(&mut self.contains[slot], true) {
            self.members.push(slot as u32);
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let slot = self.members.pop()? as usize;
        self.contains[slot] = false;
        Some(slot)
    }
}
