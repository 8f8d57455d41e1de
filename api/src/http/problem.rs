//! Every way in which a request can fail, as RFC 9457 problem details.

use std::fmt;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use schnapps_engine::{Action, Game, GameError, Rule};
use serde::Serialize;
use utoipa::ToSchema;

use crate::store::StoreError;

pub const MEDIA_TYPE: &str = "application/problem+json";

macro_rules! codes {
    ($($variant:ident = $status:literal $name:literal $title:literal,)*) => {
        /// A kind of problem. Its name and status are stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($variant),* }

        impl Code {
            /// The status, the name and the title.
            pub const fn parts(self) -> (u16, &'static str, &'static str) {
                match self { $(Self::$variant => ($status, $name, $title)),* }
            }
        }
    };
}

codes! {
    BadRequest = 400 "bad_request" "The request cannot be read",
    MalformedJson = 400 "malformed_json" "The body is not JSON",
    Unauthorized = 401 "unauthorized" "The API key is missing or wrong",
    NotFound = 404 "not_found" "There is no such route",
    GameNotFound = 404 "game_not_found" "There is no such game",
    MethodNotAllowed = 405 "method_not_allowed" "The route does not take this method",
    RequestTimeout = 408 "request_timeout" "The body came too slowly",
    StaleVersion = 409 "stale_version" "The game has moved on",
    GameFinished = 409 "game_finished" "The match is over",
    NothingToUndo = 409 "nothing_to_undo" "There is nothing to undo",
    TooManyUndos = 409 "too_many_undos" "The match has had all its undos",
    NoFinishedDeal = 409 "no_finished_deal" "There is no such finished deal",
    BodyTooLarge = 413 "body_too_large" "The body is too large",
    HeadersTooLarge = 413 "headers_too_large" "The headers are too large",
    InvalidRequest = 422 "invalid_request" "A key or value is not accepted",
    NestedTooDeeply = 422 "nested_too_deeply" "The body is nested too deeply",
    InvalidKey = 422 "invalid_idempotency_key" "The Idempotency-Key is not accepted",
    KeyReused = 422 "idempotency_key_reused" "The Idempotency-Key was used for another request",
    IllegalAction = 422 "illegal_action" "The action breaks a rule",
    InvalidPosition = 422 "invalid_position" "The position cannot be",
    RateLimited = 429 "rate_limited" "This address has asked too often",
    GameDamaged = 500 "game_damaged" "The stored game cannot be read",
    Internal = 500 "internal_error" "The server has a fault",
    Overloaded = 503 "overloaded" "The thinking queue is full",
    StoreUnavailable = 503 "store_unavailable" "Games cannot be stored or read just now",
}

/// An error, as RFC 9457 describes it.
#[derive(Debug, Serialize, ToSchema)]
pub struct Problem {
    /// A URI made of `code`.
    r#type: String,
    /// What `code` means.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    /// The cause, for a person to read.
    detail: String,
    /// The stable name of the problem. Later releases may add names.
    code: &'static str,
    /// With `illegal_action`: the rule that it breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    rule: Option<Rule>,
    /// With `illegal_action`: what the player may do.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, value_type = Option<Vec<Action>>)]
    legal_actions: Option<Box<[Action]>>,
    /// With `stale_version`: the version that the game has now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    version: Option<u32>,
    #[serde(skip)]
    retry_after: Option<u16>,
}

impl Code {
    pub fn because(self, detail: impl ToString) -> Problem {
        let (status, code, title) = self.parts();
        Problem {
            r#type: format!("urn:schnapps:problem:{code}"),
            title,
            status,
            detail: detail.to_string(),
            code,
            rule: None,
            legal_actions: None,
            version: None,
            retry_after: (status == StatusCode::SERVICE_UNAVAILABLE).then_some(1),
        }
    }
}

impl Problem {
    pub fn code(&self) -> &'static str {
        self.code
    }

    pub fn retry_after(self, seconds: u16) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    pub fn no_game() -> Self {
        Code::GameNotFound.because("no game has this id: it may have been deleted, or have expired")
    }

    pub fn stale(expected: u64, game: &Game) -> Self {
        let now = game.version();
        let detail = format!("the request is for version {expected}, but the game is at version {now}: fetch it again");
        Self { version: now.try_into().ok(), ..Code::StaleVersion.because(detail) }
    }

    pub fn refused(error: GameError, game: &Game) -> Self {
        let code = match error {
            GameError::Illegal(illegal) => {
                let legal_actions = Some(game.legal_actions().iter().collect());
                return Self { rule: Some(illegal.rule), legal_actions, ..Code::IllegalAction.because(error) };
            }
            GameError::Finished => Code::GameFinished,
            GameError::NothingToUndo => Code::NothingToUndo,
            GameError::TooManyUndos => Code::TooManyUndos,
            GameError::NoFinishedDeal => Code::NoFinishedDeal,
        };
        code.because(error)
    }
}

/// The cause goes to the log alone, since it can name paths and hosts.
impl From<StoreError> for Problem {
    fn from(_: StoreError) -> Self {
        Code::StoreUnavailable.because("the store is unavailable: resend the request with the same Idempotency-Key")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)
    }
}

impl ResponseError for Problem {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        if let Some(seconds) = self.retry_after {
            response.insert_header((header::RETRY_AFTER, seconds.to_string()));
        }
        if self.status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        response.content_type(MEDIA_TYPE).json(self)
    }
}
