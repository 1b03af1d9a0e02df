//! The circuit is too long to compile as statements, so this loop follows its table, steps.txt.

// if shortint
use crate::lookups::{combine, look_up_all};
// end
use crate::{Timer, tasks::Tasks};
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

pub fn add_tasks<'a>(key: &'a ServerKey, timer: &'a Timer, tasks: &mut Tasks<'a>) {
    let mut values = HashMap::new();
    for row in shared::rows(include_str!("steps.txt")) {
        let (variables, constants) = split(&row[1..], ":").unwrap_or((&row[1..], &[]));
        let (results, operands) = split(variables, "=").unwrap_or((&[], variables));
        let constants: Vec<i64> = constants.iter().map(|word| word.parse().expect("a constant")).collect();
        let operands = Vec::from_iter(operands.iter().map(|name| values[name]));
        match row[0] {
            "input" => values.extend([(results[0], tasks.input())]),
            "output" => tasks.output(operands[0]),
            "startTimer" => tasks.add_alone(|| timer.start()),
            "stopTimer" => tasks.add_alone(move || timer.stop(constants[0])),
            call => {
                let work = Box::new(move |given: &[&Ciphertext]| apply(key, call, given, &constants));
                values.extend(results.iter().copied().zip(tasks.add_any(&operands, results.len(), work)));
            }
        }
    }
}
