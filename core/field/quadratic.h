// Quadratic extensions, Base[w] / (w^2 - t w - n).

#ifndef PAIRINGD_CORE_FIELD_QUADRATIC_H_
#define PAIRINGD_CORE_FIELD_QUADRATIC_H_

#include <type_traits>

#include "core/field/extension.h"
#include "core/field/field.h"

namespace pairingd::core {

// The modulus w^2 = -1.
template <typename BaseField>
struct ImaginaryUnit {
  using Base = BaseField;
  template <typename T>
  static T TimesConstant(const T& a) {
    return -a;
  }
};

// `Modulus` names the field `Base` and multiplies by n in `TimesConstant`. In
// characteristic 2, and only there, it also multiplies by t in `TimesTrace`.
// Both accept a `Base` or its `Wide`.
template <typename Modulus>
struct Quadratic : Extension<Quadratic<Modulus>, typename Modulus::Base, 2> {
  using Base = typename Modulus::Base;
  using Wide = typename Extension<Quadratic, Base, 2>::Wide;
  using Extension<Quadratic, Base, 2>::c;

  static constexpr bool kHasTrace = Base::kCharacteristic == 2;

  // Karatsuba: three products.
  [[gnu::noinline]] static Wide MulWide(const Quadratic& a,
                                        const Quadratic& b) {
    const auto low = Base::MulWide(a[0], b[0]);
    const auto high = Base::MulWide(a[1], b[1]);
    const auto sums = Base::MulWide(a[0] + a[1], b[0] + b[1]);
    if constexpr (kHasTrace) {
      return {low + Modulus::TimesConstant(high),
              sums - low - high + Modulus::TimesTrace(high)};
    } else {
      return {low + Modulus::TimesConstant(high), sums - low - high};
    }
  }

  // Two products, or two squares in characteristic 2.
  static Wide SquareWide(const Quadratic& a) {
    if constexpr (kHasTrace) {
      const auto high = Base::SquareWide(a[1]);
      return {Base::SquareWide(a[0]) + Modulus::TimesConstant(high),
              Modulus::TimesTrace(high)};
    } else if constexpr (std::is_same_v<Modulus, ImaginaryUnit<Base>>) {
      return {Base::MulWide(a[0] + a[1], a[0] - a[1]),
              Base::MulWide(a[0] + a[0], a[1])};
    } else {
      const auto cross = Base::MulWide(a[0], a[1]);
      return {Base::MulWide(a[0] + a[1], a[0] + Modulus::TimesConstant(a[1])) -
                  cross - Modulus::TimesConstant(cross),
              cross + cross};
    }
  }

  // The product with w.
  Quadratic TimesGenerator() const {
    if constexpr (kHasTrace) {
      return {Modulus::TimesConstant(c[1]), c[0] + Modulus::TimesTrace(c[1])};
    } else {
      return {Modulus::TimesConstant(c[1]), c[0]};
    }
  }

  // The image under w -> t - w.
  Quadratic Conjugate() const {
    if constexpr (kHasTrace) {
      return {c[0] + Modulus::TimesTrace(c[1]), c[1]};
    } else {
      return {c[0], -c[1]};
    }
  }

  // The product with the conjugate.
  Base Norm() const {
    const auto high = Modulus::TimesConstant(Base::SquareWide(c[1]));
    if constexpr (kHasTrace) {
      return Base::Reduce(Base::MulWide(c[0], Conjugate()[0]) - high);
    } else {
      return Base::Reduce(Base::SquareWide(c[0]) - high);
    }
  }

  [[gnu::noinline]] Quadratic Inverse() const {
    return Conjugate().Scale(Norm().Inverse());
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FIELD_QUADRATIC_H_
