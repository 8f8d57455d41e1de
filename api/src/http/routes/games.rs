//! Starting, playing, reading and deleting a match.

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::{Data, Json};
use schnapps_engine::{Action, GameState, MatchRecord, Settings};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::http::problem::Problem;
use crate::http::{Body, Client, Key, NoParameters, Parameters};
use crate::service::games::Games;
use crate::service::saved::Request;
use crate::store::id::{GameId, StartKey, TurnKey};

/// A match as the player sees it.
#[derive(Serialize, ToSchema)]
pub struct Game {
    pub id: GameId,
    #[serde(flatten)]
    pub state: GameState,
}

/// The course of a match: finished deals in full, and of the running deal what the player has seen.
#[derive(Serialize, ToSchema)]
pub struct Record {
    id: GameId,
    #[serde(flatten)]
    record: MatchRecord,
}

/// The player's action.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ActionRequest {
    action: Action,
    /// The version that the action was chosen for. If the game has another, nothing is played.
    version: Option<u64>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Since {
    /// Give the events after this version; 0 gives them all. Without it, those of the last turn.
    #[param(format = "uint64", maximum = 18446744073709551615u64)]
    since: Option<u64>,
}

/// Start a match
///
/// Deals, and plays the computer's lead if it has it. Every option may be left out, and the body too.
/// Keep the `id` of the answer: it is the only key to the game.
#[utoipa::path(post, path = "/v1/games", tag = "games", request_body = Option<Settings>,
    responses((status = 201, description = "The match, at the player's first turn.", body = Game,
        headers(("Location" = String, description = "The path of the game.")))))]
pub async fn start_game(
    games: Data<Games>,
    client: Client,
    Key(key): Key<StartKey>,
    _: Parameters<NoParameters>,
    Body(settings): Body<Settings>,
) -> Result<HttpResponse, Problem> {
    let (id, state) = if let Some(key) = key
        && let Some(first) = games.started(settings, key).await?
    {
        first
    } else {
        client.spend_game()?;
        games.start(settings, key).await?
    };
    let location = (header::LOCATION, format!("/v1/games/{}", id.reveal()));
    Ok(HttpResponse::Created().insert_header(location).json(Game { id, state }))
}

/// Read a match
///
/// The match as it stands, with the events of its last turn, or all those after `since`.
#[utoipa::path(get, path = "/v1/games/{id}", tag = "games", params(Since),
    responses((status = 200, description = "The match.", body = Game)))]
pub async fn get_game(
    games: Data<Games>,
    id: GameId,
    Parameters(query): Parameters<Since>,
) -> Result<Json<Game>, Problem> {
    Ok(Json(Game { id, state: games.get(id).await?.state(query.since) }))
}

/// Take a turn
///
/// Plays one of `legal_actions`, then the computer's replies, and deals again when a deal ends, until
/// it is the player's turn or the match is over. `events` tells what happened on the way. The turn is
/// on disk before it is answered.
#[utoipa::path(post, path = "/v1/games/{id}/actions", tag = "games", request_body = ActionRequest,
    responses((status = 200, description = "The match after the turn.", body = Game)))]
pub async fn take_action(
    games: Data<Games>,
    id: GameId,
    Key(key): Key<TurnKey>,
    _: Parameters<NoParameters>,
    Body(request): Body<ActionRequest>,
) -> Result<Json<Game>, Problem> {
    let turn = Request { action: Some(request.action), version: request.version };
    Ok(Json(Game { id, state: games.take_turn(id, turn, key).await? }))
}

/// Read the record of a match
///
/// Finished deals in full, each with the deck and the salt that prove its commitment. Of the running
/// deal, only what the player has seen.
#[utoipa::path(get, path = "/v1/games/{id}/record", tag = "games",
    responses((status = 200, description = "The record.", body = Record)))]
pub async fn get_record(games: Data<Games>, id: GameId, _: Parameters<NoParameters>) -> Result<Json<Record>, Problem> {
    Ok(Json(Record { id, record: games.get(id).await?.record() }))
}

/// Delete a match
///
/// Removes the match for good, with its record and its idempotency keys.
#[utoipa::path(delete, path = "/v1/games/{id}", tag = "games",
    responses((status = 204, description = "The match is gone.")))]
pub async fn delete_game(games: Data<Games>, id: GameId, _: Parameters<NoParameters>) -> Result<HttpResponse, Problem> {
    games.delete(id).await?;
    Ok(HttpResponse::NoContent().finish())
}
