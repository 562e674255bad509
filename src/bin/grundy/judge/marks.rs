//! Partial marks, as each protocol gives them.

use crate::model::{Mark, PointScale, Protocol, Verdict, Worth};
use crate::platform::Ending;
use crate::util::{paths, text};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// The file that holds what a CMS checker printed.
pub const OUTCOME: &str = "outcome";
/// Checkers print marks to a few decimals.
const ROUNDING: f64 = 1e-6;

/// `_pc(n)` exits with any status, even 0, so only its words tell. The program's own prints may come
/// before them, even on the same line.
pub fn of_testlib(ending: &Ending, stderr: &str, scale: PointScale) -> Result<Option<Mark>> {
    let Ending::Exited(status) = ending else { return Ok(None) };
    if let Some((_, rest)) = stderr.rsplit_once("partially correct (") {
        let points = number(rest.split(')').next().unwrap_or_default())?;
        return Ok(Some(if scale == PointScale::Absolute {
            Mark::Points(points)
        } else {
            share(points / 100.0)?
        }));
    }
    ensure!(
        !stderr.lines().any(|line| line.starts_with("partially correct")),
        "it gave partial marks, and did not say how many"
    );
    let stated = match status {
        7 => {
            let at_line_start = stderr.lines().rev().find_map(|line| line.strip_prefix("points "));
            at_line_start.or(stderr.split_once("points ").map(|(_, rest)| rest)).unwrap_or_default()
        }
        0 => match stderr.lines().last().and_then(|line| line.strip_prefix("points ")) {
            Some(rest) if number(rest).is_ok() => rest,
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    let points = number(stated)?;
    Ok(Some(match scale {
        PointScale::Absolute => Mark::Points(points),
        PointScale::Fraction => share(points)?,
        PointScale::FractionOrPercent if points <= 1.0 => share(points)?,
        PointScale::Percent | PointScale::FractionOrPercent => share(points / 100.0)?,
    }))
}

pub fn of_kattis(feedback: &Path, is_accepted: bool, worth: Worth) -> Result<Option<Mark>> {
    let points = number_in(&feedback.join("score.txt"))?;
    let multiplier = number_in(&feedback.join("score_multiplier.txt"))?;
    // Validators of the legacy format often write a score of 0 as they reject.
    if !is_accepted {
        ensure!(
            multiplier.is_none() && points.is_none_or(|it| it == 0.0),
            "it rejected the output, and gave it a score"
        );
        return Ok(None);
    }
    let has_next_pass = feedback.join("nextpass.in").exists();
    match (points, multiplier, worth) {
        (Some(_), Some(_), _) => bail!("it wrote both score.txt and score_multiplier.txt"),
        (None, _, Worth::Unbounded) if !has_next_pass => {
            bail!("it wrote no score.txt, and the group has no maximum")
        }
        (None, None, _) => Ok(None),
        (_, _, Worth::PassOrFail(most)) if most > 0.0 => {
            bail!("it gave a score in a group that is all or nothing")
        }
        (Some(points), None, _) => Ok(Some(Mark::Points(points))),
        (None, Some(multiplier), _) => share(multiplier).map(Some),
    }
}

pub fn of_cms(feedback: &Path) -> Result<Mark> {
    share(number_in(&feedback.join(OUTCOME))?.context("it printed no outcome")?)
}

/// The verdict on an output that got this mark.
pub fn verdict(mark: Mark, worth: Worth, protocol: Protocol) -> Result<Verdict> {
    let (Mark::Share(given) | Mark::Points(given)) = mark;
    // Only Kattis tells a score of 0 from a rejection.
    if given == 0.0 && protocol != Protocol::Kattis {
        return Ok(Verdict::WrongAnswer);
    }
    let most = match (mark, worth) {
        (Mark::Share(_), _) => 1.0,
        (Mark::Points(_), Worth::UpTo(most) | Worth::PassOrFail(most)) if most > 0.0 => most,
        (Mark::Points(_), _) => return Ok(Verdict::Accepted),
    };
    ensure!(given <= most + ROUNDING, "it gave {given} points for a case that is worth {most}");
    Ok(if given >= most - ROUNDING { Verdict::Accepted } else { Verdict::Partial })
}

fn share(fraction: f64) -> Result<Mark> {
    ensure!(
        (0.0..=1.0 + ROUNDING).contains(&fraction),
        "it gave {fraction} of the full marks; `points` in problem.toml says what its points mean"
    );
    Ok(Mark::Share(fraction.min(1.0)))
}

fn number(text: &str) -> Result<f64> {
    let word = text.split_whitespace().next().unwrap_or_default();
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("its score `{}` is not a number", text::label(word)))
}

fn number_in(file: &Path) -> Result<Option<f64>> {
    if !file.exists() {
        return Ok(None);
    }
    number(&text::read(file)?).map(Some).context(paths::name(file))
}
