// The cyclotomic subgroup of Fp12, of order p^4 - p^2 + 1, where the hard part
// of a final exponentiation is computed. Its squares are cheaper even than the
// quotient group's.

#ifndef PAIRINGD_CORE_FAMILY_SEXTIC_CYCLOTOMIC_H_
#define PAIRINGD_CORE_FAMILY_SEXTIC_CYCLOTOMIC_H_

#include <array>
#include <cstddef>
#include <type_traits>

#include "core/algebra/extension.h"
#include "core/algebra/field.h"
#include "core/algebra/headroom.h"
#include "core/algebra/linear.h"
#include "core/algebra/powers.h"
#include "core/algebra/quadratic.h"
#include "core/base/big_uint.h"
#include "core/base/double_buffer.h"
#include "core/base/mask.h"
#include "core/family/sextic/granger_scott.h"
#include "core/group/group_law.h"

namespace pairingd::core {

// An element of the subgroup. `Tower` is a SexticTower.
template <typename Tower>
struct Cyclotomic {
  using Fp2 = typename Tower::Fp2;
  using Fp12 = typename Tower::Fp12;

  // f^((p^6 - 1)(p^2 + 1)), the easy part of a final exponentiation.
  static Cyclotomic FromMillerValue(const Fp12& f) {
    const Cyclotomic unitary = {
        f.Conjugate().Square().Scale(f.Norm().Inverse())};
    return unitary.Frobenius().Frobenius() * unitary;
  }

  const Fp12& ToTower() const { return g; }

  Cyclotomic operator*(const Cyclotomic& b) const { return {g * b.g}; }
  Cyclotomic Inverse() const { return {g.Conjugate(), squarings}; }
  Cyclotomic Frobenius() const { return {Tower::Frobenius(g), squarings}; }

  [[gnu::noinline]] Cyclotomic Square() const {
    Cyclotomic out = {
        TightLinear<Fp12>(
            []<typename Out>(const auto& old, const auto&... squares) -> Out {
              using Half = std::remove_cvref_t<decltype(old[0])>;
              return {Half{GS::Coefficient<0>(old[0][0], squares...),
                           GS::Coefficient<2>(old[0][1], squares...),
                           GS::Coefficient<4>(old[0][2], squares...)},
                      Half{GS::Coefficient<1>(old[1][0], squares...),
                           GS::Coefficient<3>(old[1][1], squares...),
                           GS::Coefficient<5>(old[1][2], squares...)}};
            },
            g, SquareInFp4<false>(g[0][0], g[1][1]),
            SquareInFp4<false>(g[1][0], g[0][2]),
            SquareInFp4<true>(g[0][1], g[1][2])),
        squarings + kGrowth};
    if (out.squarings > kMaxSquarings) out = {out.g.WeakReduce()};
    return out;
  }

  // PowerByConstant for an exponent whose low bits are nearly all zero. With g
  // = A + B w + C w^2 as in granger_scott.h, the B and C of a square do not
  // depend on A, so long runs use compressed squarings (Karabina, "Squaring in
  // cyclotomic subgroups", 2013).
  template <const BigUint& kN>
  Cyclotomic SparsePower() const {
    static constexpr BigUint kAbsolute = kN.Abs();
    static constexpr Runs kRuns(kAbsolute);
    static_assert(kRuns.ones > 0, "no run of zeros: use PowerByConstant");
    static constexpr BigUint kRest = kAbsolute >> kRuns.bits;

    DoubleBuffer<Compressed> square(
        {Fp4{g[1][0], g[0][2]}, Fp4{g[0][1], g[1][2]}});
    std::array<Compressed, kRuns.ones> kept;
    size_t count = 0;
    for (int bit = 0, unreduced = squarings; bit <= kRuns.bits; ++bit) {
      if (kAbsolute.Bit(bit)) kept[count++] = square->WeakReduce();
      if (bit == kRuns.bits) break;
      square.Update([&] { return Square(*square); });
      unreduced += kGrowth;
      if (unreduced <= kMaxSquarings) continue;
      square.Update([&] { return square->WeakReduce(); });
      unreduced = 0;
    }

    const std::array<Cyclotomic, kRuns.ones> powers = Decompress(kept);
    DoubleBuffer<Cyclotomic> product;
    product.Update([&] { return PowerByConstant<kRest>(powers.back()); });
    for (size_t i = 0; i + 1 < powers.size(); ++i) {
      product.Update([&] { return *product * powers[i]; });
    }
    return kN.IsNegative() ? product->Inverse() : *product;
  }

  Fp12 g;
  // The number of squarings since g was last reduced. Each doubles the bound on
  // its unreduced coefficients.
  int squarings = 0;

 private:
  using GS = GrangerScott;

  // The most squarings between reductions. A larger xi makes coefficients grow
  // faster. The overflow proof checks this for each curve.
  static constexpr int kMaxSquarings = Tower::kXi == 1 ? 3 : 2;
  // With limited headroom every square is tightened, so none counts.
  static constexpr int kGrowth = HasLimitedHeadroom<Fp2> ? 0 : 1;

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

  // (low + high w^3)^2. With `kHighTimesXi`, its upper coefficient is times xi.
  template <bool kHighTimesXi>
  [[gnu::noinline]] static Fp4 SquareInFp4(const Fp2& low, const Fp2& high) {
    return Fp4::ReduceLinear(
        []<typename Out>(const auto& low2, const auto& high2,
                         const auto& sum2) -> Out {
          const auto cross = sum2 - low2 - high2;
          return {low2 + Tower::TimesXi(high2),
                  kHighTimesXi ? Tower::TimesXi(cross) : cross};
        },
        Fp2::SquareWide(low), Fp2::SquareWide(high),
        Fp2::SquareWide(Carry(low + high)));
  }

  [[gnu::noinline]] static Compressed Square(const Compressed& h) {
    return TightLinear<Compressed>(
        []<typename Out>(const auto& old, const auto& bb,
                         const auto& cc) -> Out {
          // None of these reads the square of A.
          using Half = std::remove_cvref_t<decltype(old[0])>;
          return {Half{GS::Coefficient<1>(old[0][0], bb, bb, cc),
                       GS::Coefficient<4>(old[0][1], bb, bb, cc)},
                  Half{GS::Coefficient<2>(old[1][0], bb, bb, cc),
                       GS::Coefficient<5>(old[1][1], bb, bb, cc)}};
        },
        h, SquareInFp4<false>(h[0][0], h[0][1]),
        SquareInFp4<true>(h[1][0], h[1][1]));
  }

  // Recovers A. The squaring formula says that A B = C^2 w^3 + conj B, and only
  // the identity has B = 0. One inversion serves all.
  template <size_t kCount>
  static std::array<Cyclotomic, kCount> Decompress(
      const std::array<Compressed, kCount>& all) {
    std::array<Fp2, kCount> inverses;
    std::array<Mask, kCount> identity;
    for (size_t i = 0; i < kCount; ++i) inverses[i] = all[i][0].Norm();
    InvertAll<Fp2>(inverses, identity);
    std::array<Cyclotomic, kCount> out;
    for (size_t i = 0; i < kCount; ++i) {
      const Fp4& b = all[i][0];
      const Fp4& c = all[i][1];
      const Fp4 square = SquareInFp4<true>(c[0], c[1]);
      const Fp4 product = Carry(Fp4{square[1] + b[0], square[0] - b[1]});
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
