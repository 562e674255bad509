//! A statement's sentences, each with the part of the page that it stands in.

use super::formulas::{self, Chain};
use super::plain::{self, pattern};
use super::tokens::{self, Lexicon, Token};

/// Far beyond any real statement. What follows is not read.
const MOST_SENTENCES: usize = 600;
const LONGEST_SENTENCE: usize = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Legend,
    Input,
    /// A line of a block that shows the input's layout.
    Format,
    Constraints,
    Output,
    /// Samples, notes and subtasks.
    Other,
}

pub struct Sentence {
    pub part: Part,
    pub text: String,
    pub tokens: Vec<Token>,
    pub chains: Vec<Chain>,
}

impl Sentence {
    /// `|` parts the phrases.
    pub fn says(&self, phrases: &str) -> bool {
        !tokens::find(&self.tokens, phrases).is_empty()
    }

    /// Whether what it says is promised of the input.
    pub fn is_binding(&self) -> bool {
        match self.part {
            Part::Input | Part::Constraints => true,
            Part::Legend | Part::Output => self.says("guaranteed|may assume|can assume"),
            Part::Format | Part::Other => false,
        }
    }

    pub fn is_in_chain(&self, at: usize) -> bool {
        self.chains.iter().any(|chain| chain.span.contains(&at))
    }
}

pub fn sentences(statement: &str) -> Vec<Sentence> {
    let text = plain::of(statement);
    let lexicon = Lexicon::of(&text);
    let mut sentences = Vec::new();
    for (part, paragraph) in paragraphs(&text) {
        let marked =
            pattern!(r#"([\w)}"][.!?])\s+([A-Z][a-z]|A [a-z])"#).replace_all(&paragraph, "$1\0$2");
        for text in marked.split('\0').take(MOST_SENTENCES - sentences.len()) {
            let text: String =
                text.trim().trim_start_matches("- ").chars().take(LONGEST_SENTENCE).collect();
            let mut tokens = lexicon.tokens(&text);
            if part == Part::Format {
                tokens = tokens.into_iter().map(as_name).collect();
            }
            let chains = formulas::chains(&tokens);
            let text =
                text.split_whitespace().collect::<Vec<_>>().join(" ").replace(['{', '}'], "");
            sentences.push(Sentence { part, text, tokens, chains });
        }
    }
    sentences
}

fn as_name(token: Token) -> Token {
    match token {
        Token::Word(base) => Token::Name(tokens::Name { base, index: String::new() }),
        other => other,
    }
}

fn heading(line: &str) -> Option<(Part, &str)> {
    let found = pattern!(
        r"(?i)^[# ]*(?:the )?([a-z][a-z ]*?|[^ -~][^:]*?) ?\d*(?:\([^)]*\))?[ #]*(?:$|:(.*))"
    )
    .captures(line);
    let title = found.as_ref().map_or(String::new(), |found| found[1].to_lowercase());
    let title = title
        .trim_end_matches(" format")
        .trim_end_matches(" specification")
        .trim_end_matches(" data");
    let part = match title {
        "input"
        | "inputs"
        | "input and output"
        | "input description"
        | "indata"
        | "входные данные"
        | "入力"
        | "输入格式" => Part::Input,
        "constraints" | "constraint" | "limits" | "restrictions" | "input limits" | "制約"
        | "数据范围" => Part::Constraints,
        "output"
        | "outputs"
        | "output description"
        | "utdata"
        | "выходные данные"
        | "出力"
        | "输出格式" => Part::Output,
        "problem statement" | "statement" | "description" | "problem" | "task" => Part::Legend,
        "example" | "examples" | "sample" | "samples" | "sample input" | "sample output"
        | "scoring" | "subtasks" | "partial score" | "partial scores" | "interaction" | "hacks"
        | "source" => Part::Other,
        "note" | "notes" if found.as_ref()?.get(2).is_none() => Part::Other,
        _ if line.starts_with("# ") && line.contains(char::is_alphabetic)
            || line.starts_with("\"input") =>
        {
            Part::Other
        }
        _ => return None,
    };
    let rest = found.and_then(|found| found.get(2)).map_or("", |rest| rest.as_str());
    Some((part, rest))
}

/// Wrapped lines are joined. Each line of a format block, and each constraint, stands alone.
fn paragraphs(text: &str) -> Vec<(Part, String)> {
    let mut paragraphs: Vec<(Part, String)> = Vec::new();
    let mut part = Part::Legend;
    let mut seen = Vec::new();
    let mut is_open = false;
    let mut has_block = false;
    let mut lines = text.lines().map(str::trim).peekable();
    while let Some(mut line) = lines.next() {
        if let Some((next, rest)) = heading(line) {
            // The head of a Codeforces page names the streams under the same words.
            let after = if rest.is_empty() { lines.peek().unwrap_or(&"") } else { rest.trim() };
            if pattern!(r"^(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))$").is_match(after) {
                continue;
            }
            let is_again = seen.contains(&next) && next != Part::Constraints;
            part = if seen.is_empty() && next == Part::Other {
                Part::Legend
            } else if is_again {
                Part::Other
            } else {
                next
            };
            seen.extend(Some(part).filter(|it| *it != Part::Legend));
            line = rest.trim();
            is_open = false;
        }
        if line.is_empty() {
            is_open = false;
            continue;
        }
        let follows_colon = paragraphs
            .last()
            .is_none_or(|(own, text)| *own != Part::Input || text.ends_with([':', '.']));
        let is_format = part == Part::Input && (has_block || follows_colon) && is_layout(line);
        has_block = is_format;
        let goes_on = line.starts_with([')', ',', '.'])
            || is_open && part != Part::Constraints && !line.starts_with("- ");
        match paragraphs.last_mut() {
            Some((own, text)) if goes_on && !is_format && *own == part => {
                *text += &format!("\n{line}")
            }
            _ => paragraphs.push((if is_format { Part::Format } else { part }, line.to_owned())),
        }
        is_open = !is_format;
    }
    if !seen.contains(&Part::Input) {
        for (part, text) in paragraphs.iter_mut().filter(|(part, _)| *part == Part::Legend) {
            *part = if is_layout(text) { Part::Format } else { Part::Input };
        }
    }
    paragraphs
}

/// Whether the line holds only names and dots.
fn is_layout(line: &str) -> bool {
    let bare = pattern!(r"[A-Za-z]+ ?_ ?(\{([^{}]|\{[^{}]*\})*\}|\w+)").replace_all(line, "x");
    let is_prose =
        pattern!(r"[A-Za-z]{4}|\b(and|the|The|or|is|If)\b|[≤<=≥]|\w\.$|^- ").is_match(&bare);
    !is_prose
}
