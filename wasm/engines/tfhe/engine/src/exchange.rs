//! Writes and reads the keys and ciphertexts of parties that do not trust each other. dsl/backends/tfhe.ts has the same
//! shapes. A mask is sent as the key of the AES stream that TFHE-rs draws it from. The library's seeder gives each mask
//! a seed of its own, and each noise another, straight from the system.

use crate::blocks::{Block, Packed, begin, pack, split};
use crate::samples::{Samples, Secret, Torus};
use crate::wire::Writer;
use crate::{Result, keys};
use tfhe::core_crypto::commons::math::random::Seed;
use tfhe::core_crypto::prelude::*;

const SEED: Block = Block { count: 16, width: 8 };

fn pack_seed(out: &mut Writer, Seed(seed): Seed) {
    pack(out, SEED, seed.to_le_bytes().map(u64::from));
}

fn seed_in(packed: Packed) -> Seed {
    Seed(packed.numbers().enumerate().map(|(place, byte)| u128::from(byte) << (8 * place)).sum())
}

fn pack_words<T: Torus>(out: &mut Writer, block: Block, words: &[T]) {
    pack(out, block, words.iter().map(|&word| word.cast_into()));
}

fn words_in<T: Torus>(packed: Packed) -> Vec<T> {
    packed.numbers().map(<T as CastFrom<u64>>::cast_from).collect()
}

fn secret_shape<S: Samples>() -> [Block; 2] {
    [S::PARAMETERS.lwe_dimension, S::PARAMETERS.large_dimension()].map(|LweDimension(count)| Block { count, width: 1 })
}

pub fn write_secret<S: Samples>(key: &S::ClientKey, out: &mut Writer) {
    let (secret, shape) = (S::secret_of(key), secret_shape::<S>());
    begin(out, &shape);
    pack_words(out, shape[0], secret.small.as_ref());
    pack_words(out, shape[1], secret.large.as_ref());
}

pub fn read_secret<S: Samples>(bytes: &[u8]) -> Result<S::ClientKey> {
    let [small, large] = split(bytes, secret_shape::<S>(), "the secret key")?;
    Ok(S::client_key_of(Secret {
        small: LweSecretKey::from_container(words_in(small)),
        large: GlweSecretKey::from_container(words_in(large), S::PARAMETERS.polynomial_size),
    }))
}

/// The bootstrapping key's seed and bodies, and then the key-switching key's.
fn keys_shape<S: Samples>() -> [Block; 4] {
    let p = S::PARAMETERS;
    let bootstrapping = Block { count: p.bootstrapping_rows() * p.polynomial_size.0, width: S::Torus::BITS };
    [SEED, bootstrapping, SEED, Block { count: p.switching_rows(), width: S::Small::BITS }]
}

pub fn write_evaluation_keys<S: Samples>(secret: Secret<S::Torus>, out: &mut Writer) {
    let (shape, seeded) = (keys_shape::<S>(), keys::seeded::<S>(&secret));
    begin(out, &shape);
    pack_seed(out, seeded.bootstrapping.0);
    pack_words(out, shape[1], &seeded.bootstrapping.1);
    pack_seed(out, seeded.switching.0);
    pack_words(out, shape[3], &seeded.switching.1);
}

pub fn read_evaluation_keys<S: Samples>(bytes: &[u8]) -> Result<S::ServerKey> {
    let [first, bootstrapping, second, switching] = split(bytes, keys_shape::<S>(), "the evaluation keys")?;
    Ok(keys::expand::<S>(keys::Seeded {
        bootstrapping: (seed_in(first), words_in(bootstrapping)),
        switching: (seed_in(second), words_in(switching)),
    }))
}

fn input_shape<S: Samples>() -> [Block; 2] {
    [SEED, Block { count: 1, width: S::Torus::BITS }]
}

fn seeded_input<S: Samples>(seed: Seed, body: S::Torus) -> SeededLweCiphertext<S::Torus> {
    let dimension = match S::PARAMETERS.inputs_under {
        EncryptionKeyChoice::Big => S::PARAMETERS.large_dimension(),
        EncryptionKeyChoice::Small => S::PARAMETERS.lwe_dimension,
    };
    SeededLweCiphertext::from_scalar(body, dimension.to_lwe_size(), seed.into(), CiphertextModulus::new_native())
}

/// The key and the noise are those of the library's own encryption.
pub fn write_input<S: Samples>(secret: &Secret<S::Torus>, value: i64, out: &mut Writer) {
    let key = match S::PARAMETERS.inputs_under {
        EncryptionKeyChoice::Big => secret.large.as_lwe_secret_key(),
        EncryptionKeyChoice::Small => secret.small.as_view(),
    };
    let (shape, seeder) = (input_shape::<S>(), &mut *new_seeder());
    let seed = seeder.seed();
    let mut sample = seeded_input::<S>(seed, S::Torus::ZERO);
    encrypt_seeded_lwe_ciphertext(&key, &mut sample, Plaintext(S::encode(value)), S::PARAMETERS.input_noise, seeder);
    begin(out, &shape);
    pack_seed(out, seed);
    pack_words(out, shape[1], &[sample.into_scalar()]);
}

pub fn read_input<S: Samples>(bytes: &[u8]) -> Result<S::Ciphertext> {
    let [seed, body] = split(bytes, input_shape::<S>(), "an input")?;
    Ok(S::input_of(seeded_input::<S>(seed_in(seed), words_in(body)[0]).decompress_into_lwe_ciphertext()))
}

/// The mask and the body of a sample under the small key, modulo twice the ring degree. A multi-bit set is not made
/// for that rounding, so it keeps two more bits, which leave the rounding a sixteenth of the variance.
fn output_block<S: Samples>() -> Block {
    let spare = if S::PARAMETERS.grouping.is_some() { 2 } else { 0 };
    let width = S::PARAMETERS.polynomial_size.to_blind_rotation_input_modulus_log().0 + spare;
    Block { count: S::PARAMETERS.lwe_dimension.to_lwe_size().0, width }
}

/// An output is what a bootstrap would rotate by, so it decrypts wrong no more often than that bootstrap would fail.
///
/// On shortint, the compiler holds what it prints to the range and the noise that the parameter set allows an index.
/// It goes through the key switch and the centred modulus switch of a lookup, and `decode` cuts the torus where a table
/// does.
///
/// On Boolean, any output could be an operand of AND, which has the same margin of an eighth of the torus. That gate
/// adds a second operand's noise, and its modulus switch is not centred, which doubles the variance of the rounding.
pub fn write_output<S: Samples>(key: &S::ServerKey, value: &S::Ciphertext, out: &mut Writer) -> Result<()> {
    let (block, sample) = (output_block::<S>(), S::under_small_key(key, value)?);
    let rounded = lwe_ciphertext_centered_binary_modulus_switch::<_, u64, _>(sample, CiphertextModulusLog(block.width));
    begin(out, &[block]);
    pack(out, block, rounded.mask().chain([rounded.body()]));
    Ok(())
}

pub fn decrypt_output<S: Samples>(secret: &Secret<S::Torus>, bytes: &[u8]) -> Result<i64> {
    let block = output_block::<S>();
    let [rounded] = split(bytes, [block], "an output")?;
    let words = words_in(rounded).into_iter().map(|word: S::Torus| word << (S::Torus::BITS - block.width));
    let sample = LweCiphertext::from_container(words.collect::<Vec<_>>(), CiphertextModulus::new_native());
    Ok(S::decode(decrypt_lwe_ciphertext(&secret.small, &sample).0))
}
