// Cesena's t_TZV (Theorem 2 and section 6.1): the Tate pairing is the product,
// for i = 0, 1, 2, of f_{q,P}(σ^4i(Q))^(q^4i), to the power (q⁶ - 1)·2q⁵.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_TZV_H_
#define PAIRINGD_CORE_PAPERS_CESENA_TZV_H_

#include <array>

#include "core/base/naf.h"
#include "core/family/binary/tower.h"
#include "core/papers/cesena/miller.h"

namespace pairingd::core::cesena {

// Each pairing is a class of the quotient group.
template <typename Tz>
class Tzv {
  using Loop = Miller<Tz>;
  using Point = typename Tz::Point;
  using Value = typename Loop::Value;

 public:
  // One loop, whose doublings and squarings serve all three evaluations.
  static Value Pair(Point p, const Point& r) {
    return Accumulate(r, [&](int /*step*/) { return Loop::Double(p); });
  }

  // Factor i alone. Three processors could each compute one.
  static Value Factor(Point p, const Point& r, int i) {
    static constexpr Naf kLoop(Tz::kQ);
    return Frobenius(Loop::Function(kLoop, p, Loop::Conjugate(r, 4 * i)),
                     4 * i);
  }
  static Value Combine(const std::array<Value, 3>& factors) {
    return FinalExponentiation(factors[0] * factors[1] * factors[2]);
  }

  // The m multiples [2^j]P, where the paper counts q, each with its slope.
  using Multiples = std::array<typename Loop::Ray, Tz::kM>;
  static void StoreMultiples(Point p, Multiples& multiples) {
    for (auto& tangent : multiples) tangent = Loop::Double(p);
  }
  static Value Pair(const Multiples& multiples, const Point& r) {
    return Accumulate(r, [&](int step) -> auto& { return multiples[step]; });
  }

 private:
  template <typename TangentOf>
  static Value Accumulate(const Point& r, TangentOf tangent_of) {
    const Point conjugates[] = {r, Loop::Conjugate(r, 4),
                                Loop::Conjugate(r, 8)};
    Value f = Value::One();
    for (int step = 0; step < Tz::kM; ++step) {
      const auto& tangent = tangent_of(step);
      f = f.Square();
#pragma unroll
      for (int i = 0; i < 3; ++i) {
        // The power q⁴ fixes α, so a line keeps its sparse form.
        f = Tz::EtaT::TimesLine(f, Frobenius(tangent.At(conjugates[i]), 4 * i));
      }
    }
    return FinalExponentiation(f);
  }

  static Value FinalExponentiation(const Value& f) {
    return Frobenius(f.Conjugate().Square(), 5);
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_TZV_H_
