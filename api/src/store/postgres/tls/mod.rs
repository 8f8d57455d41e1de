//! TLS to the database, with libpq's meaning of its `ssl…` options.

mod certificate;
mod verifier;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::version::{TLS12, TLS13};
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use self::certificate::Certificate;
use self::verifier::{Trust, Verifier};
use super::Cause;
use super::options::{Options, files};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Mode {
    Disable,
    Allow,
    Prefer,
    Require,
    VerifyCa,
    VerifyFull,
}

const MODES: &[(&str, Mode)] = &[
    ("disable", Mode::Disable),
    ("allow", Mode::Allow),
    ("prefer", Mode::Prefer),
    ("require", Mode::Require),
    ("verify-ca", Mode::VerifyCa),
    ("verify-full", Mode::VerifyFull),
];

pub struct Tls {
    pub connector: MakeRustlsConnect,
    pub mode: SslMode,
    /// Whether to try again in plain text when `pg_hba.conf` turns TLS away.
    pub optional: bool,
}

impl Tls {
    pub fn new(options: &Options) -> Result<Self, Cause> {
        let default = if options.get("sslrootcert") == Some("system") { Mode::VerifyFull } else { Mode::Prefer };
        let mode = options.choice("sslmode", MODES)?.unwrap_or(default);
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds in seconds")]
        let provider = Arc::new(ring::default_provider());
        let (trust, identity) = match mode {
            Mode::Disable => (None, None),
            _ => (trust(options, mode)?, identity(options, &provider)?),
        };
        let optional = matches!(mode, Mode::Allow | Mode::Prefer) && trust.is_none() && identity.is_none();

        let minors = [("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3)];
        let allowed = options.choice("ssl_min_protocol_version", &minors)?.unwrap_or(2)
            ..=options.choice("ssl_max_protocol_version", &minors)?.unwrap_or(3);
        let versions = [(3, &TLS13), (2, &TLS12)].into_iter().filter(|(minor, _)| allowed.contains(minor));
        let verifier = Verifier { trust, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_protocol_versions(&versions.map(|(_, version)| version).collect::<Vec<_>>())
            .map_err(|_| "ssl_min_protocol_version and ssl_max_protocol_version allow neither TLSv1.2 nor TLSv1.3")?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match identity {
            Some(identity) => builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))),
            None => builder.with_no_client_auth(),
        };
        config.enable_sni = options.choice("sslsni", &[("0", false), ("1", true)])?.unwrap_or(true);
        if options.get("sslnegotiation") == Some("direct") {
            config.alpn_protocols = vec![b"postgresql".into()];
        }
        let mode = match mode {
            Mode::Disable => SslMode::Disable,
            Mode::Allow | Mode::Prefer => SslMode::Prefer,
            _ => SslMode::Require,
        };
        Ok(Self { connector: MakeRustlsConnect::new(config), mode, optional })
    }
}

/// Who must have signed the server's certificate, if anybody.
fn trust(options: &Options, mode: Mode) -> Result<Option<Trust>, Cause> {
    let file = match options.get("sslrootcert") {
        Some("system") => None,
        Some(file) => Some(PathBuf::from(file)),
        None if mode < Mode::Require => return Ok(None),
        None => match files::own_file(".postgresql/root.crt") {
            None if mode == Mode::Require => return Ok(None),
            file => file,
        },
    };
    if let Some(list) = files::own_file(".postgresql/root.crl").filter(|_| file.is_some()) {
        return Err(format!("sslcrl is not supported, so {} would not be heeded", list.display()).into());
    }
    let mut roots = RootCertStore::empty();
    let Some(file) = file else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        if roots.is_empty() {
            return Err("the system holds no root certificate: give sslrootcert".into());
        }
        // A public authority signs for anyone, so its signature means nothing without the name.
        return Ok(Some(Trust { roots, own_roots: Vec::new(), check_name: true }));
    };
    let own_roots = certificates("sslrootcert", &file)?;
    roots.add_parsable_certificates(own_roots.iter().cloned());
    Ok(Some(Trust { roots, own_roots, check_name: mode == Mode::VerifyFull }))
}

/// The client's certificate and key, if it has one.
fn identity(options: &Options, provider: &CryptoProvider) -> Result<Option<CertifiedKey>, Cause> {
    let file = |option, default| options.get(option).map(PathBuf::from).or_else(|| files::own_file(default));
    let Some(chain) = file("sslcert", ".postgresql/postgresql.crt") else { return Ok(None) };
    let chain = certificates("sslcert", &chain)?;
    let key_file = file("sslkey", ".postgresql/postgresql.key").ok_or("sslcert needs its sslkey")?;
    let load = || -> Result<_, Cause> {
        files::must_be_private(&key_file, true)?;
        let bytes = fs::read(&key_file)?;
        let key = PrivateKeyDer::from_pem_slice(&bytes).or_else(|_| PrivateKeyDer::try_from(bytes));
        let key = provider.key_provider.load_private_key(key.map_err(|_| "it holds no unencrypted private key")?)?;
        // rustls would compare them itself, but it cannot read a version 1 certificate.
        let certified = Certificate::parse(&chain[0])?.public_key()?;
        if key.public_key().is_some_and(|public| public != certified) {
            return Err("it is not the key of sslcert".into());
        }
        Ok(key)
    };
    let key = load().map_err(|error| format!("sslkey {}: {error}", key_file.display()))?;
    Ok(Some(CertifiedKey::new(chain, key)))
}

fn certificates(option: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>, Cause> {
    match CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => Err(format!("{option} {} holds no certificate", file.display()).into()),
        found => found.map_err(|error| format!("{option} {}: {error}", file.display()).into()),
    }
}
