//! Many jobs on many cores, with their results in the order of the jobs.
//!
//! Each thread takes the next job, does it, and hands on whatever results are now in order. No
//! thread only manages the others, so with one worker this is a plain loop.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::search::Control;
use crate::system::locks::lock;
use crate::system::threads::Helpers;

/// How many results may wait behind a slow job, for each worker.
const MOST_WAITING: usize = 16;

/// The system has no room for another thread.
#[derive(Debug, thiserror::Error)]
#[error("cannot start so many threads: {0}")]
pub struct NoThreads(io::Error);

/// Does `work` on each job, with a thread for each of the `workers`, and gives `emit` the results in
/// the order of the jobs.
///
/// Once `control` is stopped, no job begins. The first error in that order stops it too.
pub fn spread<W: Send, J, T: Send, E: Send + From<NoThreads>>(
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    control: &Control,
    work: impl Fn(&mut W, &Control, J) -> Result<T, E> + Sync,
    emit: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let most_waiting = MOST_WAITING * workers.len();
    let Some((own, others)) = workers.split_first_mut() else { return Ok(()) };
    let helpers = Helpers::new(others.len()).map_err(NoThreads)?;
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let queue = Mutex::new(Queue { emit, next: 0, waiting: BTreeMap::new(), status: Ok(()) });
    let room = Condvar::new();
    let serve = |worker: &mut W| {
        let _guard = OnPanic(|| {
            control.stop();
            drop(lock(&queue));
            room.notify_all();
        });
        // A search counts its nodes in its handle, and threads that shared one would queue for it.
        let shared = control.clone();
        let control_here = Control::stopping_when(move || shared.is_stopped());
        let next_job = || lock(&jobs).next();
        while !control.is_stopped()
            && let Some((place, job)) = next_job()
        {
            let result = work(worker, &control_here, job);
            let mut queue = lock(&queue);
            queue.add(place, result);
            if queue.status.is_err() {
                control.stop();
            }
            room.notify_all();
            drop(room.wait_while(queue, |queue| {
                queue.waiting.len() >= most_waiting && !control.is_stopped()
            }));
        }
    };
    helpers.alongside(others.iter_mut().map(|worker| || serve(worker)), || serve(own));
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).status
}

/// The results that wait for earlier ones.
struct Queue<F, T, E> {
    emit: F,
    /// The place of the result that is due.
    next: usize,
    waiting: BTreeMap<usize, Result<T, E>>,
    status: Result<(), E>,
}

impl<F: FnMut(T) -> Result<(), E>, T, E> Queue<F, T, E> {
    fn add(&mut self, place: usize, result: Result<T, E>) {
        self.waiting.insert(place, result);
        while self.status.is_ok()
            && let Some(due) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.status = due.and_then(&mut self.emit);
        }
    }
}

/// Lets the other threads go, which would wait for ever for the result of one that has panicked.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

    use super::*;

    #[derive(PartialEq, Debug)]
    struct Failed(usize);

    impl From<NoThreads> for Failed {
        fn from(error: NoThreads) -> Self {
            panic!("{error}")
        }
    }

    #[test]
    fn results_keep_their_order_and_few_wait_behind_a_slow_job() {
        let (begun, mut results) = (AtomicUsize::new(0), Vec::new());
        let work = |(): &mut (), _: &Control, job| {
            begun.fetch_add(1, Relaxed);
            if job == 0 {
                std::thread::sleep(Duration::from_millis(50));
                assert!(begun.load(Relaxed) <= 3 * (MOST_WAITING + 1));
            }
            Ok::<_, Failed>(job)
        };
        let emit = |job| {
            results.push(job);
            Ok(())
        };
        spread(&mut [(); 3], 0..500, &Control::new(), work, emit).unwrap();
        assert_eq!(results, Vec::from_iter(0..500));
    }

    #[test]
    fn the_first_error_ends_even_endless_jobs() {
        let work = |(): &mut (), _: &Control, job| if job < 70 { Ok(()) } else { Err(Failed(job)) };
        assert_eq!(spread(&mut [(); 4], 0.., &Control::new(), work, Ok), Err(Failed(70)));
    }

    #[test]
    #[should_panic = "a fault"]
    fn a_panic_leaves_no_thread_waiting() {
        let work = |(): &mut (), _: &Control, job| {
            assert_ne!(job, 5, "a fault");
            Ok::<_, Failed>(())
        };
        let _ = spread(&mut [(); 3], 0.., &Control::new(), work, Ok);
    }
}
