//! JUnit XML, for CI systems: a suite for each problem.

use crate::judge::CaseRecord;
use crate::model::Verdict;
use crate::runner::Record;
use crate::util::{files, text};
use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;
use std::path::Path;

type Xml = Writer<Vec<u8>>;

pub fn is_report(content: &[u8]) -> bool {
    content.starts_with(b"<?xml") && memchr::memmem::find(content, b"<testsuite").is_some()
}

pub fn write(records: &[Record], path: &Path) -> Result<()> {
    let suites: Vec<Vec<CaseRecord>> = records.iter().map(cases_of).collect();
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 4);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "grundy", &suites.concat(), |xml| {
        for (record, cases) in records.iter().zip(&suites) {
            group(xml, "testsuite", &record.name, cases, |xml| {
                cases.iter().try_for_each(|case| test_case(xml, &record.name, case))
            })?;
        }
        Ok(())
    })?;
    files::replace(path, &[&xml.into_inner()[..], b"\n"].concat())
}

/// A build that failed stands as a case.
fn cases_of(record: &Record) -> Vec<CaseRecord> {
    let mut cases = record.cases.clone();
    if record.is_stopped() {
        cases.push(CaseRecord::new("build", record.verdict, record.message.clone()));
    }
    cases
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    cases: &[CaseRecord],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let count = |tag| {
        cases.iter().filter(|case| failure_tag(case.verdict) == Some(tag)).count().to_string()
    };
    xml.create_element(tag)
        .with_attribute(("name", &*allowed(name)))
        .with_attribute(("tests", &*cases.len().to_string()))
        .with_attribute(("failures", &*count("failure")))
        .with_attribute(("errors", &*count("error")))
        .write_inner_content(content)?;
    Ok(())
}

fn failure_tag(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Accepted | Verdict::Ran => None,
        Verdict::JudgeError => Some("error"),
        _ => Some("failure"),
    }
}

fn test_case(xml: &mut Xml, problem: &str, case: &CaseRecord) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute(("name", &*allowed(&case.name)))
        .with_attribute(("classname", &*allowed(problem)))
        .with_attribute(("time", &*format!("{:.3}", case.usage.wall.as_secs_f64())));
    element.write_inner_content(|xml| {
        if let Some(tag) = failure_tag(case.verdict) {
            xml.create_element(tag)
                .with_attribute(("message", &*allowed(&case.message)))
                .with_attribute(("type", &*case.verdict.to_string()))
                .write_empty()?;
        }
        if case.verdict == Verdict::Ran {
            xml.create_element("skipped")
                .with_attribute(("message", &*allowed(&case.message)))
                .write_empty()?;
        }
        if !case.stderr.is_empty() {
            let stderr = allowed(&String::from_utf8_lossy(&case.stderr));
            xml.create_element("system-err").write_text_content(BytesText::new(&stderr))?;
        }
        Ok(())
    })?;
    Ok(())
}

/// The text with escapes for the characters that XML cannot hold.
fn allowed(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| text::escaped(line.as_bytes())).collect();
    lines.join("\n")
}
