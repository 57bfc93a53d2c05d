// The limbs of binary_polynomial.h for any processor: one lane of 64-bit
// limbs.

#ifndef PAIRINGD_CORE_KERNEL_PORTABLE_BINARY_LIMBS_H_
#define PAIRINGD_CORE_KERNEL_PORTABLE_BINARY_LIMBS_H_

#include <cstdint>

#include "core/base/big_uint.h"
#include "core/base/lanes.h"
#include "core/base/mask.h"

namespace pairingd::core {

class PortableBinaryLimbs {
 public:
  static constexpr int kLanes = 1;
  static constexpr int kLimbBits = 64;
  using Limb = uint64_t;
  using Product = Uint128;

  // An integer product of operands that keep only every fourth bit leaves room
  // for a count of up to 15 at each place, and the count's parity is the
  // coefficient. The top four bits of `a` could make it 16, so they go apart.
  [[gnu::noinline]] static Product Multiply(Limb a, Limb b) {
    constexpr Limb kFourths = 0x1111111111111111;
    Product product = 0;
#pragma unroll
    for (int place = 0; place < 4; ++place) {
      Product counts = 0;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        counts ^= Product{a & (kFourths >> 4 << i)} *
                  (b & (kFourths << ((place - i) & 3)));
      }
      product ^= counts & ((Product{kFourths} << 64 | kFourths) << place);
      product ^= Product{a >> 60 << 60} * (b & (kFourths << place));
    }
    return product;
  }

  static Limb Carry(Product product, Product below) {
    return static_cast<Limb>(product ^ (below >> 64));
  }

  static Limb SquareLow(Limb a) { return Spread(a & Ones<32>()); }
  static Limb SquareHigh(Limb a) { return Spread(a >> 32); }

  template <int kHalf>
  static Limb Interleave(Limb even, Limb odd) {
    return SquareLow(even >> (32 * kHalf)) | SquareLow(odd >> (32 * kHalf))
                                                 << 1;
  }
  template <int kFirst>
  static Limb EveryOther(Limb high, Limb low) {
    return Squeeze(high >> kFirst) << 32 | Squeeze(low >> kFirst);
  }
  template <int kFirst>
  static Limb Funnel(Limb high, Limb low) {
    return high << (64 - kFirst) | low >> kFirst;
  }
  template <int kCount>
  static constexpr Limb Ones() {
    return (Limb{1} << kCount) - 1;
  }

  static Mask IsZero(Limb a) { return Mask::InLane(0, ZeroMask(a)); }
  static Limb Select(Mask mask, Limb a, Limb b) {
    return SelectWord(mask.Word(), a, b);
  }

  static Limb Load(LanePointers<const uint64_t, 1> in, int /*count*/) {
    return *in[0];
  }
  static void Store(Limb a, int /*count*/, LanePointers<uint64_t, 1> out) {
    *out[0] = a;
  }

 private:
  // Runs of 2^i ones and 2^i zeros in turn.
  static constexpr Limb kRuns[] = {0x5555555555555555, 0x3333333333333333,
                                   0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                   0x0000ffff0000ffff, 0x00000000ffffffff};

  // Moves bit i of a 32-bit value to bit 2i.
  static Limb Spread(Limb a) {
    for (int i = 4; i >= 0; --i) a = (a | a << (1 << i)) & kRuns[i];
    return a;
  }
  // Moves bit 2i to bit i, and drops the odd bits.
  static Limb Squeeze(Limb a) {
    a &= kRuns[0];
    for (int i = 0; i < 5; ++i) a = (a | a >> (1 << i)) & kRuns[i + 1];
    return a;
  }
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_KERNEL_PORTABLE_BINARY_LIMBS_H_
