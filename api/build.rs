//! Lists the files of `web/` for `src/http/assets.rs`. A macro could too, but cargo would not notice a new file.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// What is served. All else, such as an editor's backups, is left out.
const MEDIA_TYPES: [(&str, &str); 6] = [
    ("css", "text/css; charset=utf-8"),
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("webmanifest", "application/manifest+json"),
];

/// Adds an `Asset` expression for each file under the folder, which is served at `route`.
fn list(folder: &Path, route: &str, assets: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let path = format!("{route}/{name}");
        let kind = MEDIA_TYPES.iter().find(|(extension, _)| file.extension().is_some_and(|own| own == *extension));
        match kind {
            _ if name.starts_with('.') => {}
            _ if file.is_dir() => list(&file, &path, assets)?,
            Some((_, media_type)) => assets.push(format!(
                "Asset {{ path: {path:?}, media_type: {media_type:?}, \
                 content: include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?})) }}"
            )),
            None => {}
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=web");
    let mut assets = Vec::new();
    list(Path::new("web"), "/web", &mut assets)?;
    assets.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("assets.rs"), format!("&[{}]", assets.join(",\n")))
}
