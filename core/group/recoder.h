// Writes a secret scalar as short signed digits along an endomorphism.
//
// If a cheap map psi acts on the group as the multiplier lambda, then
//
//   k = k_0 + k_1 lambda + ... + k_(D-1) lambda^(D-1)   (mod r)
//
// with parts near r^(1/D): the Frobenius split of Granger, Page and Stam,
// section 4.2. Each part is then cut into windows in a base B. For an even B
// every digit is odd, so that none is zero; for an odd B digits are balanced.
// Either way a table of B / 2 multiples and a negation cover them all.

#ifndef PAIRINGD_CORE_GROUP_RECODER_H_
#define PAIRINGD_CORE_GROUP_RECODER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/big_uint.h"
#include "core/group/scalar.h"

namespace pairingd::core {

// An endomorphism's action on a group of order r. Numbers may be negative.
struct Split {
  // No endomorphism: one part.
  static Split Whole(const BigUint& r) { return {1, {{r}}}; }

  // The lattice of the multiples of `relation`, a polynomial in psi that kills
  // the group. psi^D is the polynomial `top_power`. Both have D coefficients,
  // lowest first.
  static Split FromRelation(const BigUint& eigenvalue,
                            const std::vector<BigUint>& relation,
                            const std::vector<int>& top_power);

  BigUint eigenvalue;
  // D independent rows, each a polynomial with the eigenvalue as a root modulo
  // r. The shorter they are, the shorter the parts.
  std::vector<std::vector<BigUint>> basis;
};

struct Digit {
  // Which positive multiple, from 1 to B / 2: the multiple is 2 entry - 1 for
  // an even B, and entry for an odd one. 0 is the digit zero.
  uint8_t entry;
  uint8_t negative;  // 0 or 1.
};

class Recoder {
 public:
  static constexpr int kMaxParts = 4;

  // `base` is from 2 to 256. Dies if `split` does not belong to `order`.
  Recoder(const Order& order, const Split& split, int base);

  int parts() const { return parts_; }
  int windows() const { return windows_; }
  int size() const { return parts_ * windows_; }

  // Sets digits[i * windows() + j] to the coefficient of lambda^i B^j, in
  // constant time. `digits` holds size().
  void Recode(const Scalar& k, std::span<Digit> digits) const;

 private:
  // Cuts `part`, which is below B^windows_, into digits.
  void CutIntoWindows(const uint64_t* part, std::span<Digit> digits) const;

  int base_;
  int parts_;
  int windows_ = 0;
  BigUint r_;
  // With room for a sum of three numbers below r.
  int scalar_words_;
  int part_words_;
  int fraction_words_;
  // -(1 + lambda + ... + lambda^(D-1)) modulo r.
  BigUint parity_offset_;
  // B^windows_ / 2, which makes a signed part positive.
  BigUint centre_;
  // 2^(64 fraction_words_) / B^windows_, rounded up.
  BigUint fraction_unit_;
  std::vector<std::vector<BigUint>> negated_basis_;
  // The coordinates of (1, 0, ...) in the basis, times 2^(64 scalar_words_ +
  // 64). The rows' signs are chosen to make them positive.
  std::vector<BigUint> coordinates_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_RECODER_H_
