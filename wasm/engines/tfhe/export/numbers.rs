//! The program's numbers, as text and as bits. A fixed-point number is held as an integer times 2^-fraction.

use shared::Result;

/// A word has up to 256 bits. These are its digits in base 2^32, from the highest, which alone has a sign. So arrays
/// compare as their numbers do.
pub type Number = [i64; 10];

fn real_in(text: &str) -> Result<f64> {
    let real = text.parse::<bool>().map(f64::from).or(text.parse()).ok().filter(|real: &f64| real.is_finite());
    Ok(real.ok_or(format!("`{text}` is not a number."))?)
}

pub fn number_in(text: &str, fraction: i32) -> Result<Number> {
    let scaled = real_in(text)? * 2f64.powi(fraction);
    let mut digits = text.trim_start_matches(['-', '+']).to_string();
    if fraction > 0 || digits.len() > 90 || !digits.bytes().all(|sign| sign.is_ascii_digit()) {
        if fraction == 0 && scaled.fract() != 0.0 {
            return Err(format!("`{text}` is not a whole number.").into());
        }
        digits = format!("{:.0}", scaled.floor().abs().min(2f64.powi(300)));
    }
    let mut number = Number::default();
    for digit in digits.bytes().map(|sign| i64::from(sign - b'0')) {
        let mut carry = if scaled < 0.0 { -digit } else { digit };
        for (i, part) in number.iter_mut().enumerate().rev() {
            carry += 10 * *part;
            *part = if i > 0 { carry & 0xFFFF_FFFF } else { carry };
            carry >>= 32;
        }
    }
    Ok(number)
}

/// `which` is a bit, or BIT:WIDTH:SHIFT for several bits that are moved up by SHIFT.
pub fn digit_of(number: &Number, which: &str) -> Result<i64> {
    let parts = which.split(':').map(str::parse).collect::<std::result::Result<Vec<usize>, _>>()?;
    let (first, width, shift) = (parts[0], *parts.get(1).unwrap_or(&1), *parts.get(2).unwrap_or(&0));
    let bit_at = |place: usize| (number[number.len() - 1 - place / 32] >> (place % 32)) & 1;
    Ok((0..width).map(|i| bit_at(first + i) << (shift + i)).sum())
}

/// Makes a number `factor` times as large, and adds `carry`. Its decimal digits come lowest first.
fn grow(decimal: &mut Vec<u64>, factor: u64, mut carry: u64) {
    for digit in decimal.iter_mut() {
        carry += factor * *digit;
        (*digit, carry) = (carry % 10, carry / 10);
    }
    if carry > 0 {
        decimal.push(carry);
    }
}

/// The bits come lowest first.
pub fn shown(kind: &str, fraction: i32, bits: &[u64]) -> Result<String> {
    if bits.iter().any(|&bit| bit > 1) {
        return Err("A bit decrypted to neither 0 nor 1: its noise is too large.".into());
    }
    let written = |digits: &[u64]| String::from_iter(digits.iter().rev().map(u64::to_string));
    if kind == "binary" {
        return Ok(written(bits));
    }
    // A negative number's size is its complement plus one.
    let (sign, mut decimal) = (if kind == "signed" { bits[bits.len() - 1] } else { 0 }, vec![0]);
    bits.iter().rev().for_each(|bit| grow(&mut decimal, 2, bit ^ sign));
    grow(&mut decimal, 1, sign);
    let text = "-".repeat(sign as usize) + &written(&decimal);
    Ok(if fraction == 0 { text } else { (real_in(&text)? / 2f64.powi(fraction)).to_string() })
}
