//! Playing several games at once.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};

use crate::{Error, Result};

/// Gives each board a thread, which takes the next of `numbers` to `play`. Each result goes to
/// `each`, on this thread, until that breaks.
pub(super) fn play_on<Board: Send, Played: Send>(
    boards: &mut [Board],
    numbers: impl Iterator<Item = u64> + Send,
    play: impl Fn(&mut Board, u64) -> Result<Played> + Sync,
    mut each: impl FnMut(Played) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let queue = Mutex::new(numbers);
    let next_number = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let play = &play;
    std::thread::scope(|scope| {
        // With no buffer, a board that finds the series over plays no further game.
        let (sender, finished) = mpsc::sync_channel(0);
        for board in boards {
            let sender = sender.clone();
            let work = move || {
                while let Some(number) = next_number() {
                    if sender.send(play(board, number)).is_err() {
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
