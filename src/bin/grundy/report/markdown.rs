//! Markdown in a terminal: headings in bold, paragraphs wrapped to the screen, code as it is.

use super::screen::{self, BOLD};
use crate::util::text;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const WIDEST: usize = 100;

#[derive(Default)]
struct Page {
    done: String,
    /// The block that is being read.
    block: String,
    /// The next number of each open list; `None` for bullets.
    lists: Vec<Option<u64>>,
    /// What the block's first line starts with.
    marker: String,
    /// Where the open link leads.
    link: String,
}

pub fn render(markdown: &str) -> String {
    let mut page = Page::default();
    for (event, span) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        page.take(event, &markdown[span]);
    }
    page.done.trim_end().to_owned() + "\n"
}

impl Page {
    fn take(&mut self, event: Event, source: &str) {
        match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.block += &text,
            Event::Code(code) => self.block += &format!("`{code}`"),
            Event::SoftBreak => self.block.push(' '),
            Event::HardBreak => self.block.push('\n'),
            // In a statement, `a*b*c` is more often a product than emphasis.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                self.block += &source[..1]
            }
            Event::Start(Tag::Link { dest_url, .. }) => self.link = dest_url.into_string(),
            Event::End(TagEnd::Link)
                if self.link.contains("://") && !self.block.ends_with(&self.link) =>
            {
                self.block += &format!(" ({})", self.link);
            }
            Event::Start(Tag::List(first)) => {
                self.wrap();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.leave_gap();
            }
            Event::Start(Tag::Item) => self.start_item(),
            Event::End(TagEnd::Item) => self.wrap(),
            Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) => {
                self.wrap();
                self.leave_gap();
            }
            Event::End(TagEnd::Heading(_)) => {
                let heading = text::label(&std::mem::take(&mut self.block));
                self.done += &format!("{BOLD}{heading}{BOLD:#}\n\n");
            }
            Event::End(TagEnd::CodeBlock) => {
                let code = std::mem::take(&mut self.block);
                self.verbatim(&code, "    ");
            }
            Event::End(TagEnd::Table) => {
                self.block.clear();
                self.verbatim(source, "");
            }
            _ => {}
        }
    }

    fn start_item(&mut self) {
        self.marker = "- ".to_owned();
        if let Some(Some(number)) = self.lists.last_mut() {
            self.marker = format!("{number}. ");
            *number += 1;
        }
    }

    fn wrap(&mut self) {
        let block = std::mem::take(&mut self.block);
        let indent = "  ".repeat(self.lists.len());
        let first =
            format!("{}{}", indent.get(2..).unwrap_or_default(), std::mem::take(&mut self.marker));
        let options = textwrap::Options::new(screen::width().min(WIDEST)).break_words(false);
        let options = options.initial_indent(&first).subsequent_indent(&indent);
        for line in block.lines() {
            self.done += &textwrap::fill(&text::label(line), &options);
            self.done.push('\n');
        }
    }

    fn verbatim(&mut self, block: &str, indent: &str) {
        for line in block.lines() {
            self.done += format!("{indent}{}", text::label(line)).trim_end();
            self.done.push('\n');
        }
        self.leave_gap();
    }

    fn leave_gap(&mut self) {
        if !self.done.ends_with("\n\n") {
            self.done.push('\n');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_products_lists_code_and_links() {
        let page = render("a*b*c\nand [more](https://x.y).\n\n1. one\n2. two\n\n```\n1  2\n```\n");
        assert_eq!(page, "a*b*c and more (https://x.y).\n\n1. one\n2. two\n\n    1  2\n");
    }
}
