//! Random numbers that are the same on every platform and in every release.

mod java;
mod stream;

pub use java::JavaRandom;
pub use stream::{Purpose, Stream, fresh_seed, game_seed};
