// The signed binary digits that drive loops over a public integer.

#ifndef PAIRINGD_CORE_BASE_NAF_H_
#define PAIRINGD_CORE_BASE_NAF_H_

#include <array>
#include <cstdint>

#include "core/base/big_uint.h"

namespace pairingd::core {

// The width-w non-adjacent form of a positive integer: a digit is zero, or is
// odd, below 2^(w - 1) in size, and has w - 1 zeros above it. A leading 1 0 -1
// is written 1 1, though, which saves a doubling.
template <int kWidth>
class WindowNaf {
 public:
  constexpr explicit WindowNaf(const BigUint& n) {
    const int length = n.BitLength();
    for (int i = 0, carry = 0; i < length || carry != 0;) {
      const int window = static_cast<int>(n.Bits(i, kWidth)) + carry;
      if (window % 2 == 0) {
        ++i;
        continue;
      }
      carry = window >> (kWidth - 1);
      digits_[i] = static_cast<int8_t>(window - (carry << kWidth));
      size_ = i + 1;
      i += kWidth;
    }
    if (size_ >= 3 && digits_[size_ - 3] == -1) {
      --size_;
      digits_[size_ - 1] = digits_[size_ - 2] = 1;
    }
  }

  constexpr int size() const { return size_; }

  // The digit of 2^i. The last is positive.
  constexpr int operator[](int i) const { return digits_[i]; }

 private:
  std::array<int8_t, 64 * BigUint::kWords> digits_ = {};
  int size_ = 0;
};

// Digits of -1, 0 and 1.
using Naf = WindowNaf<2>;

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_NAF_H_
