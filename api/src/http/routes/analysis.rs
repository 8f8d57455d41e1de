//! The analysis of a position that belongs to no game.

use actix_web::web::{Data, Json};
use schnapps_engine::{ActionValue, Effort, Rules, Setup, analyse_while};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use utoipa::openapi::{KnownFormat, ObjectBuilder, SchemaFormat, Type};

use crate::http::extract::body::Body;
use crate::http::extract::url::{NoParameters, Parameters};
use crate::http::problem::{Code, Problem};
use crate::http::rate_limits::Client;
use crate::http::route::{Route, route};
use crate::service::think::Thinkers;
use crate::service::work::Work;

/// Less than the engine allows, since one request holds a thread that others wait for.
const MOST_SAMPLES: u32 = 8192;

pub fn routes() -> Vec<Route> {
    vec![route!(analyse, [InvalidPosition, Overloaded]).examples(json!({
        "endgame": {"summary": "One face-down card: exact values", "value": {"rules": "austrian", "position": {
            "hand": ["AH", "KH", "TS", "QC", "JD"], "unseen": ["TH", "QH", "AS", "KS", "TC", "AD"],
            "known": ["TH"], "face_up": "JH", "points": [25, 14]}}},
        "opening": {"summary": "The first lead: sampled values", "value": {"samples": 256, "position": {
            "hand": ["JC", "KC", "QD", "JS", "KS"], "face_up": "QH",
            "unseen": ["QC", "TC", "AC", "JD", "KD", "TD", "AD", "JH", "KH", "TH", "AH", "QS", "TS", "AS"]}}},
    }))]
}

/// A position, and how to analyse it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct AnalysisRequest {
    position: Setup,
    #[serde(default)]
    rules: Rules,
    #[serde(default = "default_samples")]
    #[schema(schema_with = samples_schema)]
    samples: u32,
    /// The same seed gives the same samples.
    #[serde(default)]
    seed: u64,
}

fn default_samples() -> u32 {
    Effort::DEFAULT_SAMPLES
}

fn samples_schema() -> ObjectBuilder {
    let what = "The deals to sample where the answer cannot be exact. More give a smaller `margin`.";
    ObjectBuilder::new()
        .schema_type(Type::Integer)
        .format(Some(SchemaFormat::KnownFormat(KnownFormat::Int32)))
        .minimum(Some(Effort::MIN_SAMPLES))
        .maximum(Some(MOST_SAMPLES))
        .description(Some(format!("{what} The default is {}.", default_samples())))
}

/// What each legal action is worth.
#[derive(Serialize, ToSchema)]
struct Analysis {
    /// Every legal action, best first.
    actions: Vec<ActionValue>,
}

/// Analyse a position
///
/// The expected game points of each legal action, best first. They are exact whenever at most one
/// card is face down, and estimated from sampled deals before that.
#[utoipa::path(post, path = "/v1/analysis", tag = "analysis", request_body = AnalysisRequest,
    responses((status = 200, description = "The values.", body = Analysis)))]
async fn analyse(
    thinkers: Data<Thinkers>,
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
    let work = Work::analysis(&view, effort);
    client.spend(work)?;
    let actions = thinkers.run(work, move |wanted| analyse_while(&view, effort, wanted)).await?;
    Ok(Json(Analysis { actions }))
}
