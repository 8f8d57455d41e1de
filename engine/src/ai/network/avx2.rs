//! The inner loops in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Network;
use super::kernel::{BLOCK, ROW_OFFSET, Row, Tile, WIDE};

/// The bytes of a row that are summed in one pass, with all their sums in registers.
const PART: usize = 6 * 32;

#[target_feature(enable = "avx2")]
pub(super) fn forward(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    network.forward_with(inputs, |rows, inputs| first_layer(rows, inputs), |tiles, inputs| dot_block(tiles, inputs))
}

/// Adds pairs of bytes as 16-bit numbers, and their high bytes apart. That gives both sums with no widening.
#[target_feature(enable = "avx2")]
pub(super) fn first_layer(rows: &[Row], inputs: &[u16]) -> [u8; WIDE] {
    let (zero, offset) = (_mm256_setzero_si256(), _mm256_set1_epi16(ROW_OFFSET * inputs.len() as i16 - 1));
    let activate = |sums| {
        let halved = _mm256_srai_epi16::<1>(_mm256_sub_epi16(sums, offset));
        _mm256_min_epi16(_mm256_max_epi16(halved, zero), _mm256_set1_epi16(127))
    };
    let mut all = [[zero; PART / 32]; WIDE / PART];
    for (part, finished) in all.iter_mut().enumerate() {
        let (mut pairs, mut highs) = ([zero; PART / 32], [zero; PART / 32]);
        for &input in inputs {
            // SAFETY: both types are plain integers of the same size.
            let weights =
                unsafe { transmute::<[u8; PART], [__m256i; PART / 32]>(rows[usize::from(input)].as_chunks().0[part]) };
            for index in 0..PART / 32 {
                pairs[index] = _mm256_add_epi16(pairs[index], weights[index]);
                highs[index] = _mm256_add_epi16(highs[index], _mm256_srli_epi16::<8>(weights[index]));
            }
        }
        for index in 0..PART / 32 {
            let lows = _mm256_sub_epi16(pairs[index], _mm256_slli_epi16::<8>(highs[index]));
            finished[index] = _mm256_or_si256(activate(lows), _mm256_slli_epi16::<8>(activate(highs[index])));
        }
    }
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute(all) }
}

#[target_feature(enable = "avx2")]
fn dot_block(tiles: &[Tile], inputs: &[[u8; 4]]) -> [i32; BLOCK] {
    let mut sums = [_mm256_setzero_si256(); BLOCK / 8];
    for (&tile, &four) in tiles.iter().zip(inputs) {
        let four = _mm256_set1_epi32(i32::from_le_bytes(four));
        // SAFETY: both types are plain integers of the same size.
        for (sum, weights) in sums.iter_mut().zip(unsafe { transmute::<Tile, [__m256i; BLOCK / 8]>(tile) }) {
            // Inputs are at most 127, so the sums of pairs cannot saturate.
            let pairs = _mm256_maddubs_epi16(four, weights);
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
        }
    }
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute(sums) }
}
