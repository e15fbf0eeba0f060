//! How a step-through watches the board at work.

/// One thing that a board did. Images are given by their place in the board's list of images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEvent {
    /// An image was drawn, leaving `left` others that may still be drawn.
    Drew {
        image: usize,
        left: usize,
    },
    /// Its two tiles were laid at `position` and the position after it.
    LaidPair {
        image: usize,
        position: usize,
    },
    /// The shuffle swapped the last unsettled tile with a random one, possibly itself.
    Swapped {
        last: usize,
        chosen: usize,
    },
    Looked {
        position: usize,
        image: usize,
        tiles_face_up: usize,
    },
    Compared {
        first: usize,
        second: usize,
        same: bool,
    },
    Kept {
        first: usize,
        second: usize,
        tiles_face_up: usize,
    },
    TurnedDown {
        first: usize,
        second: usize,
        tiles_face_up: usize,
    },
}

/// Is told each event. The observer `()` ignores them, and is compiled away.
pub trait BoardObserver {
    fn saw(&mut self, event: BoardEvent);
}

impl BoardObserver for () {
    #[inline]
    fn saw(&mut self, _: BoardEvent) {}
}

impl BoardObserver for Vec<BoardEvent> {
    fn saw(&mut self, event: BoardEvent) {
        self.push(event);
    }
}
