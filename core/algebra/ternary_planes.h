// The representation of F_3^m that keeps an element in two bit planes.
// Addition, cubing and reduction are written here; a `Plane` brings the
// machine's word and the product of polynomials.
//
// A Plane is a string of at least m bits, zero when value-initialised, with:
//
//   Bitwise(f, a, b, c)      f applied at every position
//   Up<k>(), Down<k>()       shifts
//   Truncate()               the lowest m bits
//   Spread<k>()              bits k to k + m - 1 of the string that has this
//                            one's bit i at 3i and zeros between, and maybe
//                            more
//   Broadcast(word), Load(words), Store(words)
//   Multiply(a, b)           the TritProduct of two Trits

#ifndef PAIRINGD_CORE_ALGEBRA_TERNARY_PLANES_H_
#define PAIRINGD_CORE_ALGEBRA_TERNARY_PLANES_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/algebra/ternary_modulus.h"

namespace pairingd::core {

// A polynomial over F_3. The sign of a zero trit means nothing, which lets a
// sum take three three-input operations.
template <typename Plane>
struct Trits {
  // This plus kSign * b.
  template <int kSign>
  [[gnu::always_inline]] Trits Add(const Trits& b) const {
    const Plane flip = Plane::Bitwise(
        [](auto n, auto s, auto b_s) {
          return n ^ s ^ (kSign > 0 ? b_s : ~b_s);
        },
        nonzero, sign, b.sign);
    return {
        Plane::Bitwise(
            [](auto n, auto b_n, auto f) { return (n ^ b_n) | (b_n & f); },
            nonzero, b.nonzero, flip),
        Plane::Bitwise([](auto s, auto b_n, auto f) { return s ^ (b_n & f); },
                       sign, b.nonzero, flip)};
  }
  [[gnu::always_inline]] Trits operator+(const Trits& b) const {
    return Add<1>(b);
  }
  [[gnu::always_inline]] Trits operator-() const {
    return {nonzero, Plane::Bitwise([](auto s, auto, auto) { return ~s; }, sign,
                                    sign, sign)};
  }

  // The products with the trits of `b`, position by position.
  [[gnu::always_inline]] Trits Scale(const Trits& b) const {
    return {Plane::Bitwise([](auto n, auto b_n, auto) { return n & b_n; },
                           nonzero, b.nonzero, b.nonzero),
            Plane::Bitwise([](auto s, auto b_s, auto) { return s ^ b_s; }, sign,
                           b.sign, b.sign)};
  }

  template <int kShift>
  Trits Up() const {
    return {nonzero.template Up<kShift>(), sign.template Up<kShift>()};
  }
  template <int kShift>
  Trits Down() const {
    return {nonzero.template Down<kShift>(), sign.template Down<kShift>()};
  }

  Plane nonzero;
  Plane sign;
};

// low + high * t^m. The trits of `low` from m up mean nothing.
template <typename Plane>
struct TritProduct {
  Trits<Plane> low;
  Trits<Plane> high;
};

// With the modulus written as t^m g(1/t), the power series 1 / g(x) up to x^m,
// as a product of binomials 1 + c x^e. Each clears the lowest term that the
// earlier ones left in g. No suite's modulus takes more than five.
template <typename Modulus>
struct TernaryReciprocal {
  constexpr TernaryReciprocal() {
    constexpr int kM = Modulus::kDegree;
    std::array<int, kM + 1> g = {1};
    for (const TernaryTerm& term : Modulus::kTail) {
      g[kM - term.exponent] = term.coefficient;
    }
    for (int e = 1; e < kM; ++e) {
      if (g[e] == 0) continue;
      const int c = (g[e] + 3) % 3 == 1 ? -1 : 1;
      factors[count++] = {c, e};
      for (int i = kM - 1; i >= e; --i) g[i] = (g[i] + c * g[i - e]) % 3;
    }
  }

  std::array<TernaryTerm, Modulus::kDegree> factors{};
  int count = 0;
};

template <typename ModulusT, typename Plane>
class TernaryPlanes {
 public:
  using Modulus = ModulusT;

