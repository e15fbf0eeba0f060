//! A board on which a move costs the same however large the board is.
//!
//! A new line must include a block that has just arrived or just fallen. So instead of searching
//! the whole board each round, this notes which columns changed and looks only there.

use super::changes::{ColumnMarks, SlotSet};
use crate::Result;
use crate::columns::{Block, BlockManager, Cell, Direction, EMPTY, Grid, Line, Piece};

/// A [`BlockManager`] with notes on what changed. A method does what its namesake there does.
#[derive(Clone, Debug)]
pub struct FastManager {
    plain: BlockManager,
    /// Blocks that have arrived or moved since the cascade last searched for lines.
    unsearched: ColumnMarks,
    /// Places where a block may have a gap under it.
    unsettled: ColumnMarks,
    /// The blocks to remove in the present round. Empty between rounds.
    matches: SlotSet,
}

impl From<BlockManager> for FastManager {
    fn from(plain: BlockManager) -> Self {
        let grid = plain.grid();
        let (mut unsearched, mut unsettled) =
            (ColumnMarks::new(grid.cols()), ColumnMarks::new(grid.cols()));
        // Any block that is there already may be in a line, or in mid-air.
        for col in (0..grid.cols()).filter(|&col| grid.height(col) > 0) {
            unsearched.mark(col, 0);
            unsettled.mark(col, 0);
        }
        Self { matches: SlotSet::new(grid.slots.len()), plain, unsearched, unsettled }
    }
}

impl FastManager {
    /// The board itself. It is read-only, since a change to it would go unnoted.
    #[inline]
    pub fn plain(&self) -> &BlockManager {
        &self.plain
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.plain.grid
    }

    /// Becomes like a board of the same size, without allocating. Spare notes do no harm.
    pub(in crate::columns) fn copy_from(&mut self, other: &Self) {
        self.plain.grid.copy_blocks(other.grid());
        self.unsearched.add(&other.unsearched);
        self.unsettled.add(&other.unsettled);
    }

    #[inline]
    pub fn random_piece(&mut self) -> Piece {
        self.plain.random_piece()
    }

    #[inline]
    pub fn add_piece(&mut self, piece: Piece, column: i64) -> Result<()> {
        self.plain.add_piece(piece, column).map(|top| self.note_landing(top))
    }

    #[inline(always)]
    pub(in crate::columns) fn stack(&mut self, blocks: &[Block], col: usize) {
        let top = self.plain.stack(blocks, col);
        self.note_landing(top);
    }

    #[inline]
    fn note_landing(&mut self, (top_row, col): Cell) {
        let bottom_row = top_row + self.plain.rules().piece_length() - 1;
        self.unsearched.mark(col, self.grid().level_of(bottom_row));
    }

    pub fn cascade(&mut self) -> Vec<usize> {
        std::iter::from_fn(|| self.play_round()).collect()
    }

    #[inline]
    pub fn play_round(&mut self) -> Option<usize> {
        if self.plain.rules().has_classic_lines() {
            self.collect_new_threes();
        } else {
            self.collect_new_matches();
        }
        let blocks_in_lines = self.matches.len();
        if blocks_in_lines == 0 {
            return None;
        }
        while let Some(slot) = self.matches.pop() {
            self.remove_block(self.grid().cell_in(slot));
        }
        self.apply_gravity();
        Some(blocks_in_lines)
    }

    #[inline]
    fn collect_new_threes(&mut self) {
        let grid = &self.plain.grid;
        while let Some((col, lowest)) = self.unsearched.pop() {
            for slot in grid.slots_in_lines(col, lowest) {
                // The rest of its line may be in columns that did not change.
                grid.threes_through(slot, |three| {
                    three.into_iter().for_each(|slot| self.matches.insert(slot));
                });
            }
        }
    }

    #[inline(never)]
    fn collect_new_matches(&mut self) {
        let (grid, rules) = (&self.plain.grid, self.plain.rules());
        while let Some((col, lowest)) = self.unsearched.pop() {
            for level in lowest..grid.height(col) {
                grid.in_line_with((grid.row_at(level), col), rules)
                    .for_each(|cell| self.matches.insert(grid.slot_of(cell)));
            }
        }
    }

    /// Empties these cells. The blocks above them stay where they are.
    ///
    /// # Errors
    /// If any cell is off the board.
    pub fn remove_blocks(&mut self, cells: &[(i64, i64)]) -> Result<()> {
        // Check them all first, so that a refused call removes nothing.
        cells.iter().try_for_each(|&cell| self.plain.locate(cell).map(drop))?;
        for &(row, col) in cells {
            self.remove_block((row as usize, col as usize));
        }
        Ok(())
    }

    #[inline]
    fn remove_block(&mut self, (row, col): Cell) {
        let level = self.grid().level_of(row);
        self.plain.grid.clear((row, col));
        self.unsettled.mark(col, level);
    }

    /// # Errors
    /// If any cell is off the board.
    pub fn remove_and_drop(&mut self, cells: &[(i64, i64)]) -> Result<()> {
        self.remove_blocks(cells)?;
        self.apply_gravity();
        Ok(())
    }

