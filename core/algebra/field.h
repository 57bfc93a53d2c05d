// What every field offers, so that towers, curves, tori and pairings are each
// written once.
//
// An element holds `kLanes` independent values, one for each request, and every
// operation acts on all lanes. No operation branches on a value or derives an
// address from one, and no lane's value affects another lane's result.

#ifndef PAIRINGD_CORE_ALGEBRA_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_FIELD_H_

#include <concepts>
#include <cstdint>

#include "core/base/lanes.h"
#include "core/base/mask.h"

namespace pairingd::core {

// The `kCharacteristic` of a field whose characteristic is neither 2 nor 3.
inline constexpr int kLargeCharacteristic = 0;

template <typename F>
using BytesIn = LanePointers<const uint8_t, F::kLanes>;
template <typename F>
using BytesOut = LanePointers<uint8_t, F::kLanes>;
template <typename F>
using WordsIn = LanePointers<const uint64_t, F::kLanes>;
template <typename F>
using WordsOut = LanePointers<uint64_t, F::kLanes>;

// A default-constructed element is uninitialised.
template <typename F>
concept Field = requires(const F a, F* out, Mask mask, typename F::Wide wide) {
  { F::kLanes } -> std::convertible_to<int>;
  { F::kCharacteristic } -> std::convertible_to<int>;

  { F::Zero() } -> std::same_as<F>;
  { F::One() } -> std::same_as<F>;
  { a + a } -> std::same_as<F>;
  { a - a } -> std::same_as<F>;
  { -a } -> std::same_as<F>;
  { a * a } -> std::same_as<F>;
  { a.Square() } -> std::same_as<F>;
  // The inverse of zero is zero.
  { a.Inverse() } -> std::same_as<F>;
  { a.IsZero() } -> std::same_as<Mask>;
  // The first element in the lanes where `mask` is true, else the second.
  { F::Select(mask, a, a) } -> std::same_as<F>;

  // Lazy reduction: products can be added, subtracted and negated before they
  // are reduced. A field that gains nothing by it is its own `Wide`.
  { F::MulWide(a, a) } -> std::same_as<typename F::Wide>;
  { F::SquareWide(a) } -> std::same_as<typename F::Wide>;
  { F::Reduce(wide + wide - (-wide)) } -> std::same_as<F>;
  // The same value, with the magnitude of a single product. In a field whose
  // sums are not reduced, an element that is fed back through additions alone
  // must pass through here now and then, or its limbs would overflow.
  { a.WeakReduce() } -> std::same_as<F>;

  // The wire format, `kBytes` to a lane. FromBytes reports the lanes that held
  // a canonical string; the others get some element of the field.
  { F::kBytes } -> std::convertible_to<int>;
  { F::FromBytes(BytesIn<F>(), out) } -> std::same_as<Mask>;
  a.ToBytes(BytesOut<F>());

  // The kernel's compact form for tables and caches, `kWords` to a lane. It is
  // quick to load, and words that are all zero load as zero.
  { F::kWords } -> std::convertible_to<int>;
  { F::Load(WordsIn<F>()) } -> std::same_as<F>;
  a.Store(WordsOut<F>());
};

// A field that declares `kShuffles` can move values between lanes: lane i of
// `a.Shuffle(sources)` is lane sources[i] of `a`.
template <typename F>
concept Shuffles = F::kShuffles;

// Arithmetic in `F` is right only while its thread has one of these. It holds
// the `Scope` of the tower's lowest field, if that needs the processor in some
// state.
template <typename F>
struct [[maybe_unused]] FieldScope {};
template <typename F>
  requires requires { typename F::Base; }
struct [[maybe_unused]] FieldScope<F> : FieldScope<typename F::Base> {};
template <typename F>
  requires requires { typename F::Scope; }
struct [[maybe_unused]] FieldScope<F> {
  FieldScope() = default;
  typename F::Scope scope;
};

// The lazy-reduction part of `Field`, for a field `F` that always reduces.
template <typename F>
struct EagerReduction {
  using Wide = F;
  static F MulWide(const F& a, const F& b) { return a * b; }
  static F SquareWide(const F& a) { return a.Square(); }
  static F Reduce(const F& a) { return a; }
  F WeakReduce() const { return static_cast<const F&>(*this); }
};

template <Field F>
Mask Equal(const F& a, const F& b) {
  return (a - b).IsZero();
}

// `kFactor` times `a`, by additions. `a` may be wide.
template <int kFactor, typename F>
F Times(const F& a) {
  if constexpr (kFactor == -1) {
    return -a;
  } else if constexpr (kFactor < 0) {
    return -Times<-kFactor>(a);
  } else if constexpr (kFactor == 1) {
    return a;
  } else if constexpr (kFactor % 2 == 1) {
    return Times<kFactor - 1>(a) + a;
  } else {
    static_assert(kFactor != 0);
    const F half = Times<kFactor / 2>(a);
    return half + half;
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_FIELD_H_
