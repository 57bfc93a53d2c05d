// Cesena's t_TZV (Theorem 2), on any of the three varieties. By formula (13)
// the Tate pairing is the product, for i below r, of
// f_{q,P}(σ^ij(Q))^(q^(i(r + 1))), to the power (q^a - 1)(a/r)q^(a - 1).

#ifndef PAIRINGD_CORE_PAPERS_CESENA_TZV_H_
#define PAIRINGD_CORE_PAPERS_CESENA_TZV_H_

#include <array>
#include <vector>

#include "core/base/naf.h"
#include "core/papers/cesena/miller.h"

namespace pairingd::core::cesena {

// miller.h defines a `Variety`. Each pairing is a class of the quotient group.
template <typename Variety>
class Tzv {
  using Loop = Miller<Variety>;
  using Step = typename Loop::Step;
  using Point = typename Variety::Point;
  using Value = typename Variety::Value;

  static constexpr int kR = Variety::kR;

 public:
  // One loop, whose multiples of P serve all r evaluations.
  static Value Pair(Point p, const Point& r) {
    return Accumulate(
        r, [&](auto take) { Loop::Walk(Digits(), p, /*kills=*/false, take); });
  }

  // Factor i alone. Each of r processors could compute one.
  static Value Factor(Point p, const Point& r, int i) {
    return Variety::Frobenius(
        Loop::Function(Digits(), p, Variety::Conjugate(r, i * Variety::kJ)),
        i * (kR + 1));
  }
  static Value Combine(const std::array<Value, kR>& factors) {
    Value f = factors[0];
    for (int i = 1; i < kR; ++i) f = f * factors[i];
    return FinalExponentiation(f);
  }

  // The loop's steps: about log q of them, where the paper counts q.
  using Multiples = std::vector<Step>;
  static Multiples StoreMultiples(Point p) {
    Multiples multiples;
    Loop::Walk(Digits(), p, /*kills=*/false,
               [&](const Step& step) { multiples.push_back(step); });
    return multiples;
  }
  static Value Pair(const Multiples& multiples, const Point& r) {
    return Accumulate(r, [&](auto take) {
      for (const Step& step : multiples) take(step);
    });
  }

 private:
  static const NafDigits& Digits() {
    static const typename Variety::Digits kDigits(Variety::kQ);
    return kDigits;
  }

  // Where the power of q is cheap, each line takes it, and the r factors share
  // one Miller value and its squarings. Otherwise each has its own, and takes
  // the power at the end.
  template <typename ForEachStep>
  static Value Accumulate(const Point& r, ForEachStep for_each_step) {
    std::array<Point, kR> conjugates;
    conjugates[0] = r;
    for (int i = 1; i < kR; ++i) {
      conjugates[i] = Variety::Conjugate(conjugates[i - 1], Variety::kJ);
    }
    constexpr int kValues = Variety::kCheapFrobenius ? 1 : kR;
    std::array<Value, kValues> f;
    for (Value& value : f) value = Value::One();
    for_each_step([&](const Step& step) {
      if (step.raises) {
        for (Value& value : f) value = Variety::Raise(value);
      }
#pragma unroll
      for (int i = 0; i < kR; ++i) {
        const auto line = step.ray.At(conjugates[i]);
        if constexpr (Variety::kCheapFrobenius) {
          f[0] =
              Variety::TimesLine(f[0], Variety::Frobenius(line, i * (kR + 1)));
        } else {
          f[i] = Variety::TimesLine(f[i], line);
        }
      }
    });
    for (int i = kValues - 1; i > 0; --i) {
      f[i - 1] = f[i - 1] * Variety::Frobenius(f[i], kR + 1);
    }
    return FinalExponentiation(f[0]);
  }

  // Taking the class of a conjugate is the power q^a - 1.
  static Value FinalExponentiation(const Value& f) {
    static_assert(Variety::kA == kR || Variety::kA == kR * Variety::kRadix);
    const Value g = Variety::kA == kR ? f : Variety::Raise(f);
    return Variety::Frobenius(g.Conjugate(), Variety::kA - 1);
  }
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_TZV_H_
