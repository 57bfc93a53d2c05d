// Splits a scalar along an endomorphism.
//
// If a cheap map psi acts on the group as the multiplier lambda, then
//
//   k = k_0 + k_1 lambda + ... + k_(D-1) lambda^(D-1)   (mod r)
//
// with signed parts near r^(1/D): the Frobenius split of Granger, Page and
// Stam, section 4.2.

#ifndef PAIRINGD_CORE_GROUP_SPLITTER_H_
#define PAIRINGD_CORE_GROUP_SPLITTER_H_

#include <cstdint>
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

class Splitter {
 public:
  static constexpr int kMaxParts = 4;
  static constexpr int kMaxWords = Scalar::kMaxWords + 2;

  // Dies if `split` does not belong to `order`.
  Splitter(const Order& order, const Split& split);

  int parts() const { return negated_basis_.size(); }
  // Every part's magnitude is below half of this.
  const BigUint& range() const { return range_; }
  // The words of a number below 3 r.
  int scalar_words() const { return scalar_words_; }

  // The scalar that has these parts, as its least residue.
  BigUint Join(const std::vector<BigUint>& parts) const;
  // Whether different lists of parts, each from one range of 2^bits integers,
  // are sure to give different scalars.
  bool Separates(int bits) const;

  // Adds each part of `k` to `words` words of `parts`, in two's complement and
  // in constant time. `k` is below 3 r, and has scalar_words() + 1 words.
  // `words` is no more than that.
  void AddParts(const uint64_t* k, int words, uint64_t* parts) const;

 private:
  BigUint r_;
  BigUint eigenvalue_;
  int scalar_words_;
  BigUint range_;
  // No vector of the lattice but zero has all its entries below this. It is
  // zero if the basis spans only a sublattice.
  BigUint shortest_;
  std::vector<std::vector<BigUint>> negated_basis_;
  // The coordinates of (1, 0, ...) in the basis, times 2^(64 scalar_words_ +
  // 64). The rows' signs are chosen to make them positive.
  std::vector<BigUint> coordinates_;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_SPLITTER_H_
