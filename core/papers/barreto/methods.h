// The methods of Barreto, Kim, Lynn and Scott, "Efficient algorithms for
// pairing-based cryptosystems", on bytes, for tests and benchmarks.

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_METHODS_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_METHODS_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace pairingd::core::bkls {

enum class Method {
  // Pairings, each with the structured final exponentiation.
  kWithDenominators,
  kWithoutDenominators,
  kFromStoredLines,
  kByTripling,  // Characteristic 3.

  // The final exponentiation alone.
  kFinalExponentiation,
  kPlainFinalExponentiation,

  // [k]P, in characteristic 3.
  kDoubleAndAdd,
  kTripleAndAdd,

  // The y of Q from its x, up to sign: in characteristic 3 and on MNT curves.
  kSquareRoot,
  kPlainSquareRoot,
};

// Compressed points, and a big-endian scalar.
struct Operands {
  std::string_view p, q, k;
};

// A method with its operands, the same in every lane.
struct Computation {
  std::function<void()> run;
  // Of the last run: a FULL value, a compressed point, or a root and its
  // negative.
  std::function<std::string()> result;
};

struct Methods {
  int lanes;
  // Those that apply to the suite. Where a point is the identity there are no
  // pairings, and where Q is there are no roots.
  std::map<Method, Computation> computations;
};

// `suite` is ss3-97, ss2-271, ssp-512 or mnt6-159, or on the portable kernel
// ss3-193, whose curve has the other signs. Dies on any other, and on a point
// that is not on its curve.
Methods PortableMethods(std::string_view suite, const Operands& operands);
// Only where CpuRuns(Kernel::kAvx512).
Methods Avx512Methods(std::string_view suite, const Operands& operands);

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_METHODS_H_
