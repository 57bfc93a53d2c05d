// The group operations whose costs Ahmadi, Hankerson and Menezes state in
// section 5.1. The served laws spend more products to have no special cases;
// these branch on them, and so take fields of one lane.

#ifndef PAIRINGD_CORE_PAPERS_AHMADI_GROUPS_H_
#define PAIRINGD_CORE_PAPERS_AHMADI_GROUPS_H_

#include <algorithm>
#include <span>
#include <vector>

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"
#include "core/papers/barreto/ternary.h"

namespace pairingd::core::ahm {

// A BinaryCurve or TernaryCurve whose mixed addition takes nine products, apart
// from the squares or cubes that the characteristic makes cheap.
template <typename Curve>
struct NineProductCurveVartime : Curve {
  using typename Curve::Affine;
  using typename Curve::Projective;

  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Affine& q) {
    if (q.identity.Declassify()) return p;
    if (p.z.IsZero().Declassify()) return Curve::ToProjective(q);
    const Projective sum = AddDistinct(p, q);
    const bool equal = (sum.y.IsZero() & sum.z.IsZero()).Declassify();
    return equal ? Curve::Double(p) : sum;
  }

 private:
  using F = typename Curve::Coordinate;

  // Equal points give (0 : 0 : 0).
  static Projective AddDistinct(const Projective& p, const Affine& q) {
    if constexpr (F::kCharacteristic == 3) {
      return bkls::AddInNineProducts(p, q);
    } else {
      const F rise = q.y * p.z + p.y;
      const F run = q.x * p.z + p.x;
      const F run2 = run.Square();
      const F run3 = run2 * run;
      const F x = rise.Square() * p.z + run3;
      const F z = run3 * p.z;
      return {run * x, rise * (run2 * p.x + x) + run3 * p.y + z, z};
    }
  }
};

// The curve y^2 = x^3 - 3 x + b in Jacobian coordinates, (x / z^2, y / z^3).
// `Curve` is its served form.
template <typename Curve>
struct JacobianCurveVartime {
  using F = typename Curve::Coordinate;
  using Affine = typename Curve::Affine;
  struct Projective {
    F x, y, z;
  };

  static Projective Identity() { return {F::One(), F::One(), F::Zero()}; }
  static Projective ToProjective(const Affine& p) {
    return p.identity.Declassify() ? Identity()
                                   : Projective{p.x, p.y, F::One()};
  }
  static Affine Negate(const Affine& p, Mask mask) {
    return Curve::Negate(p, mask);
  }

  // Four squares and four products.
  [[gnu::noinline]] static Projective Double(const Projective& p) {
    const F z2 = p.z.Square();
    const F rise = Times<3>((p.x - z2) * (p.x + z2));
    const F twice_y2 = Times<2>(p.y.Square());
    const F own = Times<2>(p.x * twice_y2);
    const F x = rise.Square() - Times<2>(own);
    return {x, rise * (own - x) - Times<2>(twice_y2.Square()),
            Times<2>(p.y * p.z)};
  }

  // Three squares and eight products.
  [[gnu::noinline]] static Projective Add(const Projective& p,
                                          const Affine& q) {
    if (q.identity.Declassify()) return p;
    if (p.z.IsZero().Declassify()) return ToProjective(q);
    const F z2 = p.z.Square();
    const F rise = q.y * (z2 * p.z) - p.y;
    const F run = q.x * z2 - p.x;
    if (run.IsZero().Declassify()) {
      return rise.IsZero().Declassify() ? Double(p) : Identity();
    }
    const F run2 = run.Square();
    const F run3 = run2 * run;
    const F own = run2 * p.x;
    const F x = rise.Square() - run3 - Times<2>(own);
    return {x, rise * (own - x) - run3 * p.y, run * p.z};
  }

  static void NormalizeAll(std::span<const Projective> points,
                           std::span<Affine> out) {
    std::vector<typename Curve::Projective> plain;
    plain.reserve(points.size());
    for (const Projective& p : points) {
      plain.push_back({p.x * p.z, p.y, p.z.Square() * p.z});
    }
    Curve::NormalizeAll(plain, out);
  }
};

// Pairing values as they are, of norm 1 in the Quadratic `Extension`, and not
// as the served classes of a quotient group. Add multiplies them.
template <Field Extension>
struct NormOneGroup {
  using Affine = Extension;
  using Projective = Extension;

  static Extension Identity() { return Extension::One(); }
  static Extension ToProjective(const Extension& g) { return g; }
  static Extension Negate(const Extension& g, Mask mask) {
    return Extension::Select(mask, g.Conjugate(), g);
  }
  static Extension Double(const Extension& g) { return g.Square(); }
  static Extension Add(const Extension& g, const Extension& h) { return g * h; }
  static void NormalizeAll(std::span<const Extension> values,
                           std::span<Extension> out) {
    std::ranges::copy(values, out.begin());
  }
};

}  // namespace pairingd::core::ahm

#endif  // PAIRINGD_CORE_PAPERS_AHMADI_GROUPS_H_
