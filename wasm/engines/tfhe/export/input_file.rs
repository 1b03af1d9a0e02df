//! Reads a JSON object of numbers and lists. Lists within lists are read row by row, as one.

use serde_json::{Map, Value};
use shared::Result;
use std::collections::BTreeMap;

/// A number can stand in quotes, which keeps one past 2^53 exact in other programs.
fn numbers_in(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers_in).collect(),
        Value::String(text) => vec![text.clone()],
        other => vec![other.to_string()],
    }
}

/// The keys are the names in lower case.
pub fn read(path: &str) -> Result<BTreeMap<String, Vec<String>>> {
    let text = std::fs::read_to_string(path).map_err(|fault| format!("{path} cannot be read: {fault}."))?;
    let fields: Map<String, Value> = serde_json::from_str(text.trim_start_matches('\u{FEFF}'))
        .map_err(|fault| format!("{path} is not a JSON object of numbers: {fault}."))?;
    let mut given = BTreeMap::new();
    for (name, value) in &fields {
        // A map keeps only the last of two equal keys, so the text shows whether there were two.
        let quoted = format!("\"{name}\"");
        let keys = text.split(&quoted).skip(1).filter(|rest| rest.trim_start().starts_with(':')).count();
        if keys > 1 || given.insert(name.to_lowercase(), numbers_in(value)).is_some() {
            return Err(format!("{path} has `{name}` twice.").into());
        }
    }
    Ok(given)
}
