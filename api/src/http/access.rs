//! Who may ask, from which pages, and how often.

use std::future::{Ready, ready};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};

use actix_cors::Cors;
use actix_web::body::{EitherBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use actix_web::{Error, FromRequest, HttpRequest};
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use crate::http::problem::{Code, Problem};

#[derive(clap::Args)]
#[command(next_help_heading = "Access")]
pub struct AccessArgs {
    /// Ask for this key on the game and analysis routes
    #[arg(long, env = "SCHNAPPS_API_KEY", value_name = "KEY", hide_env_values = true, value_parser = parse_key)]
    api_key: Option<String>,
    /// The only origins whose pages may call the API, with commas between [default: any]
    #[arg(long, env = "SCHNAPPS_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = parse_origin)]
    cors_origin: Vec<String>,
    /// Believe X-Forwarded-For from these addresses or networks, with commas between [default: none]
    #[arg(long, env = "SCHNAPPS_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// New games that one address may start in a minute; 0 for no limit
    #[arg(
        long,
        env = "SCHNAPPS_GAMES_PER_MINUTE",
        value_name = "N",
        default_value_t = 120_000,
        help_heading = "Limits"
    )]
    games_per_minute: u32,
    /// Analyses, hints and reviews that one address may ask for in a minute; 0 for no limit
    #[arg(
        long,
        env = "SCHNAPPS_ANALYSES_PER_MINUTE",
        value_name = "N",
        default_value_t = 600_000,
        help_heading = "Limits"
    )]
    analyses_per_minute: u32,
}

fn parse_key(text: &str) -> Result<String, &'static str> {
    let fits_a_header = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic());
    fits_a_header.then(|| text.to_owned()).ok_or("a key is ASCII letters, digits and punctuation, with no space")
}

fn parse_origin(text: &str) -> Result<String, &'static str> {
    let url = url::Url::parse(text).ok().filter(|url| url.has_host()).ok_or("write it like https://example.com")?;
    Ok(url[..url::Position::BeforePath].to_owned())
}

fn parse_network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "write it like 10.0.0.1 or 10.0.0.0/8")
}

pub struct Access {
    /// Digests are compared, so that the time taken does not tell the key's length either.
    key_digest: Option<[u8; 32]>,
    origins: Vec<String>,
    proxies: Vec<IpNet>,
    games: Option<Allowance>,
    analyses: Option<Allowance>,
}

impl Access {
    pub fn new(args: AccessArgs) -> Self {
        Self {
            key_digest: args.api_key.map(|key| Sha256::digest(key).into()),
            origins: args.cors_origin,
            proxies: args.trusted_proxy,
            games: Allowance::new(args.games_per_minute, "new games"),
            analyses: Allowance::new(args.analyses_per_minute, "analyses, hints and reviews"),
        }
    }

    pub fn needs_key(&self) -> bool {
        self.key_digest.is_some()
    }

    pub fn cors(&self) -> Cors {
        let exposed = [header::LOCATION, header::RETRY_AFTER, header::WWW_AUTHENTICATE];
        let cors = Cors::default().allow_any_method().allow_any_header().expose_headers(exposed).max_age(86_400);
        if self.origins.is_empty() {
            return cors.allow_any_origin().send_wildcard();
        }
        let origins = self.origins.clone();
        cors.allowed_origin_fn(move |origin, _| origins.iter().any(|allowed| origin == allowed))
    }

    fn admits(&self, headers: &HeaderMap) -> bool {
        let Some(expected) = &self.key_digest else { return true };
        let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
        let bearer = text("authorization").and_then(|value| value.split_once(' '));
        let bearer = bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")).map(|(_, key)| key);
        bearer.into_iter().chain(text("x-api-key")).any(|key| Sha256::digest(key.trim()).ct_eq(expected).into())
    }

    /// The nearest address that is not a trusted proxy. What lies beyond it is the client's own word.
    fn client_address(&self, request: &HttpRequest) -> IpAddr {
        let mut address = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
        let lines = request.headers().get_all(header::X_FORWARDED_FOR).rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        while self.proxies.iter().any(|proxy| proxy.contains(&address))
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            address = hop;
        }
        match address {
            // One subscriber has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            IpAddr::V4(_) => address,
        }
    }
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = std::str::from_utf8(hop).ok()?.trim();
    let address = hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|socket| socket.ip()));
    address.ok().map(|address| address.to_canonical())
}

/// Checks the API key, and keeps the answers, which hold a game's id, out of caches.
pub async fn guard<B: MessageBody>(
    access: Data<Access>,
    request: ServiceRequest,
    next: Next<B>,
) -> Result<ServiceResponse<EitherBody<B>>, Error> {
    if !access.admits(request.headers()) {
        let problem = Code::Unauthorized.because("send this server's API key as `Authorization: Bearer KEY`");
        return Ok(request.error_response(problem).map_into_right_body());
    }
    let mut response = next.call(request).await?;
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response.map_into_left_body())
}

/// How often each address may do one thing. A minute's worth may come at once.
struct Allowance {
    limiter: DefaultKeyedRateLimiter<IpAddr>,
    limit: String,
    uses: AtomicUsize,
}

impl Allowance {
    /// Quiet addresses are forgotten after this many uses, which bounds the memory.
    const SWEEP_EVERY: usize = 4096;

    fn new(per_minute: u32, what: &str) -> Option<Self> {
        let limiter = RateLimiter::keyed(Quota::per_minute(NonZeroU32::new(per_minute)?));
        Some(Self { limiter, limit: format!("one address may have {per_minute} {what} a minute"), uses: 0.into() })
    }

    fn spend(&self, address: IpAddr) -> Result<(), Problem> {
        if self.uses.fetch_add(1, Ordering::Relaxed).is_multiple_of(Self::SWEEP_EVERY) {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&address).map_err(|refusal| {
            let wait = refusal.wait_time_from(self.limiter.clock().now());
            Code::RateLimited.because(&self.limit).retry_after(wait.as_secs_f64().ceil().max(1.0) as u16)
        })
    }
}

/// Whoever sent a request, as the rate limits see them.
pub struct Client {
    access: Data<Access>,
    address: IpAddr,
}

impl Client {
    pub fn spend_game(&self) -> Result<(), Problem> {
        self.access.games.as_ref().map_or(Ok(()), |allowance| allowance.spend(self.address))
    }

    pub fn spend_analysis(&self) -> Result<(), Problem> {
        self.access.analyses.as_ref().map_or(Ok(()), |allowance| allowance.spend(self.address))
    }
}

impl FromRequest for Client {
    type Error = Error;
    type Future = Ready<Result<Self, Error>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let access = Data::<Access>::extract(request).into_inner();
        ready(access.map(|access| Self { address: access.client_address(request), access }))
    }
}
