//! The products of the network, for each instruction set. All rest on one instruction, which multiplies pairs of 16-bit
//! numbers and adds each pair up in 32 bits. No sum overflows, since it has 160 terms of at most 22 bits.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::graph::Graph;
use super::network::{Input, Layer, Network, OUTPUTS, Units};

/// The most nodes that a kernel takes at a time.
pub const MOST_NODES: usize = 4;

pub trait Kernel {
    /// Gives the first `count` inputs, and perhaps a few more, their results.
    fn multiply(&self, layer: &Layer, inputs: &[Input], results: &mut [Units], count: usize);
}

type Run = fn(&Network, &Graph) -> Vec<[f32; OUTPUTS]>;

/// The ways to run the network on this machine, the fastest first.
pub fn available() -> impl Iterator<Item = Run> {
    let portable: Run = |network, graph| network.run(graph, portable::Sparse);
    #[cfg(target_arch = "x86_64")]
    let fast = x86::available();
    #[cfg(not(target_arch = "x86_64"))]
    let fast = None.into_iter();
    fast.chain([portable])
}
