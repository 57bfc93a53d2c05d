// Quadratic extensions, Base[w] / (w^2 - t w - n).

#ifndef PAIRINGD_CORE_ALGEBRA_QUADRATIC_H_
#define PAIRINGD_CORE_ALGEBRA_QUADRATIC_H_

#include <type_traits>

#include "core/algebra/extension.h"
#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"

namespace pairingd::core {

// The modulus w^2 = kNonResidue, a small integer.
template <typename BaseField, int kNonResidue>
struct SmallNonResidue {
  using Base = BaseField;

  template <typename T>
  static T TimesConstant(const T& a) {
    return Times<kNonResidue>(a);
  }
};

template <typename BaseField>
using ImaginaryUnit = SmallNonResidue<BaseField, -1>;

// A field that declares this has its own product in the extension by sqrt(-1).
template <typename F>
concept HasComplexProduct = F::kHasComplexProduct;

// A modulus declares `kEager` if its products should be reduced one by one,
// because three wide ones would not fit the first-level cache.
template <typename Modulus>
concept LazyModulus = !requires { requires Modulus::kEager; };

// `Modulus` names the field `Base` and multiplies by n in `TimesConstant`. In
// characteristic 2, and only there, it also multiplies by t in `TimesTrace`.
// Both accept a `Base`, its `Wide` or their slices.
template <typename Modulus>
struct Quadratic : Extension<Quadratic<Modulus>, typename Modulus::Base, 2,
                             LazyModulus<Modulus>> {
  using Base = typename Modulus::Base;
  using Super = Extension<Quadratic, Base, 2, LazyModulus<Modulus>>;
  using Super::c;
  using typename Super::Wide;
  using Products =
      std::conditional_t<LazyModulus<Modulus>, Base, EagerReduction<Base>>;

  static constexpr bool kHasTrace = Base::kCharacteristic == 2;
  static constexpr bool kImaginary =
      std::is_same_v<Modulus, ImaginaryUnit<Base>>;

  // Karatsuba: three products.
  [[gnu::noinline]] static Wide MulWide(const Quadratic& a,
                                        const Quadratic& b) {
    if constexpr (kImaginary && HasComplexProduct<Base>) {
      return Base::ComplexProduct(a, b);
    } else if constexpr (kImaginary) {
      // Gauss's form keeps one wide value waiting, not two.
      const auto shared = Products::MulWide(a[0] + a[1], b[0]);
      return {shared - Products::MulWide(a[1], b[0] + b[1]),
              shared + Products::MulWide(a[0], b[1] - b[0])};
    } else {
      return Karatsuba<Wide>(
          Products::MulWide(a[0], b[0]), Products::MulWide(a[1], b[1]),
          Products::MulWide(a[0] + a[1], Carry(b[0] + b[1])));
    }
  }

  // a b, from a0 b0, a1 b1 and (a0 + a1)(b0 + b1).
  template <typename Product, typename T>
  static Product Karatsuba(const T& low, const T& high, const T& sums) {
    return Linear<Product>(
        []<typename Out>(const auto& p0, const auto& p1,
                         const auto& p01) -> Out {
          if constexpr (kHasTrace) {
            return {p0 + Modulus::TimesConstant(p1),
                    p01 - p0 - p1 + Modulus::TimesTrace(p1)};
          } else {
            return {p0 + Modulus::TimesConstant(p1), CrossTerms(p01, p0, p1)};
          }
        },
        low, high, sums);
  }

  // Two products, or two squares in characteristic 2.
  [[gnu::noinline]] static Wide SquareWide(const Quadratic& a) {
    if constexpr (kHasTrace) {
      const auto high = Products::SquareWide(a[1]);
      return {Products::SquareWide(a[0]) + Modulus::TimesConstant(high),
              Modulus::TimesTrace(high)};
    } else if constexpr (kImaginary) {
      return {Products::MulWide(a[0] + a[1], a[0] - a[1]),
              Products::MulWide(a[0] + a[0], a[1])};
    } else {
      const Base twisted = Linear<Base>(
          []<typename Out>(const auto& x) -> Out {
            return x[0] + Modulus::TimesConstant(x[1]);
          },
          a);
      return Linear<Wide>(
          []<typename Out>(const auto& sums, const auto& cross) -> Out {
            return {CrossTerms(sums, cross, Modulus::TimesConstant(cross)),
                    cross + cross};
          },
          Products::MulWide(a[0] + a[1], Carry(twisted)),
          Products::MulWide(a[0], a[1]));
    }
  }

  // The product with w of `a`, a Quadratic or its slice.
  template <typename T>
  static T TimesGenerator(const T& a) {
    if constexpr (kHasTrace) {
      return {Modulus::TimesConstant(a[1]), a[0] + Modulus::TimesTrace(a[1])};
    } else {
      return {Modulus::TimesConstant(a[1]), a[0]};
    }
  }
  Quadratic TimesGenerator() const { return TimesGenerator(*this); }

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
    const auto high = Modulus::TimesConstant(Products::SquareWide(c[1]));
    if constexpr (kHasTrace) {
      return Products::Reduce(Products::MulWide(c[0], Conjugate()[0]) - high);
    } else {
      return Products::Reduce(Products::SquareWide(c[0]) - high);
    }
  }

  [[gnu::noinline]] Quadratic Inverse() const {
    return Conjugate().Scale(Norm().Inverse());
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_QUADRATIC_H_
