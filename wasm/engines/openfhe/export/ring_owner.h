// All that needs the secret key.
#pragma once

#include "client/ring_client.h"
#include "shared/library.h"

inline void make_keys(const Setup& setup, std::ostream& secret, std::ostream& evaluation) {
  const auto pair = fhe::generate_ring_keys(setup);
  fhe::Writer both;
  fhe::write_polynomials(both, {pair.secretKey->GetPrivateElement()});
  fhe::write_polynomials(both, pair.publicKey->GetPublicElements());
  write_block(secret, both.finish());
  write_block(evaluation, fhe::export_ring_keys());
}

class Owner {
 public:
  Owner(const Setup& setup, std::istream& secret) : client_(setup, read_pair(setup, read_block(secret))) {}

  // if ckks
  Ciphertext encrypt(const std::vector<Slot>& slots) const { return client_.encrypt({{}, slots}); }
  std::vector<Slot> decrypt(const Ciphertext& value) const { return client_.decrypt(value).reals; }
  // end
  // if bfv bgv
  Ciphertext encrypt(const std::vector<Slot>& slots) const { return client_.encrypt({slots, {}}); }
  std::vector<Slot> decrypt(const Ciphertext& value) const { return client_.decrypt(value).integers; }
  // end

 private:
  static lbcrypto::KeyPair<fhe::DCRTPoly> read_pair(const Setup& setup, const std::string& bytes) {
    lbcrypto::KeyPair<fhe::DCRTPoly> pair(std::make_shared<lbcrypto::PublicKeyImpl<fhe::DCRTPoly>>(setup.library),
                                          std::make_shared<lbcrypto::PrivateKeyImpl<fhe::DCRTPoly>>(setup.library));
    fhe::Reader both(bytes);
    pair.secretKey->SetPrivateElement(fhe::read_polynomials(both, setup.parameters.ring_degree).at(0));
    pair.publicKey->SetPublicElements(fhe::read_polynomials(both, setup.parameters.ring_degree));
    return pair;
  }

  const fhe::RingClient client_;
};
