// Sums of group elements times small public digits. Each is the work of one
// lane in a multi-scalar multiplication.
//
// An element is given by its stored words, and is not the identity. No digit is
// zero, and no list is empty.

#ifndef PAIRINGD_CORE_GROUP_PUBLIC_DIGITS_H_
#define PAIRINGD_CORE_GROUP_PUBLIC_DIGITS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace pairingd::core {

// About how many additions it takes to make a sum affine.
inline constexpr size_t kNormalizationCost = 16;

// The sum of each term's digit times its element. The terms whose digits have
// one magnitude are a *bucket*.
struct BucketSum {
  struct Term {
    const uint64_t* element;
    int magnitude;
    bool negative;
  };

  int buckets() const {
    return terms.front().magnitude - terms.back().magnitude + 1;
  }
  // About how many additions it takes.
  size_t cost() const { return terms.size() + buckets() + kNormalizationCost; }

  // The greatest magnitude first.
  std::span<const Term> terms;
};

// The sum of each digit times 2^shift psi^part of its base.
struct InterleavedSum {
  struct Digit {
    int shift;
    int base;
    int part;
    int magnitude;
    bool negative;
  };

  // About how many additions it takes.
  size_t cost() const {
    return digits.size() + digits.front().shift + kNormalizationCost;
  }

  std::vector<const uint64_t*> bases;
  // The greatest shift first.
  std::vector<Digit> digits;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_GROUP_PUBLIC_DIGITS_H_
