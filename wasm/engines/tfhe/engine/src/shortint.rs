//! `tfhe-shortint`: linear combinations of 4-bit digits, and table lookups by programmable bootstrapping.
//! TFHE-rs checks neither the range nor the noise of these calls. The compiler does.

mod samples;

use crate::{Result, scheme::Scheme};
use tfhe::core_crypto::prelude::{
    Cleartext, Plaintext, lwe_ciphertext_add_assign, lwe_ciphertext_cleartext_mul_assign,
    lwe_ciphertext_plaintext_add_assign,
};
use tfhe::shortint::parameters::PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128 as PARAMETERS;
use tfhe::shortint::{Ciphertext, ClientKey, ServerKey};

const COMBINE: u32 = 19;
const LOOKUP: u32 = 20;

const DIGIT_VALUES: usize = 16;
/// One unit of a digit on the 64-bit torus, under four bits of message and one of padding.
const UNIT: u64 = 1 << 59;

pub struct Shortint;

/// constant + Σ coefficient · operand. The library's own subtraction would add an offset to stay positive.
fn combine(operands: &[&Ciphertext], constant: i64, coefficients: &[i64]) -> Result<Ciphertext> {
    let mut terms = operands.iter().zip(coefficients).map(|(&operand, &coefficient)| {
        let mut term = operand.clone();
        lwe_ciphertext_cleartext_mul_assign(&mut term.ct, Cleartext(coefficient as u64));
        term
    });
    let mut sum = terms.next().ok_or("a combination needs an operand")?;
    terms.for_each(|term| lwe_ciphertext_add_assign(&mut sum.ct, &term.ct));
    lwe_ciphertext_plaintext_add_assign(&mut sum.ct, Plaintext((constant as u64).wrapping_mul(UNIT)));
    Ok(sum)
}

/// Every table's entry for `index`, from one blind rotation. With k tables, each has ⌊16/k⌋ entries.
fn look_up(key: &ServerKey, index: &Ciphertext, count: i64, entries: &[i64]) -> Result<Vec<Ciphertext>> {
    let size = DIGIT_VALUES.checked_div(count as usize).filter(|&size| size > 1).ok_or("bad number of tables")?;
    if entries.len() != size * count as usize {
        return Err("the tables have the wrong size".into());
    }
    let tables: Vec<_> = entries.chunks(size).map(|table| move |at: u64| table[at as usize] as u64).collect();
    let functions: Vec<_> = tables.iter().map(|table| table as &dyn Fn(u64) -> u64).collect();
    Ok(match functions[..] {
        [function] => vec![key.apply_lookup_table(index, &key.generate_lookup_table(function))],
        _ => key.apply_many_lookup_table(index, &key.generate_many_lookup_table(&functions)),
    })
}

impl Scheme for Shortint {
    type Ciphertext = Ciphertext;
    type ClientKey = ClientKey;
    type ServerKey = ServerKey;

    const RING_DEGREE: usize = PARAMETERS.polynomial_size.0;
    const LWE_DIMENSION: usize = PARAMETERS.lwe_dimension.0;

    fn generate_keys() -> (ClientKey, ServerKey) {
        let client = ClientKey::new(PARAMETERS);
        let server = ServerKey::new(&client);
        (client, server)
    }

    fn encrypt(key: &ClientKey, value: i64) -> Ciphertext {
        key.unchecked_encrypt(value as u64)
    }

    fn decrypt(key: &ClientKey, value: &Ciphertext) -> i64 {
        (key.decrypt_message_and_carry(value) % DIGIT_VALUES as u64) as i64
    }

    fn noise_budget(key: &ClientKey, value: &Ciphertext) -> f64 {
        let offset = key.decrypt_no_decode(value).0 % UNIT;
        ((UNIT / 2) as f64 / offset.min(UNIT - offset).max(1) as f64).log2()
    }

    fn apply(key: &ServerKey, opcode: u32, operands: &[&Ciphertext], integers: &[i64]) -> Result<Vec<Ciphertext>> {
        match (opcode, integers.split_at_checked(operands.len() + 1)) {
            (COMBINE, Some(([constant, coefficients @ ..], []))) => {
                Ok(vec![combine(operands, *constant, coefficients)?])
            }
            (LOOKUP, Some(([constant, coefficients @ ..], [count, entries @ ..]))) => {
                look_up(key, &combine(operands, *constant, coefficients)?, *count, entries)
            }
            _ => Err("tfhe-shortint does not have this operation".into()),
        }
    }
}
