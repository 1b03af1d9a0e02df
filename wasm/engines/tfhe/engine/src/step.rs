//! The operations of a batch as they arrive, and the waves that they fall into.

use crate::{Result, wire::Reader};
use std::collections::HashSet;

pub const LAST_USE: u32 = 1 << 31;

pub fn no_ciphertext(id: u32) -> String {
    format!("there is no ciphertext {id}")
}

pub struct Step {
    opcode: u32,
    pub references: Vec<u32>,
    pub results: Vec<u32>,
    integers: Vec<i64>,
}

/// A step whose operands have been found.
pub struct Operation<'a, Operand> {
    pub opcode: u32,
    pub operands: Vec<Operand>,
    pub integers: &'a [i64],
}

impl Step {
    pub fn read(input: &mut Reader) -> Result<Self> {
        let (opcode, references, results) = (input.u32()?, input.list(Reader::u32)?, input.list(Reader::u32)?);
        Ok(Self { opcode, references, results, integers: input.integers()? })
    }

    fn operand_ids(&self) -> impl Iterator<Item = u32> {
        self.references.iter().map(|reference| reference & !LAST_USE)
    }

    pub fn with_operands<Operand>(&self, find: impl Fn(u32) -> Option<Operand>) -> Result<Operation<'_, Operand>> {
        let operands = self.operand_ids().map(|id| find(id).ok_or_else(|| no_ciphertext(id).into()));
        Ok(Operation { opcode: self.opcode, operands: operands.collect::<Result<_>>()?, integers: &self.integers })
    }
}

/// Cuts a lane wherever a step reads what one since the last cut has made.
pub fn waves_of(lane: &[Step]) -> impl Iterator<Item = &[Step]> {
    let mut made = HashSet::<u32>::new();
    lane.chunk_by(move |step, next| {
        made.extend(&step.results);
        let joins = !next.operand_ids().any(|id| made.contains(&id));
        if !joins {
            made.clear();
        }
        joins
    })
}
