//! The evaluator: it reads evaluation keys and ciphertexts, and nothing that could decrypt them.

mod circuit;
// if shortint
pub mod lookups;
// end

use shared::parameters::{Ciphertext, CompressedServerKey};
use shared::{Result, Source, exit_with, save_ciphertexts};
use std::{process::ExitCode, time::Instant};

/// What the circuit takes in and gives out, in the order of the client's layout.
pub struct Exchange {
    inputs: std::vec::IntoIter<Ciphertext>,
    outputs: Vec<Ciphertext>,
    started: Instant,
}

fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

impl Exchange {
    pub fn input(&mut self) -> Ciphertext {
        self.inputs.next().expect("the inputs are cut short")
    }

    pub fn output(&mut self, value: &Ciphertext) {
        self.outputs.push(value.clone());
    }

    pub fn start_timer(&mut self) {
        self.started = Instant::now();
    }

    pub fn stop_timer(&self, line: i64) {
        println!("Region to line {line}: {:.3} ms", ms_since(self.started));
    }
}

fn run(keys_path: &str, inputs_path: &str, outputs_path: &str) -> Result {
    let keys = Source::open(keys_path, "evaluation-keys", None)?;
    let inputs = Source::open(inputs_path, "inputs", Some(&keys.keys))?.ciphertexts()?;
    let key = bincode::deserialize_from::<_, CompressedServerKey>(keys.reader)?.decompress();

    let start = Instant::now();
    let mut io = Exchange { inputs: inputs.into_iter(), outputs: Vec::new(), started: start };
    circuit::evaluate(&key, &mut io);
    println!("Evaluated in {:.3} ms", ms_since(start));

    save_ciphertexts(outputs_path, "outputs", &keys.keys, &io.outputs)
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [keys, inputs, outputs] = &words[..] else {
        eprintln!("evaluator EVALUATION_KEYS ENCRYPTED_INPUTS ENCRYPTED_OUTPUTS");
        return ExitCode::from(2);
    };
    exit_with(run(keys, inputs, outputs))
}
