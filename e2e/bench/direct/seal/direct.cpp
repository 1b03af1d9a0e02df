// SEAL as its examples use it: the default moduli for BFV and BGV, and 40-bit levels between two of 60 for CKKS.
// e2e/bench/libraries.ts describes the arguments and the output.
#include <seal/seal.h>

#include <chrono>
#include <iostream>

using namespace seal;

int main(int, char** words) try {
  const std::string scheme = words[1];
  const int depth = std::stoi(words[2]), copies = std::stoi(words[3]);
  const size_t degree = std::stoul(words[4]);
  const bool is_real = scheme == "ckks";
  std::vector<double> values;
  for (char** word = words + 5; *word; word++) values.push_back(std::stod(*word));

  EncryptionParameters parameters(is_real ? scheme_type::ckks : scheme == "bfv" ? scheme_type::bfv : scheme_type::bgv);
  parameters.set_poly_modulus_degree(degree);
  std::vector<int> sizes(depth + 2, 40);
  sizes.front() = sizes.back() = 60;
  parameters.set_coeff_modulus(is_real ? CoeffModulus::Create(degree, sizes) : CoeffModulus::BFVDefault(degree));
  if (!is_real) parameters.set_plain_modulus(65537);
  const SEALContext context(parameters);
  KeyGenerator generator(context);
  PublicKey public_key;
  RelinKeys relin_keys;
  GaloisKeys galois_keys;
  generator.create_public_key(public_key);
  generator.create_relin_keys(relin_keys);
  generator.create_galois_keys(std::vector<int>{1}, galois_keys);

  Plaintext plain;
  std::vector<uint64_t> integers(values.begin(), values.end());
  is_real ? CKKSEncoder(context).encode(values, 0x1p40, plain) : BatchEncoder(context).encode(integers, plain);
  std::vector<Ciphertext> rows(copies);
  for (Ciphertext& row : rows) Encryptor(context, public_key).encrypt(plain, row);

  const Evaluator evaluator(context);
  const auto start = std::chrono::steady_clock::now();
  for (Ciphertext& row : rows) {
    for (int level = 0; level < depth; level++) {
      Ciphertext turned;
      is_real ? evaluator.rotate_vector(row, 1, galois_keys, turned)
              : evaluator.rotate_rows(row, 1, galois_keys, turned);
      evaluator.multiply_inplace(row, turned);
      evaluator.relinearize_inplace(row, relin_keys);
      if (is_real) evaluator.rescale_to_next_inplace(row);
      if (scheme == "bgv" && row.coeff_modulus_size() > 1) evaluator.mod_switch_to_next_inplace(row);
    }
  }
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;

  Decryptor(context, generator.secret_key()).decrypt(rows.back(), plain);
  is_real ? CKKSEncoder(context).decode(plain, values) : BatchEncoder(context).decode(plain, integers);
  std::cout << took.count() << ' ' << degree << ' ' << (is_real ? values[0] : integers[0]) << '\n';
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
