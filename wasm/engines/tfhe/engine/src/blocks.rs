//! The blocks that parties exchange, as docs/engines.md defines them. Every modulus here is a power of two, so a number
//! of the right width is always in range.

use crate::Result;
use crate::wire::Writer;

#[derive(Clone, Copy)]
pub struct Block {
    pub count: usize,
    /// The bits in each number, from 1 to 64.
    pub width: usize,
}

impl Block {
    fn bytes(self) -> usize {
        (self.count * self.width).div_ceil(8)
    }
}

fn bytes_in(shape: &[Block]) -> usize {
    shape.iter().map(|block| block.bytes()).sum()
}

fn shifted_down(word: u64, bits: usize) -> u64 {
    word.checked_shr(bits as u32).unwrap_or(0)
}

/// Starts a run of bytes in a reply. Each block of the shape must then be packed, in order.
pub fn begin(out: &mut Writer, shape: &[Block]) {
    out.u32(bytes_in(shape)).0.reserve(bytes_in(shape));
}

pub fn pack(out: &mut Writer, Block { width, .. }: Block, numbers: impl IntoIterator<Item = u64>) {
    let (mut pending, mut held) = (0u64, 0);
    for number in numbers {
        pending |= number << held;
        held += width;
        if held >= 64 {
            out.0.extend_from_slice(&pending.to_le_bytes());
            held -= 64;
            pending = shifted_down(number, width - held);
        }
    }
    out.0.extend_from_slice(&pending.to_le_bytes()[..held.div_ceil(8)]);
}

/// A block's bytes, whose length and spare bits have been checked.
#[derive(Clone, Copy)]
pub struct Packed<'a>(Block, &'a [u8]);

/// Cuts a stranger's bytes into the blocks of a shape. `what` names them in a refusal.
pub fn split<'a, const N: usize>(mut bytes: &'a [u8], shape: [Block; N], what: &str) -> Result<[Packed<'a>; N]> {
    if bytes.len() != bytes_in(&shape) {
        return Err(format!("{what} must have {} bytes, and not {}", bytes_in(&shape), bytes.len()).into());
    }
    let blocks = shape.map(|block| {
        let own;
        (own, bytes) = bytes.split_at(block.bytes());
        Packed(block, own)
    });
    for Packed(Block { count, width }, own) in blocks {
        let used = count * width % 8;
        if used != 0 && own[own.len() - 1] >> used != 0 {
            return Err(format!("a spare bit is set in {what}").into());
        }
    }
    Ok(blocks)
}

impl Packed<'_> {
    pub fn numbers(self) -> impl ExactSizeIterator<Item = u64> {
        let Self(Block { count, width }, bytes) = self;
        let (whole, rest) = bytes.as_chunks();
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        let mut words = whole.iter().copied().map(u64::from_le_bytes);
        let (mask, mut pending, mut held) = (u64::MAX >> (64 - width), 0u64, 0);
        (0..count).map(move |_| {
            let mut number = pending;
            if held >= width {
                (pending, held) = (pending >> width, held - width);
            } else {
                let word = words.next().unwrap_or(last);
                number |= word << held;
                (pending, held) = (shifted_down(word, width - held), held + 64 - width);
            }
            number & mask
        })
    }
}
