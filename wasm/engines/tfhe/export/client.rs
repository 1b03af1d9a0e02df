//! The key's owner: makes keys, encrypts inputs and decrypts results. layout.txt says what goes where.

mod csv_file;
mod inputs;
mod json_file;
mod numbers;

use shared::parameters::{Ciphertext, ClientKey, CompressedServerKey, PARAMETERS};
use shared::{Result, Source, create, exit_with, rows, save_ciphertexts};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::process::ExitCode;

const LAYOUT: &str = include_str!("layout.txt");

const USAGE: &str = "client keygen SECRET_KEY EVALUATION_KEYS
client encrypt SECRET_KEY INPUTS.json|INPUTS.csv ENCRYPTED_INPUTS
client decrypt SECRET_KEY ENCRYPTED_OUTPUTS";

fn keygen(secret_path: &str, keys_path: &str) -> Result {
    let id = RandomState::new().hash_one(0).to_string();
    let (mut secret, mut keys) = (create(secret_path, "secret-key", &id)?, create(keys_path, "evaluation-keys", &id)?);
    #[cfg(unix)]
    secret.get_ref().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    // if cggi
    let key = ClientKey::new(&PARAMETERS);
    // end
    // if shortint
    let key = ClientKey::new(PARAMETERS);
    // end
    bincode::serialize_into(&mut secret, &key)?;
    bincode::serialize_into(&mut keys, &CompressedServerKey::new(&key))?;
    Ok(secret.flush().and(keys.flush())?)
}

fn read_secret(path: &str) -> Result<(ClientKey, String)> {
    let file = Source::open(path, "secret-key", None)?;
    Ok((bincode::deserialize_from(file.reader)?, file.keys))
}

fn encrypt(secret_path: &str, values_path: &str, path: &str) -> Result {
    let values = inputs::checked_inputs(LAYOUT, values_path)?;
    let (key, id) = read_secret(secret_path)?;
    let mut inputs: Vec<Ciphertext> = Vec::new();
    for row in rows(LAYOUT).filter(|row| row[0] == "encrypt") {
        let digit = numbers::digit_of(&values[row[2]], row[1])?;
        // if cggi
        inputs.push(key.encrypt(digit == 1));
        // end
        // if shortint
        inputs.push(key.unchecked_encrypt(digit as u64));
        // end
    }
    save_ciphertexts(path, "inputs", &id, &inputs)
}

fn number_at(row: &[&str], decrypted: &[u64]) -> Result<String> {
    if row[0] == "plain" {
        return Ok(row[1].into());
    }
    let mut bits: Vec<u64> = Vec::new();
    for &place in &row[2..] {
        let bit = match (place, place.split_once(':'), bits.last_mut()) {
            (_, Some((index, _)), _) => *decrypted.get(index.parse::<usize>()?).ok_or("The outputs are cut short.")?,
            ("^", _, Some(below)) => std::mem::replace(below, *below & 1) >> 1,
            ("=", _, Some(below)) => *below,
            _ => place.parse()?,
        };
        bits.push(bit);
    }
    numbers::shown(row[0], row[1].parse()?, &bits)
}

fn decrypt(secret_path: &str, path: &str) -> Result {
    let (key, id) = read_secret(secret_path)?;
    let outputs = Source::open(path, "outputs", Some(&id))?.ciphertexts()?;
    // if cggi
    let decrypted: Vec<u64> = outputs.iter().map(|value| key.decrypt(value).into()).collect();
    // end
    // if shortint
    let digit_of = |value| key.decrypt_message_and_carry(value) % shared::parameters::DIGIT_VALUES;
    let decrypted: Vec<u64> = outputs.iter().map(digit_of).collect();
    // end
    let mut lines: Vec<String> = Vec::new();
    for row in rows(LAYOUT) {
        if row[0] == "print" {
            lines.push(format!("line {}:", row[1]));
        } else if let Some(line) = lines.last_mut() {
            *line += &format!(" {}", number_at(&row, &decrypted)?);
        }
    }
    println!("{}", lines.join("\n"));
    Ok(())
}

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["keygen", secret, keys] => exit_with(keygen(secret, keys)),
        ["encrypt", secret, values, inputs] => exit_with(encrypt(secret, values, inputs)),
        ["decrypt", secret, outputs] => exit_with(decrypt(secret, outputs)),
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}
