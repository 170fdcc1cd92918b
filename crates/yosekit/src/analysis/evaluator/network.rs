//! A residual network on the graph of a position.
//!
//! Each node has [`UNITS`] numbers, which start as the sum of a row for each of its features. A layer takes the
//! positive parts of those of a node, pools them over its neighbours, and multiplies both by a matrix. Every second
//! layer adds its result to what the layer before it took. Empty points and chains have weights of their own.
//!
//! The layers compute in integers, so a position gets the same outputs on every machine.

use std::array::from_fn;
use std::sync::LazyLock;

use super::graph::{FEATURES, Graph};
use super::kernel::{self, Kernel};

pub const LAYERS: usize = 20;
pub const UNITS: usize = 64;
/// A pool takes half the units: the first half is summed, the second gives its maximum, and the middle one is pooled
/// from further away.
pub const POOL: usize = UNITS / 2;
pub const INPUTS: usize = UNITS + 3 * POOL;
/// A node's outputs are the logits of its move in a sharp and in a soft policy, that of its owner, and a correction of
/// the lead.
pub const OUTPUTS: usize = 4;

/// The bits after the binary point: of a unit, of a matrix, and of all other weights.
const UNIT_BITS: u32 = 8;
pub const MATRIX_BITS: u32 = 6;
const ROW_BITS: u32 = 10;
/// The weights start with rows of 16 bits: one for each feature, the biases of the layers, the rows of the outputs, and
/// their biases. The matrices follow, in 8 bits. Wherever there are two, the one for empty points is first.
pub const ROWS: usize = FEATURES + 2 * LAYERS + 2 * OUTPUTS + 1;

pub type Units = [i16; UNITS];
/// The inputs of a node, in pairs.
pub type Input = [i32; INPUTS / 2];
type Pools = [[i16; POOL]; INPUTS / POOL];

/// The sums of a product, or two rows of a matrix, unit by unit. No vector load of them is split.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Words(pub [i32; UNITS]);

pub struct Layer {
    pub bias: Words,
    pub matrix: [Words; INPUTS / 2],
}

pub struct Network {
    features: Vec<Units>,
    layers: Vec<Layer>,
    /// For each unit its weight in each output, and last the biases.
    heads: [[[f32; OUTPUTS]; UNITS + 1]; 2],
}

pub static NETWORK: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("weights.bin")));

impl Network {
    pub fn new(bytes: &[u8]) -> Self {
        let (rows, matrices) = bytes.split_at(2 * ROWS * UNITS);
        assert_eq!(matrices.len(), 2 * LAYERS * INPUTS * UNITS, "the weights are for another network");
        let row = |index: usize| -> Units {
            from_fn(|unit| i16::from_le_bytes(rows.as_chunks().0[index * UNITS + unit]))
        };
        let layer = |index: usize| {
            let weight = |input, unit| i16::from(matrices[(index * INPUTS + input) * UNITS + unit] as i8);
            let pair = |pair, unit| bytemuck::cast([weight(2 * pair, unit), weight(2 * pair + 1, unit)]);
            let bias =
                |bias| (i32::from(bias) << (UNIT_BITS + MATRIX_BITS - ROW_BITS)) + (1 << MATRIX_BITS) / 2;
            Layer {
                bias: Words(row(FEATURES + index).map(bias)),
                matrix: from_fn(|index| Words(from_fn(|unit| pair(index, unit)))),
            }
        };
        let head = |kind: usize, unit: usize, output: usize| match OUTPUTS * kind + output {
            index if unit < UNITS => {
                f32::from(row(FEATURES + 2 * LAYERS + index)[unit]) / (1 << UNIT_BITS) as f32
            }
            index => f32::from(row(ROWS - 1)[index]),
        };
        Self {
            features: (0..FEATURES).map(row).collect(),
            layers: (0..2 * LAYERS).map(layer).collect(),
            heads: from_fn(|kind| {
                from_fn(|unit| from_fn(|output| head(kind, unit, output) / (1 << ROW_BITS) as f32))
            }),
        }
    }

    /// The outputs of each node, by the fastest instructions that this machine has.
    pub fn outputs(&self, graph: &Graph) -> Vec<[f32; OUTPUTS]> {
        kernel::available().next().expect("the portable kernel runs anywhere")(self, graph)
    }

