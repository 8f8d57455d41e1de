//! Hints, taking back, and reviews.

use std::num::NonZeroUsize;

use actix_web::web::{Data, Json};
use schnapps_engine::{ActionValue, Review};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use crate::http::extract::body::Body;
use crate::http::extract::keys::TurnKeys;
use crate::http::extract::url::{NoParameters, Parameters};
use crate::http::problem::Problem;
use crate::http::rate_limits::Client;
use crate::http::route::{Route, route};
use crate::http::routes::games::GameAnswer;
use crate::service::games::Games;
use crate::service::saved::{Turn, TurnRequest};
use crate::service::work::Work;
use crate::store::id::GameId;

pub fn routes() -> Vec<Route> {
    let any_version = json!({"any_version": {"summary": "Whatever version the game has", "value": {}}});
    vec![
        route!(get_hint, [StaleVersion, GameFinished, Overloaded]).examples(any_version.clone()),
        route!(undo, [StaleVersion, GameFinished, NothingToUndo, TooManyUndos]).examples(any_version),
        route!(get_review, [NoFinishedDeal, Overloaded]),
    ]
}

/// What each legal action is worth.
#[derive(Serialize, ToSchema)]
struct Hint {
    /// The version of the game that the hint is for.
    version: u64,
    /// Every legal action, best first.
    actions: Vec<ActionValue>,
}

/// The options of a hint or an undo.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CoachRequest {
    /// The version that the request is meant for. If the game has another, nothing happens.
    version: Option<u64>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct WhichDeal {
    /// The number of a finished deal, from 1. Without it, the latest.
    #[param(value_type = Option<u64>, minimum = 1)]
    deal: Option<NonZeroUsize>,
}

/// Ask for a hint
///
/// Each legal action with its expected game points, from the player's view alone. It marks the game
/// as `assisted`, and leaves `version` as it is.
#[utoipa::path(post, path = "/v1/games/{id}/hint", tag = "coach", request_body = Option<CoachRequest>,
    responses((status = 200, description = "The hint.", body = Hint)))]
async fn get_hint(
    games: Data<Games>,
    id: GameId,
    client: Client,
    _: Parameters<NoParameters>,
    Body(request): Body<CoachRequest>,
) -> Result<Json<Hint>, Problem> {
    client.spend(Work::HINT)?;
    let (version, actions) = games.hint(id, request.version).await?;
    Ok(Json(Hint { version, actions }))
}

/// Take back a turn
///
/// Goes back to the player's previous decision in the running deal, as a new `version`. A finished
/// deal stays finished. The cards stay as they lie, so it marks the game as `assisted`.
#[utoipa::path(post, path = "/v1/games/{id}/undo", tag = "coach", request_body = Option<CoachRequest>,
    responses((status = 200, description = "The match after the undo.", body = GameAnswer)))]
async fn undo(
    games: Data<Games>,
    id: GameId,
    TurnKeys(keys): TurnKeys,
    _: Parameters<NoParameters>,
    Body(request): Body<CoachRequest>,
) -> Result<Json<GameAnswer>, Problem> {
    let turn = TurnRequest { turn: Turn::Undo, version: request.version };
    Ok(Json(GameAnswer { id, state: games.take_turn(id, turn, &keys).await? }))
}

/// Review a finished deal
///
/// For each of the player's decisions: the best action on what could be known then, the expected
/// points given away, and whether that figure is exact. Both hands are shown. Play a deal to its end
/// first.
#[utoipa::path(get, path = "/v1/games/{id}/review", tag = "coach", params(WhichDeal),
    responses((status = 200, description = "The review.", body = Review)))]
async fn get_review(
    games: Data<Games>,
    id: GameId,
    client: Client,
    Parameters(query): Parameters<WhichDeal>,
) -> Result<Json<Review>, Problem> {
    client.spend(Work::REVIEW)?;
    Ok(Json(games.review(id, query.deal.map(usize::from)).await?))
}
