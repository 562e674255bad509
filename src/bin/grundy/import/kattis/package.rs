//! `problem.yaml`.

use super::super::keys::{self, Keys};
use super::super::settings_file::{mebibytes, read_text, seconds};
use crate::model::Objective;
use crate::util::text;
use crate::workspace::Draft;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};
use std::num::NonZero;
use std::path::Path;

const DESCRIPTIVE: [&str; 12] = [
    "version",
    "credits",
    "author",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "languages",
    "allow_file_writing",
    "libraries",
];
/// These are for the problem's author, or for the judge's own programs.
const HARMLESS_LIMITS: [&str; 7] = [
    "time_multiplier*",
    "time_safety_margin",
    "time_resolution",
    "code",
    "compilation_*",
    "validation_memory",
    "validation_output",
];
/// The words of `type` and `validation`.
const KINDS: [&str; 8] = [
    "pass-fail",
    "scoring",
    "score",
    "default",
    "custom",
    "interactive",
    "multi-pass",
    "submit-answer",
];
const DEFAULT_MEMORY_MIB: f64 = 2048.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;

pub struct Package {
    pub is_legacy: bool,
    pub title: Option<String>,
    pub uuid: Option<String>,
    pub validator_flags: Vec<String>,
    pub objective: Objective,
    kinds: Vec<String>,
    constants: Map<String, Value>,
    limits: Keys,
    grading: Keys,
    others: Keys,
}

impl Package {
    pub fn read(folder: &Path) -> Result<Package> {
        let mut keys = Keys::read(folder, "problem.yaml")?;
        let version = keys.text("problem_format_version")?.unwrap_or("legacy".to_owned());
        ensure!(
            ["legacy", "2023-07", "2025-09"].iter().any(|known| version.starts_with(known)),
            "problem.yaml: the format version {version} is not one that grundy knows"
        );
        let mut kinds = keys.words("type")?.unwrap_or_default();
        kinds.extend(keys.words("validation")?.unwrap_or_default());
        for kind in &kinds {
            ensure!(
                KINDS.contains(&kind.as_str()),
                "problem.yaml: `{kind}` is not a known kind of problem"
            );
            ensure!(kind != "submit-answer", "problem.yaml: {kind} problems are not supported");
        }
        let has_old_name = keys.names().contains(&"grading".to_owned());
        let mut grading = keys.inner(if has_old_name { "grading" } else { "scoring" })?;
        let objective = match grading.text("objective")?.as_deref() {
            None | Some("max") => Objective::Maximize,
            Some("min") => Objective::Minimize,
            Some(other) => bail!("problem.yaml: the objective is `{other}`, and not max or min"),
        };
        let title = match keys.take("name")? {
            Some(Value::Object(names)) => names.get("en").or(names.values().next()).cloned(),
            name => name,
        };
        Ok(Package {
            is_legacy: version.starts_with("legacy"),
            title: title.as_ref().and_then(keys::scalar),
            uuid: keys.text("uuid")?,
            validator_flags: keys.words("validator_flags")?.unwrap_or_default(),
            objective,
            kinds,
            constants: keys.take("constants")?.unwrap_or_default(),
            limits: keys.inner("limits")?,
            grading,
            others: keys,
        })
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|word| word == kind)
    }

    pub fn is_scored(&self) -> bool {
        self.is("scoring") || self.is("score")
    }

    /// The text with each `{{name}}` and `{{name.variant}}` replaced by its constant.
    pub fn with_constants(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (name, constant) in &self.constants {
            if let Some(value) = keys::scalar(constant.get("value").unwrap_or(constant)) {
                text = text.replace(&format!("{{{{{name}}}}}"), &value);
                text = text.replace(&format!("{{{{{name}.value}}}}"), &value);
            }
            for (variant, value) in constant.as_object().into_iter().flatten() {
                if let Some(value) = keys::scalar(value) {
                    text = text.replace(&format!("{{{{{name}.{variant}}}}}"), &value);
                }
            }
        }
        text
    }

    /// The draft has its validators already.
    pub fn set_limits(&mut self, folder: &Path, draft: &mut Draft) -> Result<()> {
        let manifest = &mut draft.manifest;
        let time = self.limits.number("time_limit")?;
        manifest.time_limit = seconds(time.or(domjudge_time_limit(folder)?))?;
        manifest.memory_limit =
            mebibytes(self.limits.number("memory")?.or(Some(DEFAULT_MEMORY_MIB)))?;
        manifest.output_limit = mebibytes(self.limits.number("output")?)?;
        let validation = self.limits.number("validation_time")?;
        if manifest.checker.is_some() || manifest.interactor.is_some() {
            manifest.checker_time_limit = seconds(validation.or(Some(DEFAULT_VALIDATION_SECONDS)))?;
        }
        let passes = self.limits.take("validation_passes")?;
        if self.is("multi-pass") {
            manifest.passes = passes.or(NonZero::new(2));
        }
        if manifest.time_limit.is_none() {
            let advice = "set one with `test --time-limit S --save`";
            draft.notes.push(format!("the package has no time limit, so it is 2 s; {advice}"));
        }
        Ok(())
    }

    pub fn finish(self, draft: &mut Draft) {
        self.limits.finish(&HARMLESS_LIMITS, draft);
        self.grading.finish(&["show_test_data_groups"], draft);
        self.others.finish(&DESCRIPTIVE, draft);
    }
}

fn domjudge_time_limit(folder: &Path) -> Result<Option<f64>> {
    let parse = |number: &str, path: &Path| {
        let number = number.trim().trim_matches(['"', '\'']);
        number.parse().map(Some).with_context(|| format!("the time limit in {}", text::shown(path)))
    };
    let plain = folder.join(".timelimit");
    if plain.exists() {
        return parse(&read_text(&plain)?, &plain);
    }
    let ini = folder.join("domjudge-problem.ini");
    if ini.exists() {
        for line in read_text(&ini)?.lines() {
            if let Some((key, number)) = line.split_once('=')
                && key.trim() == "timelimit"
            {
                return parse(number, &ini);
            }
        }
    }
    Ok(None)
}
