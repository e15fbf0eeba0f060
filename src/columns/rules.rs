//! What makes a piece and what makes a line.

use super::Direction;

/// The number of blocks in a piece.
pub const PIECE_LENGTH: usize = 3;

/// The fewest equal blocks that make a line.
pub const LINE_LENGTH: usize = 3;

/// The ways that a line may run.
pub const DIRECTIONS: [Direction; 4] =
    [Direction::Horizontal, Direction::Vertical, Direction::DownRight, Direction::UpRight];
