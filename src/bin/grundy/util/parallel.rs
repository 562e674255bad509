//! Work shared between threads, with results that do not depend on how many there are.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex};
use std::thread;

pub fn cores() -> NonZero<usize> {
    // Asking reads several files on Linux.
    static CORES: LazyLock<NonZero<usize>> =
        LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN));
    *CORES
}

/// The results of `work` in the items' order, up to and including the first that breaks.
pub fn map_until<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZero<usize>,
    work: impl Fn(T) -> ControlFlow<R, R> + Sync,
) -> Vec<R> {
    let workers = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX));
    // `None` once some work has broken.
    let queue = Mutex::new(Some(items.enumerate()));
    let lock_queue = || queue.lock().expect("no worker panics while it holds the queue");
    let take = || lock_queue().as_mut()?.next();
    let worker = || {
        let mut done = Vec::new();
        while let Some((index, item)) = take() {
            let result = work(item);
            if result.is_break() {
                *lock_queue() = None;
            }
            done.push((index, result));
        }
        done
    };
    let mut done: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(finish).collect()
    });
    done.sort_unstable_by_key(|(index, _)| *index);

    let mut results = Vec::with_capacity(done.len());
    for (_, result) in done {
        match result {
            ControlFlow::Continue(value) => results.push(value),
            ControlFlow::Break(value) => {
                results.push(value);
                break;
            }
        }
    }
    results
}

/// The results of `work` in the items' order, or its first error.
pub fn try_map<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZero<usize>,
    work: impl Fn(T) -> anyhow::Result<R> + Sync,
) -> anyhow::Result<Vec<R>> {
    let until_error = |item| match work(item) {
        Ok(value) => ControlFlow::Continue(Ok(value)),
        error => ControlFlow::Break(error),
    };
    map_until(items, jobs, until_error).into_iter().collect()
}

/// Runs both at once.
pub fn both<A: Send, B>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let first = scope.spawn(first);
        let second = second();
        (finish(first), second)
    })
}

/// Runs deeply recursive work, such as parsing, on a stack that has room for it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, work)?;
        Ok(finish(thread))
    })
}

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// The results of `work`, which is quick and cannot fail, in the items' order, on all cores.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let batches = items.chunks(items.len() / (16 * cores().get()) + 1);
    let done = map_until(batches, cores(), |batch| {
        ControlFlow::Continue(Vec::from_iter(batch.iter().map(&work)))
    });
    done.into_iter().flatten().collect()
}
