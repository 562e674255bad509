//! What is kept of a job's stderr: both ends of it, however long it is.

/// How much is kept of each end.
pub const END: usize = 16 << 10;

#[derive(Default)]
pub struct Messages {
    kept: Vec<u8>,
    is_cut: bool,
}

impl Messages {
    pub fn push(&mut self, bytes: &[u8]) {
        self.kept.extend_from_slice(bytes);
        if self.kept.len() > 2 * END {
            self.kept.drain(END..self.kept.len() - END);
            self.is_cut = true;
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        if self.is_cut {
            self.kept.splice(END..END, *b"\n[...]\n");
        }
        self.kept
    }
}
