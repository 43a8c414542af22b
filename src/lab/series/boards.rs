//! Playing several games at once.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::reader::AnyEntry;
use crate::search::Control;
use crate::{Error, Result};

/// How often a thread that waits for the boards [polls](Control::polling) its control.
const POLL_PERIOD: Duration = Duration::from_millis(10);

/// A function that plays the entry whose number it is given.
pub(super) type Board<'a> = Box<dyn FnMut(u64) -> Result<AnyEntry> + Send + 'a>;

type Each<'a> = &'a mut dyn FnMut(AnyEntry) -> Result<ControlFlow<()>>;

/// Has each board repeatedly play the next of `numbers`. Each result goes to `each`, on the calling
/// thread, until `each` says to stop. A lone board plays on that thread too.
pub(super) fn play_on(
    mut boards: Vec<Board>,
    numbers: &mut (dyn Iterator<Item = u64> + Send),
    control: &Control,
    each: Each,
) -> Result<()> {
    let [board] = &mut boards[..] else { return play_at_once(boards, numbers, control, each) };
    for number in numbers {
        if each(board(number)?)?.is_break() {
            break;
        }
    }
    Ok(())
}

fn play_at_once(
    boards: Vec<Board>,
    numbers: &mut (dyn Iterator<Item = u64> + Send),
    control: &Control,
    each: Each,
) -> Result<()> {
    let queue = Mutex::new(numbers);
    let next_number = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    thread::scope(|scope| {
        // The channel has no buffer, so a board learns that the series is over before it plays
        // again.
        let (sender, finished) = mpsc::sync_channel(0);
        for mut board in boards {
            let sender = sender.clone();
            let work = move || {
                while let Some(number) = next_number() {
                    let played = catch_unwind(AssertUnwindSafe(|| board(number)));
                    if sender.send(played).is_err() {
                        break;
                    }
                }
            };
            let thread = thread::Builder::new().spawn_scoped(scope, work);
            thread.map_err(|error| Error::from(error).within("cannot start a board"))?;
        }
        drop(sender);

        while let Some(played) = next_entry(&finished, control) {
            if each(played?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// Waits for a board to finish. A board's panic cancels the other boards, and is resumed here.
fn next_entry(
    finished: &Receiver<thread::Result<Result<AnyEntry>>>,
    control: &Control,
) -> Option<Result<AnyEntry>> {
    loop {
        // A cancelled board reports that itself.
        control.poll();
        match finished.recv_timeout(POLL_PERIOD) {
            Ok(Ok(played)) => return Some(played),
            Ok(Err(panic)) => {
                control.cancel();
                resume_unwind(panic);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return None,
        }
    }
}
