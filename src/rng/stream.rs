//! The engine's own random stream.
//!
//! rand may change how it samples in any minor release, and a seed must always deal the same
//! game. So only the raw generator comes from a library; seeding and drawing are fixed here.

use std::time::{SystemTime, UNIX_EPOCH};

use rand::rngs::SysRng;
use rand::{Rng, TryRng};
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

/// What a stream is for. One seed gives each purpose unrelated numbers.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Deal = 1,
    Foos = 2,
    Pieces = 3,
    Bot = 4,
}

/// A seeded source of exactly uniform draws.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Stream(Pcg64Mcg);

impl Stream {
    #[inline]
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        let high = split_mix(seed, purpose as u64);
        let low = split_mix(high, 1);
        Self(Pcg64Mcg::new(u128::from(high) << 64 | u128::from(low)))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, each equally likely. `bound` must not be 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        self.below_each([bound])[0]
    }

    /// An independent number below each bound, all from one word of the generator.
    ///
    /// This is Lemire's multiply-and-shift, repeated on what each step leaves over. Words that
    /// would favour some results are drawn again. The product of the bounds must fit in 64 bits.
    #[inline]
    pub fn below_each<const N: usize>(&mut self, bounds: [usize; N]) -> [usize; N] {
        let outcomes: u64 = bounds.iter().map(|&bound| bound as u64).product();
        loop {
            let mut left_over = self.next_u64();
            let draws = bounds.map(|bound| {
                let wide = u128::from(left_over) * bound as u128;
                left_over = wide as u64;
                (wide >> 64) as usize
            });
            if left_over >= outcomes || left_over >= outcomes.wrapping_neg() % outcomes {
                return draws;
            }
        }
    }

    /// The Fisher-Yates shuffle, which makes every order equally likely. Tells `swapped` each move.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T], mut swapped: impl FnMut(usize, usize)) {
        for last in (1..items.len()).rev() {
            let chosen = self.below(last + 1);
            items.swap(last, chosen);
            swapped(last, chosen);
        }
    }
}

impl From<Stream> for String {
    fn from(stream: Stream) -> Self {
        format!("{:032x}", stream.0.state())
    }
}

impl TryFrom<String> for Stream {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match u128::from_str_radix(&text, 16) {
            Ok(state) if state % 2 == 1 => Ok(Self(Pcg64Mcg::new(state))),
            _ => Err("the random state is not an odd hexadecimal number"),
        }
    }
}

/// Output number `index` of SplitMix64 started at `seed`.
#[inline]
fn split_mix(seed: u64, index: u64) -> u64 {
    let mut mixed = seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The seed of game number `game` in a run: it depends on nothing else, so runs can be split.
#[inline]
pub fn game_seed(run_seed: u64, game: u64) -> u64 {
    split_mix(split_mix(run_seed, 5), game.wrapping_add(1))
}

/// A new seed, straight from the operating system so that forked processes get different ones.
pub fn fresh_seed() -> u64 {
    SysRng.try_next_u64().unwrap_or_else(|_| {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        split_mix(now.as_nanos() as u64, u64::from(std::process::id()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn split_mix_matches_java_splittable_random() {
        assert_eq!(split_mix(0, 1), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_bound_near_the_word_size_is_not_biased() {
        // Without redrawing, half of these draws would be multiples of 3.
        let mut stream = Stream::new(1, Purpose::Deal);
        let multiples = (0..30_000).filter(|_| stream.below(3 << 62).is_multiple_of(3)).count();
        assert!((9_500..10_500).contains(&multiples), "{multiples}");
    }

    #[test]
    fn several_draws_are_the_digits_of_one() {
        let mut together = Stream::new(7, Purpose::Pieces);
        let mut alone = together.clone();
        for _ in 0..1000 {
            let [a, b, c] = together.below_each([6, 5, 7]);
            assert_eq!((a * 5 + b) * 7 + c, alone.below(6 * 5 * 7));
        }
    }
}
