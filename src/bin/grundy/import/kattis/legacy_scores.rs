//! Scoring in the legacy format, where folders nest and each has a grader of its own.
//!
//! The tree becomes a flat list of groups. What such a list cannot say is refused.

use super::super::keys::Keys;
use super::data::Folder;
use super::package::Package;
use crate::model::{Group, Objective, Points, Rule};
use crate::workspace::Draft;
use anyhow::{Context, Result, bail, ensure};

/// What a folder states, or else takes from the one around it.
#[derive(Clone)]
struct Grading {
    stops_at_rejection: bool,
    is_custom: bool,
    flags: Flags,
    accept_score: f64,
    reject_score: f64,
    highest: f64,
}

/// Those of the default grader.
#[derive(Clone, Copy)]
struct Flags {
    rule: Rule,
    /// Whether it keeps its score when one of its members is rejected.
    forgives: bool,
    ignores_sample: bool,
}

const USUAL_FLAGS: Flags = Flags { rule: Rule::Sum, forgives: false, ignores_sample: false };
const USUAL: Grading = Grading {
    stops_at_rejection: true,
    is_custom: false,
    flags: USUAL_FLAGS,
    accept_score: 1.0,
    reject_score: 0.0,
    highest: f64::INFINITY,
};

pub fn add(data: &mut Folder, package: &Package, draft: &mut Draft) -> Result<()> {
    if !package.is_scored() {
        return name_leniency(data, &USUAL, draft);
    }
    if package.objective == Objective::Minimize {
        draft.manifest.objective = Some(Objective::Minimize);
    }
    draft.manifest.groups = groups_of(data, &USUAL, package)?;
    Ok(())
}

/// With no scores, every case must pass.
fn name_leniency(folder: &mut Folder, outer: &Grading, draft: &mut Draft) -> Result<()> {
    let grading = outer.changed_by(&mut folder.keys)?;
    if grading.is_custom {
        draft.lacks("its grader is not run, so every case must pass");
    } else if grading.flags.forgives || grading.flags.ignores_sample {
        draft.lacks("its `grader_flags` let some cases fail, and here every case must pass");
    }
    for inner in &mut folder.folders {
        name_leniency(inner, &grading, draft)?;
    }
    Ok(())
}

fn groups_of(folder: &mut Folder, outer: &Grading, package: &Package) -> Result<Vec<Group>> {
    let grading = outer.changed_by(&mut folder.keys)?;
    let place = format!("data/{}", folder.name);
    ensure!(
        !grading.is_custom,
        "{place}: a grader of the package's own (`grading: custom`) is not supported"
    );
    let mut members = Vec::new();
    if !folder.cases.is_empty() {
        members.push(vec![of_cases(folder, &grading, package).context(place.clone())?]);
    }
    for inner in &mut folder.folders {
        members.push(groups_of(inner, &grading, package)?);
    }
    let is_root = folder.name.is_empty();
    if is_root && grading.flags.ignores_sample && members.len() == 2 {
        let sample = Group { name: "sample".to_owned(), ..Group::default() };
        let mut groups = members.remove(1);
        groups.insert(0, sample);
        return Ok(groups);
    }
    if members.len() == 1 {
        return Ok(members.remove(0));
    }
    joined(folder, &grading, members).context(place)
}

/// The group of the cases that lie directly in the folder.
fn of_cases(folder: &Folder, grading: &Grading, package: &Package) -> Result<Group> {
    let Flags { rule, forgives, .. } = grading.flags;
    let mut group = Group { name: folder.name.clone(), ..Group::default() };
    if !folder.folders.is_empty() {
        group.cases = folder.cases.clone();
    }
    if package.is("score") {
        let is_open = package.objective == Objective::Minimize && folder.name != "sample";
        group.score = Points::try_from(if is_open { f64::INFINITY } else { grading.highest })?;
        group.rule = if rule == Rule::Sum { Rule::Points } else { rule };
        group.all_must_pass = !forgives;
    } else {
        let times = if rule == Rule::Sum { folder.cases.len() } else { 1 };
        group.score = Points::try_from(grading.accept_score * times as f64)?;
        group.rule = if forgives && rule != Rule::Least { rule } else { Rule::All };
    }
    if forgives && group.score.0 > 0.0 {
        ensure!(grading.reject_score == 0.0, "a `reject_score` other than 0 is not supported");
        ensure!(
            !grading.stops_at_rejection || rule == Rule::Least,
            "a score for the cases before the first failure (`on_reject: break`) is not supported"
        );
    }
    Ok(group)
}

