//! `schnapps export`.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;

use futures_util::TryStreamExt;

use super::store_args::StoreArgs;
use super::{Failure, runtime, tell};
use crate::service::backup::{self, Line};
use crate::store::Embedded;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, which only its owner may read; - is standard output
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: StoreArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    runtime::block_on(async {
        if args.file == Path::new("-") {
            #[cfg(unix)]
            make_private(&std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into());
            return write_games(&args.store, io::stdout()).await;
        }
        let written = write_file(&args.store, &args.file).await;
        written.map_err(|error| format!("{} was not written: {error}", args.file.display()).into())
    })
}

async fn write_file(store: &StoreArgs, file: &Path) -> Result<(), Failure> {
    // A pipe or a device must not be replaced.
    if fs::metadata(file).is_ok_and(|existing| !existing.is_file()) {
        return write_games(store, File::create(file)?).await;
    }
    // An earlier backup stays until the new one is whole and on disk. A temporary file is private.
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let directory = file.parent().ok_or("it has no directory")?;
    let draft = tempfile::NamedTempFile::new_in(directory)?;
    write_games(store, draft.as_file()).await?;
    draft.as_file().sync_all()?;
    draft.persist(&file)?;
    crate::store::sync_directory(directory);
    Ok(())
}

/// For a file that the shell made with `>`.
#[cfg(unix)]
fn make_private(output: &File) {
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o600);
    if output.metadata().is_ok_and(|output| output.is_file()) && output.set_permissions(private).is_err() {
        tell("warning: the output could not be made private, and it holds every game's secrets");
    }
}

async fn write_games(store: &StoreArgs, output: impl Write) -> Result<(), Failure> {
    let (mut output, mut games) = (BufWriter::new(output), 0);
    for_each_game(store, |line| {
        if line.is_damaged() {
            tell(format_args!("warning: game {:?}… will not decode, and is exported as it is", line.id));
        }
        games += 1;
        writeln!(output, "{}", line.to_json())
    })
    .await?;
    output.flush()?;
    tell(format_args!("games exported: {games}"));
    Ok(())
}

async fn for_each_game(args: &StoreArgs, mut write: impl FnMut(Line) -> io::Result<()>) -> Result<(), Failure> {
    if let Some(data) = args.directory() {
        #[cfg(unix)]
        if let Ok(server) = backup::socket::connect(data) {
            for text in io::BufRead::lines(io::BufReader::new(server)) {
                let text = text?;
                if text.is_empty() {
                    return Ok(());
                }
                write(serde_json::from_str(&text).map_err(|error| format!("the running server broke off: {error}"))?)?;
            }
            return Err("the running server broke off; its log says why".into());
        }
        // Opening would create it, and a mistyped name would give an empty backup.
        if !Embedded::private_directory(data).try_exists()? {
            return Err(format!("{} is not a data directory of schnapps: check --data", data.display()).into());
        }
    }
    let store = args.open().await?;
    let walk = async {
        let mut lines = pin!(backup::lines(store.as_ref()));
        while let Some(line) = lines.try_next().await? {
            write(line)?;
        }
        Ok(())
    };
    let result = walk.await;
    store.close().await;
    result
}
