// OpenFHE as its examples use it: it is told the depth and the plaintext modulus or the scale, and chooses the rest.
// e2e/bench/libraries.ts describes the arguments and the output.
#include <binfhecontext.h>
#include <openfhe.h>

#include <chrono>
#include <iostream>

using namespace lbcrypto;
using Clock = std::chrono::steady_clock;

double ms_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void gates(BINFHE_METHOD method, int depth) {
  BinFHEContext context;
  context.GenerateBinFHEContext(LPF_STD128, method);
  const auto secret = context.KeyGen();
  context.BTKeyGen(secret);
  auto bit = context.Encrypt(secret, 1);
  const auto other = context.Encrypt(secret, 1);
  const auto start = Clock::now();
  for (int gate = 0; gate < depth; gate++) bit = context.EvalBinGate(AND, bit, other);
  const double took = ms_since(start);
  LWEPlaintext result;
  context.Decrypt(secret, bit, &result);
  std::cout << took << ' ' << context.GetParams()->GetLWEParams()->GetN() << ' ' << result << '\n';
}

template <typename Scheme>
void levelled(int depth, int copies, const std::vector<double>& values) {
  constexpr bool is_real = std::is_same_v<Scheme, CryptoContextCKKSRNS>;
  CCParams<Scheme> parameters;
  parameters.SetMultiplicativeDepth(depth);
  is_real ? parameters.SetScalingModSize(50) : parameters.SetPlaintextModulus(65537);
  const auto context = GenCryptoContext(parameters);
  context->Enable(PKE | KEYSWITCH | LEVELEDSHE);
  const auto keys = context->KeyGen();
  context->EvalMultKeyGen(keys.secretKey);
  context->EvalRotateKeyGen(keys.secretKey, {1});
  Plaintext plain =
      is_real ? context->MakeCKKSPackedPlaintext(values) : context->MakePackedPlaintext({values.begin(), values.end()});
  std::vector<Ciphertext<DCRTPoly>> rows(copies);
  for (auto& row : rows) row = context->Encrypt(keys.publicKey, plain);

  const auto start = Clock::now();
  for (auto& row : rows) {
    for (int level = 0; level < depth; level++) row = context->EvalMult(row, context->EvalRotate(row, 1));
  }
  const double took = ms_since(start);

  context->Decrypt(keys.secretKey, rows.back(), &plain);
  const double first = is_real ? plain->GetRealPackedValue()[0] : (plain->GetPackedValue()[0] + 65537) % 65537;
  std::cout << took << ' ' << context->GetRingDimension() << ' ' << first << '\n';
}

int main(int, char** words) {
  const std::string scheme = words[1];
  const int depth = std::stoi(words[2]), copies = std::stoi(words[3]);
  std::vector<double> values;
  for (char** word = words + 5; *word; word++) values.push_back(std::stod(*word));
  if (scheme == "bfv") levelled<CryptoContextBFVRNS>(depth, copies, values);
  if (scheme == "bgv") levelled<CryptoContextBGVRNS>(depth, copies, values);
  if (scheme == "ckks") levelled<CryptoContextCKKSRNS>(depth, copies, values);
  if (scheme == "cggi") gates(GINX, depth);
  if (scheme == "fhew") gates(AP, depth);
}
