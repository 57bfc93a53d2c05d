// The square of an element of the cyclotomic subgroup, after Granger and Scott,
// "Faster squaring in the cyclotomic subgroup of sixth degree extensions"
// (2010).
//
// Over Fp4 = Fp2(w^3), write g = A + B w + C w^2, and let
//
//   s = A^2 + (C^2 w^3) w + B^2 w^2.
//
// Then g^2 = 3 s - 2 conj(g), where conj takes w to -w.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_GRANGER_SCOTT_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_GRANGER_SCOTT_H_

#include <array>

#include "core/algebra/field.h"

namespace pairingd::core {

struct GrangerScott {
  // Write the squares of A (0), B (1) and C (2) as low + high w^3. The
  // coefficient of w^k in s comes from square kSource[k]: it is low for an even
  // k, and high for an odd one. For k = 1 it is also multiplied by w^6 = xi.
  static constexpr std::array kSource = {0, 2, 1, 0, 2, 1};

  // A coefficient of g^2, from those of s and of conj(g).
  template <typename T>
  [[gnu::always_inline]] static T Combine(const T& s, const T& conjugate) {
    return Times<2>(s - conjugate) + s;
  }

  // The coefficient of w^kK in g^2, from that in g. The high coefficient of
  // `cc` already has its factor xi.
  template <int kK, typename T, typename Fp4>
  [[gnu::always_inline]] static T Coefficient(const T& old, const Fp4& aa,
                                              const Fp4& bb, const Fp4& cc) {
    const Fp4& square = kSource[kK] == 0 ? aa : kSource[kK] == 1 ? bb : cc;
    return Combine(square[kK % 2], kK % 2 == 0 ? old : -old);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_GRANGER_SCOTT_H_
