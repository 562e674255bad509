//! The first part of a description: the lines of the input.

use super::cursor::{Cursor, mistake};
use super::lexer::{Mistake, Word};
use crate::input::expr::{Expr, Id, SeriesId};
use crate::input::spec::{Field, Item, Kind, Length, Series, Spec, Turn, Variable};

const DEEPEST: usize = 8;
const MOST_VARIABLES: usize = 200;

pub struct Lines<'a, 'b> {
    pub cursor: &'a mut Cursor<'b>,
    pub spec: &'a mut Spec,
    pub scope: Vec<Turn>,
}

impl Lines<'_, '_> {
    /// Up to a `}`, a `|`, `where` or the end.
    pub fn block(&mut self) -> Result<Vec<Item>, Mistake> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            self.cursor.skip_breaks();
            if self.is_at_end_of_block() {
                break;
            }
            if let Some(Item::Loop(series, _)) = items.last()
                && self.spec.series[*series].length == Length::ToEnd
            {
                return Err(self
                    .cursor
                    .mistake("nothing can follow a loop that runs to the end".into()));
            }
            let mut head = self
                .cursor
                .ahead()
                .take_while(|word| !matches!(word, Word::Symbol("{" | "}" | "|")));
            let is_loop = head
                .any(|word| matches!(word, Word::Name(name) if name == "times" || name == "until"));
            drop(head);
            items.push(if is_loop { self.repetition()? } else { self.line()? });
        }
        if items.is_empty() {
            return Err(self.cursor.expected("a line of the input, such as `n a[n]`"));
        }
        Ok(items)
    }

    fn is_at_end_of_block(&self) -> bool {
        *self.cursor.peek() == Word::End
            || ["}", "|", "where"].iter().any(|word| self.cursor.sees(word))
    }

    fn repetition(&mut self) -> Result<Item, Mistake> {
        let length = self.loop_length()?;
        if self.scope.len() >= DEEPEST {
            return Err(self.cursor.mistake(format!("loops may be nested up to {DEEPEST} deep")));
        }
        self.cursor.skip_breaks();
        self.cursor.require("{")?;
        let series = self.new_series(length);
        let mut forms: Vec<Vec<Item>> = Vec::new();
        let mut starts = Vec::new();
        loop {
            self.cursor.skip_breaks();
            starts.push((self.cursor.peek().clone(), self.cursor.since(self.cursor.position())));
            self.scope.push(Turn { series, form: forms.len() });
            forms.push(self.block()?);
            self.scope.pop();
            if !self.cursor.takes("|") {
                break;
            }
        }
        self.cursor.require("}")?;
        for (index, (word, at)) in starts.iter().enumerate() {
            let is_new = starts[..index].iter().all(|(earlier, _)| earlier != word);
            if forms.len() > 1 && !(is_new && matches!(word, Word::Quoted(_))) {
                return Err(mistake(
                    at,
                    "each form must start with a word of its own in quotes, such as \"1\"".into(),
                ));
            }
        }
        self.spec.series[series].has_forms = forms.len() > 1;
        Ok(Item::Loop(series, forms))
    }

    fn loop_length(&mut self) -> Result<Length, Mistake> {
        if !self.cursor.takes("until") {
            let count = self.count()?;
            self.cursor.require("times")?;
            return Ok(count);
        }
        if self.scope.is_empty() && self.cursor.takes("end") {
            return Ok(Length::ToEnd);
        }
        Ok(Length::Until(
            self.quoted_words("`end` (outside any loop), or a closing line in quotes")?,
        ))
    }

    fn quoted_words(&mut self, what: &str) -> Result<Vec<String>, Mistake> {
        let Word::Quoted(text) = self.cursor.peek() else { return Err(self.cursor.expected(what)) };
        let words: Vec<String> = text.split_ascii_whitespace().map(str::to_owned).collect();
        if words.is_empty() {
            return Err(self.cursor.mistake("there is nothing in these quotes".into()));
        }
        self.cursor.advance();
        Ok(words)
    }

    fn line(&mut self) -> Result<Item, Mistake> {
        let mut fields = Vec::new();
        let first_id = self.spec.variables.len();
        while *self.cursor.peek() != Word::Break && !self.is_at_end_of_block() {
            if let Some(Field::List(_, series)) = fields.last()
                && self.spec.count_of(*series).is_none()
            {
                return Err(self
                    .cursor
                    .mistake("nothing can follow a list that runs to the end of its line".into()));
            }
            match self.cursor.peek() {
                Word::Quoted(_) => {
                    fields.extend(self.quoted_words("a word")?.into_iter().map(Field::Literal))
                }
                Word::Name(_) => fields.push(self.field(first_id)?),
                _ => {
                    return Err(self
                        .cursor
                        .expected("a name, a list such as `a[n]`, or a word in quotes"));
                }
            }
        }
        Ok(Item::Line(fields))
    }

    /// `first_id` is that of the line's first variable.
    fn field(&mut self, first_id: Id) -> Result<Field, Mistake> {
        let mention = self.cursor.name()?;
        let id = self.spec.variables.len();
        if id >= MOST_VARIABLES {
            return Err(mistake(
                &mention.at,
                format!("a description may have up to {MOST_VARIABLES} variables"),
            ));
        }
        if self.spec.variables[first_id..].iter().any(|other| other.name == mention.name) {
            return Err(mistake(
                &mention.at,
                format!("`{}` stands twice on this line", mention.name),
            ));
        }
        let mut scope = self.scope.clone();
        let mut field = Field::One(id);
        if self.cursor.takes("[") {
            let length = if self.cursor.sees("]") { Length::ToEnd } else { self.count()? };
            self.cursor.require("]")?;
            let series = self.new_series(length);
            scope.push(Turn { series, form: 0 });
            field = Field::List(id, series);
        }
        self.spec.variables.push(Variable {
            name: mention.name,
            kind: Kind::Integer,
            kind_wording: String::new(),
            scope,
            checks: Vec::new(),
            kept_over: None,
        });
        Ok(field)
    }

    fn new_series(&mut self, length: Length) -> SeriesId {
        self.spec.series.push(Series { length, scope: self.scope.clone(), has_forms: false });
        self.spec.series.len() - 1
    }

    /// It may use only single values that have been read.
    fn count(&mut self) -> Result<Length, Mistake> {
        let count = self.cursor.expression()?;
        let mut unknown = None;
        let resolved = count.map(&mut |leaf| {
            let mention = &self.cursor.mentions[leaf.id()?];
            let is_meant =
                |it: &Variable| it.name == mention.name && self.scope.starts_with(&it.scope);
            unknown = Some(mention);
            match (self.spec.variables.iter().rposition(is_meant), self.scope.last()) {
                (Some(id), _) => Some(Expr::Value(id)),
                (None, Some(turn)) if mention.name == "i" => Some(Expr::Place(turn.series)),
                _ => None,
            }
        });
        match (resolved, unknown) {
            (Some(count), _) => Ok(Length::Count(count)),
            (None, Some(it)) => Err(mistake(
                &it.at,
                format!("`{}` is not a single value that has been read by here", it.name),
            )),
            (None, None) => Err(self.cursor.expected("a count")),
        }
    }
}
