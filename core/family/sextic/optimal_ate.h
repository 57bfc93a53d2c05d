// The Miller loop of the optimal ate pairing on BLS12 and BN curves
// (Vercauteren, "Optimal pairings", 2010), with the projective lines of
// Costello, Lange and Naehrig (2010).

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_OPTIMAL_ATE_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_OPTIMAL_ATE_H_

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/base/double_buffer.h"
#include "core/base/mask.h"
#include "core/base/naf.h"
#include "core/base/secret.h"
#include "core/curve/chord_tangent.h"
#include "core/family/sextic/curves.h"
#include "core/family/sextic/spread.h"

namespace pairingd::core {

// `Params` also has the signed loop parameter `kLoop`, and `kFrobeniusLines`,
// true on BN curves, whose loop ends with the lines through psi Q and -psi^2 Q.
// No operand is the identity. Results are right only up to factors that the
// final exponentiation removes.
template <typename Tower, typename Params>
class OptimalAte {
  using Fp = typename Tower::Fp;
  using Fp2 = typename Tower::Fp2;
  using Fp6 = typename Tower::Fp6;
  using Fp12 = typename Tower::Fp12;
  using Wide6 = typename Fp6::Wide;
  using Twist = SexticTwist<Tower, Params>;
  using P = AffinePoint<Fp>;
  using Q = AffinePoint<Fp2>;

  enum class Step { kDouble, kAdd, kSubtract, kAddPsi, kSubtractPsi2 };

  struct Schedule {
    std::array<Step, 128> steps;
    int size = 0;
  };
  static constexpr Schedule kSchedule = [] {
    const Naf digits(Params::kLoop.Abs());
    Schedule schedule = {};
    const auto push = [&](Step step) {
      schedule.steps[schedule.size++] = step;
    };
    for (int i = digits.size() - 2; i >= 0; --i) {
      push(Step::kDouble);
      if (digits[i] != 0) push(digits[i] > 0 ? Step::kAdd : Step::kSubtract);
    }
    if (Params::kFrobeniusLines) {
      push(Step::kAddPsi);
      push(Step::kSubtractPsi2);
    }
    return schedule;
  }();
  static constexpr int kLineWords = 3 * Fp2::kWords;

 public:
  static constexpr int kLinesWords = kSchedule.size * kLineWords;

  // The product over i of the Miller values of p[i] and q[i]. Each q[i] is a
  // point, or each is the address of its prepared lines.
  template <typename Operands>
  static Fp12 MillerLoop(std::span<const P> p, const Operands& q) {
    return Drive<Fp12>(p, q);
  }

  // The same for a Spreadable field, where all lanes hold the same operands.
  template <typename Operands>
  static Fp12 LoneMillerLoop(std::span<const P> p, const Operands& q) {
    return Drive<Spread<Tower>>(p, q).ToTower();
  }

  static void PrepareLines(const Q& q, const WordsOut<Fp>& lines) {
    Walk walk(q);
    for (int step = 0; step < kSchedule.size; ++step) {
      const Line line = walk.Take(step);
      const WordsOut<Fp> out = lines + step * kLineWords;
      line.constant.Store(out);
      line.x.Store(out + Fp2::kWords);
      line.y.Store(out + 2 * Fp2::kWords);
    }
  }

 private:
  // The line constant + x X + y Y = 0 on the twist.
  struct Line {
    Fp2 constant, x, y;
  };

  // A line's value at a point: low + middle w^2 + high w^3 on an M-type twist,
  // and otherwise low + middle w + high w^3.
  struct LineValue {
    Fp2 low, middle, high;
  };

  // The running multiple T of one point Q.
  class Walk {
   public:
    explicit Walk(const Q& q) : q_(q), t_({q.x, q.y, Fp2::One()}) {}

