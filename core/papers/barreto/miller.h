// Miller's algorithm by double-and-add, in affine coordinates, on any curve of
// Barreto, Kim, Lynn and Scott: with its denominators (their section 5),
// without them (5.1 and 5.5), and from stored lines (5.4).

#ifndef PAIRINGD_CORE_PAPERS_BARRETO_MILLER_H_
#define PAIRINGD_CORE_PAPERS_BARRETO_MILLER_H_

#include <vector>

#include "core/base/big_uint.h"
#include "core/curve/weierstrass.h"
#include "core/papers/barreto/affine.h"

namespace pairingd::core::bkls {

// `Setting` is one of settings.h. No point is the identity.
template <typename Setting>
class Miller {
  using Law = AffineLaw<typename Setting::Equation>;
  using F = typename Law::F;
  using Value = typename Setting::Value;
  using Image = typename Setting::Image;

 public:
  // The scalar multiplication that underlies the loop. It is all that depends
  // on P alone, so keeping a Miller is the fixed-argument precomputation.
  explicit Miller(const AffinePoint<F>& p) : p_x_(p.x) {
    const BigUint& n = Setting::kLoop;
    steps_.reserve(2 * n.BitLength());
    AffinePoint<F> v = p;
    for (int i = n.BitLength() - 2; i >= 0; --i) {
      steps_.push_back({Law::Double(v), v.x, true});
      // n is odd and kills P, so the last chord is the vertical at P.
      if (i > 0 && n.Bit(i)) steps_.push_back({Law::Add(v, p), v.x, false});
    }
  }

  // f_{n,P} at the image of Q, by Theorem 2.
  Value WithDenominators(const Image& q) const {
    const Value verticals = Fold(
        [&](const Step& step) { return Setting::VerticalAt(step.next_x, q); });
    return WithoutDenominators(q) * Setting::VerticalAt(p_x_, q) *
           verticals.Inverse();
  }

  // The same up to a factor that the final exponentiation removes, by
  // Theorem 3.
  Value WithoutDenominators(const Image& q) const {
    return Fold(
        [&](const Step& step) { return Setting::LineAt(step.line, q); });
  }

 private:
  struct Step {
    Line<F> line;
    F next_x;
    bool doubles;
  };

  template <typename Factor>
  Value Fold(Factor factor) const {
    Value f = Value::One();
    for (const Step& step : steps_) {
      f = (step.doubles ? f.Square() : f) * factor(step);
    }
    return f;
  }

  F p_x_;
  std::vector<Step> steps_;
};

}  // namespace pairingd::core::bkls

#endif  // PAIRINGD_CORE_PAPERS_BARRETO_MILLER_H_
