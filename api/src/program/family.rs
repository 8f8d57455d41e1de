//! A process with all that it starts, so that none of them outlives a run.

use std::io::{self, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Family(Mutex<Members>);

struct Members {
    child: Child,
    /// The leader of the process group: a shell that kills the group when it reads a line, or the end of its input.
    /// That end also comes when this process is killed, which no handler of ours could see to.
    reaper: Option<Child>,
}

impl Family {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut reaper = reaper_for(&mut command);
        let child = command.spawn().inspect_err(|_| reap(&mut reaper))?;
        Ok(Self(Mutex::new(Members { child, reaper })))
    }

    /// How the process ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        self.members().child.try_wait().ok().flatten()
    }

    pub fn kill(&self) {
        let mut members = self.members();
        reap(&mut members.reaper);
        // It may have left the group.
        let _ = members.child.kill().and_then(|()| members.child.wait());
    }

    fn members(&self) -> MutexGuard<'_, Members> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
    }
}

fn reap(reaper: &mut Option<Child>) {
    if let Some(mut reaper) = reaper.take() {
        // A line, since a forked copy of this process may keep the pipe open.
        let _ = reaper.stdin.as_mut().map(|input| input.write_all(b"\n"));
        let _ = reaper.wait();
    }
}

#[cfg(unix)]
fn reaper_for(command: &mut Command) -> Option<Child> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
    let reaper = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    command.process_group(reaper.id() as i32);
    Some(reaper)
}

#[cfg(not(unix))]
fn reaper_for(_: &mut Command) -> Option<Child> {
    None
}