    // Takes one step of the loop, and returns its tangent or chord.
    Line Take(int step) {
      switch (kSchedule.steps[step]) {
        case Step::kDouble:
          return Tangent();
        case Step::kAdd:
          return Chord(q_);
        case Step::kSubtract:
          return Chord(Twist::Negate(q_, Mask::All()));
        case Step::kAddPsi:
          return Chord(Twist::Endomorphism(q_));
        case Step::kSubtractPsi2:
          return Chord(Twist::Negate(
              Twist::Endomorphism(Twist::Endomorphism(q_)), Mask::All()));
      }
    }

   private:
    [[gnu::noinline]] Line Tangent() {
      const ProjectivePoint<Fp2>& t = *t_;
      const typename Twist::Doubling doubling(t);
      t_.Update([&] { return doubling.Finish(t); });
      return {Carry(doubling.yy - doubling.zz3b), Times<-3>(t.x.Square()),
              doubling.yz2};
    }

    // `q` is neither t nor -t, as the loop is shorter than the order.
    [[gnu::noinline]] Line Chord(const Q& q) {
      const ProjectivePoint<Fp2>& t = *t_;
      const Fp2 x = q.x * t.z;
      const Slope<Fp2> slope = {Carry(t.y - q.y * t.z), Carry(t.x - x)};
      t_.Update([&] { return MinusThirdPoint(t, x, slope); });
      return {Fp2::Reduce(Fp2::MulWide(slope.rise, q.x) -
                          Fp2::MulWide(slope.run, q.y)),
              -slope.rise, slope.run};
    }

    Q q_;
    DoubleBuffer<ProjectivePoint<Fp2>> t_;
  };

  template <typename Value>
  static Value Drive(std::span<const P> p, std::span<const Q> q) {
    SecretVector<Walk> walks(q.begin(), q.end());
    return Accumulate<Value>(
        p, [&](size_t pair, int step) { return walks[pair].Take(step); });
  }

  template <typename Value>
  static Value Drive(std::span<const P> p, std::span<const WordsIn<Fp>> lines) {
    return Accumulate<Value>(p, [&](size_t pair, int step) -> Line {
      const WordsIn<Fp> in = lines[pair] + step * kLineWords;
      return {Fp2::Load(in), Fp2::Load(in + Fp2::kWords),
              Fp2::Load(in + 2 * Fp2::kWords)};
    });
  }

  // One chain of squarings serves every pair.
  template <typename Value, typename LineOf>
  static Value Accumulate(std::span<const P> p, LineOf line_of) {
    DoubleBuffer<Value> f(Value::One());
    for (int step = 0; step < kSchedule.size; ++step) {
      if (step > 0 && kSchedule.steps[step] == Step::kDouble) {
        f.Update([&] { return f->Square(); });
      }
      size_t pair = 0;
      if constexpr (std::same_as<Value, Fp12>) {
        for (; pair + 1 < p.size(); pair += 2) {
          const LineValue a = ValueAt(line_of(pair, step), p[pair]);
          const LineValue b = ValueAt(line_of(pair + 1, step), p[pair + 1]);
          f.Update([&] { return TimesTwoLines(*f, a, b); });
        }
      }
      for (; pair < p.size(); ++pair) {
        f.Update([&] { return TimesLine(*f, line_of(pair, step), p[pair]); });
      }
    }
    return Params::kLoop.IsNegative() ? f->Conjugate() : *f;
  }

  static LineValue ValueAt(const Line& line, const P& p) {
    if constexpr (Params::kMTypeTwist) {
      return {line.constant, line.x.Scale(p.x), line.y.Scale(p.y)};
    } else {
      return {line.y.Scale(p.y), line.x.Scale(p.x), line.constant};
    }
  }

  // A product in Fp12, from its three products in Fp6.
  static Fp12 Karatsuba(const Wide6& low, const Wide6& high,
                        const Wide6& sums) {
    const auto wide =
        Fp12::template Karatsuba<PlainVector<Wide6, 2>>(low, high, sums);
    return {Fp6::Reduce(wide[0]), Fp6::Reduce(wide[1])};
  }

