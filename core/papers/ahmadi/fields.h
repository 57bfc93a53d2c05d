// The paper's two bases as fields, on which any tower, curve or pairing runs:
//
//   using F = NormalField<Modulus239, NormalBasis<239>::Theorem5Product>;
//
// Both read and write the wire format, so a NormalField changes basis there.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_FIELDS_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_FIELDS_H_

#include <cstdint>

#include "core/algebra/ternary_field.h"
#include "core/papers/ahmadi/basis_change.h"
#include "core/papers/ahmadi/normal_basis.h"
#include "core/papers/ahmadi/polynomial_basis.h"
#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

enum class BasisKind { kPolynomial, kNormal };

// A kernel of TernaryField. `kProduct` multiplies coordinates in the basis.
template <typename ModulusT, BasisKind kKind, auto kProduct>
struct BasisKernel {
  using Modulus = ModulusT;
  using Element = TritVector<WordsFor(Modulus::kDegree)>;

  static constexpr bool kNormal = kKind == BasisKind::kNormal;

  [[gnu::noinline]] BasisKernel operator+(const BasisKernel& b) const {
    return {trits + b.trits};
  }
  [[gnu::noinline]] BasisKernel operator-(const BasisKernel& b) const {
    return {trits - b.trits};
  }
  [[gnu::noinline]] BasisKernel operator-() const { return {-trits}; }

  static BasisKernel Multiply(const BasisKernel& a, const BasisKernel& b) {
    return {kProduct(a.trits, b.trits)};
  }
  static BasisKernel Cube(const BasisKernel& a) {
    return {kNormal ? NormalBasis<Modulus::kDegree>::Cube(a.trits)
                    : PolynomialBasis<Modulus>::CubeVartime(a.trits)};
  }

  [[gnu::noinline]] static BasisKernel Select(uint64_t mask,
                                              const BasisKernel& a,
                                              const BasisKernel& b) {
    return {Element::Generate([&](int i) {
      return (a.trits.word[i] & mask) | (b.trits.word[i] & ~mask);
    })};
  }

  [[gnu::noinline]] static BasisKernel Load(const uint64_t* planes) {
    const Element a = Element::Load(planes);
    return {kNormal ? BasisChange<Modulus>::Get().ToNormal(a) : a};
  }
  [[gnu::noinline]] void Store(uint64_t* planes) const {
    (kNormal ? BasisChange<Modulus>::Get().ToPolynomial(trits) : trits)
        .Store(planes);
  }

  Element trits;
};

template <typename Modulus,
          auto kProduct = PolynomialBasis<Modulus>::CombProductVartime>
using CombFieldVartime =
    TernaryField<BasisKernel<Modulus, BasisKind::kPolynomial, kProduct>>;

// It takes constant time if `kProduct` does.
template <typename Modulus, auto kProduct>
using NormalField =
    TernaryField<BasisKernel<Modulus, BasisKind::kNormal, kProduct>>;

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_FIELDS_H_
