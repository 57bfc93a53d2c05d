// Lets one test drive the prime fields of every kernel, through bytes.

#ifndef PAIRINGD_CORE_KERNEL_TESTS_PRIME_FIELD_PROBE_H_
#define PAIRINGD_CORE_KERNEL_TESTS_PRIME_FIELD_PROBE_H_

#include <cstdint>
#include <span>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/kernel/tests/field_probe.h"

namespace pairingd::core {

// Primes just below a power of two make the longest carries. The others are
// without pattern, like the suites' own: e 2^k, rounded up to a prime that
// is 5 or 3 modulo 8.
inline constexpr BigUint kPrime64 = (BigUint(1) << 64) - 59;
inline constexpr BigUint kPrime255 = (BigUint(1) << 255) - 19;
inline constexpr BigUint kPrime256 = (BigUint(1) << 256) - 189;
inline constexpr BigUint kPrime512 = (BigUint(1) << 512) - 569;
inline constexpr BigUint kPrime1536 = (BigUint(1) << 1536) - 3453;
// NIST's P-224, which is 1 modulo 2^96 and so has the hardest square roots.
inline constexpr BigUint kPrime224 =
    (BigUint(1) << 224) - (BigUint(1) << 96) + 1;
inline constexpr BigUint kPrime159 =
    BigUint::FromHex("56fc2a2c515da54d57ee2b10139e9e78ec5ce7cd");
inline constexpr BigUint kPrime1024 = BigUint::FromHex(
    "adf85458a2bb4a9aafdc5620273d3cf1d8b9c583ce2d3695a9e13641146433fb"
    "cc939dce249b3ef97d2fe363630c75d8f681b202aec4617ad3df1ed5d5fd6561"
    "2433f51f5f066ed0856365553ded1af3b557135e7f57c935984f0c70e0e68b77"
    "e2a689daf3efe8721df158a136ade73530acca4f483a797abc0ab182b324fd6b");

enum class PrimeOperation {
  kSum,
  kDifference,
  kNegation,
  kProduct,
  kSquare,
  kLazySum,       // ab + a² - b², with one reduction.
  kLooseSum,      // 300 (a - b), tightened.
  kLooseProduct,  // 8 (2 a)(2 b), with one reduction.
  kInverse,
  kFirstNonZero,
  kStoreAndLoad,
  kSquareRoot,
  // The two coefficients of a square root of a + b u, where u^2 is
  // ProbedBeta(p).
  kRealRoot,
  kImaginaryRoot,
};

// The negative integer nearest to zero that is no square modulo the probed p.
constexpr int ProbedBeta(const BigUint& p) {
  if (p.Bit(1)) return -1;
  if (p.Bit(2)) return -2;
  return p == kPrime224 ? -11 : -5;
}

struct PrimeFieldProbe {
  const char* kernel;
  const BigUint* prime;
  int lanes;
  // Each buffer holds one string for each lane. Returns the lanes in which `a`
  // is canonical.
  Mask (*apply)(PrimeOperation, const uint8_t* a, const uint8_t* b,
                uint8_t* out);
};

template <Field F>
F ApplyPrimeOperation(PrimeOperation operation, const F& a, const F& b) {
  switch (operation) {
    case PrimeOperation::kSum:
      return a + b;
    case PrimeOperation::kDifference:
      return a - b;
    case PrimeOperation::kNegation:
      return -a;
    case PrimeOperation::kProduct:
      return a * b;
    case PrimeOperation::kSquare:
      return a.Square();
    case PrimeOperation::kLazySum:
      return F::Reduce(F::MulWide(a, b) + F::SquareWide(a) - F::SquareWide(b));
    case PrimeOperation::kLooseSum:
      return Times<25>(Tighten(Times<12>(a - b))).WeakReduce();
    case PrimeOperation::kLooseProduct:
      return F::Reduce(Times<8>(F::MulWide(a + a, b + b)));
    case PrimeOperation::kInverse:
      return a.Inverse();
    case PrimeOperation::kFirstNonZero:
      return F::Select((a + b - b).IsZero(), b, a);
    case PrimeOperation::kSquareRoot:
      return SquareRoot(a);
    case PrimeOperation::kRealRoot:
    case PrimeOperation::kImaginaryRoot: {
      const int index = operation == PrimeOperation::kRealRoot ? 0 : 1;
      return SquareRoot(
          SmallQuadratic<F, ProbedBeta(F::kModulus)>{a, b})[index];
    }
    case PrimeOperation::kStoreAndLoad:
      break;
  }
  return StoreAndLoad(a);
}

template <Field F>
constexpr PrimeFieldProbe ProbeOf(const char* kernel) {
  return {kernel, &F::kModulus, F::kLanes,
          &ApplyToBytes<F, PrimeOperation, ApplyPrimeOperation<F>>};
}

// Data, since a function declared here would be compiled for a kernel, and
// every processor must be able to list the tests that it skips.
extern const std::span<const PrimeFieldProbe> kAvx512PrimeFieldProbes;
extern const std::span<const PrimeFieldProbe> kAvx2PrimeFieldProbes;

// Formulas that the avx2 kernel's overflow proof must refuse, but for the
// first.
enum class Avx2Fault {
  kNone,
  kMissingCarry,
  kCarryForTighten,
  kLongSum,
  kLongLazySum,
  kFalseCancellation,
  kDenormal,
};
extern void (*const kCommitAvx2Fault)(Avx2Fault);

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_TESTS_PRIME_FIELD_PROBE_H_
