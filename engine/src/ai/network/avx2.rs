//! The inner loops in AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Network;
use super::kernel::{BLOCK, Row, Tile, WIDE};

/// As many sums as stay in registers.
const REGISTERS: usize = 12;

#[target_feature(enable = "avx2")]
pub(super) fn forward(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    network.forward_with(inputs, |rows, inputs| add_rows(rows, inputs), |tiles, inputs| dot_block(tiles, inputs))
}

#[target_feature(enable = "avx2")]
fn add_rows(rows: &[Row], inputs: &[u16]) -> [i16; WIDE] {
    let mut all = [[_mm256_setzero_si256(); REGISTERS]; WIDE / 16 / REGISTERS];
    for (part, finished) in all.iter_mut().enumerate() {
        let mut sums = *finished;
        for &input in inputs {
            let weights = &rows[usize::from(input)].as_chunks::<16>().0[part * REGISTERS..][..REGISTERS];
            for (sum, &bytes) in sums.iter_mut().zip(weights) {
                // SAFETY: both types are 16 bytes of plain integers.
                *sum = _mm256_add_epi16(*sum, _mm256_cvtepi8_epi16(unsafe { transmute::<[u8; 16], __m128i>(bytes) }));
            }
        }
        *finished = sums;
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
