//! The values of a splitting game on several threads.
//!
//! A heap depends on the heaps just before it, but only through a few of its options. So heaps come
//! in blocks. The threads draft each heap's value from the options before the block, which is nearly
//! all the work. Then one thread adds the options inside the block, which seldom change it.

use super::probes::BATCH;
use super::splits::{ROW, SplitValues, vectorised};
use std::sync::Mutex;
use std::thread;

/// Longer blocks start threads less often, but leave more options to the one thread.
const BLOCK: usize = 16 * BATCH;
/// From here on, the smaller part of every split lies before its heap's block.
const FIRST_BLOCK: usize = 4 * BLOCK;
/// With less work than this for a heap, starting the threads costs more than they save.
const WORTH_SHARING: u64 = 2000;

pub fn extend_in_blocks(table: &mut SplitValues, len: usize, threads: usize) {
    table.reserve(len);
    // One batch shows the pace.
    let mut step = BATCH;
    let mut work_for_a_heap = 0;
    while table.values.len() < len {
        let start = table.values.len();
        let end = len.min(start + step);
        let work_before = table.work;
        if threads > 1 && start >= FIRST_BLOCK && work_for_a_heap >= WORTH_SHARING {
            add_block(table, end - start, threads);
        } else {
            table.extend(end);
        }
        work_for_a_heap = (table.work - work_before) / (end - start) as u64;
        step = BLOCK;
    }
}

fn add_block(table: &mut SplitValues, heaps: usize, threads: usize) {
    let mut rows = std::mem::take(&mut table.rows);
    if rows.len() < BLOCK * ROW {
        rows = vec![false; BLOCK * ROW];
    }
    let mut drafts = vec![0; heaps];
    table.work += draft_block(table, &mut rows, &mut drafts, threads);
    vectorised(
        #[inline(always)]
        || settle(table, &mut rows, &drafts),
    );
    table.rows = rows;
}

/// Gives the work that it took.
fn draft_block(table: &SplitValues, rows: &mut [bool], drafts: &mut [u16], threads: usize) -> u64 {
    let batches = rows.chunks_mut(BATCH * ROW).zip(drafts.chunks_mut(BATCH));
    let queue = Mutex::new((table.values.len()..).step_by(BATCH).zip(batches));
    let take = || queue.lock().expect("no thread panics while it holds the queue").next();
    let worker = || {
        let mut work = 0;
        while let Some((first, (rows, drafts))) = take() {
            work += vectorised(
                #[inline(always)]
                || draft_batch(table, first, rows, drafts),
            );
        }
        work
    };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(BLOCK / BATCH)).map(|_| scope.spawn(worker)).collect();
        let mut work = worker();
        for other in others {
            work += other.join().expect("drafting does not panic");
        }
        work
    })
}

#[inline(always)]
fn draft_batch(table: &SplitValues, first: usize, rows: &mut [bool], drafts: &mut [u16]) -> u64 {
    let heaps = first..first + drafts.len();
    let mut work = 0;
    let marked = table.mark_batch(heaps.clone(), rows, &mut work);
    for (heap, seen) in heaps.zip(rows.chunks_exact_mut(ROW)) {
        table.mark_rest(heap, &marked, seen);
        drafts[heap - first] = table.mex(heap, 0, seen, &mut work);
    }
    work
}

/// A draft stands unless an option inside the block has that value.
#[inline(always)]
fn settle(table: &mut SplitValues, rows: &mut [bool], drafts: &[u16]) {
    let start = table.values.len();
    let mut work = 0;
    for (&draft, seen) in drafts.iter().zip(rows.chunks_exact_mut(ROW)) {
        let heap = table.values.len();
        table.mark_unsplit(heap, seen);
        for count in &table.moves.two_heaps {
            let total = heap.saturating_sub(*count);
            let (small, large) = table.splits(total);
            for index in 0..total.saturating_sub(start) {
                seen[usize::from(small[index] ^ large[index])] = true;
            }
        }
        let mut value = draft;
        if seen[usize::from(draft)] {
            value = table.mex(heap, draft, seen, &mut work);
        }
        table.push(value);
    }
    table.work += work;
}
