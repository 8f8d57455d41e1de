//! Hints, taking back, reviews, the report and puzzles.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use actix_web::web::{Data, Json};
use schnapps_engine::{Advice, Analysis, Card, CoachReport, ExplainedReview, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::{IntoParams, ToSchema};

use crate::http::extract::body::Body;
use crate::http::extract::keys::TurnKeys;
use crate::http::extract::url::{NoParameters, Parameters, PuzzleSeed};
use crate::http::problem::Problem;
use crate::http::rate_limits::Client;
use crate::http::route::{Route, route};
use crate::http::routes::games::GameAnswer;
use crate::service::games::Games;
use crate::service::saved::{Turn, TurnRequest};
use crate::service::think::Thinkers;
use crate::service::work::Work;
use crate::store::id::GameId;

pub fn routes() -> Vec<Route> {
    let any_version = json!({"any_version": {"summary": "Whatever version the game has", "value": {}}});
    vec![
        route!(get_hint, [StaleVersion, GameFinished, Overloaded]).examples(any_version.clone()),
        route!(undo, [StaleVersion, GameFinished, NothingToUndo, TooManyUndos]).examples(any_version),
        route!(get_review, [NoFinishedDeal, Overloaded]),
        route!(get_report, [NoFinishedDeal, Overloaded]),
        route!(get_puzzle, [Overloaded]),
    ]
}

/// What each legal action is worth.
#[derive(Serialize, ToSchema)]
struct Hint {
    /// The version of the game that the hint is for.
    version: u64,
    /// Every legal action, best for the match first.
    actions: Vec<Advice>,
    /// For each unseen card, the chance that the opponent holds it, going by their play.
    #[schema(value_type = BTreeMap<String, f64>)]
    holdings: BTreeMap<Card, f64>,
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
/// Each legal action with its expected game points, its chances and a reason, from the player's view alone. It
/// marks the game as `assisted`, and leaves `version` as it is.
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
    let (version, Analysis { actions, holdings, .. }) = games.hint(id, request.version).await?;
    Ok(Json(Hint { version, actions, holdings }))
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
/// points and the chance of the match given away, and why. Both hands are shown. Play a deal to its end first.
#[utoipa::path(get, path = "/v1/games/{id}/review", tag = "coach", params(WhichDeal),
    responses((status = 200, description = "The review.", body = ExplainedReview)))]
async fn get_review(
    games: Data<Games>,
    id: GameId,
    client: Client,
    Parameters(query): Parameters<WhichDeal>,
) -> Result<Json<ExplainedReview>, Problem> {
    client.spend(Work::REVIEW)?;
    Ok(Json(games.review(id, query.deal.map(usize::from)).await?))
}

/// Get the coach's report
///
/// For the finished deals: the error rate, the mistakes by size, the worst decisions, the level that the play was
/// most like, and how much of the result was luck. It does not count as help. Play a deal to its end first.
#[utoipa::path(get, path = "/v1/games/{id}/report", tag = "coach",
    responses((status = 200, description = "The report.", body = CoachReport)))]
async fn get_report(
    games: Data<Games>,
    id: GameId,
    client: Client,
    _: Parameters<NoParameters>,
) -> Result<Json<CoachReport>, Problem> {
    let game = games.get(id).await?;
    client.spend(Work::report(&game))?;
    Ok(Json(games.report(game).await?))
}

/// Get a puzzle
///
/// A position from real play with one best move, proved exactly, that a weaker level gets wrong. The answer holds
/// the solution. A seed gives the same puzzle for as long as the computer players stay the same.
#[utoipa::path(get, path = "/v1/puzzles/{seed}", tag = "coach",
    responses((status = 200, description = "The puzzle.", body = Puzzle)))]
async fn get_puzzle(
    thinkers: Data<Thinkers>,
    PuzzleSeed(seed): PuzzleSeed,
    client: Client,
    _: Parameters<NoParameters>,
) -> Result<Json<Puzzle>, Problem> {
    client.spend(Work::PUZZLE)?;
    Ok(Json(thinkers.run(Work::PUZZLE, move |wanted| Puzzle::from_seed_while(seed, wanted)).await?))
}
