// Miller's algorithm on a trace-zero variety, in affine coordinates and without
// denominators (Cesena, section 3).
//
// A variety is the points of trace zero on a curve over F_q^r, and σ is the
// q-th power. The distortion map φ takes a point `r` to the paper's Q. No point
// is the identity. A `Variety` has:
//
//   kQ, kR, kA, kJ       q, r, and the a and j of Theorem 2
//   Point, Value         a point over F_q^r, and an element of F_q^2a
//   kRadix, Digits       the loop's radix, and an integer's digits 0 and ±1
//   Multiply(v)          takes v to [kRadix]v, and returns that step's `Ray`
//   Add(v, p)            the same for v + p, where p is neither v nor -v
//   Negate(p)            -p
//   ray.At(r)            the step's function at φ(r), as a sparse `Line`
//   TimesLine(f, line)   their product
//   Raise(f)             f^kRadix
//   Frobenius(f, n)      f^(q^n)
//   kCheapFrobenius      whether that also takes a Line, if r + 1 divides n
//   Conjugate(r, n)      the point that φ takes to σ^n(φ(r))

#ifndef PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_
#define PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_

#include "core/base/naf.h"

namespace pairingd::core::cesena {

template <typename Variety>
struct Miller {
  using Point = typename Variety::Point;
  using Value = typename Variety::Value;

  struct Step {
    typename Variety::Ray ray;
    // Whether the Miller value is raised to the radix first.
    bool raises;
  };

  // Gives `take` each Step of f_{n,P}. `v` starts as P and ends as [n]P. Where
  // n `kills` P, the last line is vertical and is left out, so `v` ends one
  // addition short.
  template <typename Take>
  static void Walk(const NafDigits& n, Point& v, bool kills, Take take) {
    const Point p = v;
    for (int i = n.size() - 2; i >= 0; --i) {
      take(Step{Variety::Multiply(v), true});
      if (n[i] == 0 || (kills && i == 0)) continue;
      take(Step{Variety::Add(v, n[i] > 0 ? p : Variety::Negate(p)), false});
    }
  }

  // f_{n,P}(Q), with `v` and `kills` as in Walk.
  [[gnu::noinline]] static Value Function(const NafDigits& n, Point& v,
                                          const Point& r, bool kills = false) {
    Value f = Value::One();
    Walk(n, v, kills, [&](const Step& step) {
      if (step.raises) f = Variety::Raise(f);
      f = Variety::TimesLine(f, step.ray.At(r));
    });
    return f;
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_MILLER_H_
