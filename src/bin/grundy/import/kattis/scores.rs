//! Scoring in the 2025-09 format, and in its drafts.

use super::super::keys::Keys;
use super::data::Folder;
use crate::model::{Group, Points, Rule};
use crate::workspace::Draft;
use anyhow::{Context, Result, bail, ensure};

/// The sample, which scores nothing, and then the secret groups.
pub fn groups(data: &mut Folder, draft: &mut Draft) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    let mut secret = None;
    for folder in &mut data.folders {
        if folder.name == "secret" {
            secret = Some(folder);
        } else {
            groups.push(group_of(folder, 0.0, Rule::All, draft)?);
        }
    }
    let Some(secret) = secret else { return Ok(Vec::new()) };
    let whole = group_of(secret, 100.0, Rule::Sum, draft)?;
    if secret.folders.iter().any(|folder| folder.has_settings) {
        groups.extend(parts_of(secret, whole, draft)?);
    } else {
        groups.push(whole);
    }
    // A package need not have samples.
    if groups[0].name != "sample" {
        for group in &mut groups {
            group.needs.retain(|name| name != "sample");
        }
    }
    Ok(groups)
}

fn parts_of(secret: &mut Folder, whole: Group, draft: &mut Draft) -> Result<Vec<Group>> {
    ensure!(
        secret.cases.is_empty() && secret.folders.iter().all(|folder| folder.has_settings),
        "data/secret has both groups and cases that are in none, which the format does not allow"
    );
    let mut parts = Vec::new();
    for folder in &mut secret.folders {
        let mut part = group_of(folder, f64::INFINITY, Rule::All, draft)?;
        ensure!(
            part.score.0.is_finite() || part.rule != Rule::All && whole.score.0.is_infinite(),
            "the group {} states no `max_score`",
            part.name
        );
        part.needs.extend(whole.needs.clone());
        parts.push(part);
    }
    match whole.rule {
        Rule::Sum => Ok(parts),
        Rule::All => Ok(vec![whole]),
        _ if parts.iter().all(|part| part.rule == Rule::All) => {
            let least = parts.iter().map(|part| part.score.0).fold(f64::INFINITY, f64::min);
            Ok(vec![Group { score: Points(least), rule: Rule::All, ..whole }])
        }
        _ => bail!("`score_aggregation: min` over groups with partial scores is not supported"),
    }
}

fn group_of(
    folder: &mut Folder,
    usual_score: f64,
    usual_rule: Rule,
    draft: &mut Draft,
) -> Result<Group> {
    let keys = &mut folder.keys;
    ensure!(
        keys.text("static_validation_score")?.is_none(),
        "{}: `static_validation_score` is not supported",
        keys.place
    );
    // The drafts kept these in a map of their own.
    let mut early = keys.inner("scoring")?;
    let score = maximum(keys, "max_score")?.or(maximum(&mut early, "score")?);
    let rule = match keys.text("score_aggregation")?.or(early.text("aggregation")?).as_deref() {
        None => usual_rule,
        Some("pass-fail") => Rule::All,
        Some("sum") => Rule::Sum,
        Some("min") => Rule::Least,
        Some(other) => bail!("{}: `{other}` is not a way to aggregate scores", keys.place),
    };
    let needs = keys.words("require_pass")?.or(early.words("require_pass")?).unwrap_or_default();
    early.finish(&[], draft);
    let score = Points::try_from(score.unwrap_or(usual_score)).context(keys.place.clone())?;
    Ok(Group { name: folder.name.clone(), score, rule, needs, ..Group::default() })
}

fn maximum(keys: &mut Keys, key: &str) -> Result<Option<f64>> {
    let Some(text) = keys.text(key)? else { return Ok(None) };
    if text == "unbounded" {
        return Ok(Some(f64::INFINITY));
    }
    text.parse().map(Some).with_context(|| format!("{}, `{key}`", keys.place))
}
