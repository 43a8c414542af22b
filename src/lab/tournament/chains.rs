//! Who is linked to whom, directly or through others.

/// Whether a chain leads from one entrant to another.
pub(super) struct Chains(Vec<Vec<bool>>);

impl Chains {
    /// The transitive closure of `links`, by Warshall's algorithm.
    pub(super) fn new(size: usize, links: impl Iterator<Item = [usize; 2]>) -> Self {
        let mut leads: Vec<Vec<bool>> =
            (0..size).map(|from| (0..size).map(|to| from == to).collect()).collect();
        for [from, to] in links {
            leads[from][to] = true;
        }
        for via in 0..size {
            let onward = leads[via].clone();
            for row in leads.iter_mut().filter(|row| row[via]) {
                for (leads, onward) in row.iter_mut().zip(&onward) {
                    *leads |= onward;
                }
            }
        }
        Self(leads)
    }

    pub(super) fn leads(&self, from: usize, to: usize) -> bool {
        self.0[from][to]
    }
}
