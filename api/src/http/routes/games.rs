//! Starting, playing, reading, resigning and deleting a match.

use actix_web::http::header;
use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse};
use schnapps_engine::{Action, GameOptions, GameState, MatchRecord};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use crate::http::extract::body::Body;
use crate::http::extract::keys::{NewGameKey, TurnKeys};
use crate::http::extract::url::{NoParameters, Parameters};
use crate::http::problem::{Code, Problem};
use crate::http::rate_limits::Client;
use crate::http::route::{Route, route};
use crate::service::games::Games;
use crate::service::saved::{Turn, TurnRequest};
use crate::store::id::GameId;

pub fn routes() -> Vec<Route> {
    vec![
        route!(take_action, [StaleVersion, GameFinished, IllegalAction, Overloaded]).examples(json!({
            "card": {"summary": "Play a card: put in one of `legal_actions`", "value": {"action": "play:JC"}},
            "close": {"summary": "Close, if the game is still at version 1", "value": {"action": "close", "version": 1}},
        })),
        route!(start_game, [Overloaded, StoreUnavailable]).gives_game_id().examples(json!({
            "fixed_cards": {"summary": "Fixed cards, which the other examples fit",
                "value": {"level": "expert", "first": "you", "seed": 42}},
            "fresh_cards": {"summary": "A secret shuffle, with the defaults", "value": {}},
            "long_match": {"summary": "A long Austrian match against the master",
                "value": {"level": "master", "target": 9, "rules": "austrian"}},
            "own_cards": {"summary": "Your own cards, needing 2 against 1", "value": {"first": "you", "score": [2, 1], "decks": [[
                "AD", "JH", "AH", "TS", "AS", "TH", "TC", "QH", "AC", "TD", "JC", "QC", "KC", "JD", "QD", "KD", "JS", "QS", "KS", "KH",
            ]]}},
        })),
        route!(get_game, []),
        route!(get_record, []),
        route!(resign, [StaleVersion, GameFinished])
            .examples(json!({"any_version": {"summary": "Whatever version the game has", "value": {}}})),
        route!(delete_game, []),
    ]
}

/// A match as the player sees it.
#[derive(Serialize, ToSchema)]
#[schema(as = Game)]
pub struct GameAnswer {
    pub id: GameId,
    #[serde(flatten)]
    pub state: GameState,
}

/// The course of a match: finished deals in full, and of the running deal what the player has seen.
#[derive(Serialize, ToSchema)]
struct Record {
    id: GameId,
    #[serde(flatten)]
    record: MatchRecord,
}

/// The player's action.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ActionRequest {
    #[schema(value_type = Action)]
    #[serde(deserialize_with = "action_text")]
    action: String,
    /// The version that the action was chosen for. If the game has another, nothing is played.
    version: Option<u64>,
}

/// Words such as `marry hearts` are read later, with the player's cards.
fn action_text<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => Ok(text),
        other => Action::deserialize(other).map(|action| action.to_string()).map_err(serde::de::Error::custom),
    }
}

/// The options of resigning.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ResignRequest {
    /// The version that the request is meant for. If the game has another, nothing happens.
    version: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Format {
    Json,
    Text,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Reading {
    /// Give the events after this version; 0 gives them all. Without it, those of the last turn.
    since: Option<u64>,
    /// `text` gives those events and the game in English, with the legal actions. The default is `json`.
    #[param(inline, nullable = false)]
    format: Option<Format>,
}

/// Start a match
///
/// Deals, and plays the computer's lead if it has it. Every option may be left out, and the body too.
/// Keep the `id` of the answer: it is the only key to the game.
#[utoipa::path(post, path = "/v1/games", tag = "games", request_body = Option<GameOptions>,
    responses((status = 201, description = "The match, at the player's first turn.", body = GameAnswer,
        headers(("Location" = String, description = "The path of the game.")))))]
