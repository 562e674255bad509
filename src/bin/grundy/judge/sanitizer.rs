//! Puts a sanitizer's report into one line: what went wrong, and where in the user's code.

use crate::util::text;
use std::path::Path;

/// In the paths of frames that are not the user's.
const SYSTEM: [&str; 8] = [
    "/include/",
    "libsanitizer",
    "compiler-rt",
    "sysdeps/",
    "/csu/",
    "/nptl/",
    "./stdlib/",
    "/src/libstdc++",
];

pub fn finding(stderr: &str) -> Option<String> {
    let mut lines = stderr.lines();
    let mut assertion = None;
    while let Some(line) = lines.next() {
        if let Some((place, what)) = line.split_once(": runtime error: ") {
            let place = if is_own(place) { Some(place) } else { own_frame(lines) };
            return Some(placed(what, place));
        }
        if let Some((_, condition)) = line.split_once(": Assertion ") {
            let is_index = condition.contains("size()") || condition.contains("empty()");
            let what = if is_index { "a bad index" } else { "a failed assertion" };
            assertion = Some(format!("{what}: {condition}"));
        }
        if let Some((_, report)) = line.split_once("ERROR: AddressSanitizer: ") {
            let what = match report.split(' ').next().unwrap_or_default() {
                "ABRT" => assertion.unwrap_or("it aborted".to_owned()),
                "SEGV" => "a bad index or pointer".to_owned(),
                "stack-overflow" => "a stack overflow".to_owned(),
                kind if kind.ends_with("flow") => format!("a bad index ({kind})"),
                kind => kind.to_owned(),
            };
            return Some(placed(&what, own_frame(lines)));
        }
    }
    None
}

fn placed(what: &str, place: Option<&str>) -> String {
    match place {
        Some(place) => format!("at {}: {what}", text::shown(Path::new(place))),
        None => what.to_owned(),
    }
}

fn is_own(place: &str) -> bool {
    let has_line = place.ends_with(|last: char| last.is_ascii_digit()) && place.contains(':');
    has_line && !SYSTEM.iter().any(|part| place.contains(part))
}

/// A frame reads `#1 0x55d0 in solve(int) /home/me/a.cpp:7`.
fn own_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let frames = lines.filter(|line| line.trim_start().starts_with('#'));
    let places = frames.filter_map(|frame| {
        let start = frame.find(" /").or_else(|| frame.rfind(' '))?;
        Some(&frame[start + 1..])
    });
    places.into_iter().find(|place| is_own(place))
}
