//! The analysis of a position that belongs to no game.

use actix_web::web::{Data, Json};
use schnapps_engine::{ActionValue, Effort, Rules, Setup};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::http::problem::{Code, Problem};
use crate::http::{Body, Client, NoParameters, Parameters};
use crate::service::games::Games;

/// Less than the engine allows, since one request holds a thread that others wait for.
pub const MOST_SAMPLES: u32 = 8192;

/// A position, and how to analyse it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AnalysisRequest {
    position: Setup,
    #[serde(default)]
    rules: Rules,
    /// The deals to sample where the answer cannot be exact. More give a smaller `margin`.
    #[serde(default = "default_samples")]
    #[schema(default = default_samples)]
    samples: u32,
    /// The same seed gives the same samples.
    #[serde(default)]
    #[schema(format = "uint64", maximum = 18446744073709551615u64)]
    seed: u64,
}

fn default_samples() -> u32 {
    Effort::DEFAULT_SAMPLES
}

/// What each legal action is worth.
#[derive(Serialize, ToSchema)]
pub struct Analysis {
    /// Every legal action, best first.
    actions: Vec<ActionValue>,
}

/// Analyse a position
///
/// The expected game points of each legal action, best first. They are exact whenever at most one
/// card is face down, and estimated from sampled deals before that.
#[utoipa::path(post, path = "/v1/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = 200, description = "The values.", body = Analysis)))]
pub async fn analyse(
    games: Data<Games>,
    client: Client,
    _: Parameters<NoParameters>,
    Body(request): Body<AnalysisRequest>,
) -> Result<Json<Analysis>, Problem> {
    let AnalysisRequest { position, rules, samples, seed } = request;
    let effort = Effort::new(samples, seed).ok().filter(|_| samples <= MOST_SAMPLES).ok_or_else(|| {
        let least = Effort::MIN_SAMPLES;
        Code::InvalidRequest.because(format!("samples must be from {least} to {MOST_SAMPLES}, not {samples}"))
    })?;
    let view = position.into_view(rules).map_err(|error| Code::InvalidPosition.because(error))?;
    client.spend_analysis()?;
    let actions = games.thinkers.analysis.run(move || schnapps_engine::analyse(&view, effort)).await?;
    Ok(Json(Analysis { actions }))
}
