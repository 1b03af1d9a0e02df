//! Reads a JSON object of numbers and lists. Lists within lists are read row by row, as one.

use crate::inputs::{Cell, Given};
use serde_json::{Map, Value};
use shared::Result;

/// A number can stand in quotes, which keeps one past 2^53 exact in other programs.
fn numbers_in(value: &Value) -> Vec<Cell> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers_in).collect(),
        Value::String(text) => vec![Cell::new(text)],
        other => vec![Cell::new(&other.to_string())],
    }
}

pub fn read(path: &str, text: &str) -> Result<Given> {
    let fields: Map<String, Value> =
        serde_json::from_str(text).map_err(|fault| format!("{path} is not a JSON object of numbers: {fault}."))?;
    let mut given = Given::new();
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
