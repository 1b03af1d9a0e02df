//! A device has memory of its own, and bootstraps a whole list at once. With the feature `gpu` it is a card. Without,
//! it is the processor, so the same plans and the same code in waves.rs run on any machine.

#[cfg(feature = "gpu")]
mod card;
#[cfg(not(feature = "gpu"))]
mod processor;
mod waves;

use super::Shortint;
use super::sets::{MultiBit, Set};
use crate::{Result, Threads, scheme::Store};
use std::ops::Range;
use tfhe::core_crypto::prelude::*;

/// The words in a ciphertext under the large key.
const ROW_WORDS: usize = MultiBit::PARAMETERS.glwe_dimension.0 * MultiBit::PARAMETERS.polynomial_size.0 + 1;

/// Row i of `indexes` is looked up in `accumulators[tables[i]]`, and the entry goes to row `places[i]`.
struct Batch<'a, Rows> {
    indexes: &'a Rows,
    accumulators: GlweCiphertextListOwned<u64>,
    tables: Vec<u64>,
    places: Vec<u64>,
}

trait Device {
    /// This is a list of ciphertexts in the device's memory.
    type Rows;

    fn take_keys(&mut self, bootstrapping: &LweMultiBitBootstrapKeyOwned<u64>, switching: &LweKeyswitchKeyOwned<u64>);
    fn allocate(&self, count: usize) -> Result<Self::Rows>;
    fn upload(&self, words: &[u64; ROW_WORDS], to: &mut Self::Rows, row: usize);
    fn download(&self, from: &Self::Rows, row: usize) -> Vec<u64>;
    fn copy(&self, from: &Self::Rows, rows: Range<usize>, to: &mut Self::Rows, first: usize);
    fn multiply(&self, list: &mut Self::Rows, rows: Range<usize>, weight: i64);
    /// Adds each of the first `count` terms to the sum in the same row.
    fn add(&self, sums: &mut Self::Rows, terms: &Self::Rows, count: usize);
    fn bootstrap(&self, batch: &Batch<Self::Rows>, to: &mut Self::Rows, threads: &Threads) -> Result<()>;
}

pub fn new_store() -> Result<Box<dyn Store<Shortint<MultiBit>>>> {
    #[cfg(feature = "gpu")]
    let device = card::Card::first()?;
    #[cfg(not(feature = "gpu"))]
    let device = processor::Processor::default();
    Ok(Box::new(waves::Waves::on(device)?))
}
