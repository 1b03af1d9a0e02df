//! What the interpreter needs from a scheme. docs/engines.md gives the meaning of each call and operation.

use crate::Result;
use serde::{Serialize, de::DeserializeOwned};

pub trait Scheme {
    type Ciphertext: Serialize + DeserializeOwned + Send + Sync;
    /// The only object that holds the secret key. `apply` is never given it.
    type ClientKey: Send;
    type ServerKey: Serialize + DeserializeOwned + Send + Sync;

    const RING_DEGREE: usize;
    const LWE_DIMENSION: usize;

    fn generate_keys() -> (Self::ClientKey, Self::ServerKey);
    fn encrypt(key: &Self::ClientKey, value: i64) -> Self::Ciphertext;
    fn decrypt(key: &Self::ClientKey, value: &Self::Ciphertext) -> i64;
    /// Bits by which the noise can still grow.
    fn noise_budget(key: &Self::ClientKey, value: &Self::Ciphertext) -> f64;
    fn apply(
        key: &Self::ServerKey,
        opcode: u32,
        operands: &[&Self::Ciphertext],
        integers: &[i64],
    ) -> Result<Vec<Self::Ciphertext>>;
}
