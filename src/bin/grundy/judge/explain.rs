//! Puts the first difference between an output and an answer into words.

use super::compare::{Difference, Piece, is_blank};
use super::excerpt::{Diff, Excerpt, Position, open_at};
use crate::model::{Comparison, Mode};
use crate::util::text;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes of a token that a message quotes.
const QUOTED: usize = 40;

pub struct Explanation {
    pub message: String,
    pub advice: Option<String>,
    pub diff: Diff,
    /// The answer's line that was not matched.
    pub answer_line: u64,
}

pub fn explain(
    output: &Path,
    answer: &Path,
    at: &Difference,
    rules: &Comparison,
) -> io::Result<Explanation> {
    let found = piece_at(output, at.output, at.piece)?;
    let expected = piece_at(answer, at.answer, at.piece)?;
    // Of a long token, quote the part around the first byte that differs.
    let is_long = at.piece == Piece::Token && found.len().max(expected.len()) > QUOTED;
    let same = if is_long { common_start(output, answer, at, rules)? } else { 0 };
    let skipped = same.saturating_sub(QUOTED as u64 / 4);
    let in_output = Position::of(output, at.output + same)?;
    let in_answer = Position::of(answer, at.answer + same)?;

    let quote = |path, offset, whole: &[u8], end: &str| -> io::Result<String> {
        let part = piece_at(path, offset + skipped, at.piece)?;
        let quoted = text::escaped(&part[..part.len().min(QUOTED)]);
        let dots = |is_cut| if is_cut { "..." } else { "" };
        Ok(match at.piece {
            Piece::Gap => format!("the white space \"{quoted}\""),
            Piece::Token if whole.is_empty() => end.to_owned(),
            Piece::Token => format!("{}{quoted}{}", dots(skipped > 0), dots(part.len() > QUOTED)),
        })
    };
    let has_ended = at.piece == Piece::Token && found.is_empty();
    let (path, place) = if has_ended { (answer, &in_answer) } else { (output, &in_output) };
    let position = match at.piece {
        Piece::Gap => format!("column {}", place.column + 1),
        Piece::Token if same == 0 => format!("token {}", place.token_number(path)?),
        Piece::Token => format!("token {}, character {}", place.token_number(path)? - 1, same + 1),
    };
    let end = "the end of the output";
    let message = format!(
        "line {}, {position}: expected {}, found {}",
        place.line,
        quote(answer, at.answer, &expected, end)?,
        quote(output, at.output, &found, end)?
    );
    let advice = match at.piece {
        Piece::Token if is_long => None,
        Piece::Token => rules.advice(&found, &expected),
        Piece::Gap if rules.mode == Mode::Exact => {
            Some("under --compare exact, every blank counts".into())
        }
        Piece::Gap if rules.mode == Mode::WhiteDiff => {
            Some("under --compare white-diff, line breaks count".into())
        }
        Piece::Gap => {
            Some("under --compare lines, blanks and line breaks between tokens count".into())
        }
    };
    let diff = Diff {
        expected: Excerpt::around(answer, &in_answer)?,
        found: Excerpt::around(output, &in_output)?,
    };
    Ok(Explanation { message, advice, diff, answer_line: in_answer.line })
}

/// The gap or token at this offset, up to one byte more than is quoted.
fn piece_at(path: &Path, offset: u64, piece: Piece) -> io::Result<Vec<u8>> {
    let belongs = |byte: &io::Result<u8>| {
        byte.as_ref().map_or(true, |&byte| is_blank(byte) == (piece == Piece::Gap))
    };
    open_at(path, offset)?.bytes().take(QUOTED + 1).take_while(belongs).collect()
}

/// How many bytes the two tokens share before they differ.
fn common_start(
    output: &Path,
    answer: &Path,
    at: &Difference,
    rules: &Comparison,
) -> io::Result<u64> {
    let mut same = 0;
    for (found, expected) in
        open_at(output, at.output)?.bytes().zip(open_at(answer, at.answer)?.bytes())
    {
        let found = found?;
        let expected = expected?;
        if is_blank(found)
            || found != expected && !(rules.ignore_case && found.eq_ignore_ascii_case(&expected))
        {
            break;
        }
        same += 1;
    }
    Ok(same)
}