/// The groups of a folder that has several members.
fn joined(folder: &Folder, grading: &Grading, members: Vec<Vec<Group>>) -> Result<Vec<Group>> {
    let Flags { rule, forgives, .. } = grading.flags;
    let worth = |member: &Vec<Group>| member.iter().map(|group| group.score.0).sum::<f64>();
    let scored = members.iter().filter(|member| worth(member) > 0.0).count();
    if rule == Rule::Sum && (forgives || scored <= 1) {
        // A member's failure blocks all the others if nothing is forgiven, or else the later ones
        // if judging stops there.
        let mut groups: Vec<Group> = Vec::new();
        let mut blockers = Vec::new();
        for member in &members {
            if !forgives && worth(member) == 0.0 {
                blockers.extend(member.iter().map(|group| group.name.clone()));
            }
        }
        for mut member in members {
            if worth(&member) > 0.0 {
                for group in &mut member {
                    group.needs.extend(blockers.clone());
                }
            }
            if forgives && grading.stops_at_rejection {
                blockers.extend(member.iter().map(|group| group.name.clone()));
            }
            groups.extend(member);
        }
        return Ok(groups);
    }

    let is_all_or_nothing = |member: &Vec<Group>| member.len() == 1 && member[0].rule == Rule::All;
    let name = if folder.name.is_empty() { "all" } else { &folder.name };
    let whole = Group { name: name.to_owned(), cases: vec![paths_of(folder)], ..Group::default() };
    if members.iter().all(is_all_or_nothing) && (!forgives || rule == Rule::Least) {
        let worths = members.iter().map(worth);
        let score = match rule {
            Rule::Least => worths.fold(f64::INFINITY, f64::min),
            Rule::Best => worths.fold(0.0, f64::max),
            Rule::Mean => worths.sum::<f64>() / members.len() as f64,
            _ => worths.sum(),
        };
        return Ok(vec![Group { score: Points(score), ..whole }]);
    }
    let adds_points = |member: &Vec<Group>| {
        member.iter().all(|group| group.rule == Rule::Points && group.all_must_pass)
    };
    if rule == Rule::Sum && members.iter().all(adds_points) {
        let score = Points(members.iter().map(worth).sum::<f64>().min(grading.highest));
        return Ok(vec![Group { score, rule: Rule::Points, all_must_pass: true, ..whole }]);
    }
    bail!("its `grader_flags` combine groups with partial scores in a way that is not supported")
}

/// The pattern for every case under it.
fn paths_of(folder: &Folder) -> String {
    if folder.name.is_empty() { "*".to_owned() } else { folder.name.clone() }
}

impl Grading {
    fn changed_by(&self, keys: &mut Keys) -> Result<Grading> {
        let mut grading = self.clone();
        let place = keys.place.clone();
        match keys.text("on_reject")?.as_deref() {
            None => {}
            Some(word @ ("break" | "continue")) => grading.stops_at_rejection = word == "break",
            Some(other) => bail!("{place}: `on_reject` is `{other}`, and not break or continue"),
        }
        if let Some(word) = keys.text("grading")? {
            grading.is_custom = word != "default";
        }
        if let Some(words) = keys.words("grader_flags")?.filter(|_| !grading.is_custom) {
            grading.flags = Flags::of(&words).context(place.clone())?;
        }
        grading.accept_score = keys.number("accept_score")?.unwrap_or(self.accept_score);
        grading.reject_score = keys.number("reject_score")?.unwrap_or(self.reject_score);
        if let Some(range) = keys.words("range")? {
            let highest = range.get(1).and_then(|word| word.parse().ok());
            grading.highest =
                highest.with_context(|| format!("{place}: `range` is not two numbers"))?;
        }
        Ok(grading)
    }
}

impl Flags {
    fn of(words: &[String]) -> Result<Flags> {
        let mut flags = USUAL_FLAGS;
        let mut always_accepts = false;
        for word in words {
            match word.as_str() {
                "sum" => flags.rule = Rule::Sum,
                "avg" => flags.rule = Rule::Mean,
                "min" => flags.rule = Rule::Least,
                "max" => flags.rule = Rule::Best,
                // `no_errors` is an early name for the default.
                "worst_error" | "first_error" | "no_errors" => always_accepts = false,
                "always_accept" => always_accepts = true,
                "accept_if_any_accepted" => flags.forgives = true,
                "ignore_sample" => flags.ignores_sample = true,
                _ => bail!("`{word}` is not a flag of the default grader"),
            }
        }
        flags.forgives |= always_accepts;
        Ok(flags)
    }
}
