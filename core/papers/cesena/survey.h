// The pairings that Cesena compares with t_TZV (sections 4 and 5).
//
// Each `Pair` gives a power of the Tate pairing e, as a class of the quotient
// group: taking the class of a conjugate is the power q⁶ - 1. `ToTate` undoes
// that power.

#ifndef PAIRINGD_CORE_PAPERS_CESENA_SURVEY_H_
#define PAIRINGD_CORE_PAPERS_CESENA_SURVEY_H_

#include "core/base/big_uint.h"
#include "core/base/naf.h"
#include "core/family/binary/curve.h"
#include "core/family/binary/tower.h"
#include "core/group/group_law.h"
#include "core/papers/cesena/binary_variety.h"
#include "core/papers/cesena/miller.h"
#include "core/torus/quotient_group.h"

namespace pairingd::core::cesena {

template <typename Tz>
class Survey {
  using Variety = BinaryVariety<Tz>;
  using Loop = Miller<Variety>;
  using Point = typename Tz::Point;
  using EtaT = typename Tz::EtaT;
  using Value = typename EtaT::Value;
  using Classes = QuotientGroup<Value>;

  static constexpr BigUint kQ = Tz::kQ;
  // The trace of σ is t = 2^kTraceBits, and that of σ³ is -qt.
  static constexpr int kTraceBits = (Tz::kM + 1) / 2;
  static constexpr BigUint kT = BigUint(1) << kTraceBits;
  // σ's eigenvalue s, and the order N of the variety.
  static constexpr BigUint kS = kQ * kT + kQ + kT + 1;
  static constexpr BigUint kN = kQ * kQ + kS;

  // The power (q¹² - 1)/N, which is (q⁶ - 1)(q² + 1)(q² + (q + 1)(1 - t)).
  static Value VarietyPower(const Value& f) {
    const Value g = (Frobenius(f, 2) * f).Conjugate();
    const Value h = Frobenius(g) * g;
    return Frobenius(g, 2) * h * SquareTimes(h, kTraceBits).Conjugate();
  }

 public:
  // Example 1: a loop on the prime l. Gives e.
  struct TateOnL {
    static Value Pair(Point p, const Point& r) {
      static constexpr Naf kLoop(Tz::kOrder);
      static constexpr BigUint kCofactor = kN / Tz::kOrder;
      return PublicMultiple<Classes, kCofactor>(
          VarietyPower(Loop::Function(kLoop, p, r, /*kills=*/true)));
    }
  };

  // Example 1: a loop on N, which has five bits set. Gives e.
  struct TateOnN {
    static Value Pair(Point p, const Point& r) {
      static constexpr Naf kLoop(kN);
      return VarietyPower(Loop::Function(kLoop, p, r, /*kills=*/true));
    }
  };

  // Section 4.2: a loop on q³. Gives e^(1 - q³).
  struct Eta {
    static Value Pair(Point p, const Point& r) {
      static constexpr Naf kLoop(kQ * kQ * kQ);
      return EtaT::FinalExponentiation(Loop::Function(kLoop, p, r));
    }
    static Value ToTate(const Value& g) {
      return SquareRoot(Frobenius(g, 3) * g);
    }
  };

  // Section 6.2: the same by point halving, which squares no Miller value.
  struct EtaByHalving : Eta {
    static Value Pair(const Point& p, const Point& r) {
      return EtaT::FinalExponentiation(EtaT::TimesTangents(
          Value::One(), {SquareRoot(p.x), SquareRoot(p.y), p.identity},
          Rotate(r, EtaT::kDegree - 1), EtaT::kDegree));
    }
  };

  // Section 4.2: a loop on T = -qt - 1, not the qt - 1 of Table 1. Gives
  // e^(-q³).
  struct TruncatedEta {
    static Value Pair(const Point& p, const Point& r) {
      static constexpr Naf kLoop(kQ * kT + 1);
      Point v = Variety::Negate(p);
      return EtaT::FinalExponentiation(Loop::Function(kLoop, v, r));
    }
    static Value ToTate(const Value& g) { return Frobenius(g, 3); }
  };

  // Section 6.2: the same by point halving. This is the served loop.
  struct TruncatedEtaByHalving : TruncatedEta {
    static Value Pair(const Point& p, const Point& r) {
      return EtaT::FinalExponentiation(
          EtaT::MillerFunction(Variety::Negate(p), r));
    }
  };

  // Example 3, a_opt: the vector (v0, v0 + 1) for v0 = qt/2, where the paper
  // has v0 - 1. The line joins [v0]P to [v0 + 1]P, which is [q³·v0]P. Gives
  // e^((q³ - 1)/2).
  struct OptimalAte {
    static Value Pair(Point p, const Point& r) {
      static constexpr Naf kLoop((kQ * kT) >> 1);
      const Value f = Loop::Function(kLoop, p, r);
      return EtaT::FinalExponentiation(
          EtaT::TimesLine(Frobenius(f, 3) * f, EtaT::ClosingLine(p, r)));
    }
    static Value ToTate(const Value& g) {
      return (Frobenius(g, 3) * g).Conjugate();
    }
  };

  // The remark after Theorem 2, t_σ: Scott's method cuts a loop on s² + s + 1,
  // which is (2q + 3)N, into two on s. It is f_{s,P}^(s + 1) f_{s,σP} times the
  // line through P and σP; s + 1 acts as -q⁴, and (11) gives the second factor.
  // Gives e^(2q + 3).
  struct TateBySigma {
    static Value Pair(const Point& p, const Point& r) {
      static constexpr Naf kLoop(kS);
      Point v = p;
      const Value first = Loop::Function(kLoop, v, r);
      v = p;
      const Value second = Loop::Function(kLoop, v, Variety::Conjugate(r, 11));
      return VarietyPower(
          EtaT::TimesLine(Frobenius(first, 4).Conjugate() * Frobenius(second),
                          Variety::Add(v, p).At(r)));
    }
    static Value ToTate(const Value& g) {
      static constexpr BigUint kInverse =
          BigUint::FromHex("99edbd5a19ba21241d8a8c04bdfdfc5d9d065bc690df529b");
      static_assert(kInverse * (2 * kQ + 3) % Tz::kOrder == 1);
      return PublicMultiple<Classes, kInverse>(g);
    }
  };
};

}  // namespace pairingd::core::cesena

#endif  // PAIRINGD_CORE_PAPERS_CESENA_SURVEY_H_
