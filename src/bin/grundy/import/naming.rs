//! A problem's name, judge and contest, from its URL or its title.

use crate::model::Listing;
use crate::sites::{self, Address};
use crate::workspace::{Draft, Provenance};

const LONGEST_NAME: usize = 60;

/// A name that is safe as a folder and as a cargo target; empty if nothing of the text is.
/// Letters of every script are kept, so that titles in Chinese give different names.
pub fn slug(text: &str) -> String {
    let text = text.to_lowercase();
    let is_kept = |letter: char| letter == '_' || letter.is_alphabetic() || letter.is_ascii_digit();
    let words: Vec<&str> =
        text.split(|letter| !is_kept(letter)).filter(|word| !word.is_empty()).collect();
    let mut name = words.join("-");
    while name.len() > LONGEST_NAME {
        name.pop();
    }
    name.trim_matches(['-', '_']).to_owned()
}

/// The `b` of "B. Two Heaps".
pub fn letter_in(title: &str) -> Option<String> {
    let end = [". ", " - "].iter().filter_map(|mark| title.find(mark)).min()?;
    let letter = &title[..end];
    let is_letter =
        (1..=2).contains(&letter.len()) && letter.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_letter.then(|| letter.to_lowercase())
}

/// A draft that is named by its URL if the site is known, and else by `name`. With no URL, only
/// `place` tells it from other problems.
pub fn draft(name: &str, title: &str, url: Option<&str>, place: Provenance) -> Draft {
    let mut draft = Draft::new(&slug(name));
    if draft.name.is_empty() {
        draft.name = "problem".to_owned();
    }
    draft.provenance = Some(url.map_or(place, |url| Provenance::of_page(url, title)));
    draft.manifest.title = Some(title.to_owned());
    draft.manifest.source = Some(url.unwrap_or(title).to_owned());
    if let Some(url) = url
        && let Some(address) = Address::of(url)
        && !slug(&address.name).is_empty()
    {
        draft.name = slug(&address.name);
        if let Some(contest) = address.contest {
            draft.manifest.contest = Some(slug(&contest));
            draft.manifest.letter = Some(letter_in(title).unwrap_or(slug(&address.letter)));
        }
        let listing =
            Listing { site: address.site, id: address.id, url: url.to_owned(), note: None };
        // Not the URL, since a problem has several.
        draft.manifest.source = Some(sites::label(&listing));
        draft.manifest.judges.push(listing);
    }
    draft
}
