//! Recognises a problem by its URL.

use super::record::{Page, RECORDS};
use crate::model::Site;
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, Eq)]
pub struct Address {
    pub site: Site,
    /// No other problem of the judge has it.
    pub id: String,
    pub name: String,
    pub contest: Option<String>,
    /// The end of the id, which tells it from the others of its contest.
    pub letter: String,
}

/// What the `{contest}` and `{id}` of a pattern matched.
type Captures<'a> = BTreeMap<&'a str, &'a str>;

impl Address {
    /// `None` if the judge, or this form of its URLs, is not known.
    pub fn of(url: &str) -> Option<Address> {
        let (_, rest) = url.split_once("://")?;
        let (host, path) = rest.split_once('/')?;
        let is_at = |domain: &String| host == domain || host.ends_with(&format!(".{domain}"));
        let (&site, record) = RECORDS.iter().find(|(_, record)| record.hosts.iter().any(is_at))?;
        record.pages.iter().find_map(|page| Address::on_page(site, page, path))
    }

    fn on_page(site: Site, page: &Page, path: &str) -> Option<Address> {
        let captures = match_url(&page.url, path)?;
        let fill = |template: &str| {
            let mut text = template.to_owned();
            for (variable, value) in &captures {
                text = text.replace(variable, value);
            }
            text
        };
        Some(Address {
            site,
            id: fill(page.id.as_deref().unwrap_or("{id}")),
            name: fill(&page.name),
            contest: page.contest.as_deref().map(fill),
            letter: fill("{id}").rsplit('_').next()?.to_owned(),
        })
    }
}

fn match_url<'a>(pattern: &'a str, url: &'a str) -> Option<Captures<'a>> {
    // A fragment is a place on the page, unless the pattern says that it chooses the page.
    let url = if pattern.contains('#') { url } else { url.split('#').next()? };
    let (wanted_path, wanted_query) = pattern.split_once('?').unwrap_or((pattern, ""));
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let parts = |path: &'a str| path.split(['/', '#']).filter(|part| !part.is_empty()).collect();
    let wanted_parts: Vec<&str> = parts(wanted_path);
    let found_parts: Vec<&str> = parts(path);
    let mut captures = match_parts(&wanted_parts, &found_parts)?;

    let pairs = |query: &'a str| query.split('&').filter_map(|pair| pair.split_once('='));
    for (key, variable) in pairs(wanted_query) {
        let (_, value) = pairs(query).find(|&(found, value)| found == key && !value.is_empty())?;
        captures.insert(variable, value);
    }
    Some(captures)
}

fn match_parts<'a>(pattern: &[&'a str], parts: &[&'a str]) -> Option<Captures<'a>> {
    match (pattern, parts) {
        ([], []) => Some(Captures::new()),
        (["*", rest @ ..], _) => {
            (0..parts.len()).find_map(|skip| match_parts(rest, &parts[skip..]))
        }
        ([variable, rest @ ..], [value, others @ ..]) if variable.starts_with('{') => {
            let mut captures = match_parts(rest, others)?;
            captures.insert(variable, value);
            Some(captures)
        }
        ([wanted, rest @ ..], [found, others @ ..]) if wanted == found => match_parts(rest, others),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    #[rstest]
    #[case("https://atcoder.jp/contests/abc400/tasks/abc400_a?lang=en#x", Some("abc400_a"))]
    #[case("https://m1.codeforces.com/group/g/contest/7/problem/B2", Some("7B2"))]
    #[case("https://codeforces.net/problemset/gymProblem/100001/A", Some("100001A"))]
    #[case("https://cses.fi/problemset/task/1729/", Some("1729"))]
    #[case("https://cses.fi/101/task/A", Some("101/A"))]
    #[case("https://onlinejudge.u-aizu.ac.jp/services/room.html#Camp/problems/B", Some("Camp/B"))]
    #[case("https://acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1&cid=2", Some("2/1"))]
    #[case("http://poj.org/problem?id=", None)]
    #[case("https://notcodeforces.com/contest/7/problem/B", None)]
    fn finds_the_id(#[case] url: &str, #[case] id: Option<&str>) {
        assert_eq!(Address::of(url).map(|address| address.id).as_deref(), id);
    }
}
