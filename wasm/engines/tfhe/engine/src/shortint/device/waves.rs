//! Ciphertexts stay in one list on the device from their upload to their print, and each wave of lookups is one batch.

use super::{Batch, Device};
use crate::samples::BootstrappingKey;
use crate::scheme::Store;
use crate::shortint::lookup::{Lookup, accumulator_of};
use crate::shortint::sets::{MultiBit, Set};
use crate::shortint::{Ciphertext, ServerKey, Shortint, trivial};
use crate::step::{Step, no_ciphertext, waves_of};
use crate::{Result, Threads, now_ms};
use std::{cmp::Reverse, collections::HashMap};
use tfhe::core_crypto::prelude::*;

/// This row holds the digit 1, so that a constant is one more term of a sum.
const ONE: usize = 0;

/// A sum of rows, each with its weight, that is looked up in `table` if it has one.
struct Job<'a> {
    rows: Vec<usize>,
    weights: Vec<i64>,
    table: Option<&'a [i64]>,
    result: u32,
}

impl<'a> Job<'a> {
    fn of(lookup: Lookup<'a, usize>, step: &Step) -> Result<Self> {
        let (&[result], [] | [_]) = (&step.results[..], &lookup.tables[..]) else {
            return Err("a rotation gives one table with this parameter set".into());
        };
        let (mut rows, mut weights) = (lookup.operands.to_vec(), lookup.weights.to_vec());
        if lookup.constant != 0 {
            rows.push(ONE);
            weights.push(lookup.constant);
        }
        Ok(Self { rows, weights, table: lookup.tables.first().copied(), result })
    }
}

pub struct Waves<D: Device> {
    device: D,
    list: D::Rows,
    capacity: usize,
    row_of: HashMap<u32, usize>,
    free_rows: Vec<usize>,
}

impl<D: Device> Waves<D> {
    pub fn on(device: D) -> Result<Self> {
        let mut list = device.allocate(1)?;
        device.upload(trivial::<MultiBit>(1).as_ref().try_into()?, &mut list, ONE);
        Ok(Self { device, list, capacity: 1, row_of: HashMap::new(), free_rows: Vec::new() })
    }

    /// Gives the row for a new ciphertext. A full list grows by half.
    fn place(&mut self, id: u32) -> Result<usize> {
        if self.free_rows.is_empty() {
            let capacity = self.capacity + self.capacity.div_ceil(2);
            let mut longer = self.device.allocate(capacity)?;
            self.device.copy(&self.list, 0..self.capacity, &mut longer, 0);
            self.free_rows.extend((self.capacity..capacity).rev());
            (self.list, self.capacity) = (longer, capacity);
        }
        Ok(*self.row_of.entry(id).or_insert_with(|| self.free_rows.pop().expect("the list has room")))
    }

    /// Copies each job's term at this position to the job's row of `to`, times its weight.
    fn gather(&self, jobs: &[Job], position: usize, to: &mut D::Rows) {
        for (row, job) in jobs.iter().enumerate() {
            self.device.copy(&self.list, job.rows[position]..job.rows[position] + 1, to, row);
        }
        let mut first = 0;
        for alike in jobs.chunk_by(|a, b| a.weights[position] == b.weights[position]) {
            if alike[0].weights[position] != 1 {
                self.device.multiply(to, first..first + alike.len(), alike[0].weights[position]);
            }
            first += alike.len();
        }
    }

    /// The longest sums come first, and equal weights together, so that one call serves many rows.
    fn sums_of(&self, jobs: &mut [Job]) -> Result<D::Rows> {
        jobs.sort_by(|a, b| (Reverse(a.weights.len()), &a.weights).cmp(&(Reverse(b.weights.len()), &b.weights)));
        let (mut sums, mut terms) = (self.device.allocate(jobs.len())?, self.device.allocate(jobs.len())?);
        self.gather(jobs, 0, &mut sums);
        for position in 1..jobs[0].weights.len() {
            let count = jobs.partition_point(|job| job.weights.len() > position);
            self.gather(&jobs[..count], position, &mut terms);
            self.device.add(&mut sums, &terms, count);
        }
        Ok(sums)
    }

