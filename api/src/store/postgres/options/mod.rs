//! libpq's connection options: from the URL, then a service file, then the `PG…` variables.

pub mod files;
mod syntax;

use std::collections::HashMap;
use std::env::{self, VarError};

use super::Cause;

/// What becomes of an option.
#[derive(Clone, Copy)]
enum Use {
    Read,
    /// It changes nothing for a client that sends only bytes and numbers, and has no Kerberos.
    Harmless,
    /// It asks for something that is not built. Only these values ask for nothing.
    Only(&'static [&'static str]),
}

const OPTIONS: &[(&str, Option<&str>, Use)] = &[
    ("application_name", Some("PGAPPNAME"), Use::Read),
    ("channel_binding", Some("PGCHANNELBINDING"), Use::Read),
    ("client_encoding", None, Use::Harmless),
    ("connect_timeout", Some("PGCONNECT_TIMEOUT"), Use::Read),
    ("dbname", Some("PGDATABASE"), Use::Read),
    ("fallback_application_name", None, Use::Read),
    ("gssdelegation", None, Use::Harmless),
    ("gssencmode", Some("PGGSSENCMODE"), Use::Only(&["disable", "prefer"])),
    ("gsslib", None, Use::Harmless),
    ("host", Some("PGHOST"), Use::Read),
    ("hostaddr", Some("PGHOSTADDR"), Use::Read),
    ("keepalives", None, Use::Read),
    ("keepalives_count", None, Use::Read),
    ("keepalives_idle", None, Use::Read),
    ("keepalives_interval", None, Use::Read),
    ("keepalives_retries", None, Use::Read),
    ("krbsrvname", None, Use::Harmless),
    ("load_balance_hosts", Some("PGLOADBALANCEHOSTS"), Use::Read),
    ("options", Some("PGOPTIONS"), Use::Read),
    ("passfile", Some("PGPASSFILE"), Use::Read),
    ("password", Some("PGPASSWORD"), Use::Read),
    ("port", Some("PGPORT"), Use::Read),
    ("replication", None, Use::Only(&["0", "false", "no", "off"])),
    ("require_auth", Some("PGREQUIREAUTH"), Use::Only(&[])),
    ("requirepeer", Some("PGREQUIREPEER"), Use::Only(&[])),
    ("service", Some("PGSERVICE"), Use::Read),
    ("ssl_max_protocol_version", Some("PGSSLMAXPROTOCOLVERSION"), Use::Read),
    ("ssl_min_protocol_version", Some("PGSSLMINPROTOCOLVERSION"), Use::Read),
    ("sslcert", Some("PGSSLCERT"), Use::Read),
    ("sslcertmode", Some("PGSSLCERTMODE"), Use::Only(&["allow"])),
    ("sslcompression", None, Use::Harmless),
    ("sslcrl", Some("PGSSLCRL"), Use::Only(&[])),
    ("sslcrldir", Some("PGSSLCRLDIR"), Use::Only(&[])),
    ("sslkey", Some("PGSSLKEY"), Use::Read),
    ("sslmode", Some("PGSSLMODE"), Use::Read),
    ("sslnegotiation", Some("PGSSLNEGOTIATION"), Use::Read),
    ("sslpassword", None, Use::Only(&[])),
    ("sslrootcert", Some("PGSSLROOTCERT"), Use::Read),
    ("sslsni", Some("PGSSLSNI"), Use::Read),
    ("target_session_attrs", Some("PGTARGETSESSIONATTRS"), Use::Read),
    ("tcp_user_timeout", None, Use::Read),
    ("user", Some("PGUSER"), Use::Read),
];

fn is_option(name: &str) -> bool {
    matches!(name, "ssl" | "requiressl") || OPTIONS.iter().any(|option| option.0 == name)
}

pub struct Options(HashMap<&'static str, String>);

impl Options {
    pub fn gather(url: &str) -> Result<Self, Cause> {
        let mut options = Self(HashMap::new());
        // The last of an option counts in a URL, and the first in a service.
        options.fill(syntax::parse(url)?.into_iter().rev())?;
        if let Some(service) = options.0.get("service").cloned().or(variable("PGSERVICE")?).filter(|it| !it.is_empty())
        {
            options.fill(files::service(&service)?)?;
        }
        for &(name, variable_name, used) in OPTIONS {
            if let Some(value) = variable_name.map(variable).transpose()?.flatten() {
                options.0.entry(name).or_insert(value);
            }
            if let (Use::Only(values), Some(value)) = (used, options.get(name))
                && !values.contains(&value)
            {
                let or_variable = variable_name.map(|it| format!(" (or {it})")).unwrap_or_default();
                let advice = values.first().map(|it| format!(", or set it to {it}")).unwrap_or_default();
                return Err(format!("the option {name}{or_variable} is not supported: leave it out{advice}").into());
            }
        }
        if variable("PGREQUIRESSL")?.is_some_and(|value| value.starts_with('1')) {
            options.0.entry("sslmode").or_insert("require".into());
        }
        Ok(options)
    }

    /// Adds the options that are not set yet.
    fn fill(&mut self, pairs: impl IntoIterator<Item = (String, String)>) -> Result<(), Cause> {
        for (name, value) in pairs {
            let (name, value) = match (name.as_str(), value.as_str()) {
                ("ssl", "true") | ("requiressl", "1") => ("sslmode", "require"),
                ("requiressl", "0") => ("sslmode", "prefer"),
                ("sslmode", "") => return Err("sslmode is empty".into()),
                (name, value) if name != "password" && value.contains("sslmode=") => {
                    return Err("sslmode is inside another option's value: put & between a URL's options".into());
                }
                other => other,
            };
            let Some(&(name, ..)) = OPTIONS.iter().find(|option| option.0 == name) else {
                // Anything but a word may be a piece of a password.
                let is_word = name.len() <= 40 && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
                return Err(format!("unknown option {}", if is_word { name } else { "before an =" }).into());
            };
            self.0.entry(name).or_insert(value.to_owned());
        }
        Ok(())
    }

    /// An empty value stands for the default.
    pub fn get(&self, name: &str) -> Option<&str> {
        debug_assert!(is_option(name));
        self.0.get(name).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn list(&self, name: &str) -> Vec<&str> {
        self.get(name).map_or_else(Vec::new, |list| list.split(',').collect())
    }

    /// Zero and less stand for the default.
    pub fn number(&self, name: &str) -> Result<Option<u32>, Cause> {
        let number = self.get(name).map(|text| text.trim().parse::<i32>()).transpose();
        let number = number.map_err(|_| format!("{name} must be a whole number"))?;
        Ok(number.filter(|&number| number > 0).map(i32::cast_unsigned))
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, Cause> {
        let Some(value) = self.get(name) else { return Ok(None) };
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let chosen = choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(value));
        Ok(Some(chosen.ok_or(format!("{name} must be one of {}", names.join(", ")))?.1))
    }
}

fn variable(name: &str) -> Result<Option<String>, Cause> {
    match env::var(name) {
        Err(VarError::NotUnicode(_)) => Err(format!("{name} is not UTF-8").into()),
        value => Ok(value.ok().filter(|value| !value.is_empty())),
    }
}
