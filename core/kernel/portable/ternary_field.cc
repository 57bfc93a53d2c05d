#include "core/kernel/portable/ternary_field.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/big_uint.h"

// Polynomials are multiplied as integers, with a trit in each byte of a limb
// (Kronecker substitution). Unlike a comb, this needs no table of multiples for
// a secret to index.

namespace pairingd::core {
namespace {

constexpr int kMaxLimbs = kMaxPortableTrits / 8;
// A byte holds its own 30 and the 7 * 8 * 4 that this many limbs add to it.
constexpr int kBlock = 7;

constexpr uint64_t EachByte(uint64_t byte) { return byte * 0x0101010101010101; }

// Moves bit i to byte i, for i below 8.
uint64_t BitsToBytes(uint64_t bits) {
  const uint64_t chosen = EachByte(bits & 0xff) & 0x8040201008040201;
  return ((chosen + EachByte(0x7f)) >> 7) & EachByte(1);
}

// The inverse, from the lowest bit of each byte.
uint64_t BytesToBits(uint64_t bytes) {
  return ((bytes & EachByte(1)) * 0x0102040810204080) >> 56;
}

// Shrinks each byte to at most 30. It stays the same modulo 3, where 16 is 1.
uint64_t AddNibbles(uint64_t bytes) {
  return (bytes & EachByte(15)) + ((bytes >> 4) & EachByte(15));
}

// Each byte, of at most 30, modulo 3.
uint64_t Residues(uint64_t bytes) {
  const uint64_t small = AddNibbles(bytes);
  return small - 3 * (((11 * small) >> 5) & EachByte(7));
}

void ToLimbs(TritPointers<const uint64_t> a, int count, uint64_t* limbs) {
  for (int i = 0; i < count; ++i) {
    const uint64_t nonzero = a.nonzero[i / 8] >> (8 * (i % 8));
    const uint64_t sign = a.sign[i / 8] >> (8 * (i % 8));
    limbs[i] = BitsToBytes(nonzero) + BitsToBytes(nonzero & sign);
  }
}

}  // namespace

void MultiplyTrits(TritPointers<const uint64_t> a,
                   TritPointers<const uint64_t> b, int m,
                   TritPointers<uint64_t> product) {
  const int limbs = (m + 7) / 8;
  const int product_words = 2 * ((m + 63) / 64);

  // Zeros round `a` up to whole blocks, and stand on both sides of `b`.
  std::array<uint64_t, kMaxLimbs + kBlock> a_limbs;
  std::array<uint64_t, kBlock + kMaxLimbs + kBlock> b_limbs;
  ToLimbs(a, limbs, a_limbs.data());
  ToLimbs(b, limbs, &b_limbs[kBlock]);
  std::fill_n(&a_limbs[limbs], kBlock, 0);
  std::fill_n(b_limbs.data(), kBlock, 0);
  std::fill_n(&b_limbs[kBlock + limbs], kBlock, 0);

  std::array<uint64_t, 2 * kMaxLimbs + kBlock> sums;
  std::fill_n(sums.data(), 8 * product_words + kBlock, 0);
  for (int block = 0; block < limbs; block += kBlock) {
    uint64_t carry = 0;
    for (int k = 0; k < limbs + kBlock; ++k) {
      Uint128 column = 0;
      for (int i = 0; i < kBlock; ++i) {
        column += Uint128{a_limbs[block + i]} * b_limbs[kBlock + k - i];
      }
      sums[block + k] =
          AddNibbles(sums[block + k] + static_cast<uint64_t>(column) + carry);
      carry = static_cast<uint64_t>(column >> 64);
    }
  }

  for (int word = 0; word < product_words; ++word) {
    uint64_t ones = 0;
    uint64_t twos = 0;
    for (int i = 0; i < 8; ++i) {
      const uint64_t trits = Residues(sums[8 * word + i]);
      ones |= BytesToBits(trits) << (8 * i);
      twos |= BytesToBits(trits >> 1) << (8 * i);
    }
    product.nonzero[word] = ones | twos;
    product.sign[word] = twos;
  }
}

}  // namespace pairingd::core
