//! Work shared between threads, with results that do not depend on how many there are.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;

pub fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// The results of `work` in the items' order, up to and including the first that breaks.
pub fn map_until<T: Send, R: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZero<usize>,
    work: impl Fn(T) -> ControlFlow<R, R> + Sync,
) -> Vec<R> {
    let workers = jobs.get().min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(Some(items.enumerate()));
    let lock_queue = || queue.lock().expect("no worker panics while it holds the queue");
    let take = || lock_queue().as_mut()?.next();
    let worker = || {
        let results = std::iter::from_fn(take).map(|(index, item)| (index, work(item)));
        let stop_on_break = |(_, result): &(usize, ControlFlow<R, R>)| {
            if result.is_break() {
                *lock_queue() = None;
            }
        };
        results.inspect(stop_on_break).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(worker)).collect();
        workers.into_iter().flat_map(finish).collect()
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    if let Some(last) = results.iter().position(|(_, result)| result.is_break()) {
        results.truncate(last + 1);
    }
    let value = |(_, ControlFlow::Break(value) | ControlFlow::Continue(value))| value;
    results.into_iter().map(value).collect()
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

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
