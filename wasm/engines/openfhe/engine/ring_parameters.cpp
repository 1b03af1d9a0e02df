// Builds OpenFHE's context from the plan's exact primes. `CCParams` would choose its own, and much larger ones.
#include <scheme/bfvrns/bfvrns-scheme.h>
#include <scheme/bgvrns/bgvrns-scheme.h>
#include <scheme/ckksrns/ckksrns-fhe.h>
#include <scheme/ckksrns/ckksrns-scheme.h>

#include <set>

#include "engine/ring_context.h"

namespace engine {
namespace {

constexpr float kErrorDeviation = 3.19f;
constexpr float kAssuranceMeasure = 36;
// With bootstrapping's long chain, a key has one digit for this many primes, and as many primes for key switching.
constexpr uint32_t kBootstrapDigitPrimes = 5;

// OpenFHE would also have BGV's key-switching prime be 1 modulo t. Nothing needs that, and the plan's is not.
struct BgvTables final : lbcrypto::CryptoParametersBGVRNS {
  using CryptoParametersBGVRNS::CryptoParametersBGVRNS;
  uint64_t FindAuxPrimeStep() const override { return GetElementParams()->GetCyclotomicOrder(); }
};

std::vector<uint32_t> level_budget(uint32_t slots) {
  const uint32_t levels = slots <= 16 ? 1 : 2;
  return {levels, levels};
}

uint32_t scale_bits(const Parameters& chosen) { return std::clamp<long>(std::lround(std::log2(chosen.scale)), 1, 60); }

std::vector<NativeInteger> primes_of(const RingContext& context) {
  const Parameters& chosen = context.parameters;
  std::vector<NativeInteger> primes(chosen.primes.begin(), chosen.primes.end());
  // BFV multiplies in a second base, for which OpenFHE takes the primes just below the last one, unchecked.
  if (context.is(Scheme::bfv)) std::sort(primes.rbegin(), primes.rend());
  if (!chosen.bootstraps) return primes;
  // The second round of a bootstrap takes one prime more than the first.
  const auto budget = level_budget(context.bootstrap_slots());
  const uint32_t count = lbcrypto::FHECKKSRNS::GetBootstrapDepth(budget, lbcrypto::SPARSE_ENCAPSULATED) + 1;
  // The plan's primes lie just below the scale, so these lie just above it.
  primes.push_back(lbcrypto::FirstPrime<NativeInteger>(scale_bits(chosen), 2 * chosen.ring_degree));
  for (uint32_t made = 1; made < count; made++) {
    primes.push_back(lbcrypto::NextPrime(primes.back(), 2 * chosen.ring_degree));
  }
  // With a prime that comes twice, OpenFHE would divide by zero.
  if (std::set(primes.begin(), primes.end()).size() < primes.size()) {
    throw std::invalid_argument("bootstrapping needs a prime that the plan has taken");
  }
  return primes;
}

template <typename Tables, typename Algorithms>
void build(RingContext& context, lbcrypto::SCHEME id, lbcrypto::ScalingTechnique scaling) {
  using namespace lbcrypto;
  const Parameters& chosen = context.parameters;
  const std::vector<NativeInteger> primes = primes_of(context);
  std::vector<NativeInteger> roots;
  for (const NativeInteger& prime : primes) roots.push_back(RootOfUnity(2 * chosen.ring_degree, prime));
  const auto ring = std::make_shared<DCRTPoly::Params>(2 * chosen.ring_degree, primes, roots);
  const auto encoding = context.is(Scheme::ckks)
                            ? std::make_shared<EncodingParamsImpl>(scale_bits(chosen), chosen.ring_degree / 2)
                            : std::make_shared<EncodingParamsImpl>(chosen.plain_modulus, chosen.ring_degree);

  // A plan without a key-switching prime switches no keys, and BV is the technique that adds none. Otherwise OpenFHE
  // takes as many of the largest primes of one size as cover a digit, and the plan has chosen those very ones.
  const KeySwitchTechnique switching = chosen.special_primes.empty() ? BV : HYBRID;
  const uint32_t special_bits = switching == HYBRID ? std::bit_width(chosen.special_primes[0]) : 0;
  const uint32_t digit_primes = chosen.bootstraps ? kBootstrapDigitPrimes : chosen.digit_primes;
  if (digit_primes == 0 || digit_primes > primes.size()) throw std::invalid_argument("a digit has no such primes");
  const uint32_t digits = (primes.size() + digit_primes - 1) / digit_primes;
  const SecretKeyDist secret = chosen.bootstraps ? SPARSE_ENCAPSULATED : UNIFORM_TERNARY;
  // The default, HPSPOVERQLEVELED, drops primes by an estimate of its own, which is wrong for small moduli. The plan
  // says where to drop them instead.
  context.tables = std::make_shared<Tables>(ring, encoding, kErrorDeviation, kAssuranceMeasure, HEStd_NotSet, 0, secret,
                                            2, switching, scaling, STANDARD, HPSPOVERQ);
  context.tables->SetNoiseScale(context.is(Scheme::bgv) ? chosen.plain_modulus : 1);
  context.tables->PrecomputeCRTTables(switching, scaling, STANDARD, HPSPOVERQ, digits, special_bits, 0);

  const auto algorithms = std::make_shared<Algorithms>();
  algorithms->SetKeySwitchingTechnique(switching);
  context.library = CryptoContextFactory<DCRTPoly>::GetContext(context.tables, algorithms, id);
  context.library->Enable(PKE | KEYSWITCH | LEVELEDSHE | (chosen.bootstraps ? ADVANCEDSHE | FHE : 0));
}

}  // namespace

RingContext::RingContext(Parameters chosen) : parameters(std::move(chosen)) {
  using namespace lbcrypto;
  // Otherwise the factory could hand back an earlier context that it takes for equal.
  CryptoContextFactory<DCRTPoly>::ReleaseAllContexts();
  if (is(Scheme::bfv)) {
    build<CryptoParametersBFVRNS, SchemeBFVRNS>(*this, BFVRNS_SCHEME, NORESCALE);
  } else if (is(Scheme::bgv)) {
    build<BgvTables, SchemeBGVRNS>(*this, BGVRNS_SCHEME, FIXEDMANUAL);
  } else {
    build<CryptoParametersCKKSRNS, SchemeCKKSRNS>(*this, CKKSRNS_SCHEME, FIXEDMANUAL);
  }
  if (parameters.bootstraps) library->EvalBootstrapSetup(level_budget(bootstrap_slots()), {0, 0}, bootstrap_slots());
}

}  // namespace engine
