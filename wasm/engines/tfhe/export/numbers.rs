//! The program's numbers, as text and as bits. A fixed-point number is held as an integer times 2^-fraction.

use shared::{Result, rows};
use std::collections::HashMap;

fn real_in(text: &str) -> Result<f64> {
    let real = text.parse::<bool>().map(f64::from).or(text.parse()).ok().filter(|real: &f64| real.is_finite());
    Ok(real.ok_or(format!("`{text}` is not a number."))?)
}

fn number_in(text: &str, fraction: i32) -> Result<i128> {
    let scaled = real_in(text)? * 2f64.powi(fraction);
    match text.parse() {
        Ok(exact) if fraction == 0 => Ok(exact),
        _ if fraction == 0 && scaled.fract() != 0.0 => Err(format!("`{text}` is not a whole number.").into()),
        _ => Ok(scaled.floor() as i128),
    }
}

fn numbers_for(row: &[&str], given: &[String]) -> Result<Vec<i128>> {
    match *row {
        ["input", _, count, ..] if count != given.len().to_string() => {
            Err(format!("it takes {count} values, and the file has {}.", given.len()).into())
        }
        ["input", _, _, fraction, least, most] => {
            let read = |text| number_in(text, fraction.parse()?);
            let range = read(least)?..=read(most)?;
            let outside = |text| format!("{text} is outside its range of {least} to {most}.").into();
            given
                .iter()
                .map(|text| Some(read(text)?).filter(|n| range.contains(n)).ok_or_else(|| outside(text)))
                .collect()
        }
        ["fixed", ..] if !given.is_empty() => Err("it is part of the program, and no input.".into()),
        ["fixed", _, fraction, ref values @ ..] => {
            values.iter().map(|text| number_in(text, fraction.parse()?)).collect()
        }
        _ if given.is_empty()
            || given.iter().map(|text| real_in(text).ok()).eq(row[2..].iter().map(|text| real_in(text).ok())) =>
        {
            Ok(Vec::new())
        }
        _ => Err("it is plain, so the export fixed it. Export again to change it.".into()),
    }
}

/// Every value, under a name such as `hours[2]`.
pub fn checked_inputs(layout: &str, path: &str) -> Result<HashMap<String, i128>> {
    let mut given = crate::input_file::read(path)?;
    let mut values = HashMap::from([("0".into(), 0)]);
    for row in rows(layout).filter(|row| matches!(row[0], "input" | "fixed" | "public")) {
        let name = row[1];
        let texts = given.remove(&name.to_lowercase()).unwrap_or_default();
        let numbers = numbers_for(&row, &texts).map_err(|fault| format!("{path}, `{name}`: {fault}"))?;
        values.extend(numbers.into_iter().enumerate().map(|(i, number)| (format!("{name}[{i}]"), number)));
    }
    given.keys().next().map_or(Ok(values), |name| Err(format!("{path}: the program has no input `{name}`.").into()))
}

/// The bits come lowest first.
pub fn shown(kind: &str, fraction: i32, bits: &[u64]) -> Result<String> {
    if bits.iter().any(|&bit| bit > 1) {
        return Err("A bit decrypted to neither 0 nor 1: its noise is too large.".into());
    }
    let sign = if kind == "signed" { -i128::from(bits[bits.len() - 1]) } else { 0 };
    let value = bits.iter().rev().fold(sign, |high, &bit| 2 * high + i128::from(bit));
    Ok(match (kind, fraction) {
        ("binary", _) => format!("{value:0width$b}", width = bits.len()),
        (_, 0) => value.to_string(),
        _ => (value as f64 / 2f64.powi(fraction)).to_string(),
    })
}