async fn start_game(
    games: Data<Games>,
    client: Client,
    request: HttpRequest,
    NewGameKey(key): NewGameKey,
    _: Parameters<NoParameters>,
    Body(options): Body<GameOptions>,
) -> Result<HttpResponse, Problem> {
    let (settings, start) = options.checked().map_err(|error| Code::InvalidRequest.because(error))?;
    let (id, state) = if let Some(key) = key
        && let Some(first) = games.started(settings, &start, key).await?
    {
        first
    } else {
        client.spend_game()?;
        games.start(settings, start, key).await?
    };
    let location = (header::LOCATION, format!("{}/{}", request.path(), id.reveal()));
    Ok(HttpResponse::Created().insert_header(location).json(GameAnswer { id, state }))
}

/// Read a match
///
/// The match as it stands, with the events of its last turn, or all those after `since`.
#[utoipa::path(get, path = "/v1/games/{id}", tag = "games", params(Reading),
    responses((status = 200, description = "The match.",
        content((GameAnswer = "application/json"), (String = "text/plain")))))]
async fn get_game(
    games: Data<Games>,
    id: GameId,
    Parameters(query): Parameters<Reading>,
) -> Result<HttpResponse, Problem> {
    let game = games.get(id).await?;
    Ok(match query.format {
        Some(Format::Text) => {
            HttpResponse::Ok().content_type("text/plain; charset=utf-8").body(game.describe(query.since))
        }
        Some(Format::Json) | None => HttpResponse::Ok().json(GameAnswer { id, state: game.state(query.since) }),
    })
}

/// Take a turn
///
/// Plays one of `legal_actions`, then the computer's replies, and deals again when a deal ends, until
/// it is the player's turn or the match is over. `events` tells what happened on the way. The turn is
/// on disk before it is answered.
#[utoipa::path(post, path = "/v1/games/{id}/actions", tag = "games", request_body = ActionRequest,
    responses((status = 200, description = "The match after the turn.", body = GameAnswer)))]
async fn take_action(
    games: Data<Games>,
    id: GameId,
    TurnKeys(keys): TurnKeys,
    _: Parameters<NoParameters>,
    Body(request): Body<ActionRequest>,
) -> Result<Json<GameAnswer>, Problem> {
    let action = games.read_action(id, &request.action, request.version, &keys).await?;
    let turn = TurnRequest { turn: Turn::Play(action), version: request.version };
    Ok(Json(GameAnswer { id, state: games.take_turn(id, turn, &keys).await? }))
}

/// Resign a match
///
/// Ends the match with the computer as its winner, as a new `version`. The score, the record and the reviews of
/// finished deals stay. The cards of the deal that was running are never shown.
#[utoipa::path(post, path = "/v1/games/{id}/resign", tag = "games", request_body = Option<ResignRequest>,
    responses((status = 200, description = "The match, which is over.", body = GameAnswer)))]
async fn resign(
    games: Data<Games>,
    id: GameId,
    TurnKeys(keys): TurnKeys,
    _: Parameters<NoParameters>,
    Body(request): Body<ResignRequest>,
) -> Result<Json<GameAnswer>, Problem> {
    let turn = TurnRequest { turn: Turn::Resign, version: request.version };
    Ok(Json(GameAnswer { id, state: games.take_turn(id, turn, &keys).await? }))
}

/// Read the record of a match
///
/// Finished deals in full, each with the deck and the salt that prove its commitment. Of the running
/// deal, only what the player has seen.
#[utoipa::path(get, path = "/v1/games/{id}/record", tag = "games",
    responses((status = 200, description = "The record.", body = Record)))]
async fn get_record(games: Data<Games>, id: GameId, _: Parameters<NoParameters>) -> Result<Json<Record>, Problem> {
    Ok(Json(Record { id, record: games.get(id).await?.record() }))
}

/// Delete a match
///
/// Removes the match for good, with its record and its idempotency keys.
#[utoipa::path(delete, path = "/v1/games/{id}", tag = "games",
    responses((status = 204, description = "The match is gone.")))]
async fn delete_game(games: Data<Games>, id: GameId, _: Parameters<NoParameters>) -> Result<HttpResponse, Problem> {
    games.delete(id).await?;
    Ok(HttpResponse::NoContent().finish())
}
