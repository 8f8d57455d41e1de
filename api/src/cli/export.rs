//! `schnapps export`.

mod draft;
mod source;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use tokio::sync::oneshot;

use crate::cli::failure::{Failure, tell};
use crate::cli::runtime;
use crate::cli::store_args::SalvageArgs;
use crate::service::backup::text::Writer;
use draft::Draft;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write, which only its owner may read; - is standard output
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: SalvageArgs,
}

pub fn run(Args { file, store }: Args) -> Result<(), Failure> {
    runtime::block_on(async {
        if file == Path::new("-") {
            #[cfg(unix)]
            make_private(&std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into());
            return write_games(&store, io::stdout()).await;
        }
        let written = write_file(store, &file).await;
        written.map_err(|error| format!("{} was not written: {error}", file.display()).into())
    })
}

async fn write_file(store: SalvageArgs, file: &Path) -> Result<(), Failure> {
    // A pipe or a device must not be replaced.
    if fs::metadata(file).is_ok_and(|existing| !existing.is_file()) {
        return write_games(&store, File::create(file)?).await;
    }
    let file = fs::canonicalize(file).or_else(|_| std::path::absolute(file))?;
    let directory = file.parent().ok_or("it has no directory")?;
    // The export blocks, so it gets a thread of its own, and this one removes the draft at a signal.
    let (stop, draft) = (runtime::stop_signal()?, Draft::new(directory)?);
    let (output, (done, written)) = (draft.file().try_clone()?, oneshot::channel());
    thread::Builder::new().spawn(move || done.send(runtime::block_on(write_games(&store, output))))?;
    tokio::select! {
        () = stop => return Err("it was interrupted".into()),
        written = written => written??,
    }
    Ok(draft.replace(directory, &file)?)
}

/// For a file that the shell made with `>`.
#[cfg(unix)]
fn make_private(output: &File) {
    let private = std::os::unix::fs::PermissionsExt::from_mode(0o600);
    if output.metadata().is_ok_and(|output| output.is_file()) && output.set_permissions(private).is_err() {
        tell("warning: the output could not be made private, and it holds every game's secrets");
    }
}

async fn write_games(store: &SalvageArgs, output: impl Write) -> Result<(), Failure> {
    let (mut output, mut games) = (Writer::new(output), 0);
    source::for_each_game(store, |line| {
        if line.is_damaged() {
            tell(format_args!("warning: game {:?}… will not decode, and is exported as it is", line.id));
        }
        games += 1;
        output.write(&line)
    })
    .await?;
    output.finish()?;
    tell(format_args!("games exported: {games}"));
    Ok(())
}
