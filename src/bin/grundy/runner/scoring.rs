//! From the verdicts of cases to the scores of their groups.

use crate::cases::CaseSet;
use crate::judge::CaseRecord;
use crate::model::{Case, CaseRules, Group, Mark, Points, Rule, Score, Verdict, Worth};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::collections::BTreeMap;

/// As in the JSON.
#[derive(Clone, Serialize)]
pub struct Scores {
    pub score: Score,
    /// `None` where scores have no maximum.
    pub max_score: Option<Score>,
    pub groups: Vec<GroupRecord>,
}

#[derive(Clone, Serialize)]
pub struct GroupRecord {
    pub name: String,
    pub verdict: Verdict,
    pub score: Score,
    pub max_score: Option<Score>,
    pub first_failure: Option<String>,
    /// How many of its cases were not run.
    pub skipped: usize,
    /// The group that it needs, and that failed.
    pub blocked_by: Option<String>,
}

/// The groups of one run, each after those that it needs.
pub struct Scheme {
    groups: Vec<Members>,
    /// For each case, the groups that have it.
    groups_of: Vec<Vec<usize>>,
}

struct Members {
    group: Group,
    /// Its place in `problem.toml`.
    position: usize,
    /// Each case of the run that it has, with what that is worth in it.
    cases: Vec<(usize, f64)>,
    /// Whether none of its cases was left out of the run.
    is_whole: bool,
    needs: Vec<usize>,
}

/// Which groups have a failure so far, and which can no longer score.
pub struct Progress {
    has_failed: Vec<bool>,
    is_lost: Vec<bool>,
}

impl Scheme {
    /// Puts the cases in the order of their groups, and gives them their limits and their worth.
    pub fn of(set: &mut CaseSet, rules: &BTreeMap<String, CaseRules>) -> Result<Scheme> {
        for name in rules.keys() {
            ensure!(
                set.all_names.contains(name),
                "problem.toml has rules for the case `{name}`, which is not there"
            );
        }
        let order = in_order_of_need(&set.groups)?;
        let first_group = |case: &Case| order.iter().position(|&at| set.groups[at].has(&case.name));
        set.cases.sort_by_cached_key(first_group);

        let mut scheme =
            Scheme { groups: Vec::new(), groups_of: vec![Vec::new(); set.cases.len()] };
        for &position in &order {
            let group = &set.groups[position];
            let names: Vec<&String> = set.all_names.iter().filter(|name| group.has(name)).collect();
            ensure!(!names.is_empty(), "the group `{}` has no case", group.name);
            let worth_of = worths(group, &names, rules)?;
            let mut cases = Vec::new();
            for (index, case) in
                set.cases.iter_mut().enumerate().filter(|(_, it)| group.has(&it.name))
            {
                let worth = worth_of(&case.name);
                if scheme.groups_of[index].is_empty() {
                    join(case, group, worth);
                }
                scheme.groups_of[index].push(scheme.groups.len());
                cases.push((index, worth));
            }
            let is_needed =
                |&earlier: &usize| group.needs.contains(&scheme.groups[earlier].group.name);
            let needs = (0..scheme.groups.len()).filter(is_needed).collect();
            let is_whole = cases.len() == names.len();
            scheme.groups.push(Members { group: group.clone(), position, cases, is_whole, needs });
        }
        Ok(scheme)
    }

    /// For a problem with no groups whose checker gives marks: one group of all the cases.
    fn implied_by(records: &[Option<CaseRecord>]) -> Option<Scheme> {
        let marks = || records.iter().flatten().filter_map(|record| record.mark);
        let has_points = marks().any(|mark| matches!(mark, Mark::Points(_)));
        marks().find(|&mark| has_points || !matches!(mark, Mark::Share(0.0 | 1.0)))?;
        let score = if has_points { f64::INFINITY } else { 100.0 };
        let group =
            Group { name: "all".into(), score: Points(score), rule: Rule::Sum, ..Group::default() };
        let is_judged =
            |&index: &usize| records[index].as_ref().is_none_or(|it| it.verdict != Verdict::Ran);
        let judged: Vec<usize> = (0..records.len()).filter(is_judged).collect();
        let cases = judged.iter().map(|&index| (index, score / judged.len() as f64)).collect();
        let members = Members { group, position: 0, cases, is_whole: true, needs: Vec::new() };
        Some(Scheme { groups: vec![members], groups_of: Vec::new() })
    }

    pub fn start(&self) -> Progress {
        Progress {
            has_failed: vec![false; self.groups.len()],
            is_lost: vec![false; self.groups.len()],
        }
    }

