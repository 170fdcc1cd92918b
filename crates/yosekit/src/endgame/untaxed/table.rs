//! The cache of proofs.

use super::NO_MOVE;
use crate::endgame::budget::Budget;
use crate::endgame::layout::Bits;
use crate::endgame::rules::{Side, State};

const FIRST_BUCKETS: usize = 1 << 7;

/// A 128-bit hash of a position. The table tells positions apart by 80 bits of it, and by their bucket.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(u64, u64);

impl Key {
    #[inline]
    pub fn new(state: &State, mover: Side, ko: Bits) -> Self {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        // A stone is never next to its own wall, so these five words and the turn give the state back.
        let (empty, stones) = (state.empty(), state.stones[0] | state.stones[1]);
        let words = [empty, stones, state.by_wall[0] | state.stones[0], state.by_wall[1] | state.stones[1]];
        let colours = state.stones[0] | ko;
        let lane = |seed: u64, multiplier: u64| {
            let start = fold(colours ^ seed.rotate_left(mover as u32 * 17), multiplier);
            words.iter().fold(start, |hash, &word| fold(hash ^ word, multiplier))
        };
        Self(
            lane(0x243F_6A88_85A3_08D3, 0x9E37_79B9_7F4A_7C15),
            lane(0x1319_8A2E_0370_7344, 0xD6E8_FEB8_6659_FD93),
        )
    }

    /// The key for results that hold only for this prover with this credit, at this price.
    pub fn with_credit(self, prover: Side, credit: u8, price: u8) -> Self {
        let salt = (u64::from(price) << 9 | u64::from(credit) << 1 | prover as u64)
            .wrapping_mul(0xA076_1D64_78BD_642F);
        Self(self.0 ^ salt, self.1)
    }
}

/// What is known of a position with one side to move. Each side's results are from its own point of view.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry {
    check: u64,
    pub zone: [Bits; 2],
    /// What each side has proved.
    pub proved: [i8; 2],
    /// What each side gets when every doubt is decided in its favour.
    pub favoured: [i8; 2],
    more_check: u16,
    /// The bit index of the last winning move.
    pub best: u8,
    /// The logarithm of the work behind the entry, and 0 if the entry is free.
    work: u8,
}

impl Entry {
    const FREE: Self = Self {
        check: 0,
        zone: [0; 2],
        proved: [i8::MIN; 2],
        favoured: [i8::MIN; 2],
        more_check: 0,
        best: NO_MOVE,
        work: 0,
    };

    fn holds(&self, key: Key) -> bool {
        self.check == key.0 && self.more_check == key.1 as u16 && self.work != 0
    }
}

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([Entry; 2]);

/// A table that doubles while memory lasts, and then forgets the cheapest proofs.
pub struct Table {
    buckets: Vec<Bucket>,
    added: usize,
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket([Entry::FREE; 2]); FIRST_BUCKETS], added: 0 }
    }

    #[inline]
    fn place(&self, check: u64) -> usize {
        check as usize & (self.buckets.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Entry> {
        self.buckets[self.place(key.0)].0.iter().find(|entry| entry.holds(key))
    }

    /// The entry for `key`, made if need be, after `nodes` of search.
    #[inline]
    pub fn entry(&mut self, key: Key, nodes: u64) -> &mut Entry {
        let place = self.place(key.0);
        let pair = &mut self.buckets[place].0;
        let slot = pair.iter().position(|entry| entry.holds(key)).unwrap_or_else(|| {
            let cheaper = usize::from(pair[1].work < pair[0].work);
            pair[cheaper] = Entry { check: key.0, more_check: key.1 as u16, ..Entry::FREE };
            self.added += 1;
            cheaper
        });
        pair[slot].work = pair[slot].work.max((nodes + 1).ilog2() as u8 + 1);
        &mut pair[slot]
    }

    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.added > self.buckets.len()
    }

    pub fn grow(&mut self, budget: &Budget) {
        let before = self.buckets.len();
        let bytes = before * size_of::<Bucket>();
        if !budget.take_spare(2 * bytes) || self.buckets.try_reserve_exact(before).is_err() {
            self.added = 0;
            return;
        }
        budget.give_back(bytes);
        self.buckets.resize(2 * before, Bucket([Entry::FREE; 2]));
        let (low, high) = self.buckets.split_at_mut(before);
        for (low, high) in low.iter_mut().zip(high) {
            for (entry, moved) in low.0.iter_mut().zip(&mut high.0) {
                if entry.check as usize & before != 0 {
                    std::mem::swap(entry, moved);
                }
            }
        }
    }
}
