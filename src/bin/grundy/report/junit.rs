//! JUnit XML, for CI systems: a suite for each problem.

use crate::judge::{CaseReport, ProblemReport, Verdict};
use anyhow::{Result, ensure};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

/// Fails unless the file is new, empty or XML: `--junit main.rs` must not destroy a solution.
pub fn require_replaceable(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path).and_then(|file| file.take(5).read_to_end(&mut start))?;
    }
    let is_report =
        start.is_empty() || start == b"<?xml" && fs::read_to_string(path)?.contains("<testsuite");
    ensure!(
        is_report,
        "{} exists and is not a JUnit report, so it will not be overwritten",
        path.display()
    );
    Ok(())
}

pub fn write(reports: &[ProblemReport], path: &Path) -> Result<()> {
    let mut document = Report::new("grundy");
    for report in reports {
        let stopped = report
            .stopped
            .clone()
            .map(|(verdict, reason)| CaseReport::new("build", verdict, reason));
        let mut suite = TestSuite::new(&report.name);
        suite.add_test_cases(
            report.cases.iter().chain(&stopped).map(|case| test_case(&report.name, case)),
        );
        document.add_test_suite(suite);
    }
    crate::files::replace(path, document.to_string()?.as_bytes())
}

fn test_case(problem: &str, case: &CaseReport) -> TestCase {
    let mut status = match case.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::JudgeError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(case.verdict.to_string()).set_message(&case.message);
    let mut test = TestCase::new(&case.name, status);
    test.set_classname(problem).set_time(case.usage.wall);
    if !case.stderr.is_empty() {
        test.set_system_err(String::from_utf8_lossy(&case.stderr));
    }
    test
}