    /// Whether the case can no longer change any score.
    pub fn is_idle(&self, case: usize, progress: &Progress) -> bool {
        let groups = &self.groups_of[case];
        !groups.is_empty() && groups.iter().all(|&group| progress.is_lost[group])
    }

    pub fn note(&self, case: usize, verdict: Verdict, progress: &mut Progress) {
        if !verdict.is_failure() {
            return;
        }
        for &index in &self.groups_of[case] {
            let Members { group, is_whole, .. } = &self.groups[index];
            progress.has_failed[index] = true;
            progress.is_lost[index] |=
                *is_whole && group.score.0 > 0.0 && is_voided(group, verdict);
        }
        for (index, members) in self.groups.iter().enumerate() {
            if members.needs.iter().any(|&needed| progress.has_failed[needed]) {
                progress.has_failed[index] = true;
                progress.is_lost[index] = true;
            }
        }
    }

    /// `records` has a place for each case, empty if that was not run. Each gets its group and score.
    pub fn scores(&self, records: &mut [Option<CaseRecord>]) -> Option<Scores> {
        if self.groups.is_empty() {
            return Scheme::implied_by(records)?.scores(records);
        }
        let mut groups: Vec<GroupRecord> = Vec::new();
        let mut total = 0.0;
        let mut most = 0.0;
        for members in &self.groups {
            let failed_need = members
                .needs
                .iter()
                .map(|&it| &groups[it])
                .find(|it| it.first_failure.is_some() || it.blocked_by.is_some());
            let (record, exact) = members.record(records, failed_need);
            groups.push(record);
            if members.is_whole {
                total += exact;
                most += members.group.score.0;
            }
        }
        let mut shown: Vec<_> =
            self.groups.iter().zip(groups).filter(|(it, _)| it.is_whole).collect();
        shown.sort_by_key(|(members, _)| members.position);
        let groups = shown.into_iter().map(|(_, record)| record).collect();
        (most > 0.0).then(|| Scores { score: Score::of(total), max_score: bounded(most), groups })
    }
}

impl Members {
    /// Also gives the score before rounding.
    fn record(
        &self,
        records: &mut [Option<CaseRecord>],
        failed_need: Option<&GroupRecord>,
    ) -> (GroupRecord, f64) {
        let group = &self.group;
        let mut earned = Vec::new();
        let mut first_failure = None;
        let mut is_void = failed_need.is_some();
        let mut skipped = 0;
        let mut is_unjudged = false;
        for &(index, worth) in &self.cases {
            let Some(record) = &mut records[index] else {
                skipped += 1;
                earned.push(0.0);
                continue;
            };
            let points = points_of(record, worth);
            earned.push(points);
            is_unjudged |= record.verdict == Verdict::Ran;
            record.group.get_or_insert(group.name.clone());
            record.score.get_or_insert(Score::of(points));
            if record.verdict.is_failure() {
                first_failure.get_or_insert((record.name.clone(), record.verdict));
                is_void |= is_voided(group, record.verdict);
            }
        }
        let exact = if is_void { 0.0 } else { combined(group, &earned) };
        let score = Score::of(exact);
        let max_score = bounded(group.score.0);
        let failure = first_failure.as_ref().map(|it| it.1).or(failed_need.map(|it| it.verdict));
        let verdict = match failure {
            Some(_) if score.0 > 0.0 && Some(score) == max_score => Verdict::Accepted,
            Some(_) if score.0 != 0.0 => Verdict::Partial,
            Some(verdict) => verdict,
            None if skipped > 0 || is_unjudged => Verdict::Ran,
            None if max_score.is_some_and(|most| score < most) => Verdict::Partial,
            None => Verdict::Accepted,
        };
        let record = GroupRecord {
            name: group.name.clone(),
            verdict,
            score,
            max_score,
            first_failure: first_failure.map(|(name, _)| name),
            skipped,
            blocked_by: failed_need.map(|needed| needed.name.clone()),
        };
        (record, exact)
    }
}

impl Scores {
    /// `of_cases` is what the cases alone come to.
    pub fn verdict(&self, of_cases: Verdict, has_other_failure: bool) -> Verdict {
        match self.max_score {
            _ if of_cases == Verdict::JudgeError => of_cases,
            Some(most) if self.score == most && !has_other_failure => Verdict::Accepted,
            Some(most) if self.score != most && self.score.0 != 0.0 && of_cases.is_failure() => {
                Verdict::Partial
            }
            Some(most) if self.score != most && !of_cases.is_failure() => {
                let is_unjudged = self.groups.iter().any(|group| group.verdict == Verdict::Ran);
                if is_unjudged { Verdict::Ran } else { Verdict::Partial }
            }
            _ => of_cases,
        }
    }
}

