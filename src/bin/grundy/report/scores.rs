//! A line for each group of a scored problem, as a judge's page has them.

use super::screen::{DIM, badge};
use crate::model::Score;
use crate::runner::{GroupRecord, Scores};
use crate::util::text;
use unicode_width::UnicodeWidthStr;

/// "30 of 100", or "30" where there is no maximum.
pub fn out_of(score: Score, most: Option<Score>) -> String {
    most.map_or(score.to_string(), |most| format!("{score} of {most}"))
}

pub fn groups(scores: &Scores) -> String {
    let name_width = scores.groups.iter().map(|group| group.name.width()).max().unwrap_or(0);
    let mut lines = String::new();
    for group in &scores.groups {
        let name = text::label(&group.name);
        let padding = " ".repeat(name_width.saturating_sub(name.width()));
        let score = out_of(group.score, group.max_score);
        lines += &format!(
            "  {} {name}{padding} {score:>10}{DIM}{}{DIM:#}\n",
            badge(group.verdict),
            remark(group)
        );
    }
    lines
}

fn remark(group: &GroupRecord) -> String {
    let mut remark = match (&group.blocked_by, &group.first_failure) {
        (Some(needed), _) => format!("  it needs {}", text::label(needed)),
        (None, Some(case)) => format!("  first on {}", text::label(case)),
        (None, None) => String::new(),
    };
    if group.skipped > 0 {
        remark += &format!("  ({} skipped)", text::count(group.skipped, "case"));
    }
    remark
}
