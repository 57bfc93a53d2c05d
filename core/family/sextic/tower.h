// The tower of BLS12 and BN curves:
//
//   Fp2 = Fp[u] / (u^2 - beta)
//   Fp6 = Fp2[v] / (v^3 - xi)
//   Fp12 = Fp6[w] / (w^2 - v)

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_TOWER_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_TOWER_H_

#include <array>
#include <type_traits>

#include "core/algebra/cubic.h"
#include "core/algebra/extension.h"
#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"
#include "core/algebra/powers.h"
#include "core/algebra/quadratic.h"

namespace pairingd::core {

// `NonResidues` has the small integers `kBeta`, which is no square in Fp, and
// `kXi`, for which xi = kXi + u is neither a square nor a cube in Fp2.
template <Field PrimeField, typename NonResidues>
struct SexticTower {
  static constexpr int kBeta = NonResidues::kBeta;
  static constexpr int kXi = NonResidues::kXi;

  using Fp = PrimeField;
  using Fp2 = Quadratic<SmallNonResidue<Fp, kBeta>>;

  // `a` is an Fp2, an unreduced product in Fp2, or one limb of either, as in
  // linear.h.
  template <typename T>
  [[gnu::always_inline]] static T TimesXi(const T& a) {
    if constexpr (kXi == 0) {
      return Fp2::TimesGenerator(a);
    } else {
      return {Times<kXi>(a[0]) - Times<-kBeta>(a[1]), Times<kXi>(a[1]) + a[0]};
    }
  }

  struct Fp6Modulus {
    using Base = Fp2;
    static constexpr int kLinear = 0;
    template <typename T>
    static T TimesConstant(const T& a) {
      return TimesXi(a);
    }
  };
  using Fp6 = Cubic<Fp6Modulus>;

  struct Fp12Modulus {
    using Base = Fp6;
    // Sums of reduced products would have to be tightened.
    static constexpr bool kEager = !HasLimitedHeadroom<Fp>;
    template <typename T>
    static T TimesConstant(const T& a) {
      return Fp6::TimesGenerator(a);
    }
  };
  using Fp12 = Quadratic<Fp12Modulus>;

  // With limited headroom, its samples' carries would cost what it saves.
  static constexpr bool kHasFourfoldProduct =
      kBeta == -1 && !HasLimitedHeadroom<Fp>;

  // 4 a b, in five products where Karatsuba takes six. This is Toom and Cook's
  // method at infinity and the fourth roots of unity, so the interpolation is a
  // Fourier transform, all sums. Dividing by 4 would cost what is saved.
  [[gnu::noinline]] static Fp6 FourfoldProduct(const Fp6& a, const Fp6& b) {
    static_assert(kBeta == -1, "u is no fourth root of unity");
    const Samples x = Sample(a);
    const Samples y = Sample(b);
    return Fp6::ReduceLinear(
        []<typename Out>(const auto& at_1, const auto& at_minus_1,
                         const auto& at_u, const auto& at_minus_u,
                         const auto& top) -> Out {
          const auto real_even = at_1 + at_minus_1;
          const auto real_odd = at_1 - at_minus_1;
          const auto imaginary_even = at_u + at_minus_u;
          const auto imaginary_odd = Fp2::TimesGenerator(at_u - at_minus_u);
          const auto d4 = Times<4>(top);
          return {real_even + imaginary_even - d4 +
                      TimesXi(real_odd + imaginary_odd),
                  real_odd - imaginary_odd + TimesXi(d4),
                  real_even - imaginary_even};
        },
        Fp2::MulWide(x[0][0], y[0][0]), Fp2::MulWide(x[0][1], y[0][1]),
        Fp2::MulWide(x[1][0], y[1][0]), Fp2::MulWide(x[1][1], y[1][1]),
        Fp2::MulWide(a[2], b[2]));
  }

  // w^(i (p - 1)), the factor that the p-th power gives w^i, for |i| <= 5.
  static const Fp2& Gamma(int i) {
    static const std::array<Fp2, 11> kPowers = [] {
      const Fp2 gamma =
          PublicPower(Tighten(TimesXi(Fp2::One())), (Fp::kModulus - 1) / 6);
      std::array<Fp2, 11> powers;
      powers[0] = PublicPower(gamma.Inverse(), 5);
      for (int j = 1; j < 11; ++j) powers[j] = powers[j - 1] * gamma;
      return powers;
    }();
    return kPowers[i + 5];
  }

  // (a w^shift)^p / w^shift, for a shift of -1, 0 or 1.
  [[gnu::noinline]] static Fp6 Frobenius(const Fp6& a, int shift) {
    return Fp6::Generate([&](int i) {
      const int power = 2 * i + shift;
      return power == 0 ? a[i].Conjugate() : a[i].Conjugate() * Gamma(power);
    });
  }

  // a^p.
  static Fp12 Frobenius(const Fp12& a) {
    return {Frobenius(a[0], 0), Frobenius(a[1], 1)};
  }

 private:
  // The values of a polynomial in v at 1 and -1, and at u and -u.
  using Samples = PlainVector<PlainVector<Fp2, 2>, 2>;

  static Samples Sample(const Fp6& a) {
    return Linear<Samples>(
        []<typename Out>(const auto& c) -> Out {
          const auto sum = c[0] + c[2];
          const auto difference = c[0] - c[2];
          const auto turned = Fp2::TimesGenerator(c[1]);
          using Pair = std::remove_cvref_t<decltype(Out()[0])>;
          return {Pair{sum + c[1], sum - c[1]},
                  Pair{difference + turned, difference - turned}};
        },
        a);
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_TOWER_H_
