//! One thread's share of a batch. It reads the ciphertexts from before the batch, and those that it makes itself.

use crate::{Result, now_ms, scheme::Scheme, wire::Reader};
use std::collections::HashMap;

pub const LAST_USE: u32 = 1 << 31;

pub fn no_ciphertext(id: u32) -> String {
    format!("there is no ciphertext {id}")
}

pub struct Step {
    opcode: u32,
    pub references: Vec<u32>,
    results: Vec<u32>,
    integers: Vec<i64>,
}

impl Step {
    pub fn read(input: &mut Reader) -> Result<Self> {
        let (opcode, references, results) = (input.u32()?, input.list(Reader::u32)?, input.list(Reader::u32)?);
        Ok(Self { opcode, references, results, integers: input.integers()? })
    }
}

pub struct Lane<S: Scheme> {
    pub made: HashMap<u32, S::Ciphertext>,
    pub library_ms: f64,
}

impl<S: Scheme> Lane<S> {
    pub fn run(key: &S::ServerKey, earlier: &HashMap<u32, S::Ciphertext>, steps: &[Step]) -> Result<Self> {
        let mut lane = Self { made: HashMap::new(), library_ms: 0.0 };
        for step in steps {
            let find = |id| lane.made.get(&id).or_else(|| earlier.get(&id)).ok_or_else(|| no_ciphertext(id).into());
            let operands = step.references.iter().map(|id| find(id & !LAST_USE)).collect::<Result<Vec<_>>>()?;
            let start = now_ms();
            let results = S::apply(key, step.opcode, &operands, &step.integers)?;
            lane.library_ms += now_ms() - start;
            lane.made.extend(step.results.iter().copied().zip(results));
        }
        Ok(lane)
    }
}
