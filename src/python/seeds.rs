//! The `seed=` argument.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

use super::convert::{Any, any_int};
use crate::rng::{Purpose, Stream, fresh_seed};

static FIXED_FRESH_SEEDS: Mutex<Option<Stream>> = Mutex::new(None);

/// Any int modulo 2^64, or a fresh seed for None.
pub fn seed(value: Option<&Any<'_>>) -> PyResult<u64> {
    match value {
        Some(value) => {
            let seed = any_int(value, "seed")?;
            seed.extract().or_else(|_: PyErr| seed.bitand(u64::MAX)?.extract())
        }
        None => {
            let mut fixed = FIXED_FRESH_SEEDS.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(fixed.as_mut().map_or_else(fresh_seed, Stream::next_u64))
        }
    }
}

/// Make the seeds of unseeded objects follow from `seed`, so that grading repeats. None undoes it.
#[pyfunction(name = "_fix_fresh_seeds", signature = (seed, /))]
pub fn fix_fresh_seeds(seed: Option<&Any<'_>>) -> PyResult<()> {
    let seed = seed.map(|seed| self::seed(Some(seed))).transpose()?;
    *FIXED_FRESH_SEEDS.lock().unwrap_or_else(PoisonError::into_inner) =
        seed.map(|seed| Stream::new(seed, Purpose::Foos));
    Ok(())
}
