//! Sums of digits, and table lookups by programmable bootstrapping. TFHE-rs checks neither the range nor the
//! noise of these calls: the compiler has, for the ones in this circuit.

use shared::parameters::{Ciphertext, DIGIT_VALUES, ServerKey};
use tfhe::core_crypto::prelude::*;

/// One unit of a digit on the 64-bit torus, whose top bit is padding.
const UNIT: u64 = (1 << 63) / DIGIT_VALUES;

/// constant + Σ weight · digit, with no bootstrap. The library's own subtraction would add an offset to stay positive.
pub fn combine(constant: i64, terms: &[(i64, &Ciphertext)]) -> Ciphertext {
    let mut sum = terms[0].1.clone();
    lwe_ciphertext_cleartext_mul_assign(&mut sum.ct, Cleartext(terms[0].0 as u64));
    for &(weight, digit) in &terms[1..] {
        let mut term = digit.ct.clone();
        lwe_ciphertext_cleartext_mul_assign(&mut term, Cleartext(weight as u64));
        lwe_ciphertext_add_assign(&mut sum.ct, &term);
    }
    lwe_ciphertext_plaintext_add_assign(&mut sum.ct, Plaintext(UNIT.wrapping_mul(constant as u64)));
    sum
}

/// Each table's entry at `index`, all from one blind rotation.
pub fn look_up_all(key: &ServerKey, index: &Ciphertext, tables: &[&[i64]]) -> Vec<Ciphertext> {
    let readers: Vec<_> = tables.iter().map(|&table| move |at: u64| table[at as usize] as u64).collect();
    if let [reader] = readers[..] {
        return vec![key.apply_lookup_table(index, &key.generate_lookup_table(reader))];
    }
    let readers: Vec<&dyn Fn(u64) -> u64> = readers.iter().map(|reader| reader as _).collect();
    key.apply_many_lookup_table(index, &key.generate_many_lookup_table(&readers))
}
// if straight

pub fn look_up<const N: usize>(key: &ServerKey, index: Ciphertext, tables: [&[i64]; N]) -> [Ciphertext; N] {
    look_up_all(key, &index, &tables).try_into().expect("there is a result for each table")
}
// end
