//! The kernels for x86-64. Their vectors are so wide that looking for zeros would not pay.
#![allow(unsafe_code, reason = "only the CPU can say which instructions it has")]

use std::arch::x86_64 as x86;

use bytemuck::{Pod, cast_slice};

use super::{Kernel, Run};
use crate::analysis::evaluator::graph::Graph;
use crate::analysis::evaluator::network::{
    INPUTS, Input, Layer, MATRIX_BITS, Network, OUTPUTS, UNITS, Units,
};

/// A kernel that keeps the sums of `NODES` nodes in registers, in `VECTORS` vectors for each.
struct Tiled<const NODES: usize, const VECTORS: usize, Splat, AddProducts>(Splat, AddProducts);

impl<const NODES: usize, const VECTORS: usize, V: Pod, Splat, AddProducts> Kernel
    for Tiled<NODES, VECTORS, Splat, AddProducts>
where
    Splat: Fn(i32) -> V,
    AddProducts: Fn(V, V, V) -> V,
{
    #[inline(always)]
    fn multiply(&self, layer: &Layer, inputs: &[Input], results: &mut [Units], count: usize) {
        let (Self(splat, add_products), width) = (self, size_of::<[V; VECTORS]>() / size_of::<i32>());
        let [bias, matrix] = [std::slice::from_ref(&layer.bias), &layer.matrix]
            .map(|words| cast_slice::<_, V>(words).as_chunks::<VECTORS>().0);
        let tiles = inputs.as_chunks::<NODES>().0.iter().zip(results.as_chunks_mut::<NODES>().0);
        for (inputs, results) in tiles.take(count.div_ceil(NODES)) {
            for part in 0..UNITS / width {
                let mut sums = [bias[part]; NODES];
                for pair in 0..INPUTS / 2 {
                    let weights = matrix[pair * (UNITS / width) + part];
                    for node in 0..NODES {
                        let spread = splat(inputs[node][pair]);
                        for vector in 0..VECTORS {
                            sums[node][vector] = add_products(sums[node][vector], spread, weights[vector]);
                        }
                    }
                }
                for (result, sums) in results.iter_mut().zip(sums) {
                    for (unit, sum) in
                        result[part * width..][..width].iter_mut().zip(cast_slice::<_, i32>(&sums))
                    {
                        *unit = (sum >> MATRIX_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
                    }
                }
            }
        }
    }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn vnni(network: &Network, graph: &Graph) -> Vec<[f32; OUTPUTS]> {
    let add_products = |sum, a, b| x86::_mm512_dpwssd_epi32(sum, a, b);
    network.run(graph, Tiled::<4, 4, _, _>(|word| x86::_mm512_set1_epi32(word), add_products))
}

#[target_feature(enable = "avx2")]
fn avx2(network: &Network, graph: &Graph) -> Vec<[f32; OUTPUTS]> {
    let add_products = |sum, a, b| x86::_mm256_add_epi32(sum, x86::_mm256_madd_epi16(a, b));
    network.run(graph, Tiled::<4, 2, _, _>(|word| x86::_mm256_set1_epi32(word), add_products))
}

pub fn available() -> impl Iterator<Item = Run> {
    let has_vnni = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
    // SAFETY: each is handed out only where the CPU has its instructions.
    let runs: [Run; 2] = unsafe { [|net, graph| vnni(net, graph), |net, graph| avx2(net, graph)] };
    runs.into_iter()
        .zip([has_vnni, is_x86_feature_detected!("avx2")])
        .filter_map(|(run, has)| has.then_some(run))
}
