// The Miller loop of the Tate pairing in large characteristic, without
// denominators: Barreto, Kim, Lynn and Scott, sections 5.1, 5.4 and 5.5.

#ifndef PAIRINGD_CORE_FAMILY_TATE_MILLER_LOOP_H_
#define PAIRINGD_CORE_FAMILY_TATE_MILLER_LOOP_H_

#include <concepts>
#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/algebra/powers.h"
#include "core/base/big_uint.h"
#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/base/secret.h"
#include "core/curve/weierstrass.h"

namespace pairingd::core {

// f_{r,P}(phi(Q)), up to a factor in K, for P of order r on the curve
// `Equation`. `Embedding` has the Quadratic `Extension` of K, and
//
//   // The x and y in K for which phi(q) is (x, y w).
//   static AffinePoint<K> Embed(const AffinePoint<K>& q);
//
// so that vertical lines take values in K. No operand is the identity.
template <typename Equation, typename Embedding, const BigUint& kR>
class TateLoop {
  using Fp = typename Equation::Coordinate;
  using Extension = typename Embedding::Extension;
  using K = typename Extension::Base;
  using P = AffinePoint<Fp>;
  using Q = AffinePoint<K>;

  enum class Step { kDouble, kAdd, kSubtract };

  // The last addition reaches the identity along a vertical line, and is left
  // out.
  template <typename Function>
  static constexpr void ForEachStep(Function take) {
    for (int i = kDigits.size() - 2; i >= 0; --i) {
      take(Step::kDouble);
      if (i > 0 && kDigits[i] != 0) {
        take(kDigits[i] > 0 ? Step::kAdd : Step::kSubtract);
      }
    }
  }

  static constexpr const auto& kDigits = kNafOf<kR>;
  static constexpr int kSteps = [] {
    int steps = 0;
    ForEachStep([&](Step /*step*/) { ++steps; });
    return steps;
  }();
  // A prepared line is scaled to y + slope x + constant.
  static constexpr int kLineWords = 2 * Fp::kWords;

 public:
  static constexpr int kLinesWords = kSteps * kLineWords;

  // The product over i of the Miller values of p[i] and q[i].
  static Extension MillerLoop(std::span<const P> p, std::span<const Q> q) {
    SecretVector<Walk> walks(p.begin(), p.end());
    return Drive(q, [&](size_t pair, Step step, int /*index*/, const Q& at) {
      const Line line = walks[pair].Take(step);
      return Extension{Linear(line.x, at.x, line.constant),
                       Scale(at.y, line.y)};
    });
  }

  static void PrepareLines(const P& p, WordsOut<Fp> out) {
    // How many lines share an inversion.
    constexpr size_t kBatch = 64;
    Walk walk(p);
    SecretVector<Line> lines;
    lines.reserve(kBatch);
    ForEachStep([&](Step step) {
      if (lines.size() == kBatch) {
        out = StoreLines(lines, out);
        lines.clear();
      }
      lines.push_back(walk.Take(step));
    });
    StoreLines(lines, out);
  }

  // The same product, from the prepared lines of each p[i].
  static Extension MillerLoop(std::span<const Q> q,
                              std::span<const WordsIn<Fp>> lines) {
    return Drive(q, [&](size_t pair, Step /*step*/, int index, const Q& at) {
      const WordsIn<Fp> in = lines[pair] + index * kLineWords;
      return Extension{Linear(Fp::Load(in), at.x, Fp::Load(in + Fp::kWords)),
                       at.y};
    });
  }

 private:
  // The coefficients of a line.
  struct Line {
    Fp constant, x, y;
  };

  // The multiples of one P that the loop passes through, in Jacobian
  // coordinates: (x_ / z_^2, y_ / z_^3). None is the identity.
  class Walk {
   public:
    explicit Walk(const P& p) : p_(p), x_(p.x), y_(p.y), z_(Fp::One()) {}

    // Moves on, and returns the line that it moved along.
    Line Take(Step step) {
      if (step == Step::kDouble) return Tangent();
      return Chord(step == Step::kAdd ? p_.y : -p_.y);
    }

   private:
    [[gnu::noinline]] Line Tangent() {
      const Fp yy = y_.Square();
      const Fp yy2 = yy + yy;
      const Fp zz = z_.Square();
      const Fp rise = Times<3>(x_.Square()) + Equation::TimesA4(zz.Square());
      const Fp own = (x_ + x_) * yy2;
      const Fp constant = rise * x_ - yy2;
      z_ = (y_ + y_) * z_;
      x_ = rise.Square() - own - own;
      y_ = Fp::Reduce(Fp::MulWide(rise, own - x_) -
                      Times<2>(Fp::SquareWide(yy2)));
      return {constant, -rise * zz, z_ * zz};
    }

    // Through (p_.x, y), which is neither this multiple nor its opposite.
    [[gnu::noinline]] Line Chord(const Fp& y) {
      const Fp zz = z_.Square();
      const Fp run = p_.x * zz - x_;
      const Fp rise = y * zz * z_ - y_;
      const Fp run2 = run.Square();
      const Fp run3 = run2 * run;
      const Fp own = run2 * x_;
      z_ = z_ * run;
      x_ = rise.Square() - run3 - own - own;
      y_ = Fp::Reduce(Fp::MulWide(rise, own - x_) - Fp::MulWide(run3, y_));
      return {Fp::Reduce(Fp::MulWide(rise, p_.x) - Fp::MulWide(z_, y)), -rise,
              z_};
    }

    P p_;
    Fp x_, y_, z_;
  };

  static K Scale(const K& a, const Fp& factor) {
    if constexpr (std::same_as<K, Fp>) {
      return a * factor;
    } else {
      return a.Scale(factor);
    }
  }

  // slope x + constant.
  static K Linear(const Fp& slope, const K& x, const Fp& constant) {
    if constexpr (std::same_as<K, Fp>) {
      return slope * x + constant;
    } else {
      return x.Scale(slope) + K::FromBase(constant);
    }
  }

  // Returns the end of what it wrote.
  [[gnu::noinline]] static WordsOut<Fp> StoreLines(std::span<const Line> lines,
                                                   WordsOut<Fp> out) {
    const auto [inverses, was_zero] =
        Inverses<Fp>(lines, [](const Line& line) -> auto& { return line.y; });
    for (size_t i = 0; i < lines.size(); ++i, out = out + kLineWords) {
      (lines[i].x * inverses[i]).Store(out);
      (lines[i].constant * inverses[i]).Store(out + Fp::kWords);
    }
    return out;
  }

  // One chain of squarings serves every pair. `value_of` evaluates a pair's
  // next line at its embedded point.
  template <typename ValueOf>
  static Extension Drive(std::span<const Q> q, ValueOf value_of) {
    SecretVector<Q> embedded;
    embedded.reserve(q.size());
    for (const Q& point : q) embedded.push_back(Embedding::Embed(point));
    Extension f = Extension::One();
    int index = 0;
    ForEachStep([&](Step step) {
      if (step == Step::kDouble) f = f.Square();
      for (size_t pair = 0; pair < q.size(); ++pair) {
        f = f * value_of(pair, step, index, embedded[pair]);
      }
      ++index;
    });
    return f;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_TATE_MILLER_LOOP_H_
