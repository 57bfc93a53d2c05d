#include "core/papers/ahmadi/normal_basis.h"

#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "absl/log/absl_check.h"
#include "core/papers/ahmadi/comb.h"
#include "core/papers/ahmadi/gauss_period.h"
#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

namespace {

// Each alpha_i is beta^s + beta^-s for one s from 1 to m. In that order Q has
// its ones beside the diagonal, and one more in the last corner.
template <int kM>
struct Layout {
  static const Layout& Get() {
    static const Layout kLayout;
    return kLayout;
  }

  Layout() {
    const std::optional<GaussPeriod> period = GaussPeriod::Create(kM, 2);
    ABSL_CHECK(period.has_value());
    for (int s = 1; s <= kM; ++s) {
      const int i = period->IndexOf(s);
      index[s - 1] = i;
      exponent[i] = s;
      if (s > 1) q_columns[i][0] = period->IndexOf(s - 1);
      q_columns[i][1] = period->IndexOf(s + 1);
    }
  }

  // i by s - 1, and s by i.
  std::array<uint16_t, kM> index;
  std::array<uint16_t, kM> exponent;
  // By row. Row 0 has only the second.
  std::array<std::array<uint16_t, 2>, kM> q_columns = {};
};

// `kCount` trits from `first` up, of the endless repetition of the `kPeriod`
// trits of `a`.
template <int kCount, int kPeriod>
[[gnu::always_inline]] inline TritVector<WordsFor(kCount)> Repeat(
    const TritVector<WordsFor(kPeriod)>& a, int first) {
  static_assert(kPeriod >= 64);
  const int start = (first % kPeriod + kPeriod) % kPeriod;
  return TritVector<WordsFor(kCount)>::Generate([&](int i) {
           const int place = (start + 64 * i) % kPeriod;
           return a.Window(place) | a.Window(place - kPeriod);
         })
      .template Slice<kCount>(0);
}

// Ning and Yin's table: the word that starts at each trit of an element. It
// runs on into a second lap, which spares the products a reduction modulo m.
template <int kM>
class Rotations {
 public:
  explicit Rotations(const TritVector<WordsFor(kM)>& a) {
    const auto laps = Repeat<64 * (kBlocks + 1), kM>(a, 0);
    for (int block = 0; block < kBlocks; ++block) {
      TritWord word = laps.word[block];
      TritWord next = laps.word[block + 1];
      for (int i = 0; i < 64; ++i, next = next >> 1) {
        words_[64 * block + i] = word;
        word = word >> 1 | next << 63;
      }
    }
  }

  // Word `i` of the element rotated down by `places`.
  TritWord Word(int places, int i) const { return words_[places + 64 * i]; }

 private:
  static constexpr int kBlocks = 2 * WordsFor(kM) - 1;

  std::array<TritWord, 64 * kBlocks> words_;
};

// The vector whose coordinate k is a' M b', where a' and b' are the factors
// rotated down by k, and M is Q, or I + Q if `kDiagonal`.
template <int kM, bool kDiagonal, typename Element>
Element BilinearForm(const Element& a, const Element& b) {
  const auto& columns = Layout<kM>::Get().q_columns;
  const Rotations<kM> left(a);
  const Rotations<kM> right(b);
  const auto term = [&](int row, int i, TritWord off_diagonal) {
    return left.Word(row, i) *
           (kDiagonal ? off_diagonal + right.Word(row, i) : off_diagonal);
  };
  Element sum = Element::Generate(
      [&](int i) { return term(0, i, right.Word(columns[0][1], i)); });
  for (int row = 1; row < kM; ++row) {
    const auto [first, second] = columns[row];
#pragma unroll
    for (int i = 0; i < WordsFor(kM); ++i) {
      sum.word[i] += term(row, i, right.Word(first, i) + right.Word(second, i));
    }
  }
  return sum.template Slice<kM>(0);
}

// The vector whose trit i is a[source[i]].
template <int kM, int kWords>
TritVector<kWords> Gather(const TritVector<kWords>& a,
                          const std::array<uint16_t, kM>& source) {
  TritVector<kWords> gathered;
  int i = kM - 1;
  for (int place = kWords - 1; place >= 0; --place) {
    TritWord word = {};
    for (; i >= 64 * place; --i) {
      word = word << 1 | (a.word[source[i] / 64] >> (source[i] % 64) & 1);
    }
    gathered.word[place] = word;
  }
  return gathered;
}

// The coefficients of beta^0 to beta^2m. The upper half mirrors the lower.
template <int kM>
TritVector<WordsFor(2 * kM + 1)> ToRing(const TritVector<WordsFor(kM)>& a) {
  const auto half = Gather<kM>(a, Layout<kM>::Get().index);
  return TritVector<WordsFor(2 * kM + 1)>::Generate([&](int i) {
    const TritWord mirror = half.Window(2 * kM - 64 * i - 63);
    return half.Window(64 * i - 1) |
           TritWord{__builtin_bitreverse64(mirror.plus),
                    __builtin_bitreverse64(mirror.minus)};
  });
}

}  // namespace

template <int kM>
auto NormalBasis<kM>::One() -> Element {
  return Element::Generate([](int /*i*/) { return TritWord::Broadcast(-1); })
      .template Slice<kM>(0);
}

template <int kM>
auto NormalBasis<kM>::Cube(const Element& a, int count) -> Element {
  const auto rotate = [&](int places) __attribute__((always_inline)) {
    return Element::Generate([&](int i) {
             return a.Window(64 * i - places) | a.Window(64 * i + kM - places);
           })
        .template Slice<kM>(0);
  };
  // The two common counts get shifts that are known at compile time.
  if (count == 1) return rotate(1);
  if (count == -1) return rotate(kM - 1);
  return rotate((count % kM + kM) % kM);
}

template <int kM>
auto NormalBasis<kM>::NingYinProduct(const Element& a, const Element& b)
    -> Element {
  return BilinearForm<kM, true>(a, b);
}

template <int kM>
auto NormalBasis<kM>::Theorem5Product(const Element& a, const Element& b)
    -> Element {
  TritWord terms = {};
  for (int i = 0; i < WordsFor(kM); ++i) terms += a.word[i] * b.word[i];
  for (int width = 32; width > 0; width /= 2) terms += terms >> width;
  const int dot = TritVector<1>{terms}[0];
  return BilinearForm<kM, false>(a, b) - One().Scale(dot);
}

template <int kM>
auto NormalBasis<kM>::RingProductVartime(const Element& a, const Element& b)
    -> Element {
  constexpr int kR = 2 * kM + 1;
  constexpr int kRingWords = WordsFor(kR);
  constexpr int kHalfWords = WordsFor(kM + 1);
  // A cyclic product is the middle of the product with a repeated factor.
  const auto repeated = Repeat<64 * (kRingWords + kHalfWords), kR>(
      ToRing<kM>(b), -64 * kRingWords);
  const auto half =
      CombVartime<kRingWords, kHalfWords>(ToRing<kM>(a), repeated);
  return Gather<kM>(half, Layout<kM>::Get().exponent) + One().Scale(half[0]);
}

template struct NormalBasis<239>;
template struct NormalBasis<509>;

}  // namespace pairingd::core::ahm