    #[inline]
    pub fn apply_gravity(&mut self) {
        while let Some((col, lowest)) = self.unsettled.pop() {
            if let Some(level) = close_gaps(&mut self.plain.grid, col, lowest) {
                self.unsearched.mark(col, level);
            }
        }
    }
}

/// Searches of the whole board, which need no notes.
impl BlockManager {
    /// The cells of `find_matches`. They come one at a time, as the lines do, so that Ctrl-C can stop
    /// a caller between two.
    pub fn scan_for_matches(&self) -> impl Iterator<Item = Cell> {
        let (grid, rules) = (self.grid(), self.rules());
        let is_in_a_line = move |&cell: &Cell| grid.in_line_with(cell, rules).next().is_some();
        let scanned = rules.has_classic_lines().then(|| grid.cells_in_lines());
        let searched = scanned.is_none().then(|| grid.cells().filter(is_in_a_line));
        scanned.into_iter().flatten().chain(searched.into_iter().flatten())
    }

    /// The lines of `find_lines`.
    pub fn scan_for_lines(&self) -> impl Iterator<Item = Line> {
        let (grid, rules) = (self.grid(), self.rules());
        let may_begin_a_line = move |&start: &Cell| {
            let is_three = |way| grid.is_three(grid.slot_of(start), grid.step(way));
            grid.get(start) != EMPTY
                && (rules.line_length() < 3 || Direction::ALL.into_iter().any(is_three))
        };
        grid.cells().filter(may_begin_a_line).flat_map(move |start| {
            rules.directions().filter_map(move |way| self.line_from(start, way))
        })
    }
}

/// Settles a column from level `lowest` up, and gives the lowest level that a block fell to.
#[inline]
fn close_gaps(grid: &mut Grid, col: usize, lowest: usize) -> Option<usize> {
    let (floor, height) = (grid.slot(col, 0), grid.height(col));
    let column = &mut grid.slots[floor..floor + height];
    let first_gap = (lowest..height).find(|&level| column[level] == EMPTY)?;
    let mut landing = first_gap;
    for level in first_gap + 1..height {
        // Moving the gaps too needs no branch, and the next block overwrites them.
        let block = std::mem::replace(&mut column[level], EMPTY);
        column[landing] = block;
        landing += usize::from(block != EMPTY);
    }
    grid.heights[col] = landing as u32;
    Some(first_gap)
}

impl PartialEq for FastManager {
    fn eq(&self, other: &Self) -> bool {
        self.plain == other.plain && self.plain.rules() == other.plain.rules()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::columns::fast::testing::{boards, rules, seeded};

    #[derive(Clone, Debug)]
    enum Call {
        Add(String),
        Remove,
        RemoveAndDrop,
        Gravity,
        Round,
        Cascade,
    }

    fn calls() -> impl Strategy<Value = Vec<(Call, Cell)>> {
        let call = prop_oneof![
            6 => "[abz]{6}".prop_map(Call::Add),
            3 => Just(Call::Remove),
            1 => Just(Call::RemoveAndDrop),
            1 => Just(Call::Gravity),
            2 => Just(Call::Round),
            3 => Just(Call::Cascade),
        ];
        prop::collection::vec((call, (0..64_usize, 0..64_usize)), 1..60)
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn the_local_search_follows_the_plain_rules(mut plain in boards(rules()), calls in calls()) {
            let mut fast = FastManager::from(plain.clone());
            for (call, (row, col)) in calls {
                let cell = (row % plain.grid().rows(), col % plain.grid().cols());
                let (row, col) = (cell.0 as i64, cell.1 as i64);
                match call {
                    Call::Add(text) => {
                        let piece = Piece::from_text(&text[..plain.rules().piece_length()], plain.rules())?;
                        let fits = plain.add_piece(piece, col).is_ok();
                        prop_assert_eq!(fast.add_piece(piece, col).is_ok(), fits);
                    }
                    Call::Remove => {
                        fast.remove_blocks(&[(row, col)])?;
                        plain.grid.clear(cell);
                    }
                    Call::RemoveAndDrop => {
                        fast.remove_and_drop(&[(row, col)])?;
                        plain.remove_and_drop(&[cell].into(), &mut ());
                    }
                    Call::Gravity => {
                        fast.apply_gravity();
                        plain.apply_gravity(&mut ());
                    }
                    Call::Round => prop_assert_eq!(fast.play_round(), plain.play_round(&mut ())),
                    Call::Cascade => prop_assert_eq!(fast.cascade(), plain.cascade(&mut ())),
                }
                prop_assert_eq!(fast.grid(), plain.grid());
                prop_assert_eq!(Vec::from_iter(fast.plain().scan_for_lines()), plain.find_lines());
                let mut matches = Vec::from_iter(fast.plain().scan_for_matches());
                matches.sort_unstable();
                prop_assert_eq!(matches, Vec::from_iter(plain.find_matches(&mut ())));
            }
        }
    }
}
