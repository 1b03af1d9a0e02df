//! Reads an input file, and checks it against the layout.

use crate::csv_file::squeezed;
use crate::numbers::{Number, number_in};
use shared::{Result, rows};
use std::collections::{BTreeMap, HashMap};

/// A value as text. In a table it has a place, such as ", row 3, column B".
pub struct Cell {
    pub text: String,
    pub place: String,
}

impl Cell {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), place: String::new() }
    }
}

/// The keys are the inputs' names in lower case.
pub type Given = BTreeMap<String, Vec<Cell>>;

fn read_file(path: &str, names: &[String]) -> Result<Given> {
    let bytes = std::fs::read(path).map_err(|fault| format!("{path} cannot be read: {fault}."))?;
    let text = String::from_utf8_lossy(&bytes);
    match text.trim_start_matches('\u{FEFF}') {
        text if text.trim_start().starts_with(['{', '[']) => crate::json_file::read(path, text),
        text => crate::csv_file::read(path, text, names),
    }
}

/// The row is: input NAME COUNT FRACTION LEAST MOST, and then an accumulator's starting values.
fn checked(path: &str, row: &[&str], mut cells: Vec<Cell>) -> Result<Vec<Number>> {
    let (name, count, fraction, least, most) = (row[1], row[2], row[3].parse()?, row[4], row[5]);
    if cells.is_empty() {
        cells.extend(row[6..].iter().map(|text| Cell::new(text)));
    }
    let range = number_in(least, fraction)?..=number_in(most, fraction)?;
    let mut numbers = Vec::new();
    for Cell { text, place } in &cells {
        let fault = match number_in(text, fraction) {
            _ if text.is_empty() => "a value is missing.".into(),
            Ok(number) if range.contains(&number) => {
                numbers.push(number);
                continue;
            }
            Ok(_) => format!("{text} is outside its range of {least} to {most}."),
            Err(fault) => fault.to_string(),
        };
        return Err(format!("{path}{place}, `{name}`: {fault}").into());
    }
    if count != cells.len().to_string() {
        return Err(format!("{path}, `{name}`: it takes {count} values, and the file has {}.", cells.len()).into());
    }
    Ok(numbers)
}

/// Every value, under a name such as `hours[2]`.
pub fn checked_inputs(layout: &str, path: &str) -> Result<HashMap<String, Number>> {
    let named = Vec::from_iter(rows(layout).filter(|row| matches!(row[0], "input" | "public")));
    let mut given = read_file(path, &Vec::from_iter(named.iter().map(|row| row[1].to_lowercase())))?;
    // The row is: label NAME LABEL VALUE.
    for row in rows(layout).filter(|row| row[0] == "label") {
        let cells = given.get_mut(&row[1].to_lowercase()).into_iter().flatten();
        cells.filter(|cell| squeezed(&cell.text) == squeezed(row[2])).for_each(|cell| cell.text = row[3].into());
    }
    let mut values = HashMap::from([("0".into(), Number::default())]);
    for row in &named {
        let (name, cells) = (row[1], given.remove(&row[1].to_lowercase()));
        if row[0] == "input" {
            let numbers = checked(path, row, cells.unwrap_or_default())?;
            values.extend(numbers.into_iter().enumerate().map(|(i, number)| (format!("{name}[{i}]"), number)));
        } else if cells.is_some() {
            eprintln!(
                "{path}, `{name}`: it is plain, so the export fixed it in the evaluator, and these values are not \
                 used. Export again to change it."
            );
        }
    }
    given.keys().next().map_or(Ok(values), |name| Err(format!("{path}: the program has no input `{name}`.").into()))
}
