#include "core/algebra/ternary_codec.h"

#include <algorithm>
#include <cstdint>

#include "core/base/mask.h"

namespace pairingd::core {
namespace {

constexpr int kTritsPerByte = 5;

int PlaneWords(int m) { return (m + 63) / 64; }
int ByteCount(int m) { return (m + kTritsPerByte - 1) / kTritsPerByte; }

// A byte's third, without a division, whose time may depend on its operands.
uint64_t Third(uint64_t byte) { return (byte * 171) >> 9; }

// The sum of 3^i over the set bits i of the lowest five.
uint64_t BitsInBaseThree(uint64_t bits) {
  // Bit i goes to byte i, and a product then gathers the weights in byte 4.
  const uint64_t spread = ((bits & 31) * 0x10204081) & 0x0101010101;
  return ((spread * 0x0103091b51) >> 32) & 0xff;
}

// The `count` bits of `plane` from `first` up, and maybe some more above them.
uint64_t ReadBits(const uint64_t* plane, int first, int count) {
  const int shift = first % 64;
  uint64_t bits = plane[first / 64] >> shift;
  if (shift + count > 64) bits |= plane[first / 64 + 1] << (64 - shift);
  return bits;
}

void SetBits(uint64_t bits, int first, int count, uint64_t* plane) {
  const int shift = first % 64;
  plane[first / 64] |= bits << shift;
  if (shift + count > 64) plane[first / 64 + 1] |= bits >> (64 - shift);
}

}  // namespace

Mask TritsFromBytes(const uint8_t* bytes, int m, uint64_t* planes) {
  std::fill_n(planes, 2 * PlaneWords(m), 0);
  const uint8_t* byte = bytes + ByteCount(m);
  uint64_t excess = 0;
  for (int first = 0; first < m; first += kTritsPerByte) {
    const int count = std::min(kTritsPerByte, m - first);
    uint64_t rest = *--byte;
    uint64_t ones = 0;
    uint64_t twos = 0;
    for (int i = 0; i < count; ++i) {
      const uint64_t trit = rest - 3 * Third(rest);
      ones |= (trit & 1) << i;
      twos |= (trit >> 1) << i;
      rest = Third(rest);
    }
    excess |= rest;
    SetBits(ones | twos, first, count, planes);
    SetBits(twos, first, count, planes + PlaneWords(m));
  }
  return Mask::InLane(0, ZeroMask(excess));
}

void TritsToBytes(const uint64_t* planes, int m, uint8_t* bytes) {
  uint8_t* byte = bytes + ByteCount(m);
  for (int first = 0; first < m; first += kTritsPerByte) {
    const int count = std::min(kTritsPerByte, m - first);
    *--byte = BitsInBaseThree(ReadBits(planes, first, count)) +
              BitsInBaseThree(ReadBits(planes + PlaneWords(m), first, count));
  }
}

}  // namespace pairingd::core
