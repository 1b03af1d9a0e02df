//! TFHE-rs's random stream, for a module: AES-128 of the counters 0, 1, 2…, from the crate that TFHE-rs uses too.
//!
//! Without AES instructions that crate encrypts four blocks in the time of one, and TFHE-rs gives it one at a time. This
//! gives it four. The native engine keeps the library's generator, so each key that one engine makes and the other
//! expands shows that the streams and their forks are the same.

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use aes::{Aes128, Block};
use rayon::iter::IntoParallelIterator;
use std::{ops::Range, sync::Arc};
use tfhe_csprng::generators::aes_ctr::{AesCtrParams, TableIndex};
use tfhe_csprng::generators::{
    ByteCount, BytesPerChild, ChildrenCount, ForkError, ParallelRandomGenerator, RandomGenerator,
};
use tfhe_csprng::seeders::{Seed, SeedKind};

const BLOCK_BYTES: usize = 16;
const BUFFER_BYTES: usize = 4 * BLOCK_BYTES;

pub struct AesStream {
    cipher: Arc<Aes128>,
    /// These bytes of the stream are this generator's, and have not been buffered.
    ahead: Range<u64>,
    buffer: [u8; BUFFER_BYTES],
    /// These bytes of the buffer come next.
    buffered: Range<usize>,
}

impl AesStream {
    fn over(cipher: &Arc<Aes128>, ahead: Range<u64>) -> Self {
        Self { cipher: Arc::clone(cipher), ahead, buffer: [0; BUFFER_BYTES], buffered: 0..0 }
    }

    fn next_place(&self) -> u64 {
        self.ahead.start - self.buffered.len() as u64
    }

    /// Gives the place in the buffer of the next byte, if this generator has one left.
    #[inline(never)]
    fn refill(&mut self) -> Option<usize> {
        let (counter, skipped) = (self.ahead.start / BLOCK_BYTES as u64, self.ahead.start % BLOCK_BYTES as u64);
        let mut blocks = [0, 1, 2, 3].map(|step| Block::from(u128::from(counter + step).to_le_bytes()));
        self.cipher.encrypt_blocks(&mut blocks);
        self.buffer.copy_from_slice(Block::slice_as_flattened(&blocks));
        let count = (self.ahead.end - self.ahead.start).min(BUFFER_BYTES as u64 - skipped);
        self.ahead.start += count;
        self.buffered = skipped as usize..(skipped + count) as usize;
        self.buffered.next()
    }

    /// Each child takes the next `bytes` of the stream, and this generator goes on after the last of them.
    fn fork(
        &mut self,
        ChildrenCount(count): ChildrenCount,
        BytesPerChild(bytes): BytesPerChild,
    ) -> Result<Vec<Self>, ForkError> {
        let start = self.next_place();
        let total = count.checked_mul(bytes).filter(|&total| total <= self.ahead.end - start);
        (self.ahead.start, self.buffered) = (start + total.ok_or(ForkError::ForkTooLarge)?, 0..0);
        Ok((0..count)
            .map(|child| Self::over(&self.cipher, start + child * bytes..start + (child + 1) * bytes))
            .collect())
    }
}

impl Iterator for AesStream {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let place = self.buffered.next().or_else(|| self.refill())?;
        Some(self.buffer[place % BUFFER_BYTES])
    }
}

impl RandomGenerator for AesStream {
    type ChildrenIter = std::vec::IntoIter<Self>;

    fn new(params: impl Into<AesCtrParams>) -> Self {
        let AesCtrParams { seed, first_index } = params.into();
        let SeedKind::Ctr(Seed(key)) = seed else { unreachable!("the engine's seeds are keys of AES") };
        let ByteCount(start) =
            TableIndex::distance(&first_index, &TableIndex::FIRST).expect("no index is before the first");
        let start = u64::try_from(start).expect("a stream starts near its first byte");
        Self::over(&Arc::new(Aes128::new(&key.to_le_bytes().into())), start..u64::MAX)
    }

    fn remaining_bytes(&self) -> ByteCount {
        ByteCount((self.ahead.end - self.next_place()).into())
    }

    fn next_table_index(&self) -> Option<TableIndex> {
        (self.next_place() < self.ahead.end).then(|| TableIndex::FIRST.increased(self.next_place().into()))
    }

    #[inline(always)]
    fn next_byte(&mut self) -> Option<u8> {
        self.next()
    }

    fn try_fork(&mut self, count: ChildrenCount, bytes: BytesPerChild) -> Result<Self::ChildrenIter, ForkError> {
        Ok(self.fork(count, bytes)?.into_iter())
    }
}

impl ParallelRandomGenerator for AesStream {
    type ParChildrenIter = rayon::vec::IntoIter<Self>;

    fn par_try_fork(&mut self, count: ChildrenCount, bytes: BytesPerChild) -> Result<Self::ParChildrenIter, ForkError> {
        Ok(self.fork(count, bytes)?.into_par_iter())
    }
}
