//! The keys of a package's settings. Each is taken out as it is used, so those left are unknown.

use super::settings_file::read_yaml;
use crate::workspace::Draft;
use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use std::path::Path;

#[derive(Clone, Default)]
pub struct Keys {
    /// What messages call the file, or the part of it.
    pub place: String,
    left: Map<String, Value>,
}

impl Keys {
    /// Those of the YAML file `name` in the folder, which need not be there.
    pub fn read(folder: &Path, name: &str) -> Result<Keys> {
        Ok(Keys::new(name.to_owned(), read_yaml(&folder.join(name))?))
    }

    pub fn new(place: String, left: Map<String, Value>) -> Keys {
        Keys { place, left }
    }

    pub fn names(&self) -> Vec<String> {
        self.left.keys().cloned().collect()
    }

    pub fn take<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let value = self.left.remove(key).unwrap_or_default();
        serde_json::from_value(value).with_context(|| format!("{}, `{key}`", self.place))
    }

    /// A string or a number, as text.
    pub fn text(&mut self, key: &str) -> Result<Option<String>> {
        let Some(value) = self.take::<Value>(key)? else { return Ok(None) };
        scalar(&value).map(Some).with_context(|| format!("{}, `{key}`: expected text", self.place))
    }

    /// A number, with or without quotes.
    pub fn number(&mut self, key: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(key)? else { return Ok(None) };
        let number = text.trim().parse().ok().filter(|number: &f64| !number.is_nan());
        let mistake = || format!("{}, `{key}`: expected a number, found {text:?}", self.place);
        number.map(Some).with_context(mistake)
    }

    /// The words of a string, or the items of a list.
    pub fn words(&mut self, key: &str) -> Result<Option<Vec<String>>> {
        let Some(value) = self.take::<Value>(key)? else { return Ok(None) };
        let mistake = || format!("{}, `{key}`: expected text or a list", self.place);
        words(&value).map(Some).with_context(mistake)
    }

    /// The keys of a map inside this one.
    pub fn inner(&mut self, key: &str) -> Result<Keys> {
        Ok(Keys::new(format!("{}, `{key}`", self.place), self.take(key)?.unwrap_or_default()))
    }

    /// The keys of each map in a list.
    pub fn list(&mut self, key: &str) -> Result<Vec<Keys>> {
        let maps: Vec<Map<String, Value>> = self.take(key)?.unwrap_or_default();
        Ok(maps.into_iter().map(|map| Keys::new(format!("{}, `{key}`", self.place), map)).collect())
    }

    /// Names each key that is left, unless it changes no verdict. A `*` ends a prefix.
    pub fn finish(self, harmless: &[&str], draft: &mut Draft) {
        for key in self.left.keys() {
            let matches = |known: &&str| match known.strip_suffix('*') {
                Some(prefix) => key.starts_with(prefix),
                None => key == known,
            };
            if !harmless.iter().any(matches) {
                draft.lacks(format!("`{key}` in {} is not known, and is passed over", self.place));
            }
        }
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

pub fn words(value: &Value) -> Option<Vec<String>> {
    match value {
        Value::Array(items) => items.iter().map(scalar).collect(),
        other => Some(scalar(other)?.split_whitespace().map(str::to_owned).collect()),
    }
}
