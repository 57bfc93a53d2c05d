// F_3^m in its Gaussian normal basis of type 2, with the three products that
// Ahmadi, Hankerson and Menezes compare in section 4.1.
//
// Trit i is the coordinate on alpha^(3^i), where alpha = beta + 1 / beta and
// beta has the prime order r = 2 m + 1.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_NORMAL_BASIS_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_NORMAL_BASIS_H_

#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

template <int kM>
struct NormalBasis {
  using Element = TritVector<WordsFor(kM)>;

  // Lemma 1: every coordinate is -1.
  static Element One();

  // a^(3^`count`), a rotation. A count of -1 gives the cube root.
  static Element Cube(const Element& a, int count = 1);

  // Ning and Yin's method tabulates all rotations of both factors, and then
  // adds one of them for each of the 3 m - 2 entries of the matrix T_0.
  static Element NingYinProduct(const Element& a, const Element& b);

  // The same with T_0 = I + Q. The identity gives every coordinate the same dot
  // product, which leaves the 2 m - 1 entries of Q.
  static Element Theorem5Product(const Element& a, const Element& b);

  // Writes both factors as palindromes in beta, and combs out the lower half of
  // their product modulo beta^r - 1.
  static Element RingProductVartime(const Element& a, const Element& b);
};

extern template struct NormalBasis<239>;
extern template struct NormalBasis<509>;

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_NORMAL_BASIS_H_
