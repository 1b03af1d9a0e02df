//! A scheme's keys and ciphertexts as bare LWE samples, which is how parties exchange them.

use crate::{Result, scheme::Scheme};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tfhe::core_crypto::commons::math::random::Uniform;
use tfhe::core_crypto::prelude::*;

/// The word that holds a point of the torus.
pub trait Torus:
    UnsignedTorus
    + Encryptable<Uniform, DynamicDistribution<Self>>
    + CastFrom<u64>
    + CastInto<u64>
    + CastInto<Self>
    + CastFrom<usize>
    + CastInto<usize>
    + Serialize
    + DeserializeOwned
{
}

impl Torus for u32 {}
impl Torus for u64 {}

/// What the library's kinds of parameter set have in common.
pub struct Parameters<T: Torus, Small: Torus> {
    pub lwe_dimension: LweDimension,
    pub glwe_dimension: GlweDimension,
    pub polynomial_size: PolynomialSize,
    pub lwe_noise: DynamicDistribution<Small>,
    pub glwe_noise: DynamicDistribution<T>,
    pub bootstrap_digits: (DecompositionBaseLog, DecompositionLevelCount),
    pub switch_digits: (DecompositionBaseLog, DecompositionLevelCount),
    pub inputs_under: EncryptionKeyChoice,
    pub input_noise: DynamicDistribution<T>,
    /// A multi-bit rotation takes this many bits of the small key at a step.
    pub grouping: Option<LweBskGroupingFactor>,
}

impl<T: Torus, Small: Torus> Parameters<T, Small> {
    /// The ring samples in the bootstrapping key. A group has a GGSW ciphertext for each value of its bits.
    pub fn bootstrapping_rows(&self) -> usize {
        let bits = self.lwe_dimension.0;
        let ciphertexts = self.grouping.map_or(bits, |LweBskGroupingFactor(size)| (bits / size) << size);
        ciphertexts * self.bootstrap_digits.1.0 * self.glwe_dimension.to_glwe_size().0
    }

    pub fn switching_rows(&self) -> usize {
        self.large_dimension().0 * self.switch_digits.1.0
    }

    pub fn large_dimension(&self) -> LweDimension {
        self.glwe_dimension.to_equivalent_lwe_dimension(self.polynomial_size)
    }
}

/// A bootstrap takes a sample under the small key, and gives one under the large key. A key switch leads back.
#[derive(Clone)]
pub struct Secret<T> {
    pub small: LweSecretKeyOwned<T>,
    pub large: GlweSecretKeyOwned<T>,
}

#[derive(Serialize, Deserialize)]
pub enum BootstrappingKey<T: UnsignedInteger> {
    Classic(FourierLweBootstrapKeyOwned),
    /// A device transforms this in its own way.
    MultiBit(LweMultiBitBootstrapKeyOwned<T>),
}

pub trait Samples: Scheme {
    type Torus: Torus;
    /// The word of a sample under the small key, which can be shorter.
    type Small: Torus;

    const PARAMETERS: Parameters<Self::Torus, Self::Small>;

    fn new_client_key() -> Self::ClientKey;
    fn secret_of(key: &Self::ClientKey) -> Secret<Self::Torus>;
    fn client_key_of(secret: Secret<Self::Torus>) -> Self::ClientKey;
    fn server_key_of(
        bootstrapping: BootstrappingKey<Self::Torus>,
        switching: LweKeyswitchKeyOwned<Self::Small>,
    ) -> Self::ServerKey;
    fn encode(value: i64) -> Self::Torus;
    fn decode(phase: Self::Torus) -> i64;
    fn input_of(sample: LweCiphertextOwned<Self::Torus>) -> Self::Ciphertext;
    fn under_small_key(key: &Self::ServerKey, value: &Self::Ciphertext) -> Result<LweCiphertextOwned<Self::Small>>;
}
