// The square root of Barreto, Kim, Lynn and Scott's section 4 for p = 5
// (mod 8), which they leave to the reader. Their case p = 3 (mod 4) is the
// served TernaryField::Sqrt.

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_SQUARE_ROOT_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_SQUARE_ROOT_H_

#include "core/algebra/powers.h"
#include "core/algebra/prime_field.h"
#include "core/base/big_uint.h"

namespace pairingd::core::bkls {

// A square root of `a`, if it has one, in the Fp3 of a NinthRootTower. With
// p = 8 e + 5, Atkin's exponent (p^3 - 5) / 8 is e + p (e (p + 5) + 3), so the
// Frobenius map leaves one power of a third of the length.
template <typename Tower>
typename Tower::Fp3 SquareRootByFrobenius(const typename Tower::Fp3& a) {
  using Fp3 = typename Tower::Fp3;
  static_assert(Tower::Fp::kModulus.Bits(0, 3) == 5);
  static constexpr BigUint kE = Tower::Fp::kModulus >> 3;
  const Fp3 twice = a + a;
  const Fp3 z = PublicPower(twice, kE);
  const Fp3 rest =
      Tower::Frobenius(z) * z.Square().Square() * z * twice.Square() * twice;
  return AtkinRoot(a, z * Tower::Frobenius(rest));
}

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_SQUARE_ROOT_H_
