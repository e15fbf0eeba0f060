//! Asking for memory before it is needed, because an allocation that fails ends the whole process.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::{Error, Result};

/// A move of either game, in a copy of the history and in the JSON.
pub const BYTES_A_SAVED_MOVE: usize = 64;
/// Covers the small allocations that go with any piece of work.
const SMALL_BYTES: usize = 1 << 10;
/// Each trial asks for this much more, so that the next few small requests need none.
const SPARE_BYTES: usize = 1 << 16;

/// What is left of the last trial's spare bytes. A race on it only moves the next trial a little.
static UNSPENT: AtomicUsize = AtomicUsize::new(0);

/// Checks that `items` of `bytes_each` could be allocated now.
///
/// # Errors
/// [`Error::OutOfMemory`].
#[inline]
pub fn room_for(items: usize, bytes_each: usize) -> Result<()> {
    let bytes = items.saturating_mul(bytes_each).saturating_add(SMALL_BYTES);
    let unspent = UNSPENT.load(Relaxed).checked_sub(bytes).or_else(|| try_to_allocate(bytes));
    UNSPENT.store(unspent.unwrap_or(0), Relaxed);
    unspent.map(drop).ok_or(Error::OutOfMemory)
}

/// Gives the spare bytes that came with them.
fn try_to_allocate(bytes: usize) -> Option<usize> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes.saturating_add(SPARE_BYTES)).ok()?;
    // The optimiser would drop an allocation that nothing uses.
    std::hint::black_box(trial);
    Some(SPARE_BYTES)
}
