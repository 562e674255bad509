//! From the text of `input.spec` to a [`Spec`].

mod conditions;
mod cursor;
mod lexer;
mod lines;
mod resolve;

pub use cursor::KEYWORDS;
pub use lexer::{MOST_DIGITS, Mistake};

use crate::input::spec::Spec;
use cursor::Cursor;
use lexer::Word;

const MOST_KIB: usize = 64;

pub fn parse(text: &str) -> Result<Spec, Mistake> {
    if text.len() > MOST_KIB << 10 {
        return Err(Mistake {
            line: 1,
            column: 1,
            message: format!("it is larger than the limit of {MOST_KIB} KiB"),
        });
    }
    let mut cursor = Cursor::new(text, lexer::tokens(text)?);
    let mut spec = Spec::default();
    spec.items =
        lines::Lines { cursor: &mut cursor, spec: &mut spec, scope: Vec::new() }.block()?;
    if *cursor.peek() != Word::End {
        cursor.require("where")?;
    }
    let conditions = conditions::all(&mut cursor)?;
    resolve::Resolver { spec: &mut spec, mentions: &cursor.mentions }.add_all(conditions)?;
    Ok(spec)
}
