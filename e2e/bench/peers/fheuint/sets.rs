//! A chain of lookups through shortint's own calls, with parameter sets that the engine does not have.

use crate::Meter;
use tfhe::shortint::parameters::{AtomicPatternParameters, PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128, v1_4, v1_8};

fn named(name: &str) -> AtomicPatternParameters {
    match name {
        "default" => PARAM_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128.into(),
        "32" => v1_4::V1_4_PARAM_MESSAGE_3_CARRY_2_KS_PBS_GAUSSIAN_2M128.into(),
        "64" => v1_8::V1_8_PARAM_MESSAGE_3_CARRY_3_KS_PBS_TUNIFORM_2M128.into(),
        "groups-of-2" => v1_8::V1_8_PARAM_MULTI_BIT_GROUP_2_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128.into(),
        "groups-of-3" => v1_8::V1_8_PARAM_MULTI_BIT_GROUP_3_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128.into(),
        "groups-of-4" => v1_8::V1_8_PARAM_MULTI_BIT_GROUP_4_MESSAGE_2_CARRY_2_KS_PBS_TUNIFORM_2M128.into(),
        _ => panic!("there is no set {name}"),
    }
}

/// Counts to `count` modulo 4, with a lookup for each step.
pub fn count_up(name: &str, count: u64, meter: &mut Meter) -> Vec<u64> {
    let (client, server) = tfhe::shortint::gen_keys(named(name));
    let successor = server.generate_lookup_table(|digit| (digit + 1) % 4);
    let start = server.apply_lookup_table(&client.encrypt(3), &successor);
    vec![
        client
            .decrypt(&meter.time(|| (0..count).fold(start, |digit, _| server.apply_lookup_table(&digit, &successor)))),
    ]
}
