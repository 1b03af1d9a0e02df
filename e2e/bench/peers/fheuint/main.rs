//! TFHE-rs's integer types as its guide uses them, with the default parameters. e2e/bench/peers/peer.ts describes the
//! lines that it reads and writes.

mod operations;
mod sets;
mod workloads;

use std::time::Instant;
use tfhe::{ClientKey, ConfigBuilder, generate_keys, get_pbs_count, reset_pbs_count, set_server_key};

/// This is a task's time and bootstraps, without its encryption and decryption.
#[derive(Default)]
pub struct Meter {
    ms: f64,
    bootstraps: u64,
}

impl Meter {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        reset_pbs_count();
        let start = Instant::now();
        let result = work();
        (self.ms, self.bootstraps) = (1e3 * start.elapsed().as_secs_f64(), get_pbs_count());
        result
    }
}

fn carry_out(name: &str, values: &[u64], key: &ClientKey, meter: &mut Meter) -> Vec<u64> {
    match name.split_once(':') {
        Some(("set", set)) => sets::count_up(set, values[0], meter),
        Some((operation, bits)) => vec![operations::apply(operation, bits, values, key, meter)],
        None => workloads::run(name, values, key, meter),
    }
}

fn main() {
    let (key, server_key) = generate_keys(ConfigBuilder::default());
    rayon::broadcast(|_| set_server_key(server_key.clone()));
    set_server_key(server_key);
    // The first bootstrap on each thread sets up its buffers.
    carry_out("and:8", &[0, 0], &key, &mut Meter::default());
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let mut words = line.split(' ');
        let name = words.next().expect("a line starts with a name");
        let values = Vec::from_iter(words.map(|word| word.parse().expect("the rest are whole numbers")));
        let mut meter = Meter::default();
        let results = Vec::from_iter(carry_out(name, &values, &key, &mut meter).iter().map(u64::to_string));
        println!("{} {} 128 {}", meter.ms, meter.bootstraps, results.join(" "));
    }
}
