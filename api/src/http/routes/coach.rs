//! Hints, taking back, and reviews.

use std::num::NonZeroUsize;

use actix_web::web::{Data, Json};
use schnapps_engine::{ActionValue, Review};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::games::Game;
use crate::http::problem::Problem;
use crate::http::{Body, Client, Key, NoParameters, Parameters};
use crate::service::games::Games;
use crate::service::saved::Request;
use crate::store::id::{GameId, TurnKey};

/// What each legal action is worth.
#[derive(Serialize, ToSchema)]
pub struct Hint {
    /// The version of the game that the hint is for.
    version: u64,
    /// Every legal action, best first.
    actions: Vec<ActionValue>,
}

/// The options of a hint or an undo.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CoachRequest {
    /// The version that the request is meant for. If the game has another, nothing happens.
    version: Option<u64>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct WhichDeal {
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
pub async fn get_hint(
    games: Data<Games>,
    id: GameId,
    client: Client,
    _: Parameters<NoParameters>,
    Body(request): Body<CoachRequest>,
) -> Result<Json<Hint>, Problem> {
    client.spend_analysis()?;
    let (version, actions) = games.hint(id, request.version).await?;
    Ok(Json(Hint { version, actions }))
}

/// Take back a turn
///
/// Goes back to the player's previous decision in the running deal, as a new `version`. A finished
/// deal stays finished. The cards stay as they lie, so it marks the game as `assisted`.
#[utoipa::path(post, path = "/v1/games/{id}/undo", tag = "coach", request_body = Option<CoachRequest>,
    responses((status = 200, description = "The match after the undo.", body = Game)))]
pub async fn undo(
    games: Data<Games>,
    id: GameId,
    Key(key): Key<TurnKey>,
    _: Parameters<NoParameters>,
    Body(request): Body<CoachRequest>,
) -> Result<Json<Game>, Problem> {
    let turn = Request { action: None, version: request.version };
    Ok(Json(Game { id, state: games.take_turn(id, turn, key).await? }))
}

/// Review a finished deal
///
/// For each of the player's decisions: the best action on what could be known then, the expected
/// points given away, and whether that figure is exact. Both hands are shown. Play a deal to its end
/// first.
#[utoipa::path(get, path = "/v1/games/{id}/review", tag = "coach", params(WhichDeal),
    responses((status = 200, description = "The review.", body = Review)))]
pub async fn get_review(
    games: Data<Games>,
    id: GameId,
    client: Client,
    Parameters(query): Parameters<WhichDeal>,
) -> Result<Json<Review>, Problem> {
    client.spend_analysis()?;
    games.review(id, query.deal.map(usize::from)).await.map(Json)
}
