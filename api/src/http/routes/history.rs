//! Looking back: a list of matches, and a finished deal with all its cards.

use std::time::{Duration, UNIX_EPOCH};

use actix_web::web::{Data, Json};
use futures_util::{StreamExt, TryStreamExt, stream};
use schnapps_engine::{MatchSummary, OpenDeal};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::http::extract::body::Body;
use crate::http::extract::url::{DealNumber, NoParameters, Parameters};
use crate::http::problem::{Code, Problem};
use crate::http::route::{Route, route};
use crate::service::error::ServiceError;
use crate::service::games::Games;
use crate::store::id::GameId;

const MOST_IDS: usize = 100;
/// One request must not take all of the database's connections.
const LOADS_AT_ONCE: usize = 4;

pub fn routes() -> Vec<Route> {
    let example = json!({"ids": {"summary": "Put in the ids of your games", "value": {"ids": ["0".repeat(32)]}}});
    vec![route!(get_deal, [NoFinishedDeal]), route!(get_summaries, [StoreUnavailable]).examples(example)]
}

/// The games to list.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SummariesRequest {
    /// The ids that starting the matches gave.
    #[schema(max_items = 100)]
    ids: Vec<String>,
}

/// How a match stands, without a card.
#[derive(Serialize, ToSchema)]
struct Summary {
    #[serde(flatten)]
    summary: MatchSummary,
    /// When it started, in UTC; null for a game that release 0.1.0 started.
    #[schema(format = DateTime)]
    started: Option<String>,
    /// When it last changed: by a move, an undo, resigning or its first hint.
    #[schema(format = DateTime)]
    updated: String,
}

/// The summaries, in the order of the ids.
#[derive(Serialize, ToSchema)]
struct Summaries {
    /// Null where there is no such game, or it cannot be read.
    games: Vec<Option<Summary>>,
}

fn timestamp(seconds: u64) -> String {
    /// The end of the year 9999. An import can bring any number.
    const LATEST: u64 = 253_402_300_799;
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs(seconds.min(LATEST))).to_string()
}

/// List your matches
///
/// The summaries of up to 100 games, in one request. There are no accounts, so you bring the ids. They are in the
/// body to keep them out of logs.
#[utoipa::path(post, path = "/v1/summaries", tag = "games", request_body = SummariesRequest,
    responses((status = 200, description = "The summaries.", body = Summaries)))]
async fn get_summaries(
    games: Data<Games>,
    _: Parameters<NoParameters>,
    Body(SummariesRequest { ids }): Body<SummariesRequest>,
) -> Result<Json<Summaries>, Problem> {
    if ids.len() > MOST_IDS {
        return Err(Code::InvalidRequest.because(format!("ids may have {MOST_IDS} entries at most, not {}", ids.len())));
    }
    let summary = async |id: String| {
        let Ok(id) = id.trim().parse() else { return Ok(None) };
        match games.load(id).await {
            Ok((stamp, saved)) => Ok(Some(Summary {
                summary: saved.game.summary(),
                started: saved.started().map(timestamp),
                updated: timestamp(stamp.updated),
            })),
            Err(ServiceError::GameNotFound | ServiceError::GameDamaged) => Ok(None),
            Err(error) => Err(error),
        }
    };
    Ok(Json(Summaries { games: stream::iter(ids).map(summary).buffered(LOADS_AT_ONCE).try_collect().await? }))
}

/// Replay a finished deal
///
/// Every step with all cards, and the deal as `text`. Nothing in the answer leads to the game, so it can be shared.
#[utoipa::path(get, path = "/v1/games/{id}/deals/{n}", tag = "games",
    responses((status = 200, description = "The deal.", body = OpenDeal)))]
async fn get_deal(
    games: Data<Games>,
    DealNumber(number): DealNumber,
    id: GameId,
    _: Parameters<NoParameters>,
) -> Result<Json<OpenDeal>, Problem> {
    let game = games.get(id).await?;
    Ok(Json(game.open_deal(Some(number)).map_err(|error| ServiceError::refused(error, &game))?))
}
