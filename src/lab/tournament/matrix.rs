//! The little linear algebra that ratings need.

/// A square matrix with a row and a column for each entrant.
pub(super) struct Matrix(Vec<Vec<f64>>);

impl Matrix {
    /// The sum of `weight` times the square of the difference between two entrants' ratings, as a
    /// quadratic form.
    pub(super) fn of_differences(
        size: usize,
        terms: impl Iterator<Item = ([usize; 2], f64)>,
    ) -> Self {
        let mut rows = vec![vec![0.0; size]; size];
        for ([one, other], weight) in terms {
            rows[one][one] += weight;
            rows[other][other] += weight;
            rows[one][other] -= weight;
            rows[other][one] -= weight;
        }
        Self(rows)
    }

    /// Inverts the submatrix whose rows and columns are `free`, which must be positive definite.
    /// The other elements become zero. The method is Gauss-Jordan elimination, in place.
    pub(super) fn inverse_within(self, free: &[bool]) -> Self {
        let Self(mut rows) = self;
        for fixed in (0..free.len()).filter(|&at| !free[at]) {
            rows[fixed].fill(0.0);
            for row in &mut rows {
                row[fixed] = 0.0;
            }
        }

        for at in (0..free.len()).filter(|&at| free[at]) {
            let pivot = std::mem::replace(&mut rows[at][at], 1.0);
            let scaled: Vec<f64> = rows[at].iter().map(|cell| cell / pivot).collect();
            for row in &mut rows {
                let factor = std::mem::take(&mut row[at]);
                for (cell, above) in row.iter_mut().zip(&scaled) {
                    *cell -= factor * above;
                }
            }
            rows[at] = scaled;
        }
        Self(rows)
    }

    pub(super) fn row(&self, at: usize) -> &[f64] {
        &self.0[at]
    }

    pub(super) fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
    }
}
