//! What the interpreter needs from a scheme. docs/engines.md gives the meaning of each call and operation.

use crate::step::{Operation, Step};
use crate::{Result, Threads, lanes::Lanes};
use serde::{Serialize, de::DeserializeOwned};

pub trait Scheme: Sized + 'static {
    type Ciphertext: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// The only object that holds the secret key. `apply` is never given it.
    type ClientKey: Send;
    type ServerKey: Serialize + DeserializeOwned + Send + Sync;

    fn encrypt(key: &Self::ClientKey, value: i64) -> Self::Ciphertext;
    fn decrypt(key: &Self::ClientKey, value: &Self::Ciphertext) -> i64;
    /// Bits by which the noise can still grow.
    fn noise_budget(key: &Self::ClientKey, value: &Self::Ciphertext) -> f64;
    /// Gives the results of each of some operations that do not depend on each other.
    fn apply(key: &Self::ServerKey, wave: &[Operation<&Self::Ciphertext>]) -> Result<Vec<Vec<Self::Ciphertext>>>;

    fn new_store() -> Result<Box<dyn Store<Self>>> {
        Ok(Box::new(Lanes::default()))
    }
}

/// A store holds the numbered ciphertexts, and computes on them where they are.
pub trait Store<S: Scheme> {
    fn put(&mut self, id: u32, value: S::Ciphertext) -> Result<()>;
    fn get(&self, id: u32) -> Result<S::Ciphertext>;
    fn remove(&mut self, id: u32);
    fn count(&self) -> usize;
    /// Returns the longest time that a lane spent in the library. It frees nothing.
    fn evaluate(&mut self, key: &S::ServerKey, threads: &Threads, lanes: &[Vec<Step>]) -> Result<f64>;

    /// A store on a device copies each new key there.
    fn take_keys(&mut self, _key: &S::ServerKey) -> Result<()> {
        Ok(())
    }
}
