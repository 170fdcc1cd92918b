//! Disjoint sets of vertices. Each is named by its lowest member, which libraries that join by rank
//! cannot promise.

pub(crate) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn lowest(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Merges two sets, and tells whether they were apart.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.lowest(a), self.lowest(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
