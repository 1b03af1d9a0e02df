//! The calls for parties that do not trust each other. One that is refused leaves the engine's keys as they were.

use crate::interpreter::{Interpreter, one_value};
use crate::samples::Samples;
use crate::wire::{Reader, Writer};
use crate::{Result, exchange};

const NEW_SECRET: u32 = 12;
const READ_SECRET: u32 = 13;
const WRITE_EVALUATION_KEYS: u32 = 14;
const READ_EVALUATION_KEYS: u32 = 15;
const WRITE_PUBLIC_KEY: u32 = 16;
const READ_PUBLIC_KEY: u32 = 17;
const WRITE_INPUTS: u32 = 18;
const READ_INPUTS: u32 = 19;
const WRITE_OUTPUTS: u32 = 20;
const DECRYPT_OUTPUTS: u32 = 21;

const NO_PUBLIC_KEY: &str = "a scheme on bits has no public key";

impl<S: Samples> Interpreter<S> {
    pub fn party_call(&mut self, call: u32, input: &mut Reader, out: &mut Writer) -> Result<()> {
        match call {
            NEW_SECRET => {
                (self.client_key, self.server_key) = (Some(S::new_client_key()), None);
                exchange::write_secret::<S>(self.client_key()?, out);
            }
            READ_SECRET => {
                (self.client_key, self.server_key) = (Some(exchange::read_secret::<S>(input.bytes()?)?), None)
            }
            WRITE_EVALUATION_KEYS => {
                let secret = S::secret_of(self.client_key()?);
                self.threads.within(|| exchange::write_evaluation_keys::<S>(secret, out));
            }
            READ_EVALUATION_KEYS => {
                let bytes = input.bytes()?;
                let keys = self.threads.within(|| exchange::read_evaluation_keys::<S>(bytes))?;
                self.hold(None, keys)?;
            }
            WRITE_PUBLIC_KEY | READ_PUBLIC_KEY => return Err(NO_PUBLIC_KEY.into()),
            WRITE_INPUTS => {
                let secret = S::secret_of(self.client_key()?);
                input.list(one_value)?.into_iter().for_each(|value| exchange::write_input::<S>(&secret, value, out));
            }
            READ_INPUTS => {
                self.server_key()?;
                let inputs = input.list(|input| match (input.u32()?, input.u32()?) {
                    (id, 0) => Ok((id, exchange::read_input::<S>(input.bytes()?)?)),
                    _ => Err(NO_PUBLIC_KEY.into()),
                })?;
                inputs.into_iter().try_for_each(|(id, ciphertext)| self.values.put(id, ciphertext))?;
            }
            WRITE_OUTPUTS => {
                for reference in input.list(Reader::u32)? {
                    exchange::write_output::<S>(self.server_key()?, &self.value(reference)?, out)?;
                    self.free_if_last_use(reference);
                }
            }
            DECRYPT_OUTPUTS => {
                // The last level's primes and scale mean nothing here.
                let (secret, ..) = (S::secret_of(self.client_key()?), input.u32()?, input.i64()?);
                for bytes in input.list(Reader::bytes)? {
                    // One integer, and no reals.
                    out.u32(1).i64(exchange::decrypt_output::<S>(&secret, bytes)?).u32(0);
                }
            }
            _ => return Err("unknown call".into()),
        }
        Ok(())
    }
}
