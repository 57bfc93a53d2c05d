// Cubic extensions, Base[v] / (v^3 - l v - n).

#ifndef PAIRINGD_CORE_ALGEBRA_CUBIC_H_
#define PAIRINGD_CORE_ALGEBRA_CUBIC_H_

#include "core/algebra/extension.h"
#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"

namespace pairingd::core {

// `Modulus` names the field `Base`, gives the small integer l as `kLinear`, and
// multiplies a `Base`, its `Wide` or their slices by n in `TimesConstant`.
template <typename Modulus>
struct Cubic : Extension<Cubic<Modulus>, typename Modulus::Base, 3> {
  using Base = typename Modulus::Base;
  using Wide = typename Extension<Cubic, Base, 3>::Wide;
  using Extension<Cubic, Base, 3>::c;

  [[gnu::noinline]] static Wide MulWide(const Cubic& a, const Cubic& b) {
    return Karatsuba(
        a, b, [](const auto&... parts) { return Linear<Wide>(parts...); });
  }
  [[gnu::noinline]] Cubic operator*(const Cubic& b) const {
    if constexpr (Cubic::kReducesPairs) {
      return Karatsuba(*this, b, [](const auto&... parts) {
        return Cubic::ReduceLinear(parts...);
      });
    } else {
      return Extension<Cubic, Base, 3>::operator*(b);
    }
  }

  // The product with b0 + b1 v, in five products.
  [[gnu::noinline]] static Wide MulWideByLinear(const Cubic& a, const Base& b0,
                                                const Base& b1) {
    return Linear<Wide>(
        []<typename Out>(const auto& p0, const auto& p1, const auto& p01,
                         const auto& a2b0, const auto& a2b1) -> Out {
          return {p0 + Modulus::TimesConstant(a2b1),
                  PlusLinear(CrossTerms(p01, p0, p1), a2b1), a2b0 + p1};
        },
        Base::MulWide(a[0], b0), Base::MulWide(a[1], b1),
        Base::MulWide(Carry(a[0] + a[1]), b0 + b1), Base::MulWide(a[2], b0),
        Base::MulWide(a[2], b1));
  }

  // Chung and Hasan's SQR2, or three squares in characteristic 2.
  [[gnu::noinline]] static Wide SquareWide(const Cubic& a) {
    const auto d0 = Base::SquareWide(a[0]);
    const auto d4 = Base::SquareWide(a[2]);
    if constexpr (Base::kCharacteristic == 2) {
      return {d0, Modulus::TimesConstant(d4),
              PlusLinear(Base::SquareWide(a[1]), d4)};
    } else {
      const Base twice = a[1] + a[1];
      const auto d1 = Base::MulWide(a[0], twice);
      const auto d3 = Base::MulWide(a[2], twice);
      return Fold<Wide>(
          d0, d1,
          Base::SquareWide(Tighten(a[0] - a[1] + a[2])) + d1 + d3 - d0 - d4, d3,
          d4);
    }
  }

  // The product of v with `a`, a Cubic or its Wide.
  template <typename T>
  static T TimesGenerator(const T& a) {
    return {Modulus::TimesConstant(a[2]), PlusLinear(a[0], a[2]), a[1]};
  }

  // Cramer's rule on the matrix whose columns are a, a v and a v^2.
  [[gnu::noinline]] Cubic Inverse() const {
    const Cubic b = Carry(TimesGenerator(*this));
    const Cubic d = Carry(TimesGenerator(b));
    const auto minor = [](const Cubic& x, const Cubic& y) {
      return Base::Reduce(Base::MulWide(x[1], y[2]) -
                          Base::MulWide(x[2], y[1]));
    };
    const Cubic adjugate = {minor(b, d), minor(d, *this), minor(*this, b)};
    const Base norm = Base::Reduce(Base::MulWide(c[0], adjugate[0]) +
                                   Base::MulWide(b[0], adjugate[1]) +
                                   Base::MulWide(d[0], adjugate[2]));
    return adjugate.Scale(norm.Inverse());
  }

 private:
  // Six products. `finish` gets them, after the formula that joins them.
  template <typename Finish>
  [[gnu::always_inline]] static auto Karatsuba(const Cubic& a, const Cubic& b,
                                               Finish finish) {
    return finish(
        []<typename Out>(const auto& p0, const auto& p1, const auto& p2,
                         const auto& p01, const auto& p02, const auto& p12) {
          return Fold<Out>(p0, CrossTerms(p01, p0, p1),
                           CrossTerms(p02, p0, p2) + p1,
                           CrossTerms(p12, p1, p2), p2);
        },
        Base::MulWide(a[0], b[0]), Base::MulWide(a[1], b[1]),
        Base::MulWide(a[2], b[2]),
        Base::MulWide(Carry(a[0] + a[1]), b[0] + b[1]),
        Base::MulWide(Carry(a[0] + a[2]), b[0] + b[2]),
        Base::MulWide(Carry(a[1] + a[2]), b[1] + b[2]));
  }

  // a + l b.
  template <typename T>
  [[gnu::always_inline]] static T PlusLinear(const T& a, const T& b) {
    if constexpr (Modulus::kLinear == 0) {
      return a;
    } else {
      return a + Times<Modulus::kLinear>(b);
    }
  }

  // d0 + d1 v + ... + d4 v^4.
  template <typename Out, typename T>
  [[gnu::always_inline]] static Out Fold(const T& d0, const T& d1, const T& d2,
                                         const T& d3, const T& d4) {
    return {d0 + Modulus::TimesConstant(d3),
            PlusLinear(d1, d3) + Modulus::TimesConstant(d4),
            PlusLinear(d2, d4)};
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_CUBIC_H_
