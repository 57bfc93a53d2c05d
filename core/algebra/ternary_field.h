// F_3^m in a polynomial basis, one element at a time:
//
//   using F = PortableTernaryField<TernaryTrinomial<97, 12>>;
//
// `Representation` is how a kernel holds an element. It names its `Modulus`,
// and has the three additive operators, Multiply, Cube, Select, and Load and
// Store in the two planes of ternary_codec.h.

#ifndef PAIRINGD_CORE_ALGEBRA_TERNARY_FIELD_H_
#define PAIRINGD_CORE_ALGEBRA_TERNARY_FIELD_H_

#include <array>
#include <cstdint>

#include "core/algebra/field.h"
#include "core/algebra/orbit.h"
#include "core/algebra/ternary_codec.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"

namespace pairingd::core {

template <typename Representation>
class TernaryField : public EagerReduction<TernaryField<Representation>> {
 public:
  using Modulus = typename Representation::Modulus;

  static constexpr int kLanes = 1;
  static constexpr int kCharacteristic = 3;
  static constexpr int kDegree = Modulus::kDegree;
  static constexpr int kBytes = (kDegree + 4) / 5;
  static constexpr int kWords = 2 * ((kDegree + 63) / 64);
  static_assert(kDegree % 2 == 1 && kDegree >= 3);

  TernaryField() = default;

  static TernaryField Zero() { return FromPlanes({}); }
  static TernaryField One() { return FromPlanes({1}); }

  TernaryField operator+(const TernaryField& b) const {
    return TernaryField(value_ + b.value_);
  }
  TernaryField operator-(const TernaryField& b) const {
    return TernaryField(value_ - b.value_);
  }
  TernaryField operator-() const { return TernaryField(-value_); }
  [[gnu::noinline]] TernaryField operator*(const TernaryField& b) const {
    return TernaryField(Representation::Multiply(value_, b.value_));
  }
  TernaryField Square() const { return *this * *this; }

  // Cubing is linear, and costs a fraction of a product.
  [[gnu::noinline]] TernaryField Cube() const {
    return TernaryField(Representation::Cube(value_));
  }

  // This element to the power 3^`count`.
  [[gnu::noinline]] TernaryField Cube(int count) const {
    TernaryField power = *this;
    for (int i = 0; i < count; ++i) power = power.Cube();
    return power;
  }

  // Itoh and Tsujii's method (Ahmadi, Hankerson and Menezes, section 2.3). An
  // element times its other conjugates is its norm, which is its own inverse.
  [[gnu::noinline]] TernaryField Inverse() const {
    const TernaryField others = ConjugateProduct(kDegree - 1, 1).Cube();
    return others * (others * *this);
  }

  // Reports whether this is a square. `root` gets a square root of it if so,
  // and else one of its negative. This is the power (3^m + 1) / 4, by Barreto,
  // Kim, Lynn and Scott's section 4.
  [[gnu::noinline]] Mask Sqrt(TernaryField* root) const {
    const TernaryField candidate =
        ConjugateProduct((kDegree - 1) / 2, 2).Cube().Square() * *this;
    const Mask is_square = (candidate.Square() - *this).IsZero();
    *root = candidate;
    return is_square;
  }

  Mask IsZero() const {
    uint64_t any = 0;
    for (const uint64_t word : ToPlanes()) any |= word;
    return Mask::InLane(0, ZeroMask(any));
  }

  static TernaryField Select(Mask mask, const TernaryField& a,
                             const TernaryField& b) {
    return TernaryField(
        Representation::Select(mask.Word(), a.value_, b.value_));
  }

  static Mask FromBytes(LanePointers<const uint8_t, 1> bytes,
                        TernaryField* out) {
    Planes planes;
    const Mask canonical = TritsFromBytes(bytes[0], kDegree, planes.data());
    *out = FromPlanes(planes);
    return canonical;
  }
  void ToBytes(LanePointers<uint8_t, 1> bytes) const {
    TritsToBytes(ToPlanes().data(), kDegree, bytes[0]);
  }

  // On every kernel, the words are the two planes of ternary_codec.h.
  static TernaryField Load(LanePointers<const uint64_t, 1> words) {
    return TernaryField(Representation::Load(words[0]));
  }
  void Store(LanePointers<uint64_t, 1> words) const { value_.Store(words[0]); }

 private:
  using Planes = std::array<uint64_t, kWords>;

  explicit TernaryField(const Representation& value) : value_(value) {}

  static TernaryField FromPlanes(const Planes& planes) {
    return TernaryField(Representation::Load(planes.data()));
  }
  Planes ToPlanes() const {
    Planes planes;
    value_.Store(planes.data());
    return planes;
  }

  // The product of this element's powers 3^(i * stride), for i below `count`.
  TernaryField ConjugateProduct(int count, int stride) const {
    return FoldOrbit(
        *this, count,
        [stride](const TernaryField& a, int n) { return a.Cube(n * stride); },
        [](const TernaryField& a, const TernaryField& b) { return a * b; });
  }

  Representation value_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_ALGEBRA_TERNARY_FIELD_H_
