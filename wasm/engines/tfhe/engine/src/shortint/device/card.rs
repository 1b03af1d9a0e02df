//! An NVIDIA card as a device, through TFHE-rs's CUDA back end. `core_crypto::gpu` has the key switch and the bootstrap.
//! It has no copy, sum or product of chosen rows, so those are the back end's own calls. All are on one stream, in order.

use super::{Batch, Device, ROW_WORDS};
use crate::{Result, Threads, interpreter::NO_EVALUATION_KEYS};
use std::ffi::{c_uint, c_void};
use std::{ops::Range, rc::Rc};
use tfhe::core_crypto::gpu::glwe_ciphertext_list::CudaGlweCiphertextList;
use tfhe::core_crypto::gpu::lwe_ciphertext_list::CudaLweCiphertextList;
use tfhe::core_crypto::gpu::lwe_keyswitch_key::CudaLweKeyswitchKey;
use tfhe::core_crypto::gpu::lwe_multi_bit_bootstrap_key::CudaLweMultiBitBootstrapKey;
use tfhe::core_crypto::gpu::vec::{CudaVec, GpuIndex};
use tfhe::core_crypto::gpu::{
    CudaStreams, cuda_keyswitch_lwe_ciphertext, cuda_multi_bit_programmable_bootstrap_lwe_ciphertext,
};
use tfhe::core_crypto::prelude::*;
use tfhe_cuda_backend::bindings::{
    CudaRadixCiphertextFFI, cuda_add_lwe_ciphertext_vector_inplace_64,
    cuda_small_scalar_multiplication_integer_64_inplace_async,
};
use tfhe_cuda_backend::cuda_bind::{cuda_memcpy_async_gpu_to_gpu, cuda_memcpy_async_to_cpu, cuda_memcpy_async_to_gpu};

/// CUDA_VISIBLE_DEVICES decides which card has this number.
const GPU: c_uint = 0;
const ROW_BYTES: usize = 8 * ROW_WORDS;
/// The library's notes give its matrix key switch the lead from 16 to 128 ciphertexts, by the card.
const LEAST_FOR_MATRIX: usize = 128;

pub struct Rows {
    list: CudaLweCiphertextList<u64>,
    /// The list's words start here, in the card's memory.
    start: *mut c_void,
    count: usize,
    streams: Rc<CudaStreams>,
}

impl Rows {
    /// Every pointer that goes to the back end comes from here, and so lies within the list.
    fn address(&self, rows: &Range<usize>) -> *mut c_void {
        assert!(rows.start < rows.end && rows.end <= self.count, "the rows are outside their list");
        self.start.wrapping_byte_add(rows.start * ROW_BYTES)
    }

    /// The back end counts each row's degree and noise on the host. The compiler has done that, so they stay zero.
    fn as_radix(&self, rows: &Range<usize>, counters: &mut Vec<u64>) -> CudaRadixCiphertextFFI {
        counters.resize(rows.len(), 0);
        let zeros = counters.as_mut_ptr();
        CudaRadixCiphertextFFI {
            ptr: self.address(rows),
            degrees: zeros,
            noise_levels: zeros,
            num_radix_blocks: rows.len() as u32,
            max_num_radix_blocks: rows.len() as u32,
            lwe_dimension: ROW_WORDS as u32 - 1,
        }
    }
}

impl Drop for Rows {
    /// Freeing a list does not wait for the work that still reads it.
    fn drop(&mut self) {
        self.streams.synchronize();
    }
}

struct Keys {
    bootstrapping: CudaLweMultiBitBootstrapKey<u64>,
    switching: CudaLweKeyswitchKey<u64>,
    small_dimension: LweDimension,
}

pub struct Card {
    streams: Rc<CudaStreams>,
    keys: Option<Keys>,
}

impl Card {
    pub fn first() -> Result<Self> {
        let index = GpuIndex::try_new(GPU).ok_or("CUDA finds no card")?;
        Ok(Self { streams: Rc::new(CudaStreams::new_single_gpu(index)), keys: None })
    }

    fn stream(&self) -> *mut c_void {
        self.streams.ptr[0]
    }
}

impl Device for Card {
    type Rows = Rows;

    fn take_keys(&mut self, bootstrapping: &LweMultiBitBootstrapKeyOwned<u64>, switching: &LweKeyswitchKeyOwned<u64>) {
        self.keys = Some(Keys {
            bootstrapping: CudaLweMultiBitBootstrapKey::from_lwe_multi_bit_bootstrap_key(bootstrapping, &self.streams),
            switching: CudaLweKeyswitchKey::from_lwe_keyswitch_key(switching, &self.streams),
            small_dimension: switching.output_key_lwe_dimension(),
        });
    }

