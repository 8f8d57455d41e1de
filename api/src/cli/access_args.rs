//! The flags that say who may ask, and how often.

use std::net::IpAddr;

use ipnet::IpNet;

use crate::http::access::{Access, AccessOptions};
use crate::http::rate_limits::RateLimits;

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
    /// Analyses of 1,024 samples, or other work that costs as much, for one address in a minute; 0 for no limit
    #[arg(
        long,
        env = "SCHNAPPS_ANALYSES_PER_MINUTE",
        value_name = "N",
        default_value_t = 600_000,
        help_heading = "Limits"
    )]
    analyses_per_minute: u32,
}

impl AccessArgs {
    pub fn rate_limits(&self) -> RateLimits {
        RateLimits::per_minute(self.games_per_minute, self.analyses_per_minute)
    }

    pub fn into_access(self) -> Access {
        Access::new(AccessOptions {
            api_key: self.api_key,
            origins: self.cors_origin,
            trusted_proxies: self.trusted_proxy,
        })
    }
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
