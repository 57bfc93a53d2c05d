// Pairing values as ordinary elements of Fq6: the group G_l that Granger, Page
// and Stam set their quotient group against.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXTENSION_GROUP_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXTENSION_GROUP_H_

#include <algorithm>
#include <span>

#include "core/base/mask.h"

namespace pairingd::core::gps {

// The part of a GroupLaw that Exponentiation uses, and so written additively.
// An element has one form, of norm 1. `Tower` is a TernaryTower.
template <typename Tower>
struct ExtensionGroup {
  using Fq6 = typename Tower::Fq6;
  using Affine = Fq6;
  using Projective = Fq6;

  static Fq6 Identity() { return Fq6::One(); }
  static Fq6 ToProjective(const Fq6& g) { return g; }
  static void NormalizeAll(std::span<const Fq6> values, std::span<Fq6> out) {
    std::ranges::copy(values, out.begin());
  }

  static Fq6 Add(const Fq6& g, const Fq6& h) { return g * h; }
  static Fq6 Double(const Fq6& g) { return g.Square(); }
  static Fq6 Triple(const Fq6& g) { return Tower::Cube(g); }
  static Fq6 Endomorphism(const Fq6& g) { return Tower::Frobenius(g); }
  static Fq6 Negate(const Fq6& g, Mask mask) {
    return {g[0], Fq6::Base::Select(mask, -g[1], g[1])};
  }
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_EXTENSION_GROUP_H_