fn bounded(most: f64) -> Option<Score> {
    most.is_finite().then(|| Score::of(most))
}

fn is_voided(group: &Group, verdict: Verdict) -> bool {
    let needs_each = matches!(group.rule, Rule::Least | Rule::Product) || group.all_must_pass;
    group.rule == Rule::All || needs_each && verdict != Verdict::Partial
}

fn points_of(record: &CaseRecord, worth: f64) -> f64 {
    match (record.verdict, record.mark) {
        (Verdict::Accepted | Verdict::Partial, Some(Mark::Points(points)))
            if worth.is_infinite() =>
        {
            points
        }
        _ if worth.is_infinite() => 0.0,
        (Verdict::Accepted, _) => worth,
        (Verdict::Partial, Some(Mark::Points(points))) => points,
        (Verdict::Partial, Some(Mark::Share(share))) => share * worth,
        _ => 0.0,
    }
}

fn combined(group: &Group, earned: &[f64]) -> f64 {
    let each = earned.iter().copied();
    match group.rule {
        _ if group.score.0 == 0.0 => 0.0,
        Rule::Sum => each.sum(),
        Rule::Points => each.sum::<f64>().min(group.score.0),
        Rule::Mean => each.sum::<f64>() / earned.len() as f64,
        Rule::All | Rule::Least => each.reduce(f64::min).unwrap_or(0.0),
        Rule::Best => each.reduce(f64::max).unwrap_or(0.0),
        Rule::Product => group.score.0 * each.map(|points| points / group.score.0).product::<f64>(),
    }
}

/// Gives a case what it gets from the first group that has it.
fn join(case: &mut Case, group: &Group, worth: f64) {
    case.limits.time = case.limits.time.or(group.time_limit);
    case.limits.memory = case.limits.memory.or(group.memory_limit);
    case.worth = match group.rule {
        _ if worth.is_infinite() => Worth::Unbounded,
        Rule::All => Worth::PassOrFail(worth),
        _ => Worth::UpTo(worth),
    };
}

/// What each of these cases is worth. Under `sum`, those with no score of their own share the rest.
fn worths<'a>(
    group: &'a Group,
    names: &[&String],
    rules: &'a BTreeMap<String, CaseRules>,
) -> Result<impl Fn(&str) -> f64 + use<'a>> {
    let stated = |name: &str| Some(rules.get(name)?.score?.0).filter(|_| group.rule == Rule::Sum);
    let mut each = group.score.0;
    if group.rule == Rule::Points && each > 0.0 {
        each = f64::INFINITY;
    }
    if group.rule == Rule::Sum && each.is_finite() {
        let rest = each - names.iter().filter_map(|name| stated(name)).sum::<f64>();
        let others = names.iter().filter(|name| stated(name).is_none()).count();
        let adds_up = if others == 0 { Score::of(rest).0 == 0.0 } else { Score::of(rest).0 >= 0.0 };
        ensure!(adds_up, "the scores of the cases of `{}` do not add up to its {each}", group.name);
        each = rest / others.max(1) as f64;
    }
    Ok(move |name: &str| stated(name).unwrap_or(each))
}

/// The groups' positions, each after those of the groups that it needs.
fn in_order_of_need(groups: &[Group]) -> Result<Vec<usize>> {
    let mut needs = Vec::new();
    for (position, group) in groups.iter().enumerate() {
        let find = |name: &String| groups.iter().position(|other| other.name == *name);
        ensure!(find(&group.name) == Some(position), "two groups are called `{}`", group.name);
        let unknown = |name: &String| {
            format!("the group `{}` needs `{name}`, and there is no such group", group.name)
        };
        let found = group.needs.iter().map(|name| find(name).with_context(|| unknown(name)));
        needs.push(found.collect::<Result<Vec<usize>>>()?);
    }
    let mut order = Vec::new();
    let mut is_placed = vec![false; groups.len()];
    while order.len() < groups.len() {
        let is_ready =
            |&it: &usize| !is_placed[it] && needs[it].iter().all(|&needed| is_placed[needed]);
        let next =
            (0..groups.len()).find(is_ready).context("some groups need each other in a circle")?;
        is_placed[next] = true;
        order.push(next);
    }
    Ok(order)
}
