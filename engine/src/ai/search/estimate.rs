//! What the playouts say, and how surely.

use super::{ROUND, Search};
use crate::ai::Utility;
use crate::ai::network::Forecast;
use crate::cards::Action;
use crate::support::{Tally, Z_95};

/// With fewer rounds, their own spread is too uncertain, and that of single deals stands in for it.
pub(crate) const ROUNDS_FOR_A_SPREAD: usize = 8;

/// A mean with its standard error.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub error: f64,
}

impl Estimate {
    /// From whole rounds of deals.
    fn of(values: impl Iterator<Item = f32>) -> Self {
        let (mut deals, mut rounds, mut sum, mut count) = (Tally::default(), Tally::default(), 0.0, 0);
        for value in values.map(f64::from) {
            deals.add(value);
            (sum, count) = (sum + value, count + 1);
            if count % ROUND == 0 {
                rounds.add(std::mem::take(&mut sum) / ROUND as f64);
            }
        }
        let error = match count / ROUND {
            // Student's t is wider than the normal by about this factor.
            whole @ ROUNDS_FOR_A_SPREAD.. => rounds.error() * (1.0 + 1.3 / (whole - 1) as f64),
            _ => deals.error(),
        };
        // Deals that all ended alike do not prove that none can end otherwise.
        let unseen = 1.0 / count as f64;
        Self { mean: deals.mean(), error: (error * error + unseen * unseen).sqrt() }
    }

    /// Half the width of the 95% interval.
    pub fn margin(self) -> f64 {
        Z_95 * self.error
    }
}

impl Search<'_> {
    fn worths(&self, action: Action, utility: &Utility) -> impl Iterator<Item = f32> + Clone {
        self.results[action.index()].iter().map(|forecast| forecast.worth(utility))
    }

    /// How much better `a` is than `b`, in the deals in which both were played.
    pub fn gap(&self, a: Action, b: Action, utility: &Utility) -> Estimate {
        Estimate::of(self.worths(a, utility).zip(self.worths(b, utility)).map(|(a, b)| a - b))
    }

    /// Whether two actions ended alike in every deal in which both were played.
    pub fn alike(&self, a: Action, b: Action) -> bool {
        self.results[a.index()].iter().zip(&self.results[b.index()]).all(|(a, b)| a == b)
    }

    /// The chances of each result after an action, and its game points. An action that was played in
    /// fewer deals than `furthest` has them weighted so that they are as lucky for `furthest` as all are.
    pub fn outcome(&self, action: Action, furthest: Action) -> (Forecast, Estimate) {
        let (points, results) = (&Utility::GAME_POINTS, &self.results[action.index()]);
        let whole = Estimate::of(self.worths(furthest, points));
        let part = self.worths(furthest, points).take(results.len()).map(f64::from);
        let part_mean = part.clone().sum::<f64>() / results.len() as f64;
        let deviations = part.map(|worth| worth - part_mean);
        let spread = deviations.clone().map(|deviation| deviation * deviation).sum::<f64>().max(1e-9);
        let partial = results.len() < self.results[furthest.index()].len();
        let tilt = if partial { (whole.mean - part_mean) * results.len() as f64 / spread } else { 0.0 };
        let mut sums = [0.0; 6];
        for (result, deviation) in results.iter().zip(deviations.clone()) {
            let weight = (1.0 + tilt * deviation).max(0.0);
            sums.iter_mut().zip(result.0).for_each(|(sum, chance)| *sum += weight * f64::from(chance));
        }
        let chances = sums.map(|sum| sum / sums.iter().sum::<f64>());
        let mean = chances.iter().zip(Forecast::RESULTS).map(|(chance, result)| chance * f64::from(result)).sum();

        let own = self.worths(action, points);
        let together: f64 = own.clone().zip(deviations).map(|(own, deviation)| f64::from(own) * deviation).sum();
        let slope = if partial { together / spread } else { 0.0 };
        let rest = Estimate::of(own.zip(self.worths(furthest, points)).map(|(own, other)| own - slope as f32 * other));
        let error = (rest.error * rest.error + (slope * whole.error) * (slope * whole.error)).sqrt();
        (Forecast(chances.map(|chance| chance as f32)), Estimate { mean: f64::clamp(mean, -3.0, 3.0), error })
    }
}
