//! Finding the line through one block, under rules that the byte scan does not know.

use crate::columns::{Cell, Direction, EMPTY, Grid, Rules};

impl Grid {
    /// The blocks near `cell` that are in a line with it, itself included, once for each line.
    ///
    /// It looks only as far as a shortest line reaches, so a very long line costs no more.
    pub(super) fn in_line_with(&self, cell: Cell, rules: Rules) -> impl Iterator<Item = Cell> {
        let (block, reach) = (self.get(cell), rules.line_length() as isize - 1);
        let alike = move |way: Direction, sign: isize| {
            (1..=reach).take_while(|steps| self.look(cell, way, sign * steps) == block).count()
        };
        rules
            .directions()
            .filter(move |_| block != EMPTY)
            .map(move |way| (way, alike(way, -1) as isize, alike(way, 1) as isize))
            .filter(move |(_, behind, ahead)| behind + ahead >= reach)
            .flat_map(move |(way, behind, ahead)| {
                (-behind..=ahead).map(move |steps| way.walk(cell, steps))
            })
    }
}
