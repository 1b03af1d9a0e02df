//! `tfhe-shortint`'s keys and ciphertexts, taken apart and put together.

use super::{DIGIT_VALUES, Shortint, UNIT};
use crate::Result;
use crate::samples::{Parameters, Samples, Secret};
use tfhe::core_crypto::prelude::{
    LweCiphertext, LweCiphertextOwned, SeededLweBootstrapKeyOwned, SeededLweKeyswitchKeyOwned, keyswitch_lwe_ciphertext,
};
use tfhe::shortint::atomic_pattern::compressed::{
    CompressedAtomicPatternServerKey, CompressedStandardAtomicPatternServerKey,
};
use tfhe::shortint::atomic_pattern::{AtomicPatternKind, AtomicPatternServerKey};
use tfhe::shortint::ciphertext::{Degree, MaxDegree, NoiseLevel};
use tfhe::shortint::client_key::atomic_pattern::{AtomicPatternClientKey, StandardAtomicPatternClientKey};
use tfhe::shortint::parameters::{ModulusSwitchType, PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128 as SET};
use tfhe::shortint::server_key::{CompressedModulusSwitchConfiguration, ShortintCompressedBootstrappingKey};
use tfhe::shortint::{Ciphertext, ClientKey, CompressedServerKey, ServerKey};

// The set's failure probability is for this modulus switch, which both the server key and an output take for granted.
const _: () =
    assert!(matches!(SET.modulus_switch_noise_reduction_params, ModulusSwitchType::CenteredMeanNoiseReduction));

impl Samples for Shortint {
    type Torus = u64;

    const PARAMETERS: Parameters<u64> = Parameters {
        lwe_dimension: SET.lwe_dimension,
        glwe_dimension: SET.glwe_dimension,
        polynomial_size: SET.polynomial_size,
        lwe_noise: SET.lwe_noise_distribution,
        glwe_noise: SET.glwe_noise_distribution,
        bootstrap_digits: (SET.pbs_base_log, SET.pbs_level),
        switch_digits: (SET.ks_base_log, SET.ks_level),
        inputs_under: SET.encryption_key_choice,
    };

    fn new_client_key() -> ClientKey {
        ClientKey::new(SET)
    }

    fn secret_of(key: &ClientKey) -> Secret<u64> {
        let AtomicPatternClientKey::Standard(parts) = &key.atomic_pattern else { unreachable!("the set is standard") };
        let (large, small, ..) = parts.clone().into_raw_parts();
        Secret { small, large }
    }

    fn client_key_of(Secret { small, large }: Secret<u64>) -> ClientKey {
        let parts = StandardAtomicPatternClientKey::from_raw_parts(large, small, SET.into(), None);
        ClientKey { atomic_pattern: AtomicPatternClientKey::Standard(parts) }
    }

    fn server_key_of(bsk: SeededLweBootstrapKeyOwned<u64>, switching: SeededLweKeyswitchKeyOwned<u64>) -> ServerKey {
        let modulus_switch_noise_reduction_key = CompressedModulusSwitchConfiguration::CenteredMeanNoiseReduction;
        let parts = CompressedStandardAtomicPatternServerKey::from_raw_parts(
            switching,
            ShortintCompressedBootstrappingKey::Classic { bsk, modulus_switch_noise_reduction_key },
            SET.encryption_key_choice.into(),
        );
        let (message, carry) = (SET.message_modulus, SET.carry_modulus);
        let (parts, most) =
            (CompressedAtomicPatternServerKey::Standard(parts), MaxDegree::from_msg_carry_modulus(message, carry));
        CompressedServerKey::from_raw_parts(parts, message, carry, most, SET.max_noise_level).decompress()
    }

    fn encode(value: i64) -> u64 {
        (value as u64).wrapping_mul(UNIT)
    }

    fn decode(phase: u64) -> i64 {
        (phase.wrapping_add(UNIT / 2) / UNIT % DIGIT_VALUES as u64) as i64
    }

    fn input_of(sample: LweCiphertextOwned<u64>) -> Ciphertext {
        let (most, kind) =
            (Degree::new(DIGIT_VALUES as u64 - 1), AtomicPatternKind::Standard(SET.encryption_key_choice.into()));
        Ciphertext::new(sample, most, NoiseLevel::NOMINAL, SET.message_modulus, SET.carry_modulus, kind)
    }

    fn under_small_key(key: &ServerKey, value: &Ciphertext) -> Result<LweCiphertextOwned<u64>> {
        let AtomicPatternServerKey::Standard(parts) = &key.atomic_pattern else {
            return Err("the evaluation keys are for another parameter set".into());
        };
        let mut switched = LweCiphertext::new(0, SET.lwe_dimension.to_lwe_size(), SET.ciphertext_modulus);
        keyswitch_lwe_ciphertext(&parts.key_switching_key, &value.ct, &mut switched);
        Ok(switched)
    }
}
