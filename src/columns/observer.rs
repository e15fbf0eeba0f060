//! How a step-through watches a cascade.

use super::{Cell, Line};

/// Is told what a cascade does, as it does it. The observer `()` ignores it all.
pub trait CascadeObserver {
    fn found(&mut self, _line: Line) {}
    fn removed(&mut self, _cell: Cell) {}
    fn fell(&mut self, _from: Cell, _to: Cell) {}
}

impl CascadeObserver for () {}
