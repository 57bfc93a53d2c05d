// One element of Fp12 across the lanes, for a request that runs alone.
//
// As Fp2[w] / (w^6 - xi), the element has six coefficients, and lane i holds
// that of w^i. Schoolbook multiplication is then six vector multiplications in
// Fp2, where the tower takes eighteen.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_H_

#include <array>

#include "core/algebra/field.h"
#include "core/algebra/linear.h"
#include "core/base/mask.h"

namespace pairingd::core {

template <typename Fp>
concept Spreadable = Shuffles<Fp> && Fp::kLanes >= 6;

// `Tower` is a SexticTower over a Spreadable field. Lanes from 6 up mean
// nothing.
template <typename Tower>
struct Spread {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;
  using Wide = typename Fp2::Wide;

  static constexpr Mask kOddPowers{0b101010};

  static Spread One() {
    return {Fp2::Select(Mask::InLane(0, 1), Fp2::One(), Fp2::Zero())};
  }

  // The element whose coefficient of w^i is `f(i)`, the same in all its lanes.
  template <typename Function>
  static Spread Generate(Function f) {
    Spread result = {f(0)};
    for (int i = 1; i < 6; ++i) {
      result.lanes = Fp2::Select(Mask::InLane(i, 1), f(i), result.lanes);
    }
    return result;
  }

  // From and to an Fp12 that is the same in all lanes.
  static Spread FromTower(const Fp12& a) {
    return Generate([&](int i) -> const Fp2& { return a[i % 2][i / 2]; });
  }
  Fp12 ToTower() const {
    return Fp12::Generate([&](int k) {
      return Tower::Fp6::Generate(
          [&](int j) { return Coefficient(2 * j + k); });
    });
  }

  // Lane i takes the coefficient numbered `source(i)`.
  template <typename Function>
  [[gnu::always_inline]] Fp2 Shuffle(Function source) const {
    std::array<int, Fp2::kLanes> sources = {};
    for (int i = 0; i < 6; ++i) sources[i] = source(i);
    for (int i = 6; i < Fp2::kLanes; ++i) sources[i] = sources[0];
    return lanes.Shuffle(sources);
  }

  // The coefficient of w^power, in every lane.
  Fp2 Coefficient(int power) const {
    return Shuffle([&](int /*lane*/) { return power; });
  }

  // The product with `factor` w^power, where `factor` may differ by lane.
  [[gnu::noinline]] Wide TimesTerm(const Fp2& factor, int power) const {
    const Fp2 shifted = Shuffle([&](int i) { return (i + 6 - power) % 6; });
    return Fp2::MulWide(TimesXiIn(Mask((1 << power) - 1), shifted), factor);
  }

  template <typename... Terms>
  static Spread Sum(const Terms&... terms) {
    return {Fp2::Reduce(Linear<Wide>(
        []<typename Out>(const auto&... term) -> Out { return (term + ...); },
        terms...))};
  }

  [[gnu::noinline]] Spread operator*(const Spread& b) const {
    const auto term = [&](int i) { return TimesTerm(b.Coefficient(i), i); };
    return Sum(term(0), term(1), term(2), term(3), term(4), term(5));
  }

  // Each cross term is taken once and doubled, which leaves four rounds. In
  // round t, the coefficient of w^k gains the product of those of w^i and w^(k
  // - i), where i = k / 2 - t and indices are modulo 6.
  [[gnu::noinline]] Spread Square() const {
    const auto round = [&](int t, Mask doubled, Mask absent) {
      const auto first = [&](int k) { return (k / 2 + 6 - t) % 6; };
      const auto second = [&](int k) { return (k + 6 - first(k)) % 6; };
      Mask wraps;
      for (int k = 0; k < 6; ++k) {
        wraps |= Mask::InLane(k, first(k) + second(k) >= 6);
      }
      return Fp2::MulWide(TimesXiIn(wraps, Shuffle(first)),
                          Linear<Fp2>(
                              [&]<typename Out>(const auto& b) -> Out {
                                return Out::Select(
                                    absent, b - b,
                                    Out::Select(doubled, b + b, b));
                              },
                              Shuffle(second)));
    };
    return Sum(round(0, kOddPowers, Mask::None()),
               round(1, Mask::All(), Mask::None()),
               round(2, Mask::All(), Mask::None()),
               round(3, Mask::None(), kOddPowers));
  }

  // The image under w -> -w.
  Spread Conjugate() const { return {Fp2::Select(kOddPowers, -lanes, lanes)}; }

  // The p-th power.
  Spread Frobenius() const {
    static const Spread kGammas = Generate(Tower::Gamma);
    return {lanes.Conjugate() * kGammas.lanes};
  }

  [[gnu::always_inline]] static Fp2 TimesXiIn(Mask mask, const Fp2& a) {
    return Fp2::Select(mask, Tower::TimesXi(a), a);
  }

  Fp2 lanes;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_SPREAD_H_
