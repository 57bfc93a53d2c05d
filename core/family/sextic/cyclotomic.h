// The subgroup of order p^4 - p^2 + 1 of Fp12, where the hard part of a final
// power is computed. Its squares are cheaper even than the quotient group's.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_CYCLOTOMIC_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_CYCLOTOMIC_H_

#include <array>
#include <cstddef>
#include <type_traits>

#include "core/algebra/extension.h"
#include "core/algebra/field.h"
#include "core/algebra/linear.h"
#include "core/algebra/powers.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/base/double_buffer.h"
#include "core/base/mask.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// Has what PublicMultiple needs, and so is written additively. `Tower` is a
// SexticTower.
template <typename Tower>
struct Cyclotomic {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  struct Projective {
    Fp12 g;
    // Squarings since the last product. Each doubles g's unreduced size.
    int loose = 0;
  };

  // f^((p^6 - 1)(p^2 + 1)), the easy part of a final exponentiation.
  static Projective FromMillerValue(const Fp12& f) {
    const Projective unitary = {
        f.Conjugate().Square().Scale(f.Norm().Inverse())};
    return Add(Frobenius(Frobenius(unitary)), unitary);
  }

  static const Fp12& ToValue(const Projective& a) { return a.g; }

  static Projective Add(const Projective& a, const Projective& b) {
    return {a.g * b.g};
  }
  static Projective Negate(const Projective& a) {
    return {a.g.Conjugate(), a.loose};
  }
  static Projective Frobenius(const Projective& a) {
    return {Tower::Frobenius(a.g), a.loose};
  }

  // Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth
  // degree extensions" (2010): over Fp4 = Fp2(w^3), g = A + B w + C w^2 squares
  // to (3 A^2 - 2 conj A) + (3 C^2 w^3 + 2 conj B) w + (3 B^2 - 2 conj C) w^2.
  [[gnu::noinline]] static Projective Double(const Projective& in) {
    const Fp12& g = in.g;
    Projective out = {
        Linear<Fp12>(
            []<typename Out>(const auto& old, const auto& a, const auto& b,
                             const auto& c) -> Out {
              using Half = std::remove_cvref_t<decltype(old[0])>;
              return {Half{Mix(a[0], -old[0][0]), Mix(b[0], -old[0][1]),
                           Mix(c[0], -old[0][2])},
                      Half{Mix(c[1], old[1][0]), Mix(a[1], old[1][1]),
                           Mix(b[1], old[1][2])}};
            },
            g, Square<false>(g[0][0], g[1][1]), Square<false>(g[1][0], g[0][2]),
            Square<true>(g[0][1], g[1][2])),
        in.loose + 1};
    if (out.loose > kMaxLoose) out = {out.g.WeakReduce()};
    return out;
  }

  // PublicMultiple for a constant whose low bits are nearly all zero. The new B
  // and C of a square do not depend on A, so long runs of squarings leave it
  // out (Karabina, "Squaring in cyclotomic subgroups", 2013).
  template <const BigUint& kN>
  static Projective SparsePower(const Projective& in) {
    static constexpr BigUint kMagnitude = kN.Abs();
    static constexpr Runs kRuns(kMagnitude);
    static_assert(kRuns.ones > 0, "no run of zeros: use PublicMultiple");
    static constexpr BigUint kRest = kMagnitude >> kRuns.bits;
    const Fp12& g = in.g;
    DoubleBuffer<Compressed> square(
        {Fp4{g[1][0], g[0][2]}, Fp4{g[0][1], g[1][2]}});
    std::array<Compressed, kRuns.ones> kept;
    size_t count = 0;
    for (int bit = 0, loose = in.loose; bit <= kRuns.bits; ++bit) {
      if (kMagnitude.Bit(bit)) kept[count++] = WeakReduce(*square);
      if (bit == kRuns.bits) break;
      square.Update([&] { return Double(*square); });
      if (++loose <= kMaxLoose) continue;
      square.Update([&] { return WeakReduce(*square); });
      loose = 0;
    }
    const std::array<Projective, kRuns.ones> powers = Decompress(kept);
    DoubleBuffer<Projective> product;
    product.Update(
        [&] { return PublicMultiple<Cyclotomic, kRest>(powers.back()); });
    for (size_t i = 0; i + 1 < powers.size(); ++i) {
      product.Update([&] { return Add(*product, powers[i]); });
    }
    return kN.IsNegative() ? Negate(*product) : *product;
  }

