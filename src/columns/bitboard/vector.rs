//! Sixteen 16-bit numbers, worked on together. The compiler turns each loop into one instruction.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

pub const LANES: usize = 16;

/// Runs `work`, compiled for AVX2 if this CPU has it. Only code inlined into `work` gains.
#[inline(always)]
pub fn with_best_instructions(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        #[target_feature(enable = "avx2,bmi2")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the CPU has both features, as was just detected.
        return unsafe { with_avx2(work) };
    }
    work();
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Vector([u16; LANES]);

macro_rules! each_lane {
    ($lane:ident => $value:expr) => {{
        let mut lanes = [Default::default(); LANES];
        for ($lane, slot) in lanes.iter_mut().enumerate() {
            *slot = $value;
        }
        lanes
    }};
}

impl Vector {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    /// All ones in one lane, and 0 in the others.
    #[inline(always)]
    pub fn only(lane: usize) -> Self {
        Self(each_lane!(index => index as u16)).equals(Self::splat(lane as u16))
    }

    /// All ones in the lanes that are equal, and 0 in the others.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Self(each_lane!(lane => if self.0[lane] == other.0[lane] { u16::MAX } else { 0 }))
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0 == [0; LANES]
    }

    #[inline(always)]
    pub fn nonzero(self) -> [bool; LANES] {
        each_lane!(lane => self.0[lane] != 0)
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(each_lane!(lane => self.0[lane].count_ones() as u16))
    }

    #[inline(always)]
    pub fn narrow(wide: &[u32; LANES]) -> Self {
        Self(each_lane!(lane => wide[lane] as u16))
    }

    #[inline(always)]
    pub fn widen(self) -> [u32; LANES] {
        each_lane!(lane => self.0[lane].into())
    }
}

impl From<[u16; LANES]> for Vector {
    #[inline(always)]
    fn from(lanes: [u16; LANES]) -> Self {
        Self(lanes)
    }
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u16::MAX)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $on_a_lane:ident),*) => {$(
        impl $name for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each_lane!(lane => self.0[lane].$on_a_lane(other.0[lane])))
            }
        }
    )*};
}

macro_rules! shifts {
    ($($name:ident $method:ident),*) => {$(
        impl $name<u32> for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                Self(each_lane!(lane => self.0[lane].$method(bits)))
            }
        }
    )*};
}

operators!(BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);
operators!(Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);
shifts!(Shl shl, Shr shr);
