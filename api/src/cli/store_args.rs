//! The flags that choose a store.

use std::path::PathBuf;
use std::sync::Arc;

use crate::store::{Embedded, OpenError, Store};

#[derive(clap::Args)]
#[command(next_help_heading = "Store")]
pub struct StoreArgs {
    /// The directory that holds the games
    #[arg(long, env = "SCHNAPPS_DATA", value_name = "DIR", default_value = "schnapps-data")]
    data: PathBuf,
}

impl StoreArgs {
    pub async fn open(&self) -> Result<Arc<dyn Store>, OpenError> {
        Ok(Arc::new(Embedded::open(&self.data)?))
    }
}
