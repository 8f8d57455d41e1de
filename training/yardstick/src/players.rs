//! The players that can be measured.

use schnapps_engine::training::{Exploiter, Weights};
use schnapps_engine::{Player, Strategy};

use crate::Failure;
use crate::release::Released;

/// `expert` and the exploiter use these weights, and the other levels those that are built in.
pub fn named<'a>(name: &str, weights: Weights<'a>) -> Result<Box<dyn Player + 'a>, Failure> {
    Ok(match name.split_once(':') {
        Some(("released", level)) => Box::new(Released(level.parse()?)),
        Some(("exploiter", face_down)) => Box::new(Exploiter { weights, exact_from: face_down.parse()? }),
        _ if name == "expert" => Box::new(weights),
        _ => Box::new(name.parse::<Strategy>()?),
    })
}
