//! A job that another thread does meanwhile, if one can be had.

use std::panic::resume_unwind;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use crate::headroom;

pub(super) enum Aside<'scope, T> {
    Running(ScopedJoinHandle<'scope, T>),
    Done(T),
}

impl<'scope, T: Send + 'scope> Aside<'scope, T> {
    /// Starts `job` on another thread if that is allowed and possible, or else does it now.
    pub(super) fn start(
        scope: &'scope Scope<'scope, '_>,
        may_spawn: bool,
        job: &'scope (dyn Fn() -> T + Sync),
    ) -> Self {
        if may_spawn
            && headroom::allows_thread()
            && let Ok(thread) = Builder::new().spawn_scoped(scope, job)
        {
            return Self::Running(thread);
        }
        Self::Done(job())
    }

    pub(super) fn is_finished(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    /// Waits for the job's result.
    pub(super) fn finish(self) -> T {
        match self {
            Self::Running(thread) => thread.join().unwrap_or_else(|panic| resume_unwind(panic)),
            Self::Done(result) => result,
        }
    }
}
