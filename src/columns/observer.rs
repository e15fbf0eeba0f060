//! How a step-through watches a cascade.

use super::{BlockManager, Cell, Line, Piece};

/// Is told what a cascade does. The observer `()` ignores it all, and is compiled away.
pub trait CascadeObserver {
    /// A piece came to rest with its top block in `top`.
    #[inline]
    fn landed(&mut self, _piece: Piece, _top: Cell) {}
    /// The board holds lines, which are about to go.
    #[inline]
    fn found_lines(&mut self, _manager: &BlockManager) {}
    #[inline]
    fn removed(&mut self, _cell: Cell) {}
    #[inline]
    fn fell(&mut self, _from: Cell, _to: Cell) {}
}

impl CascadeObserver for () {}

/// One stage of a recorded cascade. Each round is `Lines`, `Removed` and `Fell`, in that order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CascadeEvent {
    Landed {
        piece: Piece,
        top: Cell,
    },
    Lines(Vec<Line>),
    Removed(Vec<Cell>),
    /// From where to where. Within a column, lower blocks come first.
    Fell(Vec<(Cell, Cell)>),
}

impl CascadeObserver for Vec<CascadeEvent> {
    fn landed(&mut self, piece: Piece, top: Cell) {
        self.push(CascadeEvent::Landed { piece, top });
    }

    fn found_lines(&mut self, manager: &BlockManager) {
        self.push(CascadeEvent::Lines(manager.find_lines().collect()));
        self.push(CascadeEvent::Removed(Vec::new()));
        self.push(CascadeEvent::Fell(Vec::new()));
    }

    fn removed(&mut self, cell: Cell) {
        if let [.., CascadeEvent::Removed(cells), _] = self.as_mut_slice() {
            cells.push(cell);
        }
    }

    fn fell(&mut self, from: Cell, to: Cell) {
        if let [.., CascadeEvent::Fell(moves)] = self.as_mut_slice() {
            moves.push((from, to));
        }
    }
}
