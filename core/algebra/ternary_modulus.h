// The polynomials f that define F_3^m as F_3[t]/(f).

#ifndef PAIRINGD_CORE_ALGEBRA_TERNARY_MODULUS_H_
#define PAIRINGD_CORE_ALGEBRA_TERNARY_MODULUS_H_

#include <array>

namespace pairingd::core {

struct TernaryTerm {
  int coefficient;  // 1 or -1.
  int exponent;
};

// A modulus is irreducible and of odd degree. It is t^kDegree plus the terms of
// `kTail`, which come highest first. This one is t^m + t^k - 1.
template <int kM, int kK>
struct TernaryTrinomial {
  static constexpr int kDegree = kM;
  static constexpr std::array<TernaryTerm, 2> kTail = {{{1, kK}, {-1, 0}}};
};

// Ahmadi, Hankerson and Menezes's modulus, whose cube roots are sparse.
struct TernaryPentanomial509 {
  static constexpr int kDegree = 509;
  static constexpr std::array<TernaryTerm, 4> kTail = {
      {{-1, 477}, {1, 445}, {1, 32}, {-1, 0}}};
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_TERNARY_MODULUS_H_
