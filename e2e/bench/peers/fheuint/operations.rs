//! One operation on two encrypted integers.

use crate::Meter;
use tfhe::{ClientKey, FheUint8, FheUint16, FheUint32, FheUint64, prelude::*};

macro_rules! on {
    ($type:ty, $operation:expr, $values:expr, $key:expr, $meter:expr) => {{
        let [a, b] = [0, 1].map(|i| <$type>::encrypt($values[i], $key));
        match $operation {
            "less" => $meter.time(|| a.lt(&b)).decrypt($key).into(),
            "equal" => $meter.time(|| a.eq(&b)).decrypt($key).into(),
            other => $meter
                .time(|| match other {
                    "add" => &a + &b,
                    "subtract" => &a - &b,
                    "multiply" => &a * &b,
                    "divide" => &a / &b,
                    "and" => &a & &b,
                    "max" => a.max(&b),
                    "shift" => &a << &b,
                    _ => panic!("there is no operation {other}"),
                })
                .decrypt($key),
        }
    }};
}

pub fn apply(operation: &str, bits: &str, values: &[u64], key: &ClientKey, meter: &mut Meter) -> u64 {
    match bits {
        "8" => on!(FheUint8, operation, values, key, meter),
        "16" => on!(FheUint16, operation, values, key, meter),
        "32" => on!(FheUint32, operation, values, key, meter),
        "64" => on!(FheUint64, operation, values, key, meter),
        _ => panic!("there is no type of {bits} bits"),
    }
}