  TernaryPlanes() = default;

  TernaryPlanes operator+(const TernaryPlanes& b) const {
    return TernaryPlanes(trits_ + b.trits_);
  }
  TernaryPlanes operator-(const TernaryPlanes& b) const {
    return TernaryPlanes(trits_.template Add<-1>(b.trits_));
  }
  TernaryPlanes operator-() const { return TernaryPlanes(-trits_); }

  static TernaryPlanes Multiply(const TernaryPlanes& a,
                                const TernaryPlanes& b) {
    const TritProduct<Plane> product = Plane::Multiply(a.trits_, b.trits_);
    return TernaryPlanes(Reduce(product.low, product.high));
  }

  // a(t)^3 is a(t^3), which is reduced m trits at a time.
  static TernaryPlanes Cube(const TernaryPlanes& a) {
    const Polynomial top = Truncate(a.Spread<2 * kM>());
    return TernaryPlanes(Reduce(a.Spread<0>(), Reduce(a.Spread<kM>(), top)));
  }

  static TernaryPlanes Select(uint64_t mask, const TernaryPlanes& a,
                              const TernaryPlanes& b) {
    const auto choose = [](auto m, auto x, auto y) {
      return y ^ (m & (x ^ y));
    };
    const Plane masks = Plane::Broadcast(mask);
    return TernaryPlanes(
        {Plane::Bitwise(choose, masks, a.trits_.nonzero, b.trits_.nonzero),
         Plane::Bitwise(choose, masks, a.trits_.sign, b.trits_.sign)});
  }

  static TernaryPlanes Load(const uint64_t* words) {
    return TernaryPlanes({Plane::Load(words), Plane::Load(words + kWords)});
  }
  void Store(uint64_t* words) const {
    trits_.nonzero.Store(words);
    Plane::Bitwise([](auto n, auto s, auto) { return n & s; }, trits_.nonzero,
                   trits_.sign, trits_.sign)
        .Store(words + kWords);
  }

 private:
  using Polynomial = Trits<Plane>;

  static constexpr int kM = Modulus::kDegree;
  static constexpr int kWords = (kM + 63) / 64;
  static constexpr TernaryReciprocal<Modulus> kReciprocal{};

  explicit TernaryPlanes(const Polynomial& trits) : trits_(trits) {}

  static Polynomial Truncate(const Polynomial& a) {
    return {a.nonzero.Truncate(), a.sign};
  }

  template <int kFirst>
  Polynomial Spread() const {
    return {trits_.nonzero.template Spread<kFirst>(),
            trits_.sign.template Spread<kFirst>()};
  }

  // The quotient of a * t^m by the modulus, which is a / g(1/t) without its
  // negative powers.
  template <int kFactor = 0>
  [[gnu::always_inline]] static Polynomial Quotient(const Polynomial& a) {
    if constexpr (kFactor == kReciprocal.count) {
      return a;
    } else {
      constexpr TernaryTerm kTerm = kReciprocal.factors[kFactor];
      return Quotient<kFactor + 1>(
          a.template Add<kTerm.coefficient>(a.template Down<kTerm.exponent>()));
    }
  }

  // `a` less the product of `quotient` with the first `kTerms` of the tail.
  template <size_t kTerms = Modulus::kTail.size()>
  [[gnu::always_inline]] static Polynomial SubtractTail(
      const Polynomial& a, const Polynomial& quotient) {
    if constexpr (kTerms == 0) {
      return a;
    } else {
      constexpr TernaryTerm kTerm = Modulus::kTail[kTerms - 1];
      return SubtractTail<kTerms - 1>(
          a.template Add<-kTerm.coefficient>(
              quotient.template Up<kTerm.exponent>()),
          quotient);
    }
  }

  [[gnu::always_inline]] static Polynomial Reduce(const Polynomial& low,
                                                  const Polynomial& high) {
    return Truncate(SubtractTail(low, Quotient(high)));
  }

  Polynomial trits_;  // Zero from trit m up.
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_TERNARY_PLANES_H_
