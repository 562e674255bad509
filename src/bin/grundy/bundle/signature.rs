//! A bundle's last line, which tells it from a file that a person wrote or has edited.

use crate::util::digest::Digest;

const WORDS: &str = "Bundled by grundy";

/// The text with LF line breaks, and the signature after `comment`, if the language has one.
pub fn signed(text: &[u8], comment: &str) -> Vec<u8> {
    let mut signed = with_plain_breaks(text.trim_ascii_end());
    signed.push(b'\n');
    if comment.is_empty() {
        return signed;
    }
    let line = format!("{comment} {WORDS} {}\n", checksum(&signed));
    signed.extend_from_slice(line.as_bytes());
    signed
}

/// Whether the text is empty, or a bundle as it was written.
pub fn is_untouched(text: &[u8]) -> bool {
    let text = with_plain_breaks(text.trim_ascii_end());
    let last_line_start = memchr::memrchr(b'\n', &text).map_or(0, |at| at + 1);
    let (body, last_line) = text.split_at(last_line_start);
    text.is_empty() || last_line.ends_with(format!("{WORDS} {}", checksum(body)).as_bytes())
}

fn checksum(body: &[u8]) -> String {
    Digest::of([body]).as_str()[..8].to_owned()
}

fn with_plain_breaks(text: &[u8]) -> Vec<u8> {
    let lines = text.split(|&byte| byte == b'\n');
    let lines: Vec<&[u8]> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    lines.join(&b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_shows_and_a_change_of_line_breaks_does_not() {
        let bundle = String::from_utf8(signed(b"fn main() {}\r\n\n", "//")).unwrap();
        assert!(is_untouched(bundle.as_bytes()));
        assert!(is_untouched(bundle.replace('\n', "\r\n").as_bytes()));
        assert!(!is_untouched(format!("// mine\n{bundle}").as_bytes()));
    }
}
