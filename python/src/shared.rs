//! A value that threads may share, and whose work a signal can stop.

use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::signals::{Signals, interruptible};

pub struct Shared<T> {
    value: Mutex<T>,
    /// The thread that has the value. A signal's handler runs on it, and would wait for itself.
    user: Mutex<Option<ThreadId>>,
}

impl<T: Send> Shared<T> {
    pub fn new(value: T) -> Self {
        Self { value: value.into(), user: None.into() }
    }

    /// Waits for the value and works on it, both as [`interruptible`] does.
    pub fn with<R: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut T, &mut Signals) -> Option<R> + Send,
    ) -> PyResult<R> {
        let caller = Some(thread::current().id());
        if *self.user() == caller {
            return Err(PyRuntimeError::new_err("a signal's handler cannot use the object whose call it interrupted"));
        }
        interruptible(py, |signals| {
            let mut value = self.wait(signals)?;
            *self.user() = caller;
            let result = work(&mut value, signals);
            *self.user() = None;
            result
        })
    }

    fn user(&self) -> MutexGuard<'_, Option<ThreadId>> {
        self.user.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, signals: &mut Signals) -> Option<MutexGuard<'_, T>> {
        loop {
            match self.value.try_lock() {
                Ok(value) => return Some(value),
                Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) if signals.allow() => thread::sleep(Duration::from_micros(200)),
                Err(TryLockError::WouldBlock) => return None,
            }
        }
    }
}
