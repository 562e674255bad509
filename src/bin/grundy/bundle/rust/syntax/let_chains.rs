//! Rewrites conditions such as `if a && let B = c`, which only the edition of 2024 has.
//!
//! | chain | becomes |
//! |---|---|
//! | `if A && B { T }` | `if A { if B { T } }` |
//! | `if A && B { T } else { E }` | `'chain: { if A { if B { break 'chain { T } } }; { E } }` |
//! | `while A && B { T }` | `loop { if A { if B { { T } continue } } break }` |
//!
//! Each keeps the paths that control can take, so moves and borrows check as they did.

use super::file::File;
use super::tokens::TokenKind;
use proc_macro2::Span;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Label};

/// False only if the file has no chain. It is much quicker than parsing.
pub fn may_be_in(file: &File) -> bool {
    let is_in_statement =
        |&index: &usize| file.word(index) != ";" && file.kind(index) != Some(TokenKind::Close);
    for index in 0..file.tokens.len() {
        if file.has(index, &["&", "let"]) {
            return true;
        }
        if file.has(index, &["if", "let"]) || file.has(index, &["while", "let"]) {
            let mut rest = file.siblings(index).take_while(is_in_statement);
            if rest.any(|index| file.has_operator(index, "&&")) {
                return true;
            }
        }
    }
    false
}

/// The text of `syntax` without its chains, or `None` if it has none.
pub fn removed(text: &str, syntax: &syn::File) -> Option<String> {
    let mut lowering = Lowering::default();
    lowering.visit_file(syntax);
    if lowering.edits.is_empty() {
        return None;
    }
    // Edits at one place stay in the order in which they were made.
    lowering.edits.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let mut changed = String::new();
    let mut copied = 0;
    for (bytes, replacement) in lowering.edits {
        changed += &text[copied..bytes.start];
        changed += &replacement;
        copied = bytes.end;
    }
    Some(changed + &text[copied..])
}

#[derive(Default)]
struct Lowering {
    edits: Vec<(Range<usize>, String)>,
    /// Those around the place being visited, the innermost last.
    loops: Vec<Loop>,
}

struct Loop {
    keyword: Span,
    label: Option<String>,
    /// How many `'chain` blocks are open within it.
    open_chains: usize,
}

impl Lowering {
    fn replace(&mut self, span: Span, text: &str) {
        self.edits.push((span.byte_range(), text.to_owned()));
    }

    fn insert_before(&mut self, span: Span, text: &str) {
        let at = span.byte_range().start;
        self.edits.push((at..at, text.to_owned()));
    }

    fn insert_after(&mut self, span: Span, text: &str) {
        let at = span.byte_range().end;
        self.edits.push((at..at, text.to_owned()));
    }

    /// Opens a block for each `&&`, and gives the text that closes them.
    fn nest(&mut self, condition: &Expr, links: &[Span]) -> String {
        self.visit_expr(condition);
        for &link in links {
            self.replace(link, "{ if ");
        }
        // Before 2024, the temporaries of a block's last expression outlive the block.
        "; }".repeat(links.len())
    }

    fn visit_loop_body(&mut self, keyword: Span, label: &Option<Label>, body: &Block) {
        let label = label.as_ref().map(|label| label.name.to_string());
        self.loops.push(Loop { keyword, label, open_chains: 0 });
        self.visit_block(body);
        self.loops.pop();
    }

    /// A `break` or a `continue` that leaves a labelled block must name its loop.
    fn name_loop_after(&mut self, jump: Span) {
        let Some(innermost) = self.loops.last_mut().filter(|it| it.open_chains > 0) else { return };
        let keyword = innermost.keyword;
        let had_label = innermost.label.is_some();
        let label = innermost.label.get_or_insert_with(|| "'chain_loop".to_owned()).clone();
        if !had_label {
            self.insert_before(keyword, &format!(" {label}: "));
        }
        self.insert_after(jump, &format!(" {label} "));
    }
}

impl Visit<'_> for Lowering {
    fn visit_expr_if(&mut self, it: &syn::ExprIf) {
        let Some(links) = links_of_chain(&it.cond) else { return visit::visit_expr_if(self, it) };
        let braces = it.then_branch.brace_token.span;
        let Some((else_token, otherwise)) = &it.else_branch else {
            let closers = self.nest(&it.cond, &links);
            self.visit_block(&it.then_branch);
            return self.insert_after(braces.close(), &closers);
        };
        if let Some(innermost) = self.loops.last_mut() {
            innermost.open_chains += 1;
        }
        // The outer braces are for a chain that follows an `else`.
        self.replace(it.if_token.span, "{ 'chain: { if");
        let closers = self.nest(&it.cond, &links);
        self.insert_before(braces.open(), "{ break 'chain ");
        self.visit_block(&it.then_branch);
        self.replace(else_token.span, &format!("}}{closers};"));
        self.visit_expr(otherwise);
        self.insert_after(otherwise.span(), " } }");
        if let Some(innermost) = self.loops.last_mut() {
            innermost.open_chains -= 1;
        }
    }

    fn visit_expr_while(&mut self, it: &syn::ExprWhile) {
        let keyword = it.while_token.span;
        let Some(links) = links_of_chain(&it.cond) else {
            self.visit_expr(&it.cond);
            return self.visit_loop_body(keyword, &it.label, &it.body);
        };
        let braces = it.body.brace_token.span;
        self.replace(keyword, "loop { if");
        let closers = self.nest(&it.cond, &links);
        self.insert_before(braces.open(), "{ ");
        self.visit_loop_body(keyword, &it.label, &it.body);
        self.insert_after(braces.close(), &format!(" continue }}{closers} break }}"));
    }

    fn visit_expr_for_loop(&mut self, it: &syn::ExprForLoop) {
        self.visit_expr(&it.expr);
        self.visit_loop_body(it.for_token.span, &it.label, &it.body);
    }

    fn visit_expr_loop(&mut self, it: &syn::ExprLoop) {
        self.visit_loop_body(it.loop_token.span, &it.label, &it.body);
    }

    fn visit_expr_break(&mut self, it: &syn::ExprBreak) {
        if it.label.is_none() {
            self.name_loop_after(it.break_token.span);
        }
        visit::visit_expr_break(self, it);
    }

    fn visit_expr_continue(&mut self, it: &syn::ExprContinue) {
        if it.label.is_none() {
            self.name_loop_after(it.continue_token.span);
        }
    }
}

/// The `&&`s of a condition, if it has any and one of their operands is a `let`.
fn links_of_chain(condition: &Expr) -> Option<Vec<Span>> {
    let mut links = Vec::new();
    let mut has_let = false;
    let mut rest = condition;
    while let Expr::Binary(syn::ExprBinary { left, op: BinOp::And(link), right, .. }) = rest {
        links.push(link.span());
        has_let |= matches!(**left, Expr::Let(_)) || matches!(**right, Expr::Let(_));
        rest = left;
    }
    has_let.then_some(links)
}
