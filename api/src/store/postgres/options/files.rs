//! The files in which libpq looks for a service and for a password.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::Cause;
use super::syntax::Pairs;

/// One of the user's files for libpq, by its path from the home directory on Unix.
pub fn own_file(path: &str) -> Option<PathBuf> {
    if cfg!(windows) {
        let name = if path == ".pgpass" { "pgpass.conf" } else { path.trim_start_matches(".postgresql/") };
        Some(Path::new(&env::var_os("APPDATA")?).join("postgresql").join(name))
    } else {
        Some(env::home_dir()?.join(path))
    }
    .filter(|file| file.exists())
}

/// The options of a named service.
pub fn service(name: &str) -> Result<Pairs, Cause> {
    let own = env::var_os("PGSERVICEFILE").map(PathBuf::from).or_else(|| own_file(".pg_service.conf"));
    let shared = env::var_os("PGSYSCONFDIR").map(|directory| Path::new(&directory).join("pg_service.conf"));
    let heading = format!("[{name}]");
    for file in own.into_iter().chain(shared.filter(|file| file.exists())) {
        let text = fs::read(&file).map_err(|error| format!("service file {}: {error}", file.display()))?;
        let text = String::from_utf8_lossy(&text);
        let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        if lines.any(|(line, _)| line.starts_with(&heading)) {
            let section = lines.take_while(|(line, _)| !line.starts_with('['));
            let pair = |(line, number): (&str, u64)| match line.split_once('=') {
                Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
                None => Err(format!("line {number} of {} is not name=value", file.display()).into()),
            };
            return section.filter(|(line, _)| !line.is_empty() && !line.starts_with('#')).map(pair).collect();
        }
    }
    Err(format!("service {name:?} is not in PGSERVICEFILE, ~/.pg_service.conf or PGSYSCONFDIR").into())
}

/// The password of the first line that matches a host, port, database and user.
pub fn password(file: &Path, wanted: [&str; 4]) -> Option<String> {
    let text = must_be_private(file, false).and_then(|()| fs::read(file));
    let text = text.inspect_err(|error| tracing::warn!(%error, ?file, "the password file is not used")).ok()?;
    String::from_utf8_lossy(&text).lines().filter(|line| !line.starts_with('#')).find_map(|mut line| {
        for wanted in wanted {
            let any = line.starts_with("*:");
            (field(&mut line) == wanted || any).then_some(())?;
        }
        Some(field(&mut line)).filter(|password| !password.is_empty())
    })
}

fn field(line: &mut &str) -> String {
    let (mut letters, mut field) = (line.chars(), String::new());
    while let Some(letter) = letters.next().filter(|&letter| letter != ':') {
        field.push(if letter == '\\' { letters.next().unwrap_or(letter) } else { letter });
    }
    *line = letters.as_str();
    field
}

/// Refuses a secret that others can read. A key that root owns may be shared with a group.
pub fn must_be_private(file: &Path, is_key: bool) -> io::Result<()> {
    let metadata = fs::metadata(file)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if metadata.mode() & if is_key && metadata.uid() == 0 { 0o037 } else { 0o077 } != 0 {
            return Err(io::Error::other("others have access to it: give it mode 600"));
        }
    }
    #[cfg(not(unix))]
    let _ = is_key;
    if metadata.is_file() { Ok(()) } else { Err(io::Error::other("it is not a plain file")) }
}
