// F_3^m in a polynomial basis, by the methods of Ahmadi, Hankerson and Menezes,
// sections 2 and 4. Their tables are indexed by the operands.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_POLYNOMIAL_BASIS_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_POLYNOMIAL_BASIS_H_

#include <vector>

#include "core/algebra/ternary_modulus.h"
#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

// The two fields of the paper's Table 1, for which this package is compiled.
using Modulus239 = TernaryTrinomial<239, 24>;
using Modulus509 = TernaryPentanomial509;

template <typename Modulus>
struct PolynomialBasis {
  static constexpr int kDegree = Modulus::kDegree;
  using Element = TritVector<WordsFor(kDegree)>;

  // One width-3 comb.
  static Element CombProductVartime(const Element& a, const Element& b);
  // Three combs of half the length, after one level of Karatsuba's method.
  static Element SplitProductVartime(const Element& a, const Element& b);

  // Thins the coefficients out through a table of 8 to 24 bits.
  static Element CubeVartime(const Element& a);

  // The non-zero terms of t^(`thirds` / 3), for `thirds` of 1 or 2.
  static const std::vector<TernaryTerm>& RootTerms(int thirds);
  // Section 2.2: a = a0(t^3) + t a1(t^3) + t^2 a2(t^3) has the cube root
  // a0 + t^(1/3) a1 + t^(2/3) a2, whose products go term by term.
  static Element CubeRootVartime(const Element& a);

  // Section 4.3: the usual extended Euclidean algorithm, which cancels a
  // leading term at each step. The inverse of zero is zero.
  static Element EuclideanInverseVartime(const Element& a);
  // ChainInverse, with the comb and one cubing after another.
  static Element ChainInverseVartime(const Element& a);
};

extern template struct PolynomialBasis<Modulus239>;
extern template struct PolynomialBasis<Modulus509>;

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_POLYNOMIAL_BASIS_H_
