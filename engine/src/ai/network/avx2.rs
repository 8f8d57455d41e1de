//! The inner loops in AVX2, with or without VNNI's dot products.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Network;
use super::kernel::{BLOCK, ROW_OFFSET, Row, Tile, WIDE};

/// The bytes of a row that are summed in one pass, with all their sums in registers.
const PART: usize = 6 * 32;

#[target_feature(enable = "avx2")]
pub(super) fn forward(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    let add_products = |sums, four, weights| {
        // Inputs are at most 127, so the sums of pairs cannot saturate.
        let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights);
        _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
    };
    network.forward_with(inputs, |rows, on| first_layer(rows, on), |tiles, fours| dot_block(tiles, fours, add_products))
}

#[target_feature(enable = "avx2,avxvnni")]
pub(super) fn forward_vnni(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    let add_products = |sums, four, weights| _mm256_dpbusd_avx_epi32(sums, _mm256_set1_epi32(four), weights);
    network.forward_with(inputs, |rows, on| first_layer(rows, on), |tiles, fours| dot_block(tiles, fours, add_products))
}

/// The same instruction in the older encoding, which is the only one that many servers have.
#[target_feature(enable = "avx2,avx512vnni,avx512vl")]
pub(super) fn forward_vnni_512(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    let add_products = |sums, four, weights| _mm256_dpbusd_epi32(sums, _mm256_set1_epi32(four), weights);
    network.forward_with(inputs, |rows, on| first_layer(rows, on), |tiles, fours| dot_block(tiles, fours, add_products))
}

/// Adds pairs of bytes as 16-bit numbers, and their high bytes apart. That gives both sums with no widening.
#[target_feature(enable = "avx2")]
fn first_layer(rows: &[Row], inputs: &[u16]) -> [u8; WIDE] {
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

/// `add_products` adds to each of eight sums the products of four inputs with its four weights.
#[inline(always)]
fn dot_block(
    tiles: &[Tile],
    inputs: &[[u8; 4]],
    add_products: impl Fn(__m256i, i32, __m256i) -> __m256i,
) -> [i32; BLOCK] {
    type Sums = [__m256i; BLOCK / 8];
    // Odd and even tiles are summed apart, so that a product need not wait for the one before it.
    // SAFETY: here and below, both types are plain integers of the same size.
    let mut halves = unsafe { transmute::<[[i32; BLOCK]; 2], [Sums; 2]>([[0; BLOCK]; 2]) };
    for (tiles, fours) in tiles.as_chunks::<2>().0.iter().zip(inputs.as_chunks::<2>().0) {
        for half in 0..2 {
            // SAFETY: as above.
            for (sum, weights) in halves[half].iter_mut().zip(unsafe { transmute::<Tile, Sums>(tiles[half]) }) {
                *sum = add_products(*sum, i32::from_le_bytes(fours[half]), weights);
            }
        }
    }
    // SAFETY: as above.
    let [mut sums, odd] = unsafe { transmute::<[Sums; 2], [[i32; BLOCK]; 2]>(halves) };
    for index in 0..BLOCK {
        sums[index] += odd[index];
    }
    sums
}