    /// If the card is full, the back end ends the process and says "out of memory".
    fn allocate(&self, count: usize) -> Result<Rows> {
        // The kernels find a row with 32-bit arithmetic.
        if i32::try_from(count * ROW_WORDS).is_err() {
            return Err("the program has more ciphertexts alive at once than one list on a card can hold".into());
        }
        let words = CudaVec::new(count * ROW_WORDS, &self.streams, 0);
        let start = words.ptr[0];
        let list =
            CudaLweCiphertextList::from_cuda_vec(words, LweCiphertextCount(count), CiphertextModulus::new_native());
        Ok(Rows { list, start, count, streams: Rc::clone(&self.streams) })
    }

    fn upload(&self, words: &[u64; ROW_WORDS], to: &mut Rows, row: usize) {
        let target = to.address(&(row..row + 1));
        // SAFETY: both sides have a row's bytes, and the copy is over before the words can go.
        unsafe { cuda_memcpy_async_to_gpu(target, words.as_ptr().cast(), ROW_BYTES as u64, self.stream(), GPU) };
        self.streams.synchronize();
    }

    fn download(&self, from: &Rows, row: usize) -> Vec<u64> {
        let (mut words, source) = (vec![0u64; ROW_WORDS], from.address(&(row..row + 1)));
        // SAFETY: both sides have a row's bytes, and the copy is over before the words are read.
        unsafe { cuda_memcpy_async_to_cpu(words.as_mut_ptr().cast(), source, ROW_BYTES as u64, self.stream(), GPU) };
        self.streams.synchronize();
        words
    }

    fn copy(&self, from: &Rows, rows: Range<usize>, to: &mut Rows, first: usize) {
        let (source, target) = (from.address(&rows), to.address(&(first..first + rows.len())));
        // SAFETY: the rows are within two different lists, and neither is freed before the stream is idle.
        unsafe { cuda_memcpy_async_gpu_to_gpu(target, source, (rows.len() * ROW_BYTES) as u64, self.stream(), GPU) };
    }

    fn multiply(&self, list: &mut Rows, rows: Range<usize>, weight: i64) {
        let mut counters = Vec::new();
        let mut radix = list.as_radix(&rows, &mut counters);
        // SAFETY: the rows are within the list, and the call is done with the counters when it returns.
        unsafe {
            cuda_small_scalar_multiplication_integer_64_inplace_async(
                self.streams.ffi(),
                &mut radix,
                weight as u64,
                4,
                4,
            )
        };
    }

    fn add(&self, sums: &mut Rows, terms: &Rows, count: usize) {
        let mut counters = [Vec::new(), Vec::new()];
        let (mut sums, terms) =
            (sums.as_radix(&(0..count), &mut counters[0]), terms.as_radix(&(0..count), &mut counters[1]));
        // SAFETY: the rows are within their lists, and the call waits for its kernel.
        unsafe { cuda_add_lwe_ciphertext_vector_inplace_64(self.stream(), GPU, &mut sums, &terms) };
    }

    fn bootstrap(&self, batch: &Batch<Rows>, to: &mut Rows, _: &Threads) -> Result<()> {
        let (keys, streams) = (self.keys.as_ref().ok_or(NO_EVALUATION_KEYS)?, &*self.streams);
        let count = batch.indexes.count;
        let counting = Vec::from_iter(0..count as u64);
        // SAFETY: the three lists outlive the bootstrap, which waits for the stream.
        let [in_order, tables, places] =
            [&counting, &batch.tables, &batch.places].map(|list| unsafe { CudaVec::from_cpu_async(list, streams, 0) });
        let accumulators = CudaGlweCiphertextList::from_glwe_ciphertext_list(&batch.accumulators, streams);
        let modulus = CiphertextModulus::new_native();
        let mut switched =
            CudaLweCiphertextList::new(keys.small_dimension, LweCiphertextCount(count), modulus, streams);
        let (indexes, by_matrix) = (&batch.indexes.list, count >= LEAST_FOR_MATRIX);
        cuda_keyswitch_lwe_ciphertext(
            &keys.switching,
            indexes,
            &mut switched,
            &in_order,
            &in_order,
            true,
            streams,
            by_matrix,
        );
        cuda_multi_bit_programmable_bootstrap_lwe_ciphertext(
            &switched,
            &mut to.list,
            &accumulators,
            &tables,
            &places,
            &in_order,
            &keys.bootstrapping,
            streams,
        );
        Ok(())
    }
}
