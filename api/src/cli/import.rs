//! `schnapps import`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use futures_util::future::try_join_all;

use super::store_args::StoreArgs;
use super::{Failure, runtime, tell};
use crate::service::backup::Line;
use crate::store::id::GameId;
use crate::store::{PAGE, Row, Store};

/// The wrong file would otherwise fill the terminal.
const BAD_LINES_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `schnapps export` wrote; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    store: StoreArgs,
}

#[derive(Default)]
struct Tally {
    added: usize,
    kept: usize,
    bad: usize,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let input: Box<dyn Read> = if args.file == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(&args.file).map_err(|error| format!("cannot read {}: {error}", args.file.display()))?)
    };
    runtime::block_on(async {
        let (store, mut tally) = (args.store.open().await?, Tally::default());
        let result = import(input, store.as_ref(), &mut tally).await;
        store.close().await;
        tell(format_args!("games imported: {}; already there, and left as they are: {}", tally.added, tally.kept));
        result?;
        if tally.added + tally.kept + tally.bad == 0 {
            tell("warning: the input is empty; did the export fail?");
        }
        if tally.bad > 0 { Err(format!("lines that could not be read: {}", tally.bad).into()) } else { Ok(()) }
    })
}

async fn import(input: impl Read, store: &dyn Store, tally: &mut Tally) -> Result<(), Failure> {
    // It takes a byte-order mark, the UTF-16 that Windows PowerShell writes, and any line ends.
    let (mut batch, mut number) = (Vec::new(), 0);
    for chunk in BufReader::new(DecodeReaderBytes::new(input)).split(b'\n') {
        let chunk = chunk?;
        for text in chunk.trim_ascii_end().split(|&byte| byte == b'\r') {
            number += 1;
            match parse(text, number) {
                Ok(game) => batch.extend(game),
                Err(error) => {
                    tally.bad += 1;
                    if tally.bad <= BAD_LINES_SHOWN {
                        tell(format_args!("line {number}: {error}"));
                    }
                }
            }
            if batch.len() == PAGE {
                insert(std::mem::take(&mut batch), store, tally).await?;
            }
        }
    }
    insert(batch, store, tally).await
}

fn parse(text: &[u8], number: usize) -> Result<Option<(GameId, Row)>, String> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if text.trim_ascii().is_empty() {
        return Ok(None);
    }
    let line: Line = serde_json::from_slice(text).map_err(|error| error.to_string().replace(" line 1 ", " "))?;
    if line.is_damaged() {
        tell(format_args!("warning: the game in line {number} was damaged before it was exported"));
    }
    Ok(Some((line.id, line.row()?)))
}

/// The games of a batch share a sync.
async fn insert(batch: Vec<(GameId, Row)>, store: &dyn Store, tally: &mut Tally) -> Result<(), Failure> {
    for added in try_join_all(batch.into_iter().map(|(id, row)| store.insert(id, row))).await? {
        *if added { &mut tally.added } else { &mut tally.kept } += 1;
    }
    Ok(())
}
