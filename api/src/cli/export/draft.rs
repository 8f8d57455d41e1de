//! A private file that takes the place of another only when it is whole and on disk.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use crate::store::sync_directory;

pub enum Draft {
    /// It has no name until it is done, so not even a kill leaves it behind.
    #[cfg(target_os = "linux")]
    Nameless(File),
    /// It is removed when this is dropped.
    Hidden(NamedTempFile),
}

impl Draft {
    pub fn new(directory: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if let Ok(file) = nameless::create(directory) {
            return Ok(Self::Nameless(file));
        }
        NamedTempFile::new_in(directory).map(Self::Hidden)
    }

    pub fn file(&self) -> &File {
        match self {
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => file,
            Self::Hidden(file) => file.as_file(),
        }
    }

    pub fn replace(self, directory: &Path, target: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        match self {
            // A link cannot replace a file, so it gets another name first.
            #[cfg(target_os = "linux")]
            Self::Nameless(file) => {
                tempfile::Builder::new().make_in(directory, |name| nameless::link(&file, name))?.persist(target)?;
            }
            Self::Hidden(file) => drop(file.persist(target)?),
        }
        sync_directory(directory);
        Ok(())
    }
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, linkat};

    /// It fails on a file system that has no such files, and where `/proc` is not there to link from.
    pub fn create(directory: &Path) -> io::Result<File> {
        let file = File::options().write(true).custom_flags(libc::O_TMPFILE).mode(0o600).open(directory)?;
        fs::metadata(path(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(linkat(CWD, path(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}
