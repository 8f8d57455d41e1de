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

    /// The 95% interval of the mean of shares from 0 to 1. It is Wilson's, for as many coin tosses as
    /// would have this standard error, so that a short run of wins does not pass for certainty.
    pub fn share_interval(&self) -> (f64, f64) {
        if self.count < 2.0 {
            return (0.0, 1.0);
        }
        let share = self.mean();
        let variance = share * (1.0 - share);
        let weight = Z_95.powi(2) * if variance > 0.0 { self.error().powi(2) / variance } else { 1.0 / self.count };
        let margin = (weight * variance + weight * weight / 4.0).sqrt();
        let bound = |margin: f64| (share + weight / 2.0 + margin) / (1.0 + weight);
        (bound(-margin).clamp(0.0, share), bound(margin).clamp(share, 1.0))
    }
}

impl FromIterator<f64> for Tally {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut tally = Self::default();
        values.into_iter().for_each(|value| tally.add(value));
        tally
    }
}
