// Constant-time arithmetic on integers of public length, as 64-bit words with
// the least significant first.

#ifndef PAIRINGD_CORE_BASE_WORDS_H_
#define PAIRINGD_CORE_BASE_WORDS_H_

#include <cstddef>
#include <cstdint>

#include "core/base/big_uint.h"
#include "core/base/mask.h"

namespace pairingd::core {

// out = a + b. Returns the carry. `out` may be an operand, here and below.
inline uint64_t AddWords(const uint64_t* a, const uint64_t* b, int count,
                         uint64_t* out) {
  unsigned long long carry = 0;  // NOLINT(google-runtime-int): the builtin's.
  for (int i = 0; i < count; ++i) {
    out[i] = __builtin_addcll(a[i], b[i], carry, &carry);
  }
  return carry;
}

// out = a - b. Returns the borrow.
inline uint64_t SubtractWords(const uint64_t* a, const uint64_t* b, int count,
                              uint64_t* out) {
  unsigned long long borrow = 0;  // NOLINT(google-runtime-int): the builtin's.
  for (int i = 0; i < count; ++i) {
    out[i] = __builtin_subcll(a[i], b[i], borrow, &borrow);
  }
  return borrow;
}

// out = a where `mask` is all ones, b where it is zero.
inline void SelectWords(uint64_t mask, const uint64_t* a, const uint64_t* b,
                        int count, uint64_t* out) {
  for (int i = 0; i < count; ++i) out[i] = SelectWord(mask, a[i], b[i]);
}

// sum += a * factor. Returns the word that does not fit.
inline uint64_t MultiplyAddWords(const uint64_t* a, int count, uint64_t factor,
                                 uint64_t* sum) {
  Uint128 carry = 0;
  for (int i = 0; i < count; ++i, carry >>= 64) {
    carry += Uint128{a[i]} * factor + sum[i];
    sum[i] = static_cast<uint64_t>(carry);
  }
  return static_cast<uint64_t>(carry);
}

// product = a * b, in a_count + b_count words that overlap neither operand.
inline void MultiplyWords(const uint64_t* a, int a_count, const uint64_t* b,
                          int b_count, uint64_t* product) {
  for (int i = 0; i < a_count; ++i) product[i] = 0;
  for (int i = 0; i < b_count; ++i) {
    product[a_count + i] = MultiplyAddWords(a, a_count, b[i], product + i);
  }
}

// -1 / odd modulo 2^64, by Newton's iteration.
constexpr uint64_t NegatedInverse(uint64_t odd) {
  uint64_t inverse = odd;
  for (int bits = 3; bits < 64; bits *= 2) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

// Reads `size` big-endian bytes into `count` words, which have room for them.
inline void WordsFromBytes(const uint8_t* bytes, size_t size, int count,
                           uint64_t* words) {
  for (int i = 0; i < count; ++i) words[i] = 0;
  for (size_t i = 0; i < size / 8; ++i) {
    __builtin_memcpy(&words[i], bytes + size - 8 * (i + 1), 8);
    words[i] = __builtin_bswap64(words[i]);
  }
  for (size_t i = 0; i < size % 8; ++i) {
    words[size / 8] = words[size / 8] << 8 | bytes[i];
  }
}

// Writes the lowest `size` bytes of an integer, big-endian.
inline void WordsToBytes(const uint64_t* words, size_t size, uint8_t* bytes) {
  for (size_t i = 0; i < size / 8; ++i) {
    const uint64_t swapped = __builtin_bswap64(words[i]);
    __builtin_memcpy(bytes + size - 8 * (i + 1), &swapped, 8);
  }
  for (size_t i = 0; i < size % 8; ++i) {
    bytes[size % 8 - 1 - i] = static_cast<uint8_t>(words[size / 8] >> (8 * i));
  }
}

}  // namespace pairingd::core

#endif  // PAIRINGD_CORE_BASE_WORDS_H_
