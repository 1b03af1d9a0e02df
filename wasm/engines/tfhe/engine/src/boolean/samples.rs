//! `tfhe-boolean`'s keys and ciphertexts, taken apart and put together.

use super::{AMPLITUDE, Boolean};
use crate::Result;
use crate::samples::{BootstrappingKey, Parameters, Samples, Secret};
use tfhe::boolean::prelude::{Ciphertext, ClientKey, DEFAULT_PARAMETERS as SET, ServerKey};
use tfhe::core_crypto::prelude::{EncryptionKeyChoice, LweCiphertextOwned, LweKeyswitchKeyOwned};

// `input_noise` is for this key.
const _: () = assert!(matches!(SET.encryption_key_choice, EncryptionKeyChoice::Small));

impl Samples for Boolean {
    type Torus = u32;
    type Small = u32;

    const PARAMETERS: Parameters<u32, u32> = Parameters {
        lwe_dimension: SET.lwe_dimension,
        glwe_dimension: SET.glwe_dimension,
        polynomial_size: SET.polynomial_size,
        lwe_noise: SET.lwe_noise_distribution,
        glwe_noise: SET.glwe_noise_distribution,
        bootstrap_digits: (SET.pbs_base_log, SET.pbs_level),
        switch_digits: (SET.ks_base_log, SET.ks_level),
        inputs_under: SET.encryption_key_choice,
        input_noise: SET.lwe_noise_distribution,
        grouping: None,
    };

    fn new_client_key() -> ClientKey {
        ClientKey::new(&SET)
    }

    fn secret_of(key: &ClientKey) -> Secret<u32> {
        let (small, large, _) = key.clone().into_raw_parts();
        Secret { small, large }
    }

    fn client_key_of(Secret { small, large }: Secret<u32>) -> ClientKey {
        ClientKey::new_from_raw_parts(small, large, SET)
    }

    fn server_key_of(bootstrapping: BootstrappingKey<u32>, switching: LweKeyswitchKeyOwned<u32>) -> ServerKey {
        let BootstrappingKey::Classic(bootstrapping) = bootstrapping else { unreachable!("the set has no groups") };
        ServerKey::from_raw_parts(bootstrapping, switching, SET.encryption_key_choice.into())
    }

    fn encode(value: i64) -> u32 {
        (if value != 0 { AMPLITUDE } else { -AMPLITUDE }) as u32
    }

    fn decode(phase: u32) -> i64 {
        (phase as i32 >= 0).into()
    }

    fn input_of(sample: LweCiphertextOwned<u32>) -> Ciphertext {
        Ciphertext::Encrypted(sample)
    }

    /// A gate ends with its key switch, so every ciphertext is under that key already.
    fn under_small_key(_: &ServerKey, value: &Ciphertext) -> Result<LweCiphertextOwned<u32>> {
        let Ciphertext::Encrypted(sample) = value else { return Err("an output is not encrypted".into()) };
        Ok(sample.clone())
    }
}
