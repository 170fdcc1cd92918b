use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::graph::FEATURES;
use super::network::{INPUTS, LAYERS, POOL, ROWS, UNITS};
use super::*;
use crate::analysis::life::COLOURS;
use crate::board::{Position, Size};

fn random_board(random: &mut ChaCha8Rng) -> Board {
    let size = Size::new(random.random_range(1..=19), random.random_range(1..=19)).unwrap();
    let mut board = Board::new(&Position::empty(size).unwrap());
    for colour in COLOURS.into_iter().cycle().take(random.random_range(0..=size.points())) {
        if let Some(spot) =
            board.empty.into_iter().filter(|&spot| board.is_legal(spot, colour)).choose(random)
        {
            board.play(spot, colour);
        }
    }
    board
}

/// The network in floating point, straight from its definition and its file.
fn plain_outputs(graph: &Graph) -> Vec<[f32; OUTPUTS]> {
    let (rows, matrices) = include_bytes!("weights.bin").split_at(2 * ROWS * UNITS);
    let row = |row: usize, unit: usize| {
        f32::from(i16::from_le_bytes(rows.as_chunks().0[row * UNITS + unit])) / 1024.0
    };
    let start =
        |features: &[u8], unit| features.iter().map(|&feature| row(feature.into(), unit)).sum::<f32>();
    let layer = |index: usize, all: &[[f32; UNITS]]| -> Vec<[f32; UNITS]> {
        let everywhere: Vec<u16> = (0..all.len() as u16).collect();
        let result = |(place, node): (usize, &graph::Node)| {
            let of = |nodes: &[u16], unit: usize| {
                Vec::from_iter(nodes.iter().map(|&node| all[usize::from(node)][unit].max(0.0)))
            };
            let sum = |nodes: &[u16], unit| {
                of(nodes, unit).iter().sum::<f32>() / (nodes.len().max(4) as f32).sqrt()
            };
            let most = |nodes: &[u16], unit| of(nodes, unit).into_iter().fold(0.0, f32::max);
            let is_chain = place >= graph.empty_points;
            let mut input = all[place].map(|unit| unit.max(0.0)).to_vec();
            input.extend((0..POOL).map(|unit| sum(&node.neighbours, unit)));
            input.extend((POOL..UNITS).map(|unit| most(&node.neighbours, unit)));
            let middle = POOL / 2..POOL / 2 + POOL;
            input.extend(
                middle
                    .map(|unit| if is_chain { most(&everywhere, unit) } else { sum(&node.diagonals, unit) }),
            );
            let matrix = 2 * index + usize::from(is_chain);
            std::array::from_fn(|unit| {
                let weight =
                    |k: usize| f32::from(matrices[(matrix * INPUTS + k) * UNITS + unit] as i8) / 64.0;
                row(FEATURES + matrix, unit) + (0..INPUTS).map(|k| input[k] * weight(k)).sum::<f32>()
            })
        };
        graph.nodes.iter().enumerate().map(result).collect()
    };
    let mut trunk: Vec<[f32; UNITS]> =
        graph.nodes.iter().map(|node| std::array::from_fn(|unit| start(&node.features, unit))).collect();
    for index in (0..LAYERS).step_by(2) {
        let more = layer(index + 1, &layer(index, &trunk));
        trunk.as_flattened_mut().iter_mut().zip(more.as_flattened()).for_each(|(unit, more)| *unit += more);
    }
    let outputs = |(place, units): (usize, &[f32; UNITS])| {
        std::array::from_fn(|output| {
            let index = OUTPUTS * usize::from(place >= graph.empty_points) + output;
            let terms =
                (0..UNITS).map(|unit| units[unit].max(0.0) * row(FEATURES + 2 * LAYERS + index, unit));
            row(ROWS - 1, index) + terms.sum::<f32>()
        })
    };
    trunk.iter().enumerate().map(outputs).collect()
}

#[test]
fn all_kernels_give_the_same_outputs_and_those_of_the_plain_network() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for colour in COLOURS.into_iter().cycle().take(12) {
        let graph = Graph::new(&random_board(&mut random), colour);
        let outputs = NETWORK.outputs(&graph);
        assert!(kernel::available().all(|run| run(&NETWORK, &graph) == outputs));
        for (fast, plain) in outputs.as_flattened().iter().zip(plain_outputs(&graph).as_flattened()) {
            assert!((fast - plain).abs() < 0.3, "{fast} is not {plain}");
        }
    }
}
