//! The program's numbers, as text and as bits. A fixed-point number is held as an integer times 2^-fraction.

use shared::Result;

fn real_in(text: &str) -> Result<f64> {
    let real = text.parse::<bool>().map(f64::from).or(text.parse()).ok().filter(|real: &f64| real.is_finite());
    Ok(real.ok_or(format!("`{text}` is not a number."))?)
}

pub fn number_in(text: &str, fraction: i32) -> Result<i128> {
    let scaled = real_in(text)? * 2f64.powi(fraction);
    match text.parse() {
        Ok(exact) if fraction == 0 => Ok(exact),
        _ if fraction == 0 && scaled.fract() != 0.0 => Err(format!("`{text}` is not a whole number.").into()),
        _ => Ok(scaled.floor() as i128),
    }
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
