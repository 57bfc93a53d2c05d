// Extensions of F_q, q = 2^m, by elements of degree 2, 3 and 4 over F_2:
//
//   s² = s + 1        T³ = T + 1        w² = w + s
//
// Squaring such a tower squares its coefficients in F_q and, apart from that,
// its basis. The second step takes only additions.

#ifndef PAIRINGD_CORE_FAMILY_BINARY_TOWER_H_
#define PAIRINGD_CORE_FAMILY_BINARY_TOWER_H_

#include "core/algebra/cubic.h"
#include "core/algebra/field.h"
#include "core/algebra/quadratic.h"

namespace pairingd::core {

template <typename F>
concept CharacteristicTwo = Field<F> && F::kCharacteristic == 2;

// s² = s + 1 in a Quadratic, and T³ = T + 1 in a Cubic.
template <CharacteristicTwo F>
struct UnitModulus {
  using Base = F;
  static constexpr int kLinear = 1;
  template <typename T>
  static T TimesConstant(const T& a) {
    return a;
  }
  template <typename T>
  static T TimesTrace(const T& a) {
    return a;
  }
};

template <CharacteristicTwo F>
using BinaryQuadratic = Quadratic<UnitModulus<F>>;
template <CharacteristicTwo F>
using BinaryCubic = Cubic<UnitModulus<F>>;

// The product with s of a BinaryQuadratic or its Wide.
template <typename T>
T TimesS(const T& a) {
  return {a[1], a[0] + a[1]};
}

template <CharacteristicTwo F>
struct QuarticModulus : UnitModulus<BinaryQuadratic<F>> {
  template <typename T>
  static T TimesConstant(const T& a) {
    return TimesS(a);
  }
};

// F(s)(w), for an F of odd degree over F_2.
template <CharacteristicTwo F>
using BinaryQuartic = Quadratic<QuarticModulus<F>>;

template <typename F>
concept IsTower = requires { typename F::Base; };

// The degrees of F_q or a tower: over F_q, and over F_2.
template <CharacteristicTwo F>
inline constexpr int kTowerDegree = 1;
template <CharacteristicTwo F>
  requires IsTower<F>
inline constexpr int kTowerDegree<F> =
    F::kWords / F::Base::kWords * kTowerDegree<typename F::Base>;

template <CharacteristicTwo F>
inline constexpr int kBinaryDegree = F::kBits;
template <CharacteristicTwo F>
  requires IsTower<F>
inline constexpr int kBinaryDegree<F> =
    F::kWords / F::Base::kWords * kBinaryDegree<typename F::Base>;

// Applies `map` to each coefficient in F_q.
template <CharacteristicTwo F, typename Map>
F MapCoefficients(const F& a, Map map) {
  if constexpr (IsTower<F>) {
    return F::Generate([&](int i) { return MapCoefficients(a[i], map); });
  } else {
    return map(a);
  }
}

// The automorphism that squares the basis and fixes F_q.
template <CharacteristicTwo F>
  requires(!IsTower<F>)
F SquareBasis(const F& a) {
  return a;
}
template <typename Modulus>
Quadratic<Modulus> SquareBasis(const Quadratic<Modulus>& a) {
  const auto high = SquareBasis(a[1]);
  return {SquareBasis(a[0]) + Modulus::TimesConstant(high),
          Modulus::TimesTrace(high)};
}
template <CharacteristicTwo F>
BinaryCubic<F> SquareBasis(const BinaryCubic<F>& a) {
  const F top = SquareBasis(a[2]);
  return {SquareBasis(a[0]), top, SquareBasis(a[1]) + top};
}

// The same `count` times.
template <CharacteristicTwo F>
F SquareBasis(F a, int count) {
  for (int i = 0; i < count % kTowerDegree<F>; ++i) a = SquareBasis(a);
  return a;
}

// a^(q^count).
template <CharacteristicTwo F>
F Frobenius(const F& a, int count = 1) {
  return SquareBasis(a, count * (kBinaryDegree<F> / kTowerDegree<F>));
}

// The automorphism that fixes the basis and squares F_q, `count` times.
template <CharacteristicTwo F>
[[gnu::noinline]] F SquareCoefficients(F a, int count) {
  // A long coefficient fills the registers; short ones hide each other's
  // latency.
  if constexpr (kBinaryDegree<F> / kTowerDegree<F> > 512) {
    return MapCoefficients(a,
                           [&](const auto& c) { return c.SquareTimes(count); });
  } else {
    for (int i = 0; i < count; ++i) {
      a = MapCoefficients(a, [](const auto& c) { return c.Square(); });
    }
    return a;
  }
}

// a^(2^count).
template <CharacteristicTwo F>
F SquareTimes(const F& a, int count) {
  return SquareBasis(SquareCoefficients(a, count), count);
}

template <CharacteristicTwo F>
F SquareRoot(const F& a) {
  return SquareBasis(MapCoefficients(a, [](const auto& c) { return c.Sqrt(); }),
                     kTowerDegree<F> - 1);
}

// A y with y² + y = c, if there is one.
template <CharacteristicTwo F>
  requires(!IsTower<F>)
F SolveQuadratic(const F& c) {
  return c.HalfTrace();
}

// By coefficients, y0² + y0 = c0, y1 = y2² + c1 and y2⁴ + y2² + y2 = d, where
// d = c1² + c2. For m = 3k + 1 the last has the one root
// Tr(d) + (d + d^8 + ... + d^(8^(k - 1)))².
template <CharacteristicTwo F>
BinaryCubic<F> SolveQuadratic(const BinaryCubic<F>& c) {
  static_assert(F::kBits % 3 == 1);
  const F d = c[1].Square() + c[2];
  F sum = d;
  for (int i = 1; i < F::kBits / 3; ++i) sum = sum.SquareTimes(3) + d;
  const F y2 = sum.Square() + F::FromBit(d.Trace());
  return {c[0].HalfTrace(), y2.Square() + c[1], y2};
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_BINARY_TOWER_H_
