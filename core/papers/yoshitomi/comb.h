// F_3^m with Yoshitomi et al.'s products: the comb of section 2.2, and the
// improved comb of Algorithm 5. The rest of the field is the portable kernel's.
//
// A word here has 64 trits, not 32. A row is added under a mask whatever its
// trit, so both products take constant time.

#ifndef PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_H_
#define PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_H_

#include <cstdint>

#include "core/algebra/ternary_field.h"
#include "core/algebra/ternary_planes.h"
#include "core/base/mask.h"
#include "core/kernel/portable/ternary_field.h"

namespace pairingd::core::yoshitomi {

enum class Comb {
  kPlain,
  // Skips the rows for the spare trits of the multiplier's top word.
  kImproved,
};

// A Plane, as ternary_planes.h defines it.
template <int kM, Comb kComb>
struct CombPlane : PortablePlane<kM> {
  using PortablePlane<kM>::kWords;

  CombPlane() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): for the inherited operations.
  CombPlane(const PortablePlane<kM>& plane) : PortablePlane<kM>(plane) {}

  static TritProduct<CombPlane> Multiply(const Trits<CombPlane>& a,
                                         const Trits<CombPlane>& b) {
    constexpr int kFullPasses =
        kComb == Comb::kImproved ? kM - 64 * (kWords - 1) : 64;
    Trits<Row> row = Part<Row>(a, 0);
    Trits<Product> c = {};
    for (int j = 0; j < kFullPasses; ++j) Pass<kWords>(b, j, row, c);
    for (int j = kFullPasses; j < 64; ++j) Pass<kWords - 1>(b, j, row, c);
    return {Part<CombPlane>(c, 0), Part<CombPlane>(c, kM)};
  }

 private:
  using Word = PortablePlane<64>;
  using Row = PortablePlane<kM + 63>;
  using Product = PortablePlane<64 * (kWords - 1 + Row::kWords)>;

  // As much of `a` as a `To` holds, from trit `first` up.
  template <typename To, typename From>
  [[gnu::always_inline]] static Trits<To> Part(const Trits<From>& a,
                                               int first) {
    const auto part = [first](const From& plane) {
      return To::Generate([&](int i) { return plane.Window(first + 64 * i); });
    };
    return {part(a.nonzero), part(a.sign)};
  }

  // `row` is a t^j. Adds it to `c` for trit j of each of the lowest `kCount`
  // words of `b`, and then shifts it.
  template <int kCount>
  [[gnu::always_inline]] static void Pass(const Trits<CombPlane>& b, int j,
                                          Trits<Row>& row, Trits<Product>& c) {
    for (int i = 0; i < kCount; ++i) {
      const Trits<Word> trit = {{WordMask(b.nonzero.word[i] >> j)},
                                {WordMask(b.sign.word[i] >> j)}};
      for (int k = 0; k < Row::kWords; ++k) {
        const Trits<Word> sum = WordOf(c, i + k) + WordOf(row, k).Scale(trit);
        c.nonzero.word[i + k] = sum.nonzero.word[0];
        c.sign.word[i + k] = sum.sign.word[0];
      }
    }
    row = row.template Up<1>();
  }

  template <typename Plane>
  static Trits<Word> WordOf(const Trits<Plane>& a, int i) {
    return {{a.nonzero.word[i]}, {a.sign.word[i]}};
  }
};

template <typename Modulus, Comb kComb>
using CombField =
    TernaryField<TernaryPlanes<Modulus, CombPlane<Modulus::kDegree, kComb>>>;

}  // namespace pairingd::core::yoshitomi

#endif  // PAIRINGD_CORE_PAPERS_YOSHITOMI_COMB_H_
