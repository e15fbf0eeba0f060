//! Running many games on several threads while the calling thread keeps watch.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

pub const MAX_THREADS: usize = 1024;
const WATCH_INTERVAL: Duration = Duration::from_millis(50);
const REPORTS_WITHOUT_THREADS: usize = 100;

/// What games under way share with the watching thread.
#[derive(Default)]
pub struct Monitor {
    stop: AtomicBool,
    done: AtomicUsize,
}

impl Monitor {
    /// Whether to give up. Games ask often, even within one long game.
    #[inline]
    pub fn must_stop(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Reports finished games. Threads slow each other if they do so after every short game.
    #[inline]
    pub fn add_done(&self, games: usize) {
        self.done.fetch_add(games, Relaxed);
    }
}

/// Fills `results` by calling `play(offset, share, monitor)` on shares of it, from `threads` threads.
///
/// A share is a multiple of `together` results long, but for the last. About every 50 ms `watch` is
/// told how many results are done. Where no thread can start, as in a browser, the calling thread
/// plays, and tells `watch` between shares.
///
/// # Errors
/// The first error from `watch`, which stops the work and leaves `results` incomplete.
pub fn run<T: Send, E>(
    results: &mut [T],
    threads: usize,
    together: usize,
    play: impl Fn(usize, &mut [T], &Monitor) + Sync,
    mut watch: impl FnMut(usize) -> Result<(), E>,
) -> Result<(), E> {
    let monitor = Monitor::default();
    let threads = threads.min(results.len().div_ceil(together));
    let total = results.len();
    let remaining = Mutex::new((0, results));
    let next_share = |longest: usize| {
        let (offset, rest) = &mut *remaining.lock().unwrap_or_else(PoisonError::into_inner);
        // Shares shrink towards the end, so that the threads finish together.
        let length = (rest.len() / (2 * threads).saturating_sub(1).max(1)).min(longest).max(1);
        let length = length.next_multiple_of(together).min(rest.len());
        *offset += length;
        rest.split_off_mut(..length).filter(|_| length > 0).map(|share| (*offset - length, share))
    };
    let work = || {
        while let Some((offset, share)) = next_share(total).filter(|_| !monitor.must_stop()) {
            play(offset, share, &monitor);
        }
    };

    thread::scope(|scope| {
        // Nothing is ever sent: the channel closes when the last worker ends.
        let (working, finished) = mpsc::channel::<Infallible>();
        let start_worker = |_: &usize| {
            let (working, work) = (working.clone(), &work);
            let worker = move || {
                let _working = working;
                work();
            };
            thread::Builder::new().spawn_scoped(scope, worker).is_ok()
        };
        if (0..threads).filter(start_worker).count() == 0 {
            while let Some((offset, share)) = next_share(total / REPORTS_WITHOUT_THREADS) {
                play(offset, share, &monitor);
                watch(monitor.done.load(Relaxed))?;
            }
        }
        drop(working);
        while finished.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            watch(monitor.done.load(Relaxed)).inspect_err(|_| monitor.stop.store(true, Relaxed))?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_threads_every_game_is_played_and_progress_is_told() {
        let (mut results, mut told) = ([0; 1000], Vec::new());
        let play = |offset: usize, share: &mut [usize], monitor: &Monitor| {
            share.iter_mut().zip(offset..).for_each(|(result, game)| *result = game);
            monitor.add_done(share.len());
        };
        let watch = |done| {
            told.push(done);
            Ok::<(), Infallible>(())
        };
        let Ok(()) = run(&mut results, 0, 16, play, watch);
        assert!(results.into_iter().eq(0..1000));
        assert!(told.into_iter().eq((16..1000).step_by(16).chain([1000])));
    }
}
