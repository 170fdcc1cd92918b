//! Fits the network by stochastic gradient descent.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use super::samples::Sample;
use crate::analysis::policy::features::FEATURES;
use crate::analysis::policy::network::{SCALE, UNITS};

type Row = [f32; UNITS];

/// The weights, as the library stores them. `report` gets, for each pass over the samples, the mean loss and the share
/// of samples in which the network has the right favourite.
pub fn learn(
    samples: &mut [&Sample],
    epochs: usize,
    random: &mut impl Rng,
    report: impl Fn(f32, f32),
) -> Vec<u8> {
    const FIRST_RATE: f32 = 0.012;
    let mut row = |size: f32| -> Row { std::array::from_fn(|_| random.random_range(-size..size)) };
    let mut weights: Vec<Row> =
        (0..=FEATURES).map(|index| row(if index < FEATURES { 0.08 } else { 0.4 })).collect();
    let (steps, mut hidden) = ((epochs * samples.len()) as f32, Vec::new());
    for epoch in 0..epochs {
        samples.shuffle(random);
        let (mut loss, mut hits) = (0.0, 0_u32);
        for (index, sample) in samples.iter().enumerate() {
            let rate = FIRST_RATE * (1.0 - (epoch * samples.len() + index) as f32 / steps);
            let (surprise, is_hit) = step(&mut weights, sample, rate, &mut hidden);
            (loss, hits) = (loss + f64::from(surprise), hits + u32::from(is_hit));
        }
        report(loss as f32 / samples.len() as f32, hits as f32 / samples.len() as f32);
    }
    weights.iter().flatten().map(|weight| (weight * SCALE).round() as i8 as u8).collect()
}

/// Brings the probabilities of the moves nearer to the sample's.
#[multiversion::multiversion(targets("x86_64+avx512f+avx2+fma", "x86_64+avx2+fma"))]
fn step(weights: &mut [Row], sample: &Sample, rate: f32, hidden: &mut Vec<(Row, f32)>) -> (f32, bool) {
    const LARGEST: f32 = 127.0 / SCALE;
    let output = weights[FEATURES];
    hidden.clear();
    for (features, _) in &sample.0 {
        let mut sums = [0.0; UNITS];
        for &feature in features {
            sums.iter_mut().zip(&weights[usize::from(feature)]).for_each(|(sum, weight)| *sum += weight);
        }
        let units = sums.map(|sum| sum.max(0.0));
        // The compiler adds floats side by side only if they have sums of their own.
        let mut lanes = [0.0; 16];
        (0..UNITS).for_each(|unit| lanes[unit % 16] += units[unit] * output[unit]);
        let rating: f32 = lanes.iter().sum();
        hidden.push((units, rating.clamp(-30.0, 30.0).exp()));
    }
    let all = 1.0 + hidden.iter().map(|(_, odds)| odds).sum::<f32>();
    let pass = (1.0 - sample.0.iter().map(|(_, share)| share).sum::<f32>()).max(0.0);
    let pairs = || {
        hidden
            .iter()
            .zip(&sample.0)
            .map(|((_, odds), (_, share))| (odds / all, *share))
            .chain([(1.0 / all, pass)])
    };
    let loss = pairs().filter(|&(_, share)| share > 0.0).map(|(own, share)| share * (share / own).ln()).sum();
    let is_hit = pairs().position_max_by(|a, b| a.0.total_cmp(&b.0))
        == pairs().position_max_by(|a, b| a.1.total_cmp(&b.1));
    for ((units, odds), (features, share)) in hidden.iter().zip(&sample.0) {
        let pull = share - odds / all;
        if pull.abs() < 0.002 {
            continue;
        }
        let change: Row =
            std::array::from_fn(|unit| if units[unit] > 0.0 { rate * pull * output[unit] } else { 0.0 });
        let add = |row: &mut Row, change: &Row| {
            row.iter_mut()
                .zip(change)
                .for_each(|(weight, change)| *weight = (*weight + change).clamp(-LARGEST, LARGEST));
        };
        features.iter().for_each(|&feature| add(&mut weights[usize::from(feature)], &change));
        add(&mut weights[FEATURES], &units.map(|unit| unit * rate * pull / 20.0));
    }
    (loss, is_hit)
}
