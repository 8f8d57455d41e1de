//! The inner loops in NEON, with or without its dot products.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::asm;
use std::mem::transmute;

use super::Network;
use super::kernel::{BLOCK, ROW_OFFSET, Row, Tile, WIDE};

/// As many sums as stay in registers.
const REGISTERS: usize = 24;

#[target_feature(enable = "neon")]
pub(super) fn forward(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    let add_products = |sums, four, weights| {
        // Inputs are at most 127, so pairs fit 16 bits.
        let low = vmull_s8(vget_low_s8(weights), vget_low_s8(four));
        vpadalq_s16(sums, vpaddq_s16(low, vmull_high_s8(weights, four)))
    };
    network.forward_with(inputs, |rows, on| first_layer(rows, on), |tiles, fours| dot_block(tiles, fours, add_products))
}

#[target_feature(enable = "neon,dotprod")]
pub(super) fn forward_dot(network: &Network, inputs: &[u16]) -> [f32; BLOCK] {
    let add_products = |sums, four, weights| signed_dot(sums, four, weights);
    network.forward_with(inputs, |rows, on| first_layer(rows, on), |tiles, fours| dot_block(tiles, fours, add_products))
}

/// `vdotq_s32`, which the oldest Rust that we build with does not have.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn signed_dot(mut sums: int32x4_t, a: int8x16_t, b: int8x16_t) -> int32x4_t {
    // SAFETY: the CPU has the instruction, which touches only these registers.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) a, in(vreg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}

#[target_feature(enable = "neon")]
fn first_layer(rows: &[Row], inputs: &[u16]) -> [u8; WIDE] {
    let mut all = [[vdup_n_u8(0); REGISTERS]; WIDE / 8 / REGISTERS];
    for (part, finished) in all.iter_mut().enumerate() {
        let mut sums = [vdupq_n_u16((-ROW_OFFSET * inputs.len() as i16) as u16); REGISTERS];
        for &input in inputs {
            let weights = &rows[usize::from(input)].as_chunks::<8>().0[part * REGISTERS..][..REGISTERS];
            for (sum, &bytes) in sums.iter_mut().zip(weights) {
                *sum = vaddw_u8(*sum, vcreate_u8(u64::from_le_bytes(bytes)));
            }
        }
        for (activations, sum) in finished.iter_mut().zip(sums) {
            *activations = vmin_u8(vqrshrun_n_s16::<1>(vreinterpretq_s16_u16(sum)), vdup_n_u8(127));
        }
    }
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute(all) }
}

/// `add_products` adds to each of four sums the products of four inputs with its four weights.
#[inline]
#[target_feature(enable = "neon")]
fn dot_block(
    tiles: &[Tile],
    inputs: &[[u8; 4]],
    add_products: impl Fn(int32x4_t, int8x16_t, int8x16_t) -> int32x4_t,
) -> [i32; BLOCK] {
    let mut sums = [vdupq_n_s32(0); BLOCK / 4];
    for (&tile, &four) in tiles.iter().zip(inputs) {
        // Inputs are at most 127, so they read the same as signed bytes.
        let four = vreinterpretq_s8_u32(vdupq_n_u32(u32::from_le_bytes(four)));
        // SAFETY: both types are plain integers of the same size.
        for (sum, weights) in sums.iter_mut().zip(unsafe { transmute::<Tile, [int8x16_t; BLOCK / 4]>(tile) }) {
            *sum = add_products(*sum, four, weights);
        }
    }
    // SAFETY: both types are plain integers of the same size.
    unsafe { transmute(sums) }
}
