//! Environment variables that are there, but that nobody meant as an option.

use std::env;

use clap::{Arg, Command};

/// An empty key is most likely a secret that did not arrive, and passing over it would leave the server open.
const REFUSED_WHEN_EMPTY: &str = "SCHNAPPS_API_KEY";

/// Makes every option of every subcommand treat such a variable as not set.
pub fn without_unmeant_variables(command: Command) -> Command {
    command
        .mut_args(|arg| if is_unmeant(&arg) { arg.env(None) } else { arg })
        .mut_subcommands(without_unmeant_variables)
}

fn is_unmeant(arg: &Arg) -> bool {
    let Some(name) = arg.get_env().filter(|&name| name != REFUSED_WHEN_EMPTY) else { return false };
    // Compose passes on a variable that is not set as an empty one. Kubernetes gives every pod
    // `SCHNAPPS_PORT=tcp://10.0.0.1:80` if a service is named `schnapps`.
    let is_service_link = |value: &str| ["tcp://", "udp://", "sctp://"].iter().any(|scheme| value.starts_with(scheme));
    let is_port = name.as_encoded_bytes().ends_with(b"_PORT");
    env::var(name).is_ok_and(|value| value.trim().is_empty() || is_port && is_service_link(&value))
}
