// The signed binary digits that drive loops over a public integer.

#ifndef PAIRINGD_CORE_COMMON_NAF_H_
#define PAIRINGD_CORE_COMMON_NAF_H_

#include "core/common/big_uint.h"

namespace pairingd::core {

// The non-adjacent form of a positive integer, except that a leading 1 0 -1 is
// written 1 1, which saves a doubling.
class Naf {
 public:
  constexpr explicit Naf(const BigUint& n)
      : n_(n), triple_(n * 3), size_(triple_.BitLength() - 1) {
    shortened_ = size_ >= 3 && Digit(size_ - 3) == -1;
    if (shortened_) --size_;
  }

  constexpr int size() const { return size_; }

  // The digit of 2^i: -1, 0 or 1. The last is 1.
  constexpr int operator[](int i) const {
    return shortened_ && i >= size_ - 2 ? 1 : Digit(i);
  }

 private:
  constexpr int Digit(int i) const {
    return triple_.Bit(i + 1) - n_.Bit(i + 1);
  }

  BigUint n_;
  BigUint triple_;
  int size_;
  bool shortened_ = false;
};

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_COMMON_NAF_H_
