// Granger, Page and Stam's Table 2: the product in the quotient group, for each
// mix of affine and projective forms. Unlike the printed formulas, these accept
// and return the identity.

#ifndef PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_QUOTIENT_PRODUCTS_H_
#define PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_QUOTIENT_PRODUCTS_H_

#include "core/algebra/field.h"
#include "core/algebra/quadratic.h"
#include "core/group/group_law.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core::gps {

// The group is K(sigma)* / K*. M is a product in `K`, and I an inversion.
template <Field K>
struct QuotientProducts {
  using Group = QuotientGroup<Quadratic<ImaginaryUnit<K>>>;
  using Affine = typename Group::Affine;
  using Projective = typename Group::Projective;

  // Row 2: 1 M.
  static Projective Product(const Affine& g, const Affine& h) {
    const Projective product = {g.a * h.a - K::One(), g.a + h.a};
    return Projective::Select(
        g.identity, Group::ToProjective(h),
        Projective::Select(h.identity, Group::ToProjective(g), product));
  }

  // Row 4: 3 M.
  static Projective Product(const Projective& g, const Projective& h) {
    return Group::Add(g, h);
  }

  // Row 6, the mixed product: 2 M.
  static Projective Product(const Affine& g, const Projective& h) {
    return Group::Add(h, g);
  }

  // Rows 1, 3 and 5: M + I more than the row below.
  template <typename Left, typename Right>
  static Affine AffineProduct(const Left& g, const Right& h) {
    return Normalize<Group>(Product(g, h));
  }
};

}  // namespace pairingd::core::gps

#endif  // PAIRINGD_CORE_PAPERS_GRANGER_PAGE_STAM_QUOTIENT_PRODUCTS_H_
