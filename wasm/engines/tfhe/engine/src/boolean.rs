//! `tfhe-boolean`: one bootstrap a gate.

mod samples;

use crate::{Result, scheme::Scheme, step::Operation};
use tfhe::boolean::prelude::*;
use tfhe::core_crypto::algorithms::decrypt_lwe_ciphertext;

const NOT: u32 = 14;
const AND: u32 = 15;
const OR: u32 = 16;
const XOR: u32 = 17;
const MUX: u32 = 18;

/// True and false are encoded this far either side of zero: an eighth of the 32-bit torus.
const AMPLITUDE: i32 = 1 << 29;

pub struct Boolean;

impl Scheme for Boolean {
    type Ciphertext = Ciphertext;
    type ClientKey = ClientKey;
    type ServerKey = ServerKey;

    fn encrypt(key: &ClientKey, value: i64) -> Ciphertext {
        key.encrypt(value != 0)
    }

    fn decrypt(key: &ClientKey, value: &Ciphertext) -> i64 {
        key.decrypt(value).into()
    }

    fn noise_budget(key: &ClientKey, value: &Ciphertext) -> f64 {
        let Ciphertext::Encrypted(sample) = value else { return f64::INFINITY };
        let phase = decrypt_lwe_ciphertext(&key.encryption_key_and_noise().0, sample).0 as i32;
        let noise = (f64::from(phase).abs() - f64::from(AMPLITUDE)).abs();
        (f64::from(AMPLITUDE) / noise.max(1.0)).log2()
    }

    fn apply(key: &ServerKey, wave: &[Operation<&Ciphertext>]) -> Result<Vec<Vec<Ciphertext>>> {
        wave.iter().map(|gate| Ok(vec![apply_gate(key, gate)?])).collect()
    }
}

fn apply_gate(key: &ServerKey, gate: &Operation<&Ciphertext>) -> Result<Ciphertext> {
    Ok(match (gate.opcode, &gate.operands[..]) {
        (NOT, &[a]) => key.not(a),
        (AND, &[a, b]) => key.and(a, b),
        (OR, &[a, b]) => key.or(a, b),
        (XOR, &[a, b]) => key.xor(a, b),
        (MUX, &[condition, yes, no]) => key.mux(condition, yes, no),
        _ => return Err("tfhe-boolean does not have this operation".into()),
    })
}
