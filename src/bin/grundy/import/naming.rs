//! A problem's name, judge and contest, from its URL or its title.

use crate::problem::Site;
use crate::workspace::Draft;
use toml_edit::{ArrayOfTables, Item, Table, value};

/// A name that is safe as a folder and as a cargo target; empty if nothing of the text is.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    joined[..joined.len().min(60)].trim_matches(['-', '_']).to_owned()
}

/// The `b` of "B. Two Heaps".
pub fn letter_in(title: &str) -> Option<String> {
    let (letter, _) = title
        .split_once(". ")
        .into_iter()
        .chain(title.split_once(" - "))
        .min_by_key(|it| it.0.len())?;
    Some(slug(letter)).filter(|it| (1..=2).contains(&it.len()) && it.len() == letter.len())
}

struct Address {
    site: Site,
    id: String,
    name: String,
    /// With the problem's letter.
    contest: Option<(String, String)>,
}

fn address(url: &str) -> Option<Address> {
    let (_, rest) = url.split_once("://")?;
    let rest = rest.split('#').next()?;
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    let (host, parts) = parts.split_first()?;
    let is_at = |domain: &str| *host == domain || host.ends_with(&format!(".{domain}"));
    let parameter =
        |key: &str| query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
    let alone = |site, prefix: &str, id: &str| {
        Some(Address {
            site,
            id: id.to_owned(),
            name: slug(&format!("{prefix}{id}")),
            contest: None,
        })
    };
    match parts {
        ["contests", contest, "tasks", task] if is_at("atcoder.jp") => Some(Address {
            contest: Some((slug(contest), slug(task.rsplit('_').next()?))),
            ..alone(Site::Atcoder, "", task)?
        }),
        [.., "contest" | "gym", round, "problem", letter]
        | ["problemset", "problem", round, letter]
            if is_at("codeforces.com") =>
        {
            let (contest, index) = (slug(&format!("cf{round}")), slug(letter));
            let (id, name) = (format!("{round}{letter}"), format!("{contest}_{index}"));
            Some(Address { site: Site::Codeforces, id, name, contest: Some((contest, index)) })
        }
        [_, "task", id] if is_at("cses.fi") => alone(Site::Cses, "cses", id),
        [.., "problems", id] if is_at("kattis.com") => alone(Site::Kattis, "", id),
        ["problem", id] if is_at("luogu.com.cn") || is_at("luogu.com") => {
            alone(Site::Luogu, "", id)
        }
        ["problem", id] if is_at("judge.yosupo.jp") => alone(Site::LibraryChecker, "", id),
        ["problems", "no", id] if is_at("yukicoder.me") => alone(Site::Yukicoder, "yukicoder", id),
        [.., last] if is_at("u-aizu.ac.jp") => {
            alone(Site::Aoj, "aoj_", parameter("id").unwrap_or(last))
        }
        _ if is_at("poj.org") => alone(Site::Poj, "poj", parameter("id")?),
        _ if is_at("hdu.edu.cn") && parameter("cid").is_none() => {
            alone(Site::Hdu, "hdu", parameter("pid")?)
        }
        _ => None,
    }
    .filter(|address| !address.name.is_empty())
}

/// A draft that is named by its URL if the site is known, and else by `name`.
pub fn draft(name: &str, title: &str, url: &str) -> Draft {
    let mut draft = Draft::new(Some(&*slug(name)).filter(|it| !it.is_empty()).unwrap_or("problem"));
    draft.set("title", title);
    let Some(address) = address(url) else {
        draft.set("source", if url.is_empty() { title } else { url });
        return draft;
    };
    draft.name = address.name;
    // Not the URL, since a problem has several.
    draft.set("source", format!("{} {}", address.site, address.id));
    if let Some((contest, letter)) = address.contest {
        draft.set("contest", contest);
        draft.set("letter", letter_in(title).unwrap_or(letter));
    }
    let site = serde_json::json!(address.site);
    let listing = [("name", site.as_str().unwrap_or_default()), ("id", &address.id), ("url", url)];
    let listing = Table::from_iter(listing.map(|(key, text)| (key, value(text))));
    draft.manifest["judges"] = Item::ArrayOfTables(ArrayOfTables::from_iter([listing]));
    draft
}
