// Secret booleans. Constant-time code never branches on one: it computes both
// outcomes and selects by mask.

#ifndef PAIRINGD_CORE_BASE_MASK_H_
#define PAIRINGD_CORE_BASE_MASK_H_

#include <cstdint>

#include "core/base/disclose.h"

namespace pairingd::core {

// Hides `word` from the optimiser, which would otherwise turn a mask that it
// knows to be all zeros or all ones back into a branch.
inline uint64_t ValueBarrier(uint64_t word) {
  asm("" : "+r"(word));
  return word;
}

// The same for masks in memory.
inline void MemoryBarrier(void* masks) {
  asm volatile("" : : "r"(masks) : "memory");
}

// All ones if the lowest bit of `bit` is set, else zero.
inline uint64_t WordMask(uint64_t bit) { return ValueBarrier(0 - (bit & 1)); }

// All ones if `word` is zero, else zero.
inline uint64_t ZeroMask(uint64_t word) {
  return WordMask((~word & (word - 1)) >> 63);
}

// `a` where `mask` is all ones, `b` where it is zero.
inline uint64_t SelectWord(uint64_t mask, uint64_t a, uint64_t b) {
  return b ^ (mask & (a ^ b));
}

// One secret boolean for each lane of a field: bit i belongs to lane i. Bits
// beyond the field's lanes mean nothing.
class Mask {
 public:
  constexpr Mask() = default;
  constexpr explicit Mask(uint32_t bits) : bits_(bits) {}

  static constexpr Mask None() { return Mask(0); }
  static constexpr Mask All() { return Mask(~uint32_t{0}); }
  // The lowest bit of `bit` in `lane`, and false elsewhere.
  static constexpr Mask InLane(int lane, uint64_t bit) {
    return Mask(static_cast<uint32_t>(bit & 1) << lane);
  }

  constexpr uint32_t bits() const { return bits_; }
  // All ones if `lane` is true, else zero.
  uint64_t Word(int lane = 0) const { return WordMask(bits_ >> lane); }

  // Makes one lane public, to be branched on. Each use is a disclosure: only
  // whether an operand is valid or the identity may pass through here.
  bool Declassify(int lane = 0) const {
    return Disclosed((bits_ >> lane) & 1) != 0;
  }

  constexpr Mask operator~() const { return Mask(~bits_); }
  constexpr Mask operator&(Mask b) const { return Mask(bits_ & b.bits_); }
  constexpr Mask operator|(Mask b) const { return Mask(bits_ | b.bits_); }
  constexpr Mask operator^(Mask b) const { return Mask(bits_ ^ b.bits_); }
  constexpr Mask& operator&=(Mask b) { return *this = *this & b; }
  constexpr Mask& operator|=(Mask b) { return *this = *this | b; }

 private:
  uint32_t bits_ = 0;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_MASK_H_
