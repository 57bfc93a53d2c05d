// The η_T pairing on y² + y = x³ + x + b, with point halving (Barreto,
// Galbraith, Ó hÉigeartaigh and Scott, "Efficient pairing computation on
// supersingular Abelian varieties", 2007).
//
// The curve has 2^d + 2^n + 1 points over F = F_2^d, where n = (d + 1)/2. The
// distortion map is φ(x, y) = (x + s + 1, y + sx + w), and ι is Rotate.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_ETA_T_H_
#define PAIRINGD_CORE_FAMILY_BINARY_ETA_T_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/algebra/field.h"
#include "core/base/mask.h"
#include "core/base/secret.h"
#include "core/curve/weierstrass.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tower.h"

namespace pairingd::core {

// No point is the identity. Miller values hold up to a factor in F(s), which
// the final exponentiation removes.
template <Field F>
struct BinaryEtaT {
  using Point = AffinePoint<F>;
  using Value = BinaryQuartic<F>;
  // The l of a line's value l + w.
  using Line = BinaryQuadratic<F>;

  static constexpr int kDegree = kBinaryDegree<F>;
  static constexpr int kSteps = (kDegree + 1) / 2;

  // The line through `v` with this slope, at φ(q).
  static Line LineAt(const Point& v, const F& slope, const Point& q) {
    return {slope * (v.x + q.x + F::One()) + v.y + q.y, slope + q.x};
  }

  // Six products in F.
  [[gnu::noinline]] static Value TimesLine(const Value& f, const Line& line) {
    return f.Scale(line) + f.TimesGenerator();
  }

  // The line through v and [2^d]v, at φ(q). That point is ι(v) or -ι(v).
  static Line ClosingLine(const Point& v, const Point& q) {
    return LineAt(v, kDegree % 4 == 1 ? v.x : v.x + F::One(), q);
  }

  // `f` times the product, for j below `count`, of the tangent at the
  // 2^(j + 1)-th root of `v`, evaluated at φ of the 2^j-th power of `q`.
  //
  // In Miller's loop on 2^count the j-th tangent from the end is squared j
  // times. Squaring the operands instead leaves this, with v the
  // 2^(2·count - 1)-th power of the loop's point, and q turned by ι^(count -
  // 1).
  [[gnu::noinline]] static Value TimesTangents(Value f, Point v, Point q,
                                               int count) {
    for (int j = 0; j < count; ++j) {
      const F slope = v.x + F::One();
      v.x = SquareRoot(v.x);
      v.y = SquareRoot(v.y);
      f = TimesLine(f, LineAt(v, slope, q));
      q.x = q.x.Square();
      q.y = q.y.Square();
    }
    return f;
  }

  // f_{2^n + 1, p}(φ(q)).
  static Value MillerFunction(const Point& p, const Point& q) {
    return TimesTangents({ClosingLine(p, q), Line::One()}, p,
                         Rotate(q, kSteps - 1), kSteps);
  }

  // The value whose final exponentiation is the Tate pairing of p and φ(q). The
  // Miller function gives its 2^d-th power, so q is divided by 2^d first.
  static Value MillerLoop(const Point& p, const Point& q) {
    return MillerFunction(p, Rotate(q, -kDegree));
  }

  // The same where all lanes hold the same points. Each lane takes an equal run
  // of the tangents, and the runs are multiplied together.
  static Value LoneMillerLoop(Point p, Point q) {
    static_assert(kSteps % kLanes == 0 &&
                  std::has_single_bit<unsigned>(kLanes));
    constexpr int kRun = kSteps / kLanes;
    q = Rotate(q, -kDegree);
    Value f = Value::Select(Mask::InLane(0, 1),
                            {ClosingLine(p, q), Line::One()}, Value::One());
    q = Rotate(q, kSteps - 1);
    // A point's coordinates move on to the start of each run side by side.
    F roots = F::Select(Mask::InLane(0, 1), p.x, p.y);
    F powers = F::Select(Mask::InLane(0, 1), q.x, q.y);
    for (int lane = 1; lane < kLanes; ++lane) {
      for (int i = 0; i < kRun; ++i) roots = SquareRoot(roots);
      powers = SquareTimes(powers, kRun);
      SetLane(lane, roots, &p);
      SetLane(lane, powers, &q);
    }
    f = TimesTangents(f, p, q, kRun);
    for (int bit = 1; bit < kLanes; bit *= 2) f = f * SwapLanes(f, bit);
    return f;
  }

  // The product of `loop`(p[i], q[i]). There are no squarings to share.
  template <typename Loop>
  static Value Product(std::span<const Point> p, std::span<const Point> q,
                       Loop loop) {
    Value f = loop(p[0], q[0]);
    for (size_t i = 1; i < p.size(); ++i) f = f * loop(p[i], q[i]);
    return f;
  }

  // The class in the quotient group of f^((2^2d - 1)(2^d + 1 - 2^n)). `f` is in
  // any basis of a quadratic extension of F(s). Passing to the class is the
  // power 1 - 2^2d, and conjugation inverts.
  template <Field Extension>
  static Extension FinalExponentiation(const Extension& f) {
    return FinalExponentiation(f, SquareCoefficients(f, kSteps));
  }

  // The same where all lanes hold the same `f`, with a lane for each of its
  // four coefficients.
  static Value LoneFinalExponentiation(const Value& f) {
    static_assert(kLanes == kTowerDegree<Value>);
    uint64_t words[Value::kWords];
    f.Store(WordsOut<F>::Broadcast(words));
    SquareTimes(F::Load(WordsIn<F>::Strided(words, F::kWords)), kSteps)
        .Store(WordsOut<F>::Strided(words, F::kWords));
    const Value squared = Value::Load(WordsIn<F>::Broadcast(words));
    Wipe(words, sizeof(words));
    return FinalExponentiation(f, squared);
  }

 private:
  static constexpr int kLanes = F::kLanes;

  // `squared` is `f` with its coefficients in F_q squared n times.
  template <Field Extension>
  static Extension FinalExponentiation(const Extension& f,
                                       const Extension& squared) {
    return (SquareBasis(f, kDegree) * f).Conjugate() *
           SquareBasis(squared, kSteps);
  }

  // Gives one lane of `point` the coordinates in the first two lanes of `xy`.
  static void SetLane(int lane, const F& xy, Point* point) {
    uint64_t words[kLanes * F::kWords];
    xy.Store(WordsOut<F>::Strided(words, F::kWords));
    const Mask chosen = Mask::InLane(lane, 1);
    const auto x = WordsIn<F>::Broadcast(words);
    point->x = F::Select(chosen, F::Load(x), point->x);
    point->y = F::Select(chosen, F::Load(x + F::kWords), point->y);
    Wipe(words, sizeof(words));
  }

  // Exchanges the lanes whose numbers differ in `bit`.
  static Value SwapLanes(const Value& f, int bit) {
    uint64_t words[kLanes * Value::kWords];
    f.Store(WordsOut<F>::Strided(words, Value::kWords));
    WordsIn<F> in;
    for (int i = 0; i < kLanes; ++i) {
      in.lane[i] = &words[(i ^ bit) * Value::kWords];
    }
    const Value swapped = Value::Load(in);
    Wipe(words, sizeof(words));
    return swapped;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_ETA_T_H_
