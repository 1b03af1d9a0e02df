//! `tfhe-shortint`'s keys and ciphertexts, taken apart and put together.

use super::{Ciphertext, ServerKey, Shortint, bootstrap::switch_keys, sets::Set};
use crate::samples::{BootstrappingKey, Parameters, Samples, Secret};
use crate::{Generator, Result};
use tfhe::core_crypto::prelude::*;

impl<P: Set> Samples for Shortint<P> {
    type Torus = u64;
    type Small = P::Small;

    const PARAMETERS: Parameters<u64, P::Small> = P::PARAMETERS;

    fn new_client_key() -> Secret<u64> {
        let (p, generator) = (P::PARAMETERS, &mut SecretRandomGenerator::<Generator>::new(new_seeder().seed()));
        Secret {
            small: allocate_and_generate_new_binary_lwe_secret_key(p.lwe_dimension, generator),
            large: allocate_and_generate_new_binary_glwe_secret_key(p.glwe_dimension, p.polynomial_size, generator),
        }
    }

    fn secret_of(key: &Secret<u64>) -> Secret<u64> {
        key.clone()
    }

    fn client_key_of(secret: Secret<u64>) -> Secret<u64> {
        secret
    }

    fn server_key_of(
        bootstrapping: BootstrappingKey<u64>,
        switching: LweKeyswitchKeyOwned<P::Small>,
    ) -> Self::ServerKey {
        ServerKey { bootstrapping, switching }
    }

    fn encode(value: i64) -> u64 {
        (value as u64).wrapping_mul(P::UNIT)
    }

    fn decode(phase: u64) -> i64 {
        (phase.wrapping_add(P::UNIT / 2) / P::UNIT % P::VALUES as u64) as i64
    }

    fn input_of(sample: Ciphertext) -> Ciphertext {
        sample
    }

    fn under_small_key(key: &Self::ServerKey, value: &Ciphertext) -> Result<LweCiphertextOwned<P::Small>> {
        Ok(switch_keys(&key.switching, &[value]).remove(0))
    }
}