  // f a b, in 23 products in Fp2 where one line after the other takes 26. The
  // product a b takes six, and has five coefficients.
  [[gnu::noinline]] static Fp12 TimesTwoLines(const Fp12& f, const LineValue& a,
                                              const LineValue& b) {
    const auto low = Fp2::MulWide(a.low, b.low);
    const auto middle = Fp2::MulWide(a.middle, b.middle);
    const auto high = Fp2::MulWide(a.high, b.high);
    const auto cross = [&](Fp2 LineValue::* i, const auto& ii,
                           Fp2 LineValue::* j, const auto& jj) {
      return Fp2::ReduceLinear(
          []<typename Out>(const auto&... t) -> Out {
            return CrossTerms(t...);
          },
          Fp2::MulWide(Carry(a.*i + a.*j), b.*i + b.*j), ii, jj);
    };
    const Fp2 constant = Fp2::ReduceLinear(
        []<typename Out>(const auto& l, const auto& h) -> Out {
          return l + Tower::TimesXi(h);
        },
        low, high);
    const Fp2 lm = cross(&LineValue::low, low, &LineValue::middle, middle);
    const Fp2 lh = cross(&LineValue::low, low, &LineValue::high, high);
    const Fp2 mh = cross(&LineValue::middle, middle, &LineValue::high, high);
    const Fp2 mm = Fp2::Reduce(middle);
    if constexpr (Params::kMTypeTwist) {
      return Karatsuba(
          Fp6::MulWide(f[0], {constant, lm, mm}),
          Fp6::MulWideByLinear(Carry(Fp6::TimesGenerator(f[1])), lh, mh),
          Fp6::MulWide(f[0] + f[1],
                       {constant, Carry(lm + lh), Carry(mm + mh)}));
    } else {
      return Karatsuba(Fp6::MulWide(f[0], {constant, mm, mh}),
                       Fp6::MulWideByLinear(f[1], lm, lh),
                       Fp6::MulWide(f[0] + f[1], {Carry(constant + lm),
                                                  Carry(mm + lh), mh}));
    }
  }

  // f times the line's value at p, in thirteen products in Fp2.
  [[gnu::noinline]] static Fp12 TimesLine(const Fp12& f, const Line& line,
                                          const P& p) {
    const LineValue a = ValueAt(line, p);
    const auto scale = [](const Fp2& c0, const Fp2& c1, const Fp2& c2,
                          const Fp2& by) {
      return Wide6{Fp2::MulWide(c0, by), Fp2::MulWide(c1, by),
                   Fp2::MulWide(c2, by)};
    };
    if constexpr (Params::kMTypeTwist) {
      return Karatsuba(
          Fp6::MulWideByLinear(f[0], a.low, a.middle),
          scale(Tower::TimesXi(f[1][2]), f[1][0], f[1][1], a.high),
          Fp6::MulWideByLinear(f[0] + f[1], a.low, Carry(a.middle + a.high)));
    } else {
      return Karatsuba(
          scale(f[0][0], f[0][1], f[0][2], a.low),
          Fp6::MulWideByLinear(f[1], a.middle, a.high),
          Fp6::MulWideByLinear(f[0] + f[1], Carry(a.middle + a.low), a.high));
    }
  }

  // The same in three vector multiplications in Fp2, with v = w^2.
  template <std::same_as<Spread<Tower>> Value>
  [[gnu::noinline]] static Value TimesLine(const Value& f, const Line& line,
                                           const P& p) {
    constexpr bool kM = Params::kMTypeTwist;
    // Lanes 0 and 1 scale one coefficient each.
    const Mask first = Mask::InLane(0, 1);
    const Value scaled = {
        Fp2::Select(first, line.x, line.y).Scale(Fp::Select(first, p.x, p.y))};
    return Value::Sum(f.TimesTerm(line.constant, kM ? 0 : 3),
                      f.TimesTerm(scaled.Coefficient(0), kM ? 2 : 1),
                      f.TimesTerm(scaled.Coefficient(1), kM ? 3 : 0));
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_OPTIMAL_ATE_H_
