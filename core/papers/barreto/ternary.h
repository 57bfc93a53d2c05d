// Barreto, Kim, Lynn and Scott's methods for y^2 = x^3 - x + b in
// characteristic 3: multiples (their section 3), and Miller's algorithm by
// tripling (5.1). The tripling itself is the served TernaryCurve::Triple.

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_TERNARY_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_TERNARY_H_

#include <cstddef>
#include <vector>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/curve/weierstrass.h"
#include "core/family/ternary/curve.h"
#include "core/papers/barreto/affine.h"

namespace pairingd::core::bkls {

// Section 3.2: p + q in nine products and a cubing. Neither is the identity,
// and they differ.
template <Field F>
ProjectivePoint<F> AddInNineProducts(const ProjectivePoint<F>& p,
                                     const AffinePoint<F>& q) {
  const F a = q.x * p.z - p.x;
  const F b = q.y * p.z - p.y;
  const F c = a.Cube();
  const F d = c - p.z * b.Square();
  return {p.x * c - a * d, b * d - p.y * c, p.z * c};
}

// `Tower` is a TernaryTower.
template <typename Tower>
class Ternary {
  using Fq = typename Tower::Fq;
  using Fq3 = typename Tower::Fq3;
  using Fq6 = typename Tower::Fq6;
  using Curve = TernaryCurve<Tower>;
  using Law = AffineLaw<TernaryCurveEquation<Tower>>;
  using Point = AffinePoint<Fq>;
  using Projective = ProjectivePoint<Fq>;

 public:
  // The digits -1, 0 and 1 of `k`, highest first.
  static std::vector<int> SignedTernaryVartime(BigUint k) {
    std::vector<int> digits;
    while (k != 0) {
      const auto [rest, digit] = BigUint::Divide(k + 1, 3);
      digits.insert(digits.begin(), static_cast<int>(digit.word(0)) - 1);
      k = rest;
    }
    return digits;
  }

  // Section 3: the baseline. Both methods add in nine products.
  static Projective DoubleAndAddVartime(const Point& p, const BigUint& k) {
    Projective v = Curve::Identity();
    for (int i = k.BitLength() - 1; i >= 0; --i) {
      v = Curve::Double(v);
      if (k.Bit(i)) v = AddVartime(v, p);
    }
    return v;
  }

  // Section 3.1.
  static Projective TripleAndAddVartime(const Point& p,
                                        const std::vector<int>& digits) {
    Projective v = Curve::Identity();
    for (const int digit : digits) {
      v = Curve::Triple(v);
      if (digit != 0) v = AddVartime(v, digit > 0 ? p : Law::Negate(p));
    }
    return v;
  }

  // f_{n,P}(phi(Q)) without denominators, where n has these digits, is prime to
  // 3 and kills P. Neither point is the identity.
  static Fq6 MillerByTripling(const Point& p, const Point& q,
                              const std::vector<int>& digits) {
    Fq6 f = Fq6::One();
    Point v = p;
    for (size_t i = 1; i < digits.size(); ++i) {
      const Projective triple = Curve::Triple({v.x, v.y, Fq::One()});
      // The tangent has the slope 1 / y, and the chord of V and 2V goes through
      // -3V, so 2V is never computed.
      f = Tower::Cube(f) * LineAt(v, Fq::One(), v.y, q) *
          LineAt(v, -triple.y - v.y, triple.x - v.x, q);
      v = {triple.x, triple.y, Mask::None()};
      // The last chord is vertical.
      if (digits[i] == 0 || i + 1 == digits.size()) continue;
      const Point term = digits[i] > 0 ? p : Law::Negate(p);
      f = f * LineAt(term, Law::Add(v, term).slope, Fq::One(), q);
    }
    return f;
  }

 private:
  // The section's formulas, and the cases that they leave out.
  static Projective AddVartime(const Projective& v, const Point& p) {
    if (p.identity.Declassify()) return v;
    if (v.z.IsZero().Declassify()) return Curve::ToProjective(p);
    const Projective sum = AddInNineProducts(v, p);
    return (sum.z.IsZero() & sum.y.IsZero()).Declassify() ? Curve::Double(v)
                                                          : sum;
  }

  // The line through `v` with the slope rise / run, at phi(q). Corollary 1
  // allows the factor `run`, which saves an inversion.
  static Fq6 LineAt(const Point& v, const Fq& rise, const Fq& run,
                    const Point& q) {
    return {Fq3{rise * (q.x + v.x) - run * v.y, -rise, Fq::Zero()},
            Fq3::FromBase(run * q.y)};
  }
};

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_TERNARY_H_
