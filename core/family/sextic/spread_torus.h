// The pairing values of a BN or BLS12 suite as a lone request raises them to a
// power: in the cyclotomic subgroup, spread over the lanes. A square then takes
// one vector multiplication in Fp2 and a product six, where the quotient group
// takes twelve for either.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_TORUS_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_TORUS_H_

#include <cstddef>
#include <span>

#include "core/base/mask.h"
#include "core/family/sextic/spread.h"
#include "core/family/sextic/spread_cyclotomic.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core {

// The LoneForm of SexticTorus. Every mask is the same in all lanes.
template <typename Tower>
class SpreadTorus {
  using Quotient = QuotientGroup<typename Tower::Fp12>;

 public:
  using Coordinate = typename Tower::Fp2;
  using Projective = SpreadCyclotomic<Tower>;
  struct Affine {
    Projective value;
    // If this is set, `value` means nothing.
    Mask identity = {};
  };

  static Affine From(const typename Quotient::Affine& g) {
    return {{Spread<Tower>::FromTower(
        Quotient::ToValue(Quotient::ToProjective(g)))}};
  }
  static typename Quotient::Projective To(const Projective& g) {
    return Quotient::FromValue(g.ToTower());
  }

  static Projective ToProjective(const Affine& g) {
    return Select(g.identity, Projective{Spread<Tower>::One()}, g.value);
  }
  static void NormalizeAll(std::span<const Projective> values,
                           std::span<Affine> out) {
    for (size_t i = 0; i < values.size(); ++i) out[i] = {values[i]};
  }

  static Projective Add(const Projective& g, const Projective& h) {
    return g * h;
  }
  static Projective Add(const Projective& g, const Affine& h) {
    return g * ToProjective(h);
  }
  static Projective Double(const Projective& g) { return g.Square(); }
  static Affine Negate(const Affine& g, Mask mask) {
    return {Select(mask, g.value.Inverse(), g.value), g.identity};
  }
  static Affine Endomorphism(const Affine& g) {
    return {g.value.Frobenius(), g.identity};
  }

  static Affine Select(Mask mask, const Affine& g, const Affine& h) {
    return {Select(mask, g.value, h.value),
            (mask & g.identity) | (~mask & h.identity)};
  }

 private:
  static Projective Select(Mask mask, const Projective& g,
                           const Projective& h) {
    return {{Coordinate::Select(mask, g.g.lanes, h.g.lanes)}};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_TORUS_H_
