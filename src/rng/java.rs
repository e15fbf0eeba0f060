//! The documented algorithm of `java.util.Random`, which made the Columns handout's sample output.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::error::in_range;
use crate::saved::Saved;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const LOW_48_BITS: u64 = (1 << 48) - 1;

/// Gives the numbers that Java's `new Random(seed)` gives.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct JavaRandom {
    seed: u64,
    state: u64,
}

impl JavaRandom {
    pub fn new(seed: u64) -> Self {
        Self { seed, state: (seed ^ MULTIPLIER) & LOW_48_BITS }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Java's `nextInt()`: any 32-bit number.
    pub fn next_any_int(&mut self) -> i32 {
        self.next_bits(32) as i32
    }

    /// Java's `nextInt(bound)`: a number in `0..bound`.
    ///
    /// # Errors
    /// If `bound` is not a positive Java `int`.
    pub fn next_int(&mut self, bound: i64) -> Result<usize> {
        Ok(self.below(in_range("bound", bound, 1, i32::MAX as usize)?))
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        if bound.is_power_of_two() {
            return ((bound * self.next_bits(31)) >> 31) as usize;
        }
        // Numbers in the last, incomplete block of `bound` would favour small results.
        let fair_limit = (1 << 31) / bound * bound;
        loop {
            let bits = self.next_bits(31);
            if bits < fair_limit {
                return (bits % bound) as usize;
            }
        }
    }

    fn next_bits(&mut self, bits: u32) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & LOW_48_BITS;
        self.state >> (48 - bits)
    }
}

/// Two generators are equal when they will give the same numbers.
impl PartialEq for JavaRandom {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Saved for JavaRandom {
    const FORMAT: &'static str = "JavaRandom";
    type Fields = Self;

    fn to_fields(&self) -> Self {
        self.clone()
    }

    fn from_fields(fields: Self) -> Result<Self> {
        if fields.state > LOW_48_BITS {
            return Err(Self::damaged("its state has more than 48 bits"));
        }
        Ok(fields)
    }
}
