//! SHA-256, for cache keys and for the hashes that pin generated cases.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Digest(String);

impl Digest {
    /// The hash of a list of parts. Where one part ends and the next begins is part of it.
    pub fn of<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> Digest {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        Digest(hex::encode(hasher.finalize()))
    }

    /// The same as [`of_file`](Self::of_file), for a file with this content.
    pub fn of_bytes(content: &[u8]) -> Digest {
        Digest(hex::encode(Sha256::digest(content)))
    }

    /// What `sha256sum` prints.
    pub fn of_file(path: &Path) -> io::Result<Digest> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let mut hasher = Sha256::new();
        while !file.fill_buf()?.is_empty() {
            hasher.update(file.buffer());
            file.consume(file.buffer().len());
        }
        Ok(Digest(hex::encode(hasher.finalize())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hash = text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        if !is_hash {
            return Err("expected 64 hexadecimal digits");
        }
        Ok(Digest(text.to_ascii_lowercase()))
    }
}
