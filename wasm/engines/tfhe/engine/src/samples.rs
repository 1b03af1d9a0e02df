//! A scheme's keys and ciphertexts as bare LWE samples, which is how parties exchange them.

use crate::{Result, scheme::Scheme};
use tfhe::core_crypto::commons::math::random::Uniform;
use tfhe::core_crypto::prelude::*;

/// The word that holds a point of the torus.
pub trait Torus:
    UnsignedTorus + Encryptable<Uniform, DynamicDistribution<Self>> + CastFrom<u64> + CastInto<u64> + CastInto<Self>
{
}

impl Torus for u32 {}
impl Torus for u64 {}

/// What the library's two kinds of parameter set have in common.
pub struct Parameters<T: Torus> {
    pub lwe_dimension: LweDimension,
    pub glwe_dimension: GlweDimension,
    pub polynomial_size: PolynomialSize,
    pub lwe_noise: DynamicDistribution<T>,
    pub glwe_noise: DynamicDistribution<T>,
    pub bootstrap_digits: (DecompositionBaseLog, DecompositionLevelCount),
    pub switch_digits: (DecompositionBaseLog, DecompositionLevelCount),
    pub inputs_under: EncryptionKeyChoice,
}

impl<T: Torus> Parameters<T> {
    pub fn large_dimension(&self) -> LweDimension {
        self.glwe_dimension.to_equivalent_lwe_dimension(self.polynomial_size)
    }
}

/// A bootstrap takes a sample under the small key, and gives one under the large key. A key switch leads back.
pub struct Secret<T> {
    pub small: LweSecretKeyOwned<T>,
    pub large: GlweSecretKeyOwned<T>,
}

pub trait Samples: Scheme {
    type Torus: Torus;

    const PARAMETERS: Parameters<Self::Torus>;

    fn new_client_key() -> Self::ClientKey;
    fn secret_of(key: &Self::ClientKey) -> Secret<Self::Torus>;
    fn client_key_of(secret: Secret<Self::Torus>) -> Self::ClientKey;
    fn server_key_of(
        bootstrapping: SeededLweBootstrapKeyOwned<Self::Torus>,
        switching: SeededLweKeyswitchKeyOwned<Self::Torus>,
    ) -> Self::ServerKey;
    fn encode(value: i64) -> Self::Torus;
    fn decode(phase: Self::Torus) -> i64;
    fn input_of(sample: LweCiphertextOwned<Self::Torus>) -> Self::Ciphertext;
    fn under_small_key(key: &Self::ServerKey, value: &Self::Ciphertext) -> Result<LweCiphertextOwned<Self::Torus>>;
}
