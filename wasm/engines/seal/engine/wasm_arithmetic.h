// Word arithmetic for SEAL on WebAssembly, through the macros that SEAL leaves open to a platform.
// WebAssembly has no 64 x 64 -> 128-bit product. `__int128` costs a call to the runtime, and SEAL's portable
// version spends a comparison on a carry that this order of the partial sums cannot produce.
#pragma once

inline unsigned long long wasm_multiply_high(unsigned long long a, unsigned long long b) {
  const unsigned long long half = 0xFFFFFFFF;
  const unsigned long long first = (a >> 32) * (b & half) + (((a & half) * (b & half)) >> 32);
  const unsigned long long second = (a & half) * (b >> 32) + (first & half);
  return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

inline void wasm_multiply(unsigned long long a, unsigned long long b, unsigned long long* product) {
  product[0] = a * b;
  product[1] = wasm_multiply_high(a, b);
}

#define SEAL_MULTIPLY_UINT64_HW64(a, b, high) (*(high) = wasm_multiply_high(a, b))
#define SEAL_MULTIPLY_UINT64(a, b, product) wasm_multiply(a, b, product)
