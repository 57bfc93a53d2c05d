// Writes a secret scalar as short signed digits along an endomorphism.
//
// Each of the Splitter's parts is cut into windows in a base B. For an even B
// every digit is odd, so that none is zero; for an odd B digits are balanced.
// Either way a table of B / 2 multiples and a negation cover them all.

#ifndef PAIRINGD_CORE_GROUP_RECODER_H_
#define PAIRINGD_CORE_GROUP_RECODER_H_

#include <cstdint>
#include <span>

#include "core/base/big_uint.h"
#include "core/group/scalar.h"
#include "core/group/splitter.h"  // IWYU pragma: export

namespace pairingd::core {

struct Digit {
  // Which positive multiple, from 1 to B / 2: the multiple is 2 entry - 1 for
  // an even B, and entry for an odd one. 0 is the digit zero.
  uint8_t entry;
  uint8_t negative;  // 0 or 1.
};

class Recoder {
 public:
  // `base` is from 2 to 256. Dies if `split` does not belong to `order`.
  Recoder(const Order& order, const Split& split, int base);

  const Splitter& splitter() const { return splitter_; }
  int parts() const { return splitter_.parts(); }
  int windows() const { return windows_; }
  int size() const { return parts() * windows_; }

  // Sets digits[i * windows() + j] to the coefficient of lambda^i B^j, in
  // constant time. `digits` holds size().
  void Recode(const Scalar& k, std::span<Digit> digits) const;

 private:
  // Cuts `part`, which is below B^windows_, into digits.
  void CutIntoWindows(const uint64_t* part, std::span<Digit> digits) const;

  Splitter splitter_;
  int base_;
  int windows_ = 0;
  BigUint r_;
  int part_words_;
  int fraction_words_;
  // -(1 + lambda + ... + lambda^(D-1)) modulo r.
  BigUint parity_offset_;
  // B^windows_ / 2, which makes a signed part positive.
  BigUint centre_;
  // 2^(64 fraction_words_) / B^windows_, rounded up.
  BigUint fraction_unit_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_RECODER_H_
