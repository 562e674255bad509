//! What a statement says of how its output is judged.

use super::plain::pattern;
use super::statement::{Part, Sentence};

#[derive(Clone, Debug, PartialEq)]
pub enum Advice {
    /// As in `1e-6`.
    Tolerance(String),
    AnyCase,
    SeveralAnswers,
}

pub fn all(sentences: &[Sentence]) -> Vec<Advice> {
    let mut all = Vec::new();
    for sentence in sentences.iter().filter(|it| it.part != Part::Constraints) {
        let small = pattern!(r"\d+e-\d+|0\.0+1\b").find(&sentence.text);
        let has_several = sentence.says("multiple|several|many|more than one")
            && sentence.says("any")
            && sentence.says("print|output|accepted|return|find")
            || sentence.says("print any|output any|any of them|any one of them|any valid|any such")
                && sentence.part == Part::Output;
        let advice = match small {
            Some(error)
                if sentence.says("error|precision|accuracy|differ|differs|within|tolerance") =>
            {
                Advice::Tolerance(error.as_str().to_owned())
            }
            _ if sentence
                .says("any case|case - insensitive|case insensitive|any register|either case")
                && !sentence.says("in any case ,") =>
            {
                Advice::AnyCase
            }
            _ if has_several => Advice::SeveralAnswers,
            _ => continue,
        };
        if !all.contains(&advice) {
            all.push(advice);
        }
    }
    all
}
