//! The kernel for vectors of 128 bits, as in WebAssembly and on Arm. It takes two nodes at a time, and skips the pairs of
//! inputs that are zero for both. Those are about two in five.

use bytemuck::{cast, cast_ref};
use wide::{i16x8, i32x4};

use super::Kernel;
use crate::analysis::evaluator::network::{INPUTS, Input, Layer, MATRIX_BITS, UNITS, Units};

const PAIRS: usize = INPUTS / 2;
/// The vectors of a node's sums.
const VECTORS: usize = UNITS / 4;
/// So many of them for each node fit the registers.
const PART: usize = 4;

pub struct Sparse;

impl Kernel for Sparse {
    #[inline(always)]
    fn multiply(&self, layer: &Layer, inputs: &[Input], results: &mut [Units], count: usize) {
        let matrix: &[[i16x8; VECTORS]; PAIRS] = cast_ref(&layer.matrix);
        let bias: &[[i32x4; PART]; VECTORS / PART] = cast_ref(&layer.bias);
        let mut terms = [(&matrix[0], [0; 2]); PAIRS];
        let tiles = inputs.as_chunks::<2>().0.iter().zip(results.as_chunks_mut::<2>().0);
        for ([one, other], results) in tiles.take(count.div_ceil(2)) {
            // Each term is written and then kept or not, since a branch could not be foretold.
            let mut kept = 0;
            for (pair, weights) in matrix.iter().enumerate() {
                terms[kept] = (weights, [one[pair], other[pair]]);
                kept += usize::from(one[pair] | other[pair] != 0);
            }
            for (part, &bias) in bias.iter().enumerate() {
                let mut sums = [bias; 2];
                for (weights, words) in &terms[..kept] {
                    for node in 0..2 {
                        let spread: i16x8 = cast(i32x4::splat(words[node]));
                        for vector in 0..PART {
                            sums[node][vector] += spread.dot(weights[part * PART + vector]);
                        }
                    }
                }
                for (result, [a, b, c, d]) in results.iter_mut().zip(sums) {
                    result.as_chunks_mut::<{ 4 * PART }>().0[part] = cast([narrowed(a, b), narrowed(c, d)]);
                }
            }
        }
    }
}

#[inline(always)]
fn narrowed(low: i32x4, high: i32x4) -> i16x8 {
    i16x8::from_i32x8_saturate(cast([low >> MATRIX_BITS, high >> MATRIX_BITS]))
}
