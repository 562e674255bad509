//! Text as people save it, and text that is safe to show.

use anyhow::Context;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

const BYTE_ORDER_MARKS: [&[u8]; 3] = [b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"];

/// For any text that is read whole.
const MOST_MIB: u64 = 256;

/// Drops a byte order mark, and decodes UTF-16 if that is what the mark says.
fn decoded(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A small text file, in UTF-8 or UTF-16.
pub fn read(path: &Path) -> io::Result<String> {
    read_from(File::open(path)?)
}

pub fn read_from(source: impl Read) -> io::Result<String> {
    read_at_most(source, MOST_MIB)
}

/// Fails as soon as it has read more than the limit.
pub fn read_at_most(source: impl Read, mib: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take((mib << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > mib << 20 {
        let reason = format!("it is larger than the limit of {mib} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
    }
    io::read_to_string(decoded(&bytes[..]))
}

/// The same for a file that may be in any other encoding too, which is left as it is.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decoded(File::open(path)?).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Like [`read`], with an error that names the file.
pub fn load(path: &Path) -> anyhow::Result<String> {
    read(path).with_context(|| format!("cannot read {}", shown(path)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LastLine {
    AsSaved,
    Terminated,
}

/// Whether the file needs no conversion: it has no byte order mark and no CR.
pub fn is_plain(path: &Path, last_line: LastLine) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    match file.fill_buf()? {
        start if BYTE_ORDER_MARKS.iter().any(|mark| start.starts_with(mark)) => return Ok(false),
        [0, 1..=127, 0, ..] | [1..=127, 0, _, 0, ..] => {
            return Err(io::Error::other(
                "it looks like UTF-16 with no byte order mark; save it as UTF-8",
            ));
        }
        _ => {}
    }
    let mut last = b'\n';
    while let block @ &[.., end] = file.fill_buf()? {
        if memchr::memchr(b'\r', block).is_some() {
            return Ok(false);
        }
        last = end;
        file.consume(file.buffer().len());
    }
    Ok(last == b'\n' || last_line == LastLine::AsSaved)
}

/// Copies the file without a byte order mark, as UTF-8 if it was UTF-16, with LF line breaks.
pub fn copy_plain(from: &Path, to: &Path, last_line: LastLine) -> io::Result<()> {
    let mut source = BufReader::with_capacity(1 << 16, decoded(File::open(from)?));
    let mut copy = BufWriter::with_capacity(1 << 16, File::create(to)?);
    let mut last = b'\n';
    while !source.fill_buf()?.is_empty() {
        for piece in source.buffer().split_inclusive(|&byte| byte == b'\r') {
            // The CR before it has been written as the line break.
            let text = piece.strip_prefix(b"\n").filter(|_| last == b'\r').unwrap_or(piece);
            match text.strip_suffix(b"\r") {
                Some(line) => copy.write_all(line).and_then(|()| copy.write_all(b"\n"))?,
                None => copy.write_all(text)?,
            }
            last = piece[piece.len() - 1];
        }
        source.consume(source.buffer().len());
    }
    if last_line == LastLine::Terminated && !matches!(last, b'\r' | b'\n') {
        copy.write_all(b"\n")?;
    }
    copy.flush()
}

/// One line of text, with escapes for whatever would be invisible or would command a terminal.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            if is_invisible(letter) {
                text.extend(letter.escape_default());
            } else {
                text.push(letter);
            }
        }
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")));
    }
    text
}

/// A title, made safe to show. Unlike in an output, an odd space or an emoji's joiner is no fault.
pub fn label(text: &str) -> String {
    const JOINER: &str = "\u{200d}";
    let plain = text.replace(char::is_whitespace, " ");
    let parts: Vec<String> = plain.split(JOINER).map(|part| escaped(part.as_bytes())).collect();
    parts.join(JOINER)
}

pub fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || letter.is_whitespace() && letter != ' '
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// The path as a user would type it: relative, if it is under the current folder.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inside) if inside != Path::new("") => inside.display().to_string(),
        _ => path.display().to_string(),
    }
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few names, with commas between them.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 12;
    let mut list = names[..names.len().min(SHOWN)].join(", ");
    if names.len() > SHOWN {
        list += &format!(", and {} more", names.len() - SHOWN);
    }
    list
}

/// The order in which `2` comes before `10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a, b).then(a.cmp(b))
}

/// Splits a command line as this system's shell would.
pub fn split_words(line: &str) -> anyhow::Result<Vec<String>> {
    // On Windows a backslash belongs to a path, and escapes nothing.
    let line = line.replace(std::path::MAIN_SEPARATOR, "/");
    shell_words::split(&line).with_context(|| format!("cannot split `{line}`"))
}

pub fn serialize_lossy<S: serde::Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&String::from_utf8_lossy(bytes))
}

/// The word with each `{key}` replaced, once, so that a value which holds a key stays as it is.
pub fn filled(word: &str, values: &[(&str, &OsStr)]) -> OsString {
    let mut filled = OsString::new();
    for piece in word.split_inclusive('}') {
        match values.iter().find_map(|(key, value)| Some((piece.strip_suffix(key)?, value))) {
            Some((before, value)) => filled.extend([before.as_ref(), *value]),
            None => filled.push(piece),
        }
    }
    filled
}