    #[inline(always)]
    pub(super) fn run(&self, graph: &Graph, kernel: impl Kernel) -> Vec<[f32; OUTPUTS]> {
        let (count, split) = (graph.nodes.len(), graph.empty_points);
        let mut trunk = vec![[0_i16; UNITS]; count];
        for (units, node) in trunk.iter_mut().zip(&graph.nodes) {
            for &feature in &node.features {
                *units = zip(*units, self.features[usize::from(feature)], i16::saturating_add);
            }
            *units = zip(*units, *units, |sum, _| sum.saturating_add(2) >> (ROW_BITS - UNIT_BITS));
        }
        // A kernel takes several nodes at a time, and so may run past the last one.
        let mut inputs = vec![[0; INPUTS / 2]; count + kernel::MOST_NODES];
        let mut results = vec![[0; UNITS]; count + kernel::MOST_NODES];
        for (index, layers) in self.layers.chunks(2).enumerate() {
            pool(
                graph,
                if index % 2 == 0 { &trunk } else { &results },
                bytemuck::cast_slice_mut(&mut inputs),
            );
            for (layer, nodes) in layers.iter().zip([0..split, split..count]) {
                kernel.multiply(layer, &inputs[nodes.start..], &mut results[nodes.start..], nodes.len());
            }
            if index % 2 == 1 {
                for (units, result) in trunk.iter_mut().zip(&results) {
                    *units = zip(*units, *result, i16::saturating_add);
                }
            }
        }
        let mut outputs = Vec::with_capacity(count);
        for (index, units) in trunk.iter().enumerate() {
            let head = &self.heads[usize::from(index >= split)];
            let mut sums = head[UNITS];
            for (&unit, &weights) in units.iter().zip(head) {
                sums = zip(sums, weights, |sum, weight| sum + f32::from(unit.max(0)) * weight);
            }
            outputs.push(sums);
        }
        outputs
    }
}

/// Makes each node's input: its own units, their sum and their maximum over its neighbours, and last their sum over the
/// diagonals of an empty point, or for a chain their maximum over the whole board.
#[inline(always)]
fn pool(graph: &Graph, units: &[Units], inputs: &mut [Pools]) {
    let add = |sum: u16, unit: i16| sum.saturating_add(unit as u16);
    let mut overall = [0; POOL];
    for (input, units) in inputs.iter_mut().zip(&units[..graph.nodes.len()]) {
        [input[0], input[1]] = bytemuck::cast(zip(*units, [0; UNITS], i16::max));
        overall = zip(overall, middle(input), i16::max);
    }
    for (index, node) in graph.nodes.iter().enumerate() {
        let (mut sums, mut maxima, mut diagonal) = ([0; POOL], [0; POOL], [0; POOL]);
        for &neighbour in &node.neighbours {
            let input = &inputs[usize::from(neighbour)];
            (sums, maxima) = (zip(sums, input[0], add), zip(maxima, input[1], i16::max));
        }
        for &neighbour in &node.diagonals {
            diagonal = zip(diagonal, middle(&inputs[usize::from(neighbour)]), add);
        }
        let further = if index < graph.empty_points { scaled(diagonal, 0.5) } else { overall };
        let sums = scaled(sums, damping(node.neighbours.len()));
        [inputs[index][2], inputs[index][3], inputs[index][4]] = [sums, maxima, further];
    }
}

#[inline(always)]
fn middle(input: &Pools) -> [i16; POOL] {
    let halves: &[[i16; POOL / 2]; 2 * INPUTS / POOL] = bytemuck::cast_ref(input);
    bytemuck::cast([halves[1], halves[2]])
}

/// The sums times a factor of at most a half, so that they fit a sign.
#[inline(always)]
fn scaled(sums: [u16; POOL], factor: f32) -> [i16; POOL] {
    let factor = u32::from((65536.0 * factor) as u16);
    zip([0; POOL], sums, |_, sum| ((u32::from(sum) * factor) >> 16) as i16)
}

/// The factor of a sum over so many neighbours, without which long chains would drown all else.
#[inline(always)]
fn damping(neighbours: usize) -> f32 {
    if neighbours <= 4 { 0.5 } else { (neighbours as f32).sqrt().recip() }
}

#[inline(always)]
fn zip<A: Copy, B: Copy, const N: usize>(mut a: [A; N], b: [B; N], operation: impl Fn(A, B) -> A) -> [A; N] {
    for index in 0..N {
        a[index] = operation(a[index], b[index]);
    }
    a
}
