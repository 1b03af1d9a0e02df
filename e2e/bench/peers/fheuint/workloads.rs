//! The programs of e2e/bench/peers/workloads.ts. Each has the narrowest types that hold its values, scalars where a value
//! is public, the library's own call where it has one, and Rayon for what is independent.

use crate::Meter;
use rayon::prelude::*;
use tfhe::{ClientKey, FheBool, FheUint2, FheUint4, FheUint8, FheUint16, FheUint32, FheUint64, prelude::*};

fn encrypted<T: FheEncrypt<u64, ClientKey>>(values: &[u64], key: &ClientKey) -> Vec<T> {
    values.iter().map(|&value| T::encrypt(value, key)).collect()
}

fn sort(mut items: Vec<FheUint8>) -> Vec<FheUint8> {
    for round in 0..items.len() {
        items[round % 2..].par_chunks_exact_mut(2).for_each(|pair| {
            (pair[0], pair[1]) = pair[0].gt(&pair[1]).flip(&pair[0], &pair[1]);
        });
    }
    items
}

fn crc32(bytes: Vec<FheUint8>) -> FheUint32 {
    let mut crc = FheUint32::encrypt_trivial(u32::MAX);
    for byte in bytes {
        crc ^= FheUint32::cast_from(byte);
        for _ in 0..8 {
            let (shifted, mask): (_, FheUint32) =
                rayon::join(|| &crc >> 1u32, || FheUint32::if_then_else(&crc.is_odd(), 0xEDB8_8320u32, 0u32));
            crc = shifted ^ mask;
        }
    }
    !crc
}

/// The cells of one antidiagonal are independent.
fn edit_distance(a: &[FheUint2], b: &[FheUint2]) -> FheUint4 {
    let edge = |i: usize| Vec::from_iter((0..=b.len()).map(|j| FheUint4::encrypt_trivial(i.max(j) as u8)));
    let mut table = Vec::from_iter((0..=a.len()).map(edge));
    for diagonal in 2..=a.len() + b.len() {
        let rows = (1..=a.len()).into_par_iter().filter(|&i| i < diagonal && diagonal - i <= b.len());
        let cell = |i: usize| {
            let j = diagonal - i;
            let (replaced, skipped) = rayon::join(
                || &table[i - 1][j - 1] + FheUint4::cast_from(a[i - 1].ne(&b[j - 1])),
                || FheMin::min(&table[i - 1][j], &table[i][j - 1]) + 1u8,
            );
            (i, FheMin::min(&replaced, &skipped))
        };
        for (i, value) in rows.map(cell).collect::<Vec<_>>() {
            table[i][diagonal - i] = value;
        }
    }
    table[a.len()][b.len()].clone()
}

fn retrieve(wanted: &FheUint8, keys: &[FheUint8], values: &[FheUint16]) -> FheUint16 {
    let is_wanted: Vec<FheBool> = keys.par_iter().map(|key| key.eq(wanted)).collect();
    is_wanted.par_iter().zip(values).map(|(is, value)| is.if_then_zero(value)).collect::<Vec<_>>().iter().sum()
}

fn dot_product(a: Vec<FheUint8>, b: Vec<FheUint8>) -> FheUint16 {
    let products = a.into_par_iter().zip(b).map(|(x, y)| FheUint16::cast_from(x) * FheUint16::cast_from(y));
    products.collect::<Vec<_>>().iter().sum()
}

fn auction(bids: Vec<FheUint16>) -> (FheUint16, FheUint4) {
    let numbered = bids.into_par_iter().enumerate().map(|(i, bid)| (bid, FheUint4::encrypt_trivial(i as u8)));
    let better = |a: (FheUint16, FheUint4), b: (FheUint16, FheUint4)| {
        let outbids = b.0.gt(&a.0);
        rayon::join(|| outbids.select(&b.0, &a.0), || outbids.select(&b.1, &a.1))
    };
    numbered.reduce_with(better).expect("there is a bid")
}

fn filtered_sum(ages: &[FheUint8], amounts: &[FheUint16]) -> FheUint16 {
    let kept = ages.par_iter().zip(amounts).map(|(age, amount)| (age.ge(30u8) & age.lt(60u8)).if_then_zero(amount));
    kept.collect::<Vec<_>>().iter().sum()
}

pub fn run(name: &str, values: &[u64], key: &ClientKey, meter: &mut Meter) -> Vec<u64> {
    // Where there are two lists, they have the same length, and come last.
    let (first, second) = values[values.len() % 2..].split_at(values.len() / 2);
    match name {
        "sort" => {
            let items = encrypted(values, key);
            meter.time(|| sort(items)).iter().map(|item| item.decrypt(key)).collect()
        }
        "crc32" => {
            let bytes = encrypted(values, key);
            vec![meter.time(|| crc32(bytes)).decrypt(key)]
        }
        "edit-distance" => {
            let (a, b) = (encrypted(first, key), encrypted(second, key));
            vec![meter.time(|| edit_distance(&a, &b)).decrypt(key)]
        }
        "retrieval" => {
            let (wanted, keys, values) =
                (FheUint8::encrypt(values[0], key), encrypted(first, key), encrypted(second, key));
            vec![meter.time(|| retrieve(&wanted, &keys, &values)).decrypt(key)]
        }
        "hamming" => {
            let words: Vec<FheUint64> = encrypted(values, key);
            vec![meter.time(|| (&words[0] ^ &words[1]).count_ones()).decrypt(key)]
        }
        "dot-product" => {
            let (a, b) = (encrypted(first, key), encrypted(second, key));
            vec![meter.time(|| dot_product(a, b)).decrypt(key)]
        }
        "auction" => {
            let bids = encrypted(values, key);
            let (bid, bidder) = meter.time(|| auction(bids));
            vec![bid.decrypt(key), bidder.decrypt(key)]
        }
        "filtered-sum" => {
            let (ages, amounts) = (encrypted(first, key), encrypted(second, key));
            vec![meter.time(|| filtered_sum(&ages, &amounts)).decrypt(key)]
        }
        _ => panic!("there is no workload {name}"),
    }
}
