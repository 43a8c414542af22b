//! Playing several games at once.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};

use super::reader::AnyEntry;
use crate::{Error, Result};

/// A function that plays the entry whose number it is given.
pub(super) type Board<'a> = Box<dyn FnMut(u64) -> Result<AnyEntry> + Send + 'a>;

/// Gives each board a thread, which repeatedly plays the next of `numbers`. Each result goes to
/// `each`, on the calling thread, until `each` says to stop.
pub(super) fn play_on(
    boards: Vec<Board>,
    numbers: &mut (dyn Iterator<Item = u64> + Send),
    each: &mut dyn FnMut(AnyEntry) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let queue = Mutex::new(numbers);
    let next_number = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    std::thread::scope(|scope| {
        // The channel has no buffer, so a board learns that the series is over before it plays
        // again.
        let (sender, finished) = mpsc::sync_channel(0);
        for mut board in boards {
            let sender = sender.clone();
            let work = move || {
                while let Some(number) = next_number() {
                    if sender.send(board(number)).is_err() {
                        break;
                    }
                }
            };
            let thread = std::thread::Builder::new().spawn_scoped(scope, work);
            thread.map_err(|error| Error::from(error).within("cannot start a board"))?;
        }
        drop(sender);

        for played in finished {
            if each(played?)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}
