//! Means with their margins of error.

/// The standard errors on each side of a 95% interval.
pub(crate) const Z_95: f64 = 1.96;

/// The running mean and spread of independent samples.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Tally {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// The standard error of the mean; infinite below two samples.
    pub fn error(&self) -> f64 {
        if self.count < 2.0 {
            return f64::INFINITY;
        }
        ((self.squares - self.sum * self.mean()).max(0.0) / (self.count * (self.count - 1.0))).sqrt()
    }

    /// The standard error of the mean, if one rare event can move a sample by `swing`.
    ///
    /// Samples that are nearly all alike say little about such events, so their spread is counted as if 2¼ more had
    /// been seen. With none in n samples, [`Z_95`] errors are then 2.94 swings in n: the rule of three.
    pub fn wary_error(&self, swing: f64) -> f64 {
        const UNSEEN_EVENTS: f64 = 2.25;
        (self.error().powi(2) + UNSEEN_EVENTS * swing.powi(2) / (self.count * (self.count - 1.0)).abs()).sqrt()
    }
}

impl FromIterator<f64> for Tally {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut tally = Self::default();
        values.into_iter().for_each(|value| tally.add(value));
        tally
    }
}
