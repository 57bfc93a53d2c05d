// What scalar multiplication needs from a group, whether of points or of
// pairing values. Groups are written additively.

#ifndef PAIRINGD_CORE_GROUP_GROUP_LAW_H_
#define PAIRINGD_CORE_GROUP_GROUP_LAW_H_

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include "core/algebra/field.h"
#include "core/base/big_uint.h"
#include "core/base/double_buffer.h"
#include "core/base/mask.h"
#include "core/base/naf.h"

namespace pairingd::core {

// A struct of static functions, over lanes of `G::Coordinate`. `Affine` is the
// unique, compact form, with a Mask `identity`; `Projective` is the form that
// adds without inversions. Every function is right for every operand, the
// identity included, and takes constant time.
template <typename G>
concept GroupLaw = requires(
    const typename G::Affine a, const typename G::Projective p, Mask mask,
    WordsIn<typename G::Coordinate> in, WordsOut<typename G::Coordinate> out,
    std::span<const typename G::Projective> many,
    std::span<typename G::Affine> normalized) {
  { G::Identity() } -> std::same_as<typename G::Projective>;
  { G::ToProjective(a) } -> std::same_as<typename G::Projective>;
  { G::Add(p, p) } -> std::same_as<typename G::Projective>;
  { G::Add(p, a) } -> std::same_as<typename G::Projective>;
  { G::Double(p) } -> std::same_as<typename G::Projective>;
  { G::Negate(p) } -> std::same_as<typename G::Projective>;
  // Negates the lanes where `mask` is true.
  { G::Negate(a, mask) } -> std::same_as<typename G::Affine>;
  { G::Select(mask, a, a) } -> std::same_as<typename G::Affine>;
  { G::Select(mask, p, p) } -> std::same_as<typename G::Projective>;
  { G::IsIdentity(p) } -> std::same_as<Mask>;
  // With one inversion for all.
  G::NormalizeAll(many, normalized);
  // The coordinates in `G::kWords` words; the identity mask travels apart.
  { G::Load(in, mask) } -> std::same_as<typename G::Affine>;
  G::Store(a, out);
};

// A group has a fast path only if it hides one of these with `true`, so that a
// changed signature stops the build instead of losing the path.
struct NoFastPaths {
  // G::AddFinite(a, b), a cheap sum of two affine elements other than the
  // identity.
  static constexpr bool kHasAddFinite = false;
  // G::DoubleRepeatedly(p, count), which is the quicker from kShortestRun
  // doublings in a row.
  static constexpr bool kHasDoublingRuns = false;
  static constexpr int kShortestRun = 6;
  // G::LoneHorner(part), the sum over i of psi^i of part(i), for parts that are
  // the same in all lanes.
  static constexpr bool kHasLoneHorner = false;
  // G::LoneForm, a law whose elements each take up all the lanes. It has what
  // variable_base.h needs, with From(affine) and To(projective) to convert an
  // element that is the same in all lanes.
  static constexpr bool kHasLoneForm = false;
  // G::Multiply(affine, scalar), by another library.
  static constexpr bool kHasLibraryMultiply = false;
};

template <GroupLaw G>
typename G::Affine Normalize(const typename G::Projective& p) {
  typename G::Affine result;
  G::NormalizeAll({&p, 1}, {&result, 1});
  return result;
}

// Multiplies `p` by 2^count.
template <typename G>
void DoubleInPlace(DoubleBuffer<typename G::Projective>& p, int count) {
  if constexpr (requires { requires G::kHasDoublingRuns; }) {
    if (count >= G::kShortestRun) {
      return p.Update([&] { return G::DoubleRepeatedly(*p, count); });
    }
  }
  for (int i = 0; i < count; ++i) p.Update([&] { return G::Double(*p); });
}

// n times `p`, for a public n that is positive. The time depends on n, not on
// `p`. Only Add, Double and Negate are used, and ToProjective if `p` is affine,
// as it may be at width 2.
template <typename G, typename Element, int kWidth, int kCapacity>
typename G::Projective PublicMultiple(const Element& p,
                                      const WindowNaf<kWidth, kCapacity>& n) {
  using Projective = typename G::Projective;
  constexpr bool kProjective = std::same_as<Element, Projective>;
  // For the digits 1, 3, ... and -1, -3, ...
  std::array<Element, 1 << (kWidth - 2)> positive, negative;
  positive[0] = p;
  if constexpr (kWidth > 2) {
    const Projective twice = G::Double(p);
    for (size_t i = 1; i < positive.size(); ++i) {
      positive[i] = G::Add(positive[i - 1], twice);
    }
  }
  for (size_t i = 0; i < positive.size(); ++i) {
    if constexpr (kProjective) {
      negative[i] = G::Negate(positive[i]);
    } else {
      negative[i] = G::Negate(positive[i], Mask::All());
    }
  }
  const auto term = [&](int i) -> const Element& {
    return n[i] > 0 ? positive[n[i] / 2] : negative[-n[i] / 2];
  };
  DoubleBuffer<Projective> sum;
  if constexpr (kProjective) {
    sum.Update([&] { return term(n.size() - 1); });
  } else {
    sum.Update([&] { return G::ToProjective(term(n.size() - 1)); });
  }
  for (int high = n.size() - 1, low; high > 0; high = low) {
    low = high - 1;
    while (low > 0 && n[low] == 0) --low;
    DoubleInPlace<G>(sum, high - low);
    if (n[low] != 0) sum.Update([&] { return G::Add(*sum, term(low)); });
  }
  return *sum;
}

// The same for a constant of either sign, other than zero. A dense one repays a
// greater width.
template <typename G, const BigUint& kN, int kWidth = 2, typename Element>
typename G::Projective PublicMultiple(const Element& p) {
  const typename G::Projective multiple =
      PublicMultiple<G>(p, kNafOf<kN, kWidth>);
  return kN.IsNegative() ? G::Negate(multiple) : multiple;
}

// PublicMultiple in a group that is written multiplicatively.
template <const BigUint& kN, int kWidth = 2, typename T>
T PowerByConstant(const T& g) {
  struct Law {
    using Projective = T;
    static T Add(const T& a, const T& b) { return a * b; }
    static T Double(const T& a) { return a.Square(); }
    static T Negate(const T& a) { return a.Inverse(); }
  };
  return PublicMultiple<Law, kN, kWidth>(g);
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_GROUP_LAW_H_
