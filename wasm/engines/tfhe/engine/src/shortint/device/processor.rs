//! The processor as a device, through TFHE-rs's own key switch and multi-bit bootstrap.

use super::{Batch, Device, ROW_WORDS};
use crate::{Result, Threads, interpreter::NO_EVALUATION_KEYS};
use std::ops::Range;
use tfhe::core_crypto::prelude::slice_algorithms::{slice_wrapping_add_assign, slice_wrapping_scalar_mul_assign};
use tfhe::core_crypto::prelude::*;

#[derive(Default)]
pub struct Processor {
    keys: Option<(FourierLweMultiBitBootstrapKeyOwned, LweKeyswitchKeyOwned<u64>)>,
}

impl Device for Processor {
    type Rows = Vec<[u64; ROW_WORDS]>;

    fn take_keys(&mut self, key: &LweMultiBitBootstrapKeyOwned<u64>, switching: &LweKeyswitchKeyOwned<u64>) {
        let mut fourier = FourierLweMultiBitBootstrapKey::new(
            key.input_lwe_dimension(),
            key.glwe_size(),
            key.polynomial_size(),
            key.decomposition_base_log(),
            key.decomposition_level_count(),
            key.grouping_factor(),
        );
        convert_standard_lwe_multi_bit_bootstrap_key_to_fourier(key, &mut fourier);
        self.keys = Some((fourier, switching.clone()));
    }

    fn allocate(&self, count: usize) -> Result<Self::Rows> {
        Ok(vec![[0; ROW_WORDS]; count])
    }

    fn upload(&self, words: &[u64; ROW_WORDS], to: &mut Self::Rows, row: usize) {
        to[row] = *words;
    }

    fn download(&self, from: &Self::Rows, row: usize) -> Vec<u64> {
        from[row].to_vec()
    }

    fn copy(&self, from: &Self::Rows, rows: Range<usize>, to: &mut Self::Rows, first: usize) {
        to[first..first + rows.len()].copy_from_slice(&from[rows]);
    }

    fn multiply(&self, list: &mut Self::Rows, rows: Range<usize>, weight: i64) {
        slice_wrapping_scalar_mul_assign(list[rows].as_flattened_mut(), weight as u64);
    }

    fn add(&self, sums: &mut Self::Rows, terms: &Self::Rows, count: usize) {
        slice_wrapping_add_assign(sums[..count].as_flattened_mut(), terms[..count].as_flattened());
    }

    fn bootstrap(&self, batch: &Batch<Self::Rows>, to: &mut Self::Rows, threads: &Threads) -> Result<()> {
        let (fourier, switching) = self.keys.as_ref().ok_or(NO_EVALUATION_KEYS)?;
        let jobs = Vec::from_iter(batch.indexes.iter().zip(&batch.tables));
        let entries = threads.map(&jobs, |&(index, &table)| {
            let mut value = LweCiphertext::from_container(index.to_vec(), CiphertextModulus::new_native());
            let mut switched = LweCiphertext::new(0, switching.output_lwe_size(), value.ciphertext_modulus());
            keyswitch_lwe_ciphertext(switching, &value, &mut switched);
            let accumulator = batch.accumulators.get(table as usize);
            multi_bit_programmable_bootstrap_lwe_ciphertext(
                &switched,
                &mut value,
                &accumulator,
                fourier,
                ThreadCount(1),
                true,
            );
            value
        });
        for (entry, &place) in entries.iter().zip(&batch.places) {
            to[place as usize].copy_from_slice(entry.as_ref());
        }
        Ok(())
    }
}