    fn combine(&mut self, jobs: &mut [Job]) -> Result<()> {
        let sums = self.sums_of(jobs)?;
        for (row, job) in jobs.iter().enumerate() {
            let place = self.place(job.result)?;
            self.device.copy(&sums, row..row + 1, &mut self.list, place);
        }
        Ok(())
    }

    fn look_up(&mut self, jobs: &mut [Job], threads: &Threads) -> Result<()> {
        let indexes = &self.sums_of(jobs)?;
        let (mut numbers, mut words) = (HashMap::new(), Vec::new());
        let number_of = |table| {
            let next = numbers.len() as u64;
            *numbers.entry(table).or_insert_with(|| {
                words.extend(accumulator_of::<MultiBit>(&[table]).into_container());
                next
            })
        };
        let tables = jobs.iter().filter_map(|job| job.table).map(number_of).collect();
        let (p, modulus) = (MultiBit::PARAMETERS, CiphertextModulus::new_native());
        let accumulators =
            GlweCiphertextList::from_container(words, p.glwe_dimension.to_glwe_size(), p.polynomial_size, modulus);
        let places = jobs.iter().map(|job| Ok(self.place(job.result)? as u64)).collect::<Result<_>>()?;
        self.device.bootstrap(&Batch { indexes, accumulators, tables, places }, &mut self.list, threads)
    }

    fn run(&mut self, wave: &[Step], threads: &Threads) -> Result<()> {
        let find = |id| self.row_of.get(&id).copied();
        let operations = wave.iter().map(|step| step.with_operands(find)).collect::<Result<Vec<_>>>()?;
        let jobs =
            operations.iter().zip(wave).map(|(operation, step)| Job::of(Lookup::of::<MultiBit>(operation)?, step));
        let (mut lookups, mut sums): (Vec<_>, Vec<_>) =
            jobs.collect::<Result<Vec<_>>>()?.into_iter().partition(|job| job.table.is_some());
        if !sums.is_empty() {
            self.combine(&mut sums)?;
        }
        if lookups.is_empty() { Ok(()) } else { self.look_up(&mut lookups, threads) }
    }
}

impl<D: Device> Store<Shortint<MultiBit>> for Waves<D> {
    fn put(&mut self, id: u32, value: Ciphertext) -> Result<()> {
        let words = value.as_ref().try_into().map_err(|_| "the ciphertext is for another parameter set")?;
        let place = self.place(id)?;
        self.device.upload(words, &mut self.list, place);
        Ok(())
    }

    fn get(&self, id: u32) -> Result<Ciphertext> {
        let &row = self.row_of.get(&id).ok_or_else(|| no_ciphertext(id))?;
        Ok(LweCiphertext::from_container(self.device.download(&self.list, row), CiphertextModulus::new_native()))
    }

    fn remove(&mut self, id: u32) {
        self.free_rows.extend(self.row_of.remove(&id));
    }

    fn count(&self) -> usize {
        self.row_of.len()
    }

    fn evaluate(&mut self, _: &ServerKey<u64>, threads: &Threads, lanes: &[Vec<Step>]) -> Result<f64> {
        let start = now_ms();
        lanes.iter().flat_map(|lane| waves_of(lane)).try_for_each(|wave| self.run(wave, threads))?;
        Ok(now_ms() - start)
    }

    fn take_keys(&mut self, key: &ServerKey<u64>) -> Result<()> {
        let BootstrappingKey::MultiBit(bootstrapping) = &key.bootstrapping else {
            return Err("the evaluation keys are for another parameter set".into());
        };
        self.device.take_keys(bootstrapping, &key.switching);
        Ok(())
    }
}
