#include "core/papers/ahmadi/polynomial_basis.h"

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/algebra/ternary_modulus.h"
#include "core/papers/ahmadi/chain_inverse.h"
#include "core/papers/ahmadi/comb.h"
#include "core/papers/ahmadi/trit_vector.h"

namespace pairingd::core::ahm {

namespace {

// The table that sends each bit i of its index to `place(i)`.
template <int kBits, typename Place>
constexpr std::array<uint64_t, 1 << kBits> BitMoves(Place place) {
  std::array<uint64_t, 1 << kBits> table = {};
  for (uint64_t index = 0; index < table.size(); ++index) {
    for (int i = 0; i < kBits; ++i) {
      table[index] |= (index >> i & 1) << place(i);
    }
  }
  return table;
}

// Looks up the lowest bits of both planes.
template <typename Table>
TritWord Move(const Table& table, TritWord trits) {
  return {table[trits.plus % table.size()], table[trits.minus % table.size()]};
}

constexpr auto kThin = BitMoves<8>([](int i) { return 3 * i; });

// Ten look-ups deal 60 trits into three piles of 20, by exponent modulo 3.
constexpr int kPile = 20;
constexpr auto kDeal = BitMoves<6>([](int i) { return i % 3 * kPile + i / 3; });

// The remainder of `a`, which has `kTrits` trits. The quotient comes a word at
// a time, from the top.
template <typename Modulus, int kTrits, int kWords>
[[gnu::always_inline]] inline auto Reduce(TritVector<kWords>& a) {
  constexpr int kM = Modulus::kDegree;
  static_assert(kM - Modulus::kTail[0].exponent >= 32);
#pragma unroll
  for (int i = WordsFor(kTrits - kM) - 1; i >= 0; --i) {
    const TritWord top = a.Window(kM + 64 * i);
    TritWord quotient = top;
#pragma unroll
    for (const auto [coefficient, exponent] : Modulus::kTail) {
      if (kM - exponent < 64) {
        quotient += (coefficient > 0 ? -top : top) >> (kM - exponent);
      }
    }
#pragma unroll
    for (const auto [coefficient, exponent] : Modulus::kTail) {
      a.AddShifted(coefficient > 0 ? -quotient : quotient, exponent + 64 * i);
    }
  }
  return a.template Slice<kM>(0);
}

// sum += `term` times `a`, whose degree is at most `degree`. The result fits.
template <int kSum, int kA>
void AddMultiple(TernaryTerm term, const TritVector<kA>& a, int degree,
                 TritVector<kSum>& sum) {
  const int shift = term.exponent % 64;
  int place = term.exponent / 64;
  TritWord carry = {};
  for (int i = 0; i <= degree / 64 && place < kSum; ++i, ++place) {
    const TritWord word = term.coefficient > 0 ? a.word[i] : -a.word[i];
    sum.word[place] += word << shift | carry;
    carry = word >> 1 >> (63 - shift);
  }
  if (place < kSum) sum.word[place] += carry;
}

}  // namespace

template <typename Modulus>
auto PolynomialBasis<Modulus>::CombProductVartime(const Element& a,
                                                  const Element& b) -> Element {
  static_assert(WordsFor(kDegree + 2) == WordsFor(kDegree));
  auto product = CombVartime<0, 2 * WordsFor(kDegree)>(a, b);
  return Reduce<Modulus, 2 * kDegree - 1>(product);
}

template <typename Modulus>
auto PolynomialBasis<Modulus>::SplitProductVartime(const Element& a,
                                                   const Element& b)
    -> Element {
  constexpr int kHalf = (kDegree + 1) / 2;
  using Half = TritVector<WordsFor(kHalf)>;
  const auto comb = [](const Half& x, const Half& y) {
    return CombVartime<0, WordsFor(kDegree)>(x, y.template Slice<kHalf + 2>(0));
  };
  const Half a0 = a.template Slice<kHalf>(0);
  const Half a1 = a.template Slice<kHalf>(kHalf);
  const Half b0 = b.template Slice<kHalf>(0);
  const Half b1 = b.template Slice<kHalf>(kHalf);
  const Element low = comb(a0, b0);
  const Element high = comb(a1, b1);
  const Element middle = comb(a0 + a1, b0 + b1) - low - high;
  auto product = TritVector<2 * WordsFor(kDegree)>::Generate([&](int i) {
    return (low.Window(64 * i) | high.Window(64 * i - 2 * kHalf)) +
           middle.Window(64 * i - kHalf);
  });
  return Reduce<Modulus, 2 * kDegree - 1>(product);
}

template <typename Modulus>
auto PolynomialBasis<Modulus>::CubeVartime(const Element& a) -> Element {
  TritVector<3 * WordsFor(kDegree)> cube;
  for (int i = 0; i < WordsFor(kDegree); ++i) {
    const auto byte = [&](int j) { return Move(kThin, a.word[i] >> 8 * j); };
    cube.word[3 * i] = byte(0) | byte(1) << 24 | byte(2) << 48;
    cube.word[3 * i + 1] =
        byte(2) >> 16 | byte(3) << 8 | byte(4) << 32 | byte(5) << 56;
    cube.word[3 * i + 2] = byte(5) >> 8 | byte(6) << 16 | byte(7) << 40;
  }
  return Reduce<Modulus, 3 * kDegree - 2>(cube);
}

template <typename Modulus>
const std::vector<TernaryTerm>& PolynomialBasis<Modulus>::RootTerms(
    int thirds) {
  static const auto& terms = *[] {
    auto* const both = new std::array<std::vector<TernaryTerm>, 2>;
    for (int power = 1; power <= 2; ++power) {
      Element root = Element::Term(1, power);
      for (int i = 1; i < kDegree; ++i) root = CubeVartime(root);
      for (int i = 0; i < kDegree; ++i) {
        if (root[i] != 0) (*both)[power - 1].push_back({root[i], i});
      }
    }
    return both;
  }();
  return terms[thirds - 1];
}

template <typename Modulus>
auto PolynomialBasis<Modulus>::CubeRootVartime(const Element& a) -> Element {
  constexpr int kThird = (kDegree + 2) / 3;
  std::array<TritVector<WordsFor(kThird)>, 3> parts = {};
#pragma unroll
  for (int first = 0; first < kThird; first += kPile) {
    const TritWord hand = a.Window(3 * first);
    TritWord piles = {};
    for (int i = 0; i < kPile; i += 2) piles |= Move(kDeal, hand >> 3 * i) << i;
#pragma unroll
    for (int i = 0; i < 3; ++i) {
      parts[i].AddShifted(piles >> i * kPile & ((1 << kPile) - 1), first);
    }
  }
  auto root = parts[0].template Slice<kDegree + kThird>(0);
  for (int thirds = 1; thirds <= 2; ++thirds) {
    for (const TernaryTerm term : RootTerms(thirds)) {
      AddMultiple(term, parts[thirds], kThird - 1, root);
    }
  }
  return Reduce<Modulus, kDegree + kThird>(root);
}

template <typename Modulus>
auto PolynomialBasis<Modulus>::EuclideanInverseVartime(const Element& a)
    -> Element {
  // value = factor * a, modulo the field's polynomial.
  struct Remainder {
    Element value, factor;
    int degree;
  };
  Remainder first = {a, Element::Term(1, 0), a.DegreeVartime()};
  Remainder second = {Element::Term(1, kDegree), {}, kDegree};
  for (const auto [coefficient, exponent] : Modulus::kTail) {
    second.value = second.value + Element::Term(coefficient, exponent);
  }

  Remainder* u = &first;
  Remainder* v = &second;
  while (u->degree > 0) {
    if (u->degree < v->degree) std::swap(u, v);
    const TernaryTerm step = {-u->value[u->degree] * v->value[v->degree],
                              u->degree - v->degree};
    AddMultiple(step, v->value, v->degree, u->value);
    AddMultiple(step, v->factor, kDegree - u->degree, u->factor);
    u->degree = u->value.DegreeVartime(u->degree);
  }
  return u->factor.Scale(u->value[0]);
}

template <typename Modulus>
auto PolynomialBasis<Modulus>::ChainInverseVartime(const Element& a)
    -> Element {
  return ChainInverse<kDegree>(a, CombProductVartime, [](Element x, int count) {
    for (int i = 0; i < count; ++i) x = CubeVartime(x);
    return x;
  });
}

template struct PolynomialBasis<Modulus239>;
template struct PolynomialBasis<Modulus509>;

}  // namespace pairingd::core::ahm
