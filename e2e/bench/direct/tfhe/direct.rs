//! TFHE-rs as its manual uses it. e2e/bench/libraries.ts describes the arguments and the output.

use std::time::Instant;

fn gates(depth: usize) {
    use tfhe::boolean::prelude::*;
    let (client, server) = gen_keys();
    let (mut bit, other) = (client.encrypt(true), client.encrypt(true));
    let start = Instant::now();
    for _ in 0..depth {
        bit = server.and(&bit, &other);
    }
    let (ms, degree) = (1e3 * start.elapsed().as_secs_f64(), DEFAULT_PARAMETERS.polynomial_size.0);
    println!("{ms} {degree} {}", u8::from(client.decrypt(&bit)));
}

fn lookups(depth: usize) {
    use tfhe::shortint::prelude::*;
    let (client, server) = gen_keys(PARAM_MESSAGE_2_CARRY_2_KS_PBS);
    let (mut bit, other) = (client.encrypt(1), client.encrypt(1));
    let start = Instant::now();
    for _ in 0..depth {
        bit = server.bitand(&bit, &other);
    }
    let (ms, degree) = (1e3 * start.elapsed().as_secs_f64(), PARAM_MESSAGE_2_CARRY_2_KS_PBS.polynomial_size.0);
    println!("{ms} {degree} {}", client.decrypt(&bit));
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let depth = words[2].parse().expect("the depth is a whole number");
    if words[1] == "shortint" { lookups(depth) } else { gates(depth) }
}