 private:
  static constexpr int kMaxLoose = Tower::kXi == 1 ? 3 : 2;

  struct Fp4Modulus : Tower::Fp6Modulus {};
  using Fp4 = Quadratic<Fp4Modulus>;
  // B and C.
  using Compressed = PlainVector<Fp4, 2>;

  // The low bits of an exponent, up to the last 1 that ends a run of zeros long
  // enough to repay a decompression.
  struct Runs {
    constexpr explicit Runs(const BigUint& n) {
      constexpr int kShortestRun = 8;
      for (int bit = 0, zeros = 0, seen = 0; bit < n.BitLength(); ++bit) {
        seen += n.Bit(bit);
        if (n.Bit(bit) && zeros >= kShortestRun) {
          bits = bit;
          ones = seen;
        }
        zeros = n.Bit(bit) ? 0 : zeros + 1;
      }
    }

    int bits = 0;
    size_t ones = 0;
  };

  // (low + high w^3)^2. With `kWraps`, its upper coefficient is times xi.
  template <bool kWraps>
  [[gnu::noinline]] static Fp4 Square(const Fp2& low, const Fp2& high) {
    return Fp4::ReduceLinear(
        []<typename Out>(const auto& low2, const auto& high2,
                         const auto& sum2) -> Out {
          const auto cross = sum2 - low2 - high2;
          return {low2 + Tower::TimesXi(high2),
                  kWraps ? Tower::TimesXi(cross) : cross};
        },
        Fp2::SquareWide(low), Fp2::SquareWide(high),
        Fp2::SquareWide(low + high));
  }

  // 3 square + 2 term.
  template <typename T>
  [[gnu::always_inline]] static T Mix(const T& square, const T& term) {
    return Times<2>(square + term) + square;
  }

  [[gnu::noinline]] static Compressed Double(const Compressed& g) {
    return Linear<Compressed>(
        []<typename Out>(const auto& old, const auto& b, const auto& c) -> Out {
          using Half = std::remove_cvref_t<decltype(old[0])>;
          return {Half{Mix(c[1], old[0][0]), Mix(c[0], -old[0][1])},
                  Half{Mix(b[0], -old[1][0]), Mix(b[1], old[1][1])}};
        },
        g, Square<false>(g[0][0], g[0][1]), Square<true>(g[1][0], g[1][1]));
  }

  static Compressed WeakReduce(const Compressed& g) {
    return {g[0].WeakReduce(), g[1].WeakReduce()};
  }

  // The squaring formula says that A B = C^2 w^3 + conj B, and only the
  // identity has B = 0. One inversion serves all.
  template <size_t kCount>
  static std::array<Projective, kCount> Decompress(
      const std::array<Compressed, kCount>& all) {
    std::array<Fp2, kCount> inverses;
    std::array<Mask, kCount> identity;
    for (size_t i = 0; i < kCount; ++i) inverses[i] = all[i][0].Norm();
    InvertAll<Fp2>(inverses, identity);
    std::array<Projective, kCount> out;
    for (size_t i = 0; i < kCount; ++i) {
      const Fp4& b = all[i][0];
      const Fp4& c = all[i][1];
      const Fp4 square = Square<true>(c[0], c[1]);
      const Fp4 product = {square[1] + b[0], square[0] - b[1]};
      const Fp4 a = Fp4::Select(identity[i], Fp4::One(),
                                product * b.Conjugate().Scale(inverses[i]));
      using Fp6 = typename Tower::Fp6;
      out[i] = {Fp12{Fp6{a[0], c[0], b[1]}, Fp6{b[0], a[1], c[1]}}};
    }
    return out;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_FAMILY_SEXTIC_CYCLOTOMIC_H_
