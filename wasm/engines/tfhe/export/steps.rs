//! The circuit is too long to compile as statements, so this loop follows its table, steps.txt.

use crate::Exchange;
// if shortint
use crate::lookups::{combine, look_up_all};
// end
use shared::parameters::{Ciphertext, ServerKey};
use std::collections::HashMap;
// if cggi
use tfhe::boolean::server_key::BinaryBooleanGates;
// end

fn split<'a, 'b>(words: &'a [&'b str], sign: &str) -> Option<(&'a [&'b str], &'a [&'b str])> {
    words.iter().position(|&word| word == sign).map(|at| (&words[..at], &words[at + 1..]))
}

// if cggi
fn apply(key: &ServerKey, call: &str, operands: &[&Ciphertext], _: &[i64]) -> Vec<Ciphertext> {
    vec![match call {
        "not" => key.not(operands[0]),
        "and" => key.and(operands[0], operands[1]),
        "or" => key.or(operands[0], operands[1]),
        "xor" => key.xor(operands[0], operands[1]),
        "mux" => key.mux(operands[0], operands[1], operands[2]),
        _ => panic!("there is no call {call}"),
    }]
}
// end

// if shortint
/// The constants are an addend and a weight for each digit. A lookup adds the number of its tables, and their entries.
fn apply(key: &ServerKey, call: &str, digits: &[&Ciphertext], constants: &[i64]) -> Vec<Ciphertext> {
    let (weights, tables) = constants[1..].split_at(digits.len());
    let sum = combine(constants[0], &Vec::from_iter(weights.iter().copied().zip(digits.iter().copied())));
    match (call, tables) {
        ("combine", []) => vec![sum],
        ("lookup", [count, entries @ ..]) => {
            look_up_all(key, &sum, &Vec::from_iter(entries.chunks(entries.len() / *count as usize)))
        }
        _ => panic!("there is no call {call}"),
    }
}
// end

pub fn evaluate(key: &ServerKey, io: &mut Exchange) {
    let mut values: HashMap<&str, Ciphertext> = HashMap::new();
    for row in shared::rows(include_str!("steps.txt")) {
        let (variables, constants) = split(&row[1..], ":").unwrap_or((&row[1..], &[]));
        let (results, operands) = split(variables, "=").unwrap_or((&[], variables));
        let constants: Vec<i64> = constants.iter().map(|word| word.parse().expect("a constant")).collect();
        let operands: Vec<&Ciphertext> = operands.iter().map(|name| &values[name]).collect();
        match row[0] {
            "input" => values.extend([(results[0], io.input())]),
            "output" => io.output(operands[0]),
            "startTimer" => io.start_timer(),
            "stopTimer" => io.stop_timer(constants[0]),
            call => values.extend(results.iter().copied().zip(apply(key, call, &operands, &constants))),
        }
    }
}
