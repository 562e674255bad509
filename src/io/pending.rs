//! What an [`Output`](super::Output) has not sent yet, kept where an `Input` can reach it.
//!
//! An interactive solution that waited for a reply with its query still unsent would hang.

use super::{BLOCK, stdout};
use std::cell::{Cell, RefCell, UnsafeCell};
use std::io::Write;
use std::rc::{Rc, Weak};

/// The most bytes that are written in one piece, which may run past the end of the block.
pub const PIECE: usize = 1 << 13;

pub struct Pending {
    /// No reference into it lives while any code outside this module and `output` runs.
    pub bytes: UnsafeCell<[u8; BLOCK + PIECE]>,
    /// `bytes[sent..ready]` are waiting. `Output` keeps its own length, and only stores here, so
    /// that it never waits for this memory.
    pub sent: Cell<usize>,
    pub ready: Cell<usize>,
}

thread_local! {
    static FOR_STDOUT: RefCell<Vec<Weak<Pending>>> = RefCell::default();
}

impl Pending {
    pub fn new() -> Rc<Pending> {
        let bytes = UnsafeCell::new([0; BLOCK + PIECE]);
        Rc::new(Pending { bytes, sent: Cell::new(0), ready: Cell::new(0) })
    }

    /// Sends what is waiting before `end`.
    pub fn send(&self, end: usize, sink: &mut dyn Write) {
        let start = self.sent.get().min(end);
        self.sent.set(self.sent.get().max(end));
        // SAFETY: only its `Output` writes to the bytes, on this thread, and that is either idle or
        // our caller. A sink cannot reach the `Output` that owns it.
        let bytes = unsafe { &*self.bytes.get() };
        if let Err(cause) = sink.write_all(&bytes[start..end]).and_then(|()| sink.flush()) {
            eprintln!("error: cannot write the output: {cause}");
            std::process::exit(1);
        }
    }
}

/// From now on, [`send_all`] sends its bytes to stdout.
pub fn register(pending: &Rc<Pending>) {
    let _ = FOR_STDOUT.try_with(|all| {
        let mut all = all.borrow_mut();
        all.retain(|other| other.strong_count() > 0);
        all.push(Rc::downgrade(pending));
    });
}

/// For an `Input` that is about to wait.
#[cold]
pub fn send_all() {
    let _ = FOR_STDOUT.try_with(|all| {
        for pending in all.borrow().iter().filter_map(Weak::upgrade) {
            pending.send(pending.ready.get(), &mut stdout::Unbuffered);
        }
    });
}
