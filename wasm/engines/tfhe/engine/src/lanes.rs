//! Ciphertexts in the process's own memory. Each lane of a batch has a thread, which reads the ciphertexts from before
//! the batch and those that it makes itself.

use crate::scheme::{Scheme, Store};
use crate::step::{Step, no_ciphertext, waves_of};
use crate::{Result, Threads, now_ms};
use std::collections::HashMap;

type Values<S> = HashMap<u32, <S as Scheme>::Ciphertext>;

pub struct Lanes<S: Scheme>(Values<S>);

impl<S: Scheme> Default for Lanes<S> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

/// Gives what the lane made, and its milliseconds in the library.
fn run_lane<S: Scheme>(key: &S::ServerKey, earlier: &Values<S>, lane: &[Step]) -> Result<(Values<S>, f64)> {
    let (mut made, mut library_ms) = (Values::<S>::new(), 0.0);
    for wave in waves_of(lane) {
        let find = |id| made.get(&id).or_else(|| earlier.get(&id));
        let operations = wave.iter().map(|step| step.with_operands(find)).collect::<Result<Vec<_>>>()?;
        let start = now_ms();
        let results = S::apply(key, &operations)?;
        library_ms += now_ms() - start;
        made.extend(wave.iter().zip(results).flat_map(|(step, values)| step.results.iter().copied().zip(values)));
    }
    Ok((made, library_ms))
}

impl<S: Scheme> Store<S> for Lanes<S> {
    fn put(&mut self, id: u32, value: S::Ciphertext) -> Result<()> {
        self.0.insert(id, value);
        Ok(())
    }

    fn get(&self, id: u32) -> Result<S::Ciphertext> {
        Ok(self.0.get(&id).ok_or_else(|| no_ciphertext(id))?.clone())
    }

    fn remove(&mut self, id: u32) {
        self.0.remove(&id);
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn evaluate(&mut self, key: &S::ServerKey, threads: &Threads, lanes: &[Vec<Step>]) -> Result<f64> {
        let mut longest_ms = 0.0;
        for outcome in threads.map(lanes, |lane| run_lane::<S>(key, &self.0, lane)) {
            let (made, library_ms) = outcome?;
            longest_ms = library_ms.max(longest_ms);
            self.0.extend(made);
        }
        Ok(longest_ms)
    }
}
