//! The CUDA back end's own rate, with none of the engine: key switches and bootstraps of one list, as the library's
//! benchmarks do them. It takes the list's length, checks every result, and prints the lookups in a second.

use std::time::Instant;
use tfhe::core_crypto::gpu::glwe_ciphertext_list::CudaGlweCiphertextList;
use tfhe::core_crypto::gpu::lwe_ciphertext_list::CudaLweCiphertextList;
use tfhe::core_crypto::gpu::lwe_keyswitch_key::CudaLweKeyswitchKey;
use tfhe::core_crypto::gpu::lwe_multi_bit_bootstrap_key::CudaLweMultiBitBootstrapKey;
use tfhe::core_crypto::gpu::vec::{CudaVec, GpuIndex};
use tfhe::core_crypto::gpu::*;
use tfhe::core_crypto::prelude::*;
use tfhe::shortint::parameters::PARAM_GPU_MULTI_BIT_GROUP_4_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128 as SET;

const ROUNDS: u64 = 10;
const UNIT: u64 = 1 << 59;

fn main() {
    let count: u64 = std::env::args().nth(1).and_then(|word| word.parse().ok()).expect("the length is a whole number");
    let (seeder, modulus) = (&mut *new_seeder(), SET.ciphertext_modulus);
    let secrets = &mut SecretRandomGenerator::<DefaultRandomGenerator>::new(seeder.seed());
    let random = &mut EncryptionRandomGenerator::<DefaultRandomGenerator>::new(seeder.seed(), seeder);
    let small: LweSecretKeyOwned<u64> = allocate_and_generate_new_binary_lwe_secret_key(SET.lwe_dimension, secrets);
    let ring = allocate_and_generate_new_binary_glwe_secret_key(SET.glwe_dimension, SET.polynomial_size, secrets);
    let (large, noise) = (ring.as_lwe_secret_key(), SET.glwe_noise_distribution);
    let bootstrapping = par_allocate_and_generate_new_lwe_multi_bit_bootstrap_key(
        &small,
        &ring,
        SET.pbs_base_log,
        SET.pbs_level,
        SET.grouping_factor,
        noise,
        modulus,
        random,
    );
    let switching = allocate_and_generate_new_lwe_keyswitch_key(
        &large,
        &small,
        SET.ks_base_log,
        SET.ks_level,
        SET.lwe_noise_distribution,
        modulus,
        random,
    );
    let length = LweCiphertextCount(count as usize);
    let mut digits = LweCiphertextList::new(0, large.lwe_dimension().to_lwe_size(), length, modulus);
    let plain = PlaintextList::from_container(Vec::from_iter((0..count).map(|i| i % 16 * UNIT)));
    par_encrypt_lwe_ciphertext_list(&large, &mut digits, &plain, noise, random);
    let size = SET.glwe_dimension.to_glwe_size();
    let successor =
        generate_programmable_bootstrap_glwe_lut(SET.polynomial_size, size, 16, modulus, UNIT, |x| (x + 1) % 16);

    let streams = &CudaStreams::new_single_gpu(GpuIndex::new(0));
    let bootstrapping = CudaLweMultiBitBootstrapKey::from_lwe_multi_bit_bootstrap_key(&bootstrapping, streams);
    let switching = CudaLweKeyswitchKey::from_lwe_keyswitch_key(&switching, streams);
    let table = CudaGlweCiphertextList::from_glwe_ciphertext(&successor, streams);
    let mut digits = CudaLweCiphertextList::from_lwe_ciphertext_list(&digits, streams);
    let mut switched = CudaLweCiphertextList::new(SET.lwe_dimension, length, modulus, streams);
    let (counting, zeros) = (Vec::from_iter(0..count), CudaVec::<u64>::new(length.0, streams, 0));
    // SAFETY: the list outlives every use of the stream.
    let in_order = unsafe { CudaVec::from_cpu_async(&counting, streams, 0) };
    let mut seconds = Vec::from_iter((0..ROUNDS).map(|_| {
        let start = Instant::now();
        cuda_keyswitch_lwe_ciphertext(&switching, &digits, &mut switched, &in_order, &in_order, true, streams, true);
        cuda_multi_bit_programmable_bootstrap_lwe_ciphertext(
            &switched,
            &mut digits,
            &table,
            &zeros,
            &in_order,
            &in_order,
            &bootstrapping,
            streams,
        );
        start.elapsed().as_secs_f64()
    }));
    for (i, digit) in (0..).zip(digits.to_lwe_ciphertext_list(streams).iter()) {
        assert_eq!(decrypt_lwe_ciphertext(&large, &digit).0.wrapping_add(UNIT / 2) / UNIT, (i + ROUNDS) % 16);
    }
    seconds.sort_by(f64::total_cmp);
    println!("{}", count as f64 / seconds[seconds.len() / 2]);
}
