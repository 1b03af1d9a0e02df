// binfhe's keys and ciphertexts as bytes. Every modulus has fewer than 32 bits, so each number takes four.
#pragma once

#include <binfhecontext.h>

#include <string_view>

namespace engine {

uint64_t gate_key_bytes(const lbcrypto::BinFHEContext& library);
std::string export_gate_keys(const lbcrypto::BinFHEContext& library);
void import_gate_keys(lbcrypto::BinFHEContext& library, std::string_view bytes);

std::string export_numbers(const NativeVector& numbers);
NativeVector import_numbers(std::string_view bytes, const NativeInteger& modulus);

std::string export_sample(const lbcrypto::LWECiphertextImpl& sample);
lbcrypto::LWECiphertext import_sample(std::string_view bytes, const NativeInteger& modulus);

}  // namespace engine
